"""The tools and panels of the alternating game."""
