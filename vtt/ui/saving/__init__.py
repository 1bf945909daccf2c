"""Saving and loading in the window, and what it does after an unexpected error."""
