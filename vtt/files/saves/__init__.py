"""Saved games and autosaves."""
