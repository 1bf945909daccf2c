"""The sentences of the alternating game."""
