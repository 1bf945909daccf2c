"""What the player should know of an import."""

from typing import Literal, NamedTuple

# "prose" was read from a sentence and is enforced; "unknown" was not understood, or has no rule here.
RemarkKind = Literal["guess", "prose", "unknown"]


class Remark(NamedTuple):
    """One thing to tell the player about an import."""

    kind: RemarkKind
    text: str


class Remarks:
    """Collects the remarks on a roster or a unit.

    Each is kept once, since the figures of a unit give the same ones.
    """

    def __init__(self) -> None:
        self._made: dict[Remark, str] = {}

    def add(self, kind: RemarkKind, text: str, about: str = "") -> None:
        """Records a remark. `about` names the ability that it concerns."""
        self._made[Remark(kind, text)] = about

    def about(self, ability: str, kind: RemarkKind) -> list[str]:
        """The texts of the remarks of one kind about an ability."""
        return [each.text for each, name in self._made.items() if (name, each.kind) == (ability, kind)]

    def listed(self) -> list[Remark]:
        """All the remarks: what was not understood, then the guesses, then what was read from sentences."""
        return sorted(self._made, key=lambda remark: ("unknown", "guess", "prose").index(remark.kind))
