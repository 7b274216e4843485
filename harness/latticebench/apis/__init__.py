"""One folder for each API. docs/extending.md says what such a folder holds."""
