"""T9: the sides take turns to place their units."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from vtt.engine.deployment.automatic import propose
from vtt.engine.deployment.places import judge_places, undeployed, unplaced
from vtt.engine.events import Refusal
from vtt.engine.fire.casualties import lose
from vtt.engine.movement.paths import poses_of
from vtt.engine.orders import Deploy, Order
from vtt.engine.position import Position
from vtt.engine.steps import Decision, Frames, P, Play, Question, Step
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Pose


def by_lot(names: Iterable[str], seed: int, purpose: str) -> list[str]:
    """The names in an order that depends only on the seed and the purpose. It uses none of the dice."""
    return sorted(names, key=lambda name: Random(f"{seed}/{purpose}/{name}").random())


def next_to_deploy(position: Position, side: str, seed: int) -> str:
    """The unit that is placed when its owner names none.

    In secret it is drawn by lot: the first unit gets the best place, which would say what is under a marker.
    """
    waiting = list(undeployed(position, side))
    if position.setup.side[side].deploys_in_secret:
        waiting = by_lot(waiting, seed, "deployment")
    return waiting[0]


@dataclass(frozen=True)
class Deployment(Question[Any]):
    """Asks `side` to place a unit; or its opponent, if it has none left to place."""

    tag = "Deployment"
    at_rest = True
    side: str

    def applies(self, position: Position) -> bool:
        return any(undeployed(position, side) for side in position.setup.side)

    def decision(self, position: Position) -> Decision:
        side = self.side if undeployed(position, self.side) else position.setup.opponent(self.side)
        return Decision(side, "deployment", tuple(undeployed(position, side)))

    def default(self, view: Position) -> Frames[Any]:
        unit = self.decision(view).units[0]
        return self._then(view, unit, poses_of(self.proposal(view, unit) or {}))

    def judge(self, view: Position, order: Order) -> Frames[Any]:
        if not isinstance(order, Deploy):
            raise self.out_of_place(view, order)
        waiting = self.decision(view).units
        named = [view.figures[name].unit for name in order.at or () if name in view.figures]
        unit = order.unit or next(iter(named), waiting[0])
        if unit not in waiting:
            raise Refusal("T11", "not-waiting", name=unit)
        places = self.proposal(view, unit) if order.at is None else judge_places(view, unit, order.at)
        if places is None:
            raise Refusal("T12", "no-room-in-zone", unit=unit)
        return self._then(view, unit, poses_of(places))

    def proposal(self, view: Any, unit: str) -> Mapping[str, Footprint] | None:
        """The engine's own places for the unit."""
        return propose(view, unit)

    def placing(self, unit: str, poses: Mapping[str, Pose]) -> Step[Any]:
        """The step that puts the unit down."""
        return Placing(unit, poses)

    def _then(self, view: Position, unit: str, poses: Mapping[str, Pose]) -> Frames[Any]:
        return self.placing(unit, poses), replace(self, side=view.setup.opponent(view.units[unit].side))


@dataclass(frozen=True)
class Placing(Step[Any]):
    """Puts a unit on the table."""

    tag = "Placing"
    unit: str
    poses: Mapping[str, Pose]

    def run(self, play: Play[Position]) -> None:
        play.position = play.position.placed(self.poses)
        play.tell("deployed", side=play.position.units[self.unit].side, unit=self.unit)
        lose_unplaced(play, self.unit)


def lose_unplaced(play: Play[P], unit: str) -> None:
    """T12: removes, as lost, the figures of a unit or a team that found no place."""
    for name in unplaced(play.position, unit):
        lose(play, play.position.figures[name].team, [name], "no-room")
