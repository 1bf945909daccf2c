"""The action-points game at one screen: its secrets, and changes of rules in play."""
