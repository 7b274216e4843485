"""What runs inside PlatformIO: the builder and its targets."""
