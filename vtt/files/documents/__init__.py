"""What scenario, army and variant files have in common: their forms, reading and saving."""
