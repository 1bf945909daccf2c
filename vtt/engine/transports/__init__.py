"""What the transports of all games have in common."""
