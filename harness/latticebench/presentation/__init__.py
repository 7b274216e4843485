"""What every view of results shares: order, words, numbers, escaping and templates."""
