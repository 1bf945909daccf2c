"""Why a change of rules cannot be made."""


class Impossible(Exception):
    """Its text is the cause, in the player's language."""
