"""The rules of the action-points game, B1-B18."""
