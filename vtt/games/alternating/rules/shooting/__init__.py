"""A13, A26: shooting, and fire on alert."""
