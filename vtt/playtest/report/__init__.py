"""The report of a study: one HTML file. This is the only part of the lab that imports pygame."""
