"""The dialogs of a game in play."""
