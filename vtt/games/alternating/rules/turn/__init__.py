"""A1-A6, A17, A20-A24: the muster, turns, activations, chains and groups."""
