"""What the player should know of an import."""

from typing import Literal, NamedTuple

# "prose" was read from a sentence and is enforced; "unknown" was not understood, or has no rule here.
Doubt = Literal["guess", "prose", "unknown"]


class Remark(NamedTuple):
    doubt: Doubt
    text: str


class Remarks:
    """Each is kept once, since the figures of a unit give the same ones."""

    def __init__(self) -> None:
        self._made: dict[Remark, None] = {}

    def add(self, doubt: Doubt, text: str) -> None:
        self._made[Remark(doubt, text)] = None

    def listed(self) -> list[Remark]:
        return sorted(self._made, key=lambda remark: ("unknown", "guess", "prose").index(remark.doubt))
