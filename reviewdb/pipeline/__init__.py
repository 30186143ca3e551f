"""Runs the steps in order, and decides which are out of date."""
