"""What the planner asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple

from vtt.catalogue import game_of
from vtt.engine.fire.aiming import Gun
from vtt.engine.position import Figure, Profile, Unit
from vtt.engine.steps import P
from vtt.geometry.points import Floats


class RangeBand(NamedTuple):
    """The range of `gun` within which fire is better: it is not `long`, or its shots are `doubled`."""

    gun: Gun
    kind: Literal["long", "doubled"]


class Threat(NamedTuple):
    """The `losses` that a gun can expect to deal in one reaction: (within `close`, beyond it) by cover.

    Its `attacks` are laid out in the same way, for `FireModel.harm`.
    A figure fires the guns of one `hand`, and one gun from each `slot` of it.
    """

    gun: Gun
    close: float
    losses: Sequence[Sequence[float]]
    attacks: Sequence[Sequence[Any]]
    hand: str
    slot: int = 0


class FireModel(ABC, Generic[P]):
    """A game's rules of reaction fire in one position, as the planner needs them."""

    def __init__(self, position: P) -> None:
        self.position = position

    @abstractmethod
    def enlisted(self, unit: Unit, figures: Mapping[str, Figure]) -> P:
        """The position with one more unit, of one team, off the table."""

    @abstractmethod
    def refitted(self, profile: Any, reach: float, arc: float | None) -> Profile:
        """The profile with that range and arc for its longest weapon."""

    @abstractmethod
    def brought_on(self, unit: str) -> P:
        """The position with the unit no longer waiting off the table."""

    @abstractmethod
    def watching(self, team: str) -> bool:
        """Whether the team would react to a move as things stand."""

    @abstractmethod
    def on_watch(self, teams: Collection[str]) -> P:
        """The position with those teams ready to react."""

    @abstractmethod
    def bands(self, team: str) -> list[RangeBand]:
        """The range bands of the team's guns."""

    @abstractmethod
    def threats(self, team: str, target: str) -> list[Threat]:
        """What each of the team's guns threatens to the team `target`, wherever that may stand."""

    def nerve(self, team: str) -> float:
        """The chance that a watcher fires at all."""
        return 1

    @abstractmethod
    def losses(self, target: str) -> Floats:
        """The figures that the team has lost at each amount of harm, from none to all that it can take."""

    @abstractmethod
    def harm(self, attack: Any, target: str) -> Floats:
        """What a threat's attack does to the team: chances by (harm taken before, harm taken after)."""


def fire_model_of(position: P) -> FireModel[P]:
    """The fire model of the position's game."""
    return game_of(position).fire_model()(position)
