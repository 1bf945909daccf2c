"""Universal VTT maps, and the photos under a table."""
