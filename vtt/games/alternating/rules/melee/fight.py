"""A9, A11, A12: a melee, and the count of each unit's assaults."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from vtt.engine.actions import ActionRule
from vtt.engine.events import Refusal
from vtt.engine.special.lookup import allows, prohibition
from vtt.engine.special.records import Situation
from vtt.engine.steps import Frames, Play, Step
from vtt.games.alternating.rules.melee.blows import Blows, Striking, require_opponent
from vtt.games.alternating.rules.melee.pile_in import Consolidation, MeleeMove, PileIn
from vtt.games.alternating.rules.orders import Strike
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.records import Status
from vtt.games.alternating.rules.settings import Rules
from vtt.games.alternating.rules.turn.chains import (
    current_activation,
    record_action,
    require_present,
    take_step,
)
from vtt.games.alternating.rules.turn.groups import linked


def may_assault(position: Battle, unit: str, *, riposte: bool = False) -> bool:
    """A11: whether the unit has an assault left this turn, and a riposte if it needs one."""
    return has_assault_left(position.status[unit], position.rules_of(unit), riposte=riposte)


def has_assault_left(status: Status, rules: Rules, *, riposte: bool = False) -> bool:
    """`may_assault`, for a unit whose own house rules have been looked up already."""
    if riposte and status.ripostes >= rules.ripostes_per_turn:
        return False
    return status.assaults < rules.assaults_per_turn


def overwhelmed(position: Battle, unit: str) -> bool:
    """A11: whether the unit is engaged, and has no riposte left."""
    return position.engaged(unit) and not may_assault(position, unit, riposte=True)


def melee_of(position: Battle, units: Sequence[str]) -> list[str]:
    """A12: all the units linked to these by engagement, in the order of the lists."""
    found = linked(units, list(position.standing), lambda a, b: b in position.opponents(a))
    return [unit for unit in position.standing if unit in found]


def units_to_fight(position: Battle) -> list[str]:
    """The active units whose melee is still to be fought."""
    return [
        unit
        for unit, deeds in current_activation(position).deeds.items()
        if deeds.owes_melee and unit in position.standing
    ]


def judge_strike(position: Battle, unit: str | None, order: Strike) -> "Fighting":
    """The step in which all the active units that owe a melee fight it. Raises `Refusal`."""
    units = units_to_fight(position)
    named = unit or next(iter(units or current_activation(position).deeds))
    if named not in units:
        require_present(position, named)
        if "strike" in position.deeds(named).links:
            raise Refusal("A5", "done-already", unit=named, action="strike")
        raise Refusal("A9", "not-engaged", unit=named)
    if order.blows:
        raise Refusal("A29", "piles-in-first")
    require_opponent(position, units, order.target)
    return Fighting(order.target)


@dataclass(frozen=True)
class Fighting(Step[Battle]):
    """A12: fights each melee of the active units once. They strike at `preferred` if they can."""

    tag = "Fighting"
    preferred: str | None = None

    def run(self, play: Play[Battle]) -> None:
        # A29: a charger with nobody left beside it goes first, since its pile-in may join it to a melee.
        if units := sorted(units_to_fight(play.position), key=play.position.engaged):
            opponent = play.position.setup.opponent(current_activation(play.position).side)
            play.then(Melee(tuple(melee_of(play.position, units[:1])), (), opponent, self.preferred), self)


@dataclass(frozen=True)
class Melee(Step[Battle]):
    """Has the next unit of a melee strike: an active one, or else one of `side`.

    A pile-in may add to the `members`.
    """

    tag = "Melee"
    members: tuple[str, ...]
    fought: tuple[str, ...]
    side: str
    preferred: str | None = None

    def run(self, play: Play[Battle]) -> None:
        position = play.position
        members = melee_of(position, self.members)
        first = [unit for unit in units_to_fight(position) if unit in members]
        rest = [unit for unit in members if unit not in self.fought and position.engaged(unit)]
        rest.sort(key=lambda unit: position.units[unit].side != self.side)
        unit = min([*first, *rest], key=partial(_speed, position, first), default=None)
        own = unit in first
        active = current_activation(position).deeds
        if unit is None:
            play.then(*(Consolidation(unit) for unit in self.fought if unit in active))
            return
        # A29: a charger piles in and strikes even if those beside it have fallen.
        charged = own and "charge" in position.deeds(unit).links
        able = (charged or position.engaged(unit)) and may_assault(position, unit, riposte=not own)
        # One that cannot answer does not use up its side's turn to strike.
        side = position.setup.opponent(position.units[unit].side) if able else self.side
        play.then(replace(self, members=tuple(members), fought=(*self.fought, unit), side=side))
        # An active unit that the enemy's pile-in draws in has had its melee too.
        if unit in active:
            take_step(play, unit, "strike")
            record_action(play, unit, owes_melee=False)
        if able:
            status = position.status[unit]
            counts = {"assaults": status.assaults + 1, "ripostes": status.ripostes + (not own)}
            play.position = play.position.with_status(unit, **counts)
            play.tell(
                "assault",
                unit=unit,
                riposte=not own,
                number=status.assaults + 1,
                most=position.rules_of(unit).assaults_per_turn,
            )
            play.then(PileIn(unit), Striking(unit, self.preferred if own else None))
        elif position.engaged(unit):
            play.tell("overwhelmed", unit=unit)


def _speed(position: Battle, active: Sequence[str], unit: str) -> int:
    """T14: a unit's rank in a melee: chargers, first strikers, the rest, and those who strike last."""
    if not position.has_special_rules:
        return 0
    if prohibition(position, "strike-first", Situation(unit)):
        return 3
    if unit in active and "charge" in position.deeds(unit).links:
        return 0
    return 1 if allows(position, unit, "strike-first") else 2


class StrikeRule(ActionRule[Battle]):
    """The action of fighting the melees that the active units owe."""

    rule = "A12"
    order = Strike
    frames = (
        Fighting,
        Melee,
        PileIn,
        Consolidation,
        MeleeMove,
        Striking,
        Blows,
    )

    def judge(self, view: Battle, actor: str, order: Strike) -> Frames[Battle]:
        return (judge_strike(view, actor, order),)

    def judge_for_any(self, view: Battle, actors: list[str], order: Strike) -> Frames[Battle]:
        return (judge_strike(view, None, order),)
