"""The schemes in Python, independent of the C."""
