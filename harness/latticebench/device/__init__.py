"""Talking to an image, on an emulator or a board."""
