"""The words of the action-points game."""
