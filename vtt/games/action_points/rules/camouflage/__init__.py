"""B14, B15: camouflage and spotting."""
