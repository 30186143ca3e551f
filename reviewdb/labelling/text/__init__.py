"""Review text to sentences and words."""
