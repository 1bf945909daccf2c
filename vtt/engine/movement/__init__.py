"""T2, T3, T12: moving figures, and keeping a team together."""
