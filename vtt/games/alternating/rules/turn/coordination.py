"""A24: the coordination order."""

from dataclasses import dataclass

from vtt.engine.actions import ActionRule
from vtt.engine.events import Refusal
from vtt.engine.orders import Action
from vtt.engine.steps import Frames, Play, Step
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.chains import current_activation
from vtt.games.alternating.rules.turn.groups import judge_group, ready, same_kind, waiting
from vtt.games.alternating.rules.turn.muster import oversize


@dataclass(frozen=True)
class Coordinate(Action):
    """The order to give up this go, so as to act later with a partner."""

    do = "coordinate"


def partners(position: Battle) -> list[str]:
    """The units that the active part could go with at the side's next activation."""
    activation = current_activation(position)
    part = list(activation.deeds)
    return [
        unit
        for unit in ready(position, activation.side)
        if same_kind(position, [*part, unit])
        and any(position.within(unit, member, position.rules.formation) for member in part)
        and not (position.engaged(unit) or position.status[unit].apart or oversize(position, unit))
    ]


def judge_coordination(position: Battle) -> "Coordinating":
    activation = current_activation(position)
    if activation.coordinated:
        raise Refusal("A24", "coordinated-already")
    if not activation.untouched:
        raise Refusal("A24", "too-late-to-coordinate")
    for unit in activation.deeds:
        if activation.in_melee:
            raise Refusal("A9", "in-melee", unit=unit)
        if position.status[unit].apart:
            raise Refusal("A23", "broke-formation", unit=unit)
        if oversize(position, unit):
            raise Refusal("A22", "oversize-acts-alone", unit=unit)
    if not partners(position):
        raise Refusal("A24", "no-partner", limit=position.rules.formation)
    return Coordinating()


def cancel_broken_coordination(play: Play[Battle], side: str) -> None:
    """Cancels a coordination order if its part is destroyed, or too broken by losses to go as one."""
    position = play.position
    part = [u for u, status in position.status.items() if status.waiting and position.units[u].side == side]
    try:
        if part:
            judge_group(position, side, waiting(position, side))
    except Refusal:
        for unit in part:
            play.position = play.position.with_status(unit, waiting=False)
        play.tell("order-lapses", unit=part[0])


@dataclass(frozen=True)
class Coordinating(Step[Battle]):
    """Sets the active units waiting for a partner, which costs the side its go."""

    tag = "Coordinating"

    def run(self, play: Play[Battle]) -> None:
        activation = current_activation(play.position)
        for unit in activation.deeds:
            play.position = play.position.with_status(unit, activated=False, waiting=True)
        begun = tuple(dict.fromkeys([*play.position.begun, activation.side]))
        play.update(activation=None, active=(), begun=begun)
        play.tell("coordinates", side=activation.side, units=list(activation.deeds))


class CoordinateRule(ActionRule[Battle]):
    """The action of waiting for a partner, which all the active units take together."""

    rule = "A24"
    order = Coordinate
    frames = (Coordinating,)
    ends_activation = True

    def judge(self, view: Battle, actor: str, order: Coordinate) -> Frames[Battle]:
        return (judge_coordination(view),)

    def judge_for_any(self, view: Battle, actors: list[str], order: Coordinate) -> Frames[Battle]:
        return (judge_coordination(view),)
