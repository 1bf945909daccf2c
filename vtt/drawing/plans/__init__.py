"""What is drawn for planning: maps, routes, the side view and the printed sheet."""
