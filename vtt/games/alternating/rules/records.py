"""What the table remembers of each unit: for the game, for the turn, and for the activation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from vtt.games.alternating.rules.forces import Power, Reserve

Link = Literal["move", "shoot", "sprint", "charge", "strike", "flee", "alert"]


@dataclass(frozen=True, kw_only=True)
class Status:
    """A unit's state, apart from its figures.

    It is `waiting` for a partner (A24). One that broke formation may next go only with `apart` (A23).
    """

    reserve: Reserve | None = None
    embarked_in: str | None = None
    alert: bool = False
    apart: tuple[str, ...] = ()
    # The rest last for a turn.
    activated: bool = False
    waiting: bool = False
    assaults: int = 0
    ripostes: int = 0
    losses: int = 0
    travelled: float = 0.0
    arrived: bool = False
    disembarked: bool = False
    # The figures that have denied a power, and those that have used a transport's firing points.
    denials: tuple[str, ...] = ()
    at_ports: tuple[str, ...] = ()

    def next_turn(self) -> "Status":
        return Status(reserve=self.reserve, embarked_in=self.embarked_in, alert=self.alert, apart=self.apart)


@dataclass(frozen=True)
class Spell:
    """A30: a power that lies on the unit `target` until the unit `caster` is next activated."""

    power: Power
    caster: str
    target: str


@dataclass(frozen=True, kw_only=True)
class ActionsTaken:
    """What one unit has done in an activation. `sprint` is a roll whose move is still to come.

    `links` are its own chain (A21). `slow_fire` is that of a weapon which rules out the assault chains (A6).
    `cast` pairs a figure with a power. It `owes_melee` from a charge, or from being activated engaged.
    """

    links: tuple[Link, ...] = ()
    moved: tuple[str, ...] = ()
    sprint: int | None = None
    shot_at: tuple[str, ...] = ()
    slow_fire: bool = False
    cast: tuple[tuple[str, str], ...] = ()
    disembarked: bool = False
    embarked: bool = False
    owes_melee: bool = False
    idled: bool = False
    # T13: the Move that each figure has `spent` where there are storeys. A climb leaves the `move_open`.
    spent: Mapping[str, float] = field(default_factory=dict)
    move_open: bool = False
    # T14: the steps that it has given up, each with the special rule that it was for.
    given_up: Mapping[str, str] = field(default_factory=dict)

    @property
    def any(self) -> bool:
        return bool(self.links or self.cast or self.disembarked or self.embarked or self.idled)


@dataclass(frozen=True, kw_only=True)
class Activation:
    """The units that act in this go. `joined` are the characters among them (A20).

    `chain` lists the actions of them all in order, and limits none: each unit has its own in `deeds`.
    `before` and `lapsed` are what taking the choice back restores (A4).
    """

    side: str
    deeds: Mapping[str, ActionsTaken]
    joined: tuple[str, ...] = ()
    dropping: bool = False
    coordinated: bool = False
    in_melee: bool = False
    chain: tuple[Link, ...] = ()
    before: Mapping[str, Status] = field(default_factory=dict)
    lapsed: tuple[Spell, ...] = ()

    @property
    def untouched(self) -> bool:
        return not any(deeds.any for deeds in self.deeds.values())


def fired_mark(figure: str, slot: int) -> str:
    """T14: the mark of one use of a weapon that has only so much ammunition."""
    return f"fired {figure} {slot}"
