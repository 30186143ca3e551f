"""From opinions and comparisons to ranks."""
