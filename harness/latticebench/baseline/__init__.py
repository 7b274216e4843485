"""What a checkout renders from its results/."""
