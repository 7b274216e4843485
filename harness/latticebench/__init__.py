"""Tests and measures lattice cryptography on small processors, with or without a board."""
