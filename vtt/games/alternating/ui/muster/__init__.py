"""The muster of the alternating game: lists, caps, splits and reserves."""
