"""A5: the orders of an activation."""

from collections.abc import Callable
from dataclasses import dataclass

from vtt.engine.events import Refusal
from vtt.engine.orders import Action, End, Move, Order
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.games.alternating.rules.melee.charge import judge_charge
from vtt.games.alternating.rules.melee.fight import judge_strike
from vtt.games.alternating.rules.melee.flight import Fleeing, require_free_to_break_off
from vtt.games.alternating.rules.movement.moving import (
    Sprinting,
    judge_move,
    require_free_to_move,
    require_free_to_sprint,
)
from vtt.games.alternating.rules.movement.reserves import judge_arrival
from vtt.games.alternating.rules.movement.transports import judge_disembarking, judge_embarking
from vtt.games.alternating.rules.orders import (
    Alert,
    Arrive,
    Cast,
    Charge,
    Coordinate,
    Disembark,
    Embark,
    Flee,
    Shoot,
    Sprint,
    Strike,
)
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.psychic import judge_cast
from vtt.games.alternating.rules.shooting.alert import GoingOnAlert, require_free_to_watch
from vtt.games.alternating.rules.shooting.order import Shooting, judge_shots
from vtt.games.alternating.rules.turn.chains import note, under_way
from vtt.games.alternating.rules.turn.coordination import judge_coordination


def actors(position: Battle) -> tuple[str, ...]:
    """The active units that are not lost, and have not embarked."""
    deeds = position.activation.deeds if position.activation else {}
    return tuple(unit for unit in deeds if unit in position.survivors and not deeds[unit].embarked)


@dataclass(frozen=True)
class Acting(Question[Battle]):
    tag = "Acting"
    at_rest = True

    def applies(self, position: Battle) -> bool:
        """A13: the activation ends once all its units are on alert."""
        return any("alert" not in position.deeds(unit).links for unit in actors(position))

    def decision(self, position: Battle) -> Decision:
        return Decision(under_way(position).side, "action", actors(position))

    def default(self, view: Battle) -> Frames[Battle]:
        # A24: a part that waits can neither pass nor be passed over, so taking it back would never end.
        return (Idling(),) if under_way(view).coordinated else ()

    def judge(self, view: Battle, order: Order) -> Frames[Battle]:
        if not isinstance(order, Action):
            raise self.out_of_place(view, order)
        if order.unit is not None and order.unit not in actors(view):
            raise Refusal("T11", "not-active", name=order.unit, unit=actors(view)[0])
        match order:
            case End():
                return ()
            case Coordinate():
                return (judge_coordination(view),)
            case Move():
                for name in order.paths if order.unit else ():
                    if name not in view.survivors[order.unit or ""]:
                        raise Refusal("T11", "not-its-figure", name=name, unit=order.unit)
                still = not any(order.paths.values())
                idlers = _all_who_can(view, order, require_free_to_move) if still else ()
                return judge_move(view, order.paths, idlers), self
            case Strike():
                return judge_strike(view, order.unit, order.target), self
            case Sprint():
                return *map(Sprinting, _all_who_can(view, order, require_free_to_sprint)), self
            case Alert():
                return *map(GoingOnAlert, _all_who_can(view, order, require_free_to_watch)), self
        return self._action(view, _actor(view, order), order), self

    def _action(self, view: Battle, unit: str, order: Action) -> Step[Battle]:
        match order:
            case Shoot():
                return Shooting(unit, tuple(judge_shots(view, unit, order)))
            case Charge():
                return judge_charge(view, unit, [*filter(None, [order.target]), *order.targets])
            case Flee():
                require_free_to_break_off(view, unit)
                return Fleeing(unit)
            case Cast():
                return judge_cast(view, unit, order.power, order.target)
            case Arrive():
                return judge_arrival(view, unit, order.at)
            case Disembark():
                return judge_disembarking(view, unit, order.at)
            case Embark():
                return judge_embarking(view, unit, order.target)
        raise self.out_of_place(view, order)


def _actor(view: Battle, order: Action) -> str:
    """An order need not name its unit if it can only be meant for one."""
    units = [order.unit] if order.unit else list(actors(view))
    if isinstance(order, Arrive | Disembark):
        named = [unit for unit in units if any(name in view.survivors[unit] for name in order.at or ())]
        off = [
            u
            for u in units
            if (view.status[u].reserve if isinstance(order, Arrive) else view.status[u].embarked_in)
        ]
        units = named[:1] or off[:1] or units[:1]
    if isinstance(order, Cast):
        units = [
            u for u in units if any(view.figures[name].profile.psyker for name in view.survivors[u])
        ] or units
    if len(units) > 1:
        raise Refusal("T11", "which-unit", choices=units)
    return units[0]


def _all_who_can(view: Battle, order: Action, require: Callable[[Battle, str], None]) -> list[str]:
    able, refusals = [], []
    for unit in [order.unit] if order.unit else actors(view):
        try:
            require(view, unit)
            able.append(unit)
        except Refusal as refusal:
            refusals.append(refusal)
    if not able:
        raise refusals[0]
    return able


@dataclass(frozen=True)
class Idling(Step[Battle]):
    """The activation is spent even though nothing is done."""

    tag = "Idling"

    def run(self, play: Play[Battle]) -> None:
        for unit in actors(play.position):
            note(play, unit, idled=True)
