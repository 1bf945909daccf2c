"""The orders of the action-points game, beside the shared ones."""

from dataclasses import dataclass

from vtt.engine.orders import Action, Paths, Places


@dataclass(frozen=True)
class Cross(Action):
    do = "cross"
    terrain: str
    at: Places | None = None


@dataclass(frozen=True)
class Assault(Action):
    do = "assault"
    target: str
    paths: Paths | None = None


@dataclass(frozen=True)
class Spot(Action):
    do = "spot"
    target: str
    pa: int | None = None


@dataclass(frozen=True)
class Rally(Action):
    do = "rally"


@dataclass(frozen=True)
class Camouflage(Action):
    do = "camouflage"


@dataclass(frozen=True)
class Command(Action):
    do = "command"
    target: str
    pa: int
