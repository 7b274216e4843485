"""What there is to measure: targets, schemes, implementations and their cells."""
