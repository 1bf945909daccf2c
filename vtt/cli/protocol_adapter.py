"""What a game adds to the protocol's answers. As it stands, it adds nothing."""

from typing import Any, Generic

from vtt.catalogue import game_of
from vtt.engine.steps import P, Question


class ProtocolAdapter(Generic[P]):
    def __init__(self, position: P) -> None:
        self.position = position

    def view(self) -> dict[str, Any]:
        return {}

    def unit(self, name: str) -> dict[str, Any]:
        return {}

    def decision(self, question: Question[P]) -> dict[str, Any]:
        """Only the deciding side and the referee are told."""
        return {}


def protocol_adapter_of(position: P) -> ProtocolAdapter[P]:
    """The adapter of the position's game."""
    return game_of(position).protocol_adapter()(position)
