"""B10: assaults and close combat."""
