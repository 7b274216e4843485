"""One folder for each family of schemes. docs/extending.md says what such a folder holds."""
