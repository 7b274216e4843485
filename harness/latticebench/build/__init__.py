"""Turns cells into images, and reads the images."""
