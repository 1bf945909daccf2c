"""What a ruleset tells a referee: the values that can be set, and the rules that can be lifted."""

from collections.abc import Mapping
from typing import ClassVar, Generic, NamedTuple

from vtt.engine.events import Event, Refusal
from vtt.engine.fire.casualties import lose
from vtt.engine.steps import P, Play


class Dial(NamedTuple):
    """A value of the figure, team or unit `owner`. A yes or a no is 1 or 0."""

    name: str
    owner: str
    value: int
    least: int = 0
    most: int = 1
    locked: Refusal | None = None


class Referee(Generic[P]):
    """`subjects` groups the refusals that are one rule to a player, and so are waived together."""

    subjects: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "terrain": ("through-terrain",),
        "enemies": ("through-enemy",),
        "coherency": ("incoherent", "no-nearer", "must-regroup"),
        "range": ("out-of-range",),
        "sight": ("no-sight", "outside-arc"),
    }

    def dials(self, position: P, figure: str) -> list[Dial]:
        return []

    def unrolled(self, position: P) -> tuple[str, ...]:
        """The purposes that these rules never roll for."""
        return ()

    def card_turn(self, position: P, card: str) -> int | None:
        """The turn that a card must wait for before it can be drawn. None if it can be drawn in this one."""
        return None

    def turn(self, play: Play[P], dial: Dial, value: int) -> None:
        """Raises `Refusal`."""

    def remove(self, play: Play[P], figure: str) -> None:
        lose(play, play.position.figures[figure].team, [figure], "referee")

    def restore(self, play: Play[P], figure: str) -> None:
        """Just before a lost figure comes back."""

    def bring_on(self, play: Play[P], unit: str) -> None:
        """Just before a unit that is off the table is put on it."""

    def settle(self, play: Play[P]) -> None:
        """After any change to the table: whatever the ruleset takes for granted must hold again."""


def tell_of(play: Play[P], kind: str, team: str, /, **values: object) -> None:
    """Of a hidden team, the opponent learns only that the referee stepped in."""
    position = play.position
    side = next(figure.side for figure in position.figures.values() if figure.team == team)
    public = Event("referee-in-secret", {"side": side})
    play.tell(kind, side if position.hidden(team) else None, public, side=side, **values)
