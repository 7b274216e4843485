"""The dashboard, with its history and flame graphs."""
