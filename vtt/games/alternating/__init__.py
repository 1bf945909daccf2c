"""The alternating game: Warhammer 40,000 with alternating activation."""
