"""The rulebook, as the window shows it."""
