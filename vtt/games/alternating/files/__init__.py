"""The scenario, army and roster files of the alternating game."""
