"""T14: what special rules can say and do in the action-points game."""
