"""Step 1: files to reviews and products."""

from reviewdb.loading import catalogue

# What follows a load or a removal at once.
STAGES = (catalogue.STAGE,)
