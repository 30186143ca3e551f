"""Step 1: files to reviews and products."""
