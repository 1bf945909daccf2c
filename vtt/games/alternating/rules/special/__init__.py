"""T14: what special rules can say and do in the alternating game."""
