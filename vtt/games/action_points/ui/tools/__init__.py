"""What the pointer does on the table, for each decision of the action-points game."""
