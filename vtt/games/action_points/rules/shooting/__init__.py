"""B11, B12, B16-B18: fire, and opportunity fire."""
