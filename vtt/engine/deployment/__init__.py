"""T9: deployment."""
