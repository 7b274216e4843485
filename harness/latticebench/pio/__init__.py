"""What runs inside PlatformIO: the builder, its targets and the test runner."""
