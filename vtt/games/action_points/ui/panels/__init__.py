"""The panels of the action-points game."""
