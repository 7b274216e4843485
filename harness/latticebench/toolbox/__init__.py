"""Finds and installs the outside tools that the targets need."""
