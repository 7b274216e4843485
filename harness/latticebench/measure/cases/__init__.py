"""What a cell must get right: one module for each family of schemes."""
