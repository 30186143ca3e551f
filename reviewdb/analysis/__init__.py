"""Step 4: opinions to rankings, ratings and themes."""
