"""The action-points game: a skirmish of cards, PA and opportunity fire."""
