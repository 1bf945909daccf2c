"""What a game adds to the protocol's answers."""

from typing import Any, Generic

from vtt.catalogue import game_of
from vtt.engine.steps import P, Question


class ProtocolAdapter(Generic[P]):
    """The keys that one game adds to the protocol's JSON. This base adds none."""

    def __init__(self, position: P) -> None:
        self.position = position

    def view(self) -> dict[str, Any]:
        """The keys added to a view."""
        return {}

    def unit(self, name: str) -> dict[str, Any]:
        """The keys added to one unit of a view."""
        return {}

    def decision(self, question: Question[P]) -> dict[str, Any]:
        """The keys added to the pending decision. Only the deciding side and the referee are told."""
        return {}


def protocol_adapter_of(position: P) -> ProtocolAdapter[P]:
    """The adapter of the position's game."""
    return game_of(position).protocol_adapter()(position)
