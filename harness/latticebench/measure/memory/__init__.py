"""The checks of memory use, which docs/memory.md describes."""
