"""Planning fields of fire: who covers what ground, and where guns might go."""
