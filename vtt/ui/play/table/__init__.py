"""The table on the play screen: drawing it, and the gestures on it."""
