"""The result format, which is all that analysis knows of a run."""
