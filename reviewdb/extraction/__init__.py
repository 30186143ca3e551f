"""Step 3: labelled sentences to opinions of features, and comparisons of products."""
