"""The regression gate, which docs/gate.md describes."""
