"""The panels of the alternating game."""
