"""Verifies and measures cells."""
