"""T4, T5, T7, T8: who can fire at whom, past what cover, and the losses."""
