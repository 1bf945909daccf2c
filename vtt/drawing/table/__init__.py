"""What stands or is drawn on the terrain: bases, labels, fields of fire and paths."""
