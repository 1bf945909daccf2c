"""What a ruleset tells a referee: the values that can be set, and the rules that can be lifted."""

from collections.abc import Mapping
from typing import ClassVar, Generic, NamedTuple

from vtt.engine.events import Event, Refusal
from vtt.engine.fire.casualties import lose
from vtt.engine.missions.victory import LAST_TURN
from vtt.engine.special.conditions import secret_of
from vtt.engine.steps import P, Play


class Dial(NamedTuple):
    """A value that a referee can set, of the figure, team or unit `owner`. A yes or a no is 1 or 0."""

    name: str
    owner: str
    value: int
    least: int = 0
    most: int = 1
    locked: Refusal | None = None


class Characteristic(NamedTuple):
    """A number that a referee can change, of the figure or the unit `owner`.

    One of a weapon is named WEAPON/NUMBER.
    """

    name: str
    owner: str
    value: float
    least: float
    most: float


class Referee(Generic[P]):
    """A game's part in a referee's interventions.

    `subjects` groups the refusals that are one rule to a player, and so are waived together.
    `rolls_of_orders` are the purposes that the players may adjust for each order, by its name.
    """

    subjects: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "terrain": ("through-terrain",),
        "enemies": ("through-enemy",),
        "coherency": ("incoherent", "no-nearer", "must-regroup"),
        "range": ("out-of-range",),
        "sight": ("no-sight", "outside-arc"),
    }
    rolls_of_orders: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    def characteristics(self, position: P, figure: str) -> list[Characteristic]:
        """The numbers of the figure's profile, and of its unit's, that can be changed."""
        return []

    def characterised(self, position: P, characteristic: Characteristic, value: float) -> P:
        """The position with one of those numbers changed."""
        return position

    def aboard(self, position: P, team: str) -> list[str]:
        """The teams that leave the table with that one, and come back with it."""
        return []

    def put_back(self, play: Play[P], team: str) -> None:
        """Called just before a team that was taken off is put on the table."""

    def dials(self, position: P, figure: str) -> list[Dial]:
        """The values that can be set for the figure, its team and its unit."""
        return []

    def unused_purposes(self, position: P) -> tuple[str, ...]:
        """The purposes that these rules never roll for."""
        return () if position.setup.mission.extra_turns else (LAST_TURN,)

    def card_turn(self, position: P, card: str) -> int | None:
        """The turn that a card must wait for before it can be drawn. None if it can be drawn in this one."""
        return None

    def turn(self, play: Play[P], dial: Dial, value: int) -> None:
        """Sets a dial. Raises `Refusal`."""

    def remove(self, play: Play[P], figure: str) -> None:
        """Takes a figure off as a casualty."""
        lose(play, play.position.figures[figure].team, [figure], "referee")

    def restore(self, play: Play[P], figure: str) -> None:
        """Called just before a lost figure comes back."""

    def bring_on(self, play: Play[P], unit: str) -> None:
        """Called just before a unit that is off the table is put on it."""

    def settle(self, play: Play[P]) -> None:
        """Called after any change to the table, to restore whatever the ruleset takes for granted."""


def tell_about_team(play: Play[P], kind: str, team: str, /, **values: object) -> None:
    """Logs an intervention on a team. If it is hidden, the opponent learns only that there was one."""
    position = play.position
    side = next(figure.side for figure in position.figures.values() if figure.team == team)
    public = Event("referee-in-secret", {"side": side})
    play.tell(kind, secret_of(position, team), public, side=side, **values)
