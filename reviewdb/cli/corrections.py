"""The command that corrects labels."""
