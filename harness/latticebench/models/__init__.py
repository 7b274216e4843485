"""Primitives in Python, independent of the C, that the checks of several schemes share."""
