"""The commands that say what is wrong, and what is new."""
