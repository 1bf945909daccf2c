"""Changes of rules while an alternating game is in play."""
