"""Rules B1-B18."""
