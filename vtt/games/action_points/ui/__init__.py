"""The panels and the tools of the action-points game."""
