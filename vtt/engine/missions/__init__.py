"""T10, T15: scoring, the end of the game, reinforcements and exits."""
