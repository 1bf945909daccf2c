"""Computer players. Each turns its side's view and a question into an order."""
