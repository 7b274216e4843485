"""Which cells fit a device, as docs/fit.md describes it."""
