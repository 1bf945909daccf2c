"""The `random` bot: any legal order, of any kind."""

from collections.abc import Iterator
from random import Random
from typing import Any

import shapely

from vtt.bots.bot import Bot, Choice, Reason, is_legal
from vtt.engine.deployment.automatic import places_around
from vtt.engine.fire.casualties import Casualties
from vtt.engine.movement.paths import poses_of, solids_for
from vtt.engine.orders import (
    Arrive,
    Climb,
    Default,
    Deploy,
    Disembark,
    Embark,
    End,
    Leave,
    Move,
    Order,
    React,
    Remove,
    Shoot,
)
from vtt.engine.special.using import Use
from vtt.engine.steps import Question
from vtt.games.action_points.rules.camouflage.hiding import uncovered
from vtt.games.action_points.rules.camouflage.spotting import Spot, enemy_markers
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.games.action_points.rules.movement.gates import gates_of
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.activation import ACTIONS, Command
from vtt.geometry.points import Point, bearing, step
from vtt.geometry.sweeps import Solid
from vtt.wording.language import N_

_TRIES = 12
# How often each kind of order is tried.
_WEIGHTS = {"move": 12, "approach": 2, "cross": 6, "shoot": 8, "rally": 8, "command": 6, "use": 6, "end": 1}
_WEIGHTS = (
    dict.fromkeys([name for name in ACTIONS.by_name if name not in (Arrive.do, Disembark.do)], 2) | _WEIGHTS
)


class RandomBot(Bot[Skirmish]):
    """Draws orders at random until one is legal."""

    def choose(self, view: Skirmish, question: Question[Skirmish], rng: Random) -> Choice:
        legal = (order for order in _orders(view, question, rng) if is_legal(view, question, order))
        return Choice(next(legal, Default()), Reason(N_("Chosen at random.")))


def _orders(view: Skirmish, question: Question[Any], rng: Random) -> Iterator[Order]:
    decision = question.decision(view)
    # B14: a marker draws one kind of action. If it drew until one was legal, a dummy would move most often.
    hidden = decision.kind == "action" and any(map(view.hidden, decision.units))
    kind = _kind(view, rng) if hidden else None
    for _try in range(_TRIES):
        if isinstance(question, Casualties):
            fallen: list[str] = []
            for candidates in question.losses:
                fallen.append(rng.choice([name for name in candidates if name not in fallen]))
            yield Remove(fallen)
        elif decision.kind == "reaction":
            yield React([team for team in decision.units if rng.random() < 0.5])
        elif decision.kind == "deployment":
            yield from _deployment(view, rng.choice(decision.units), rng)
        elif able := [team for team in decision.units if view.teams[team].pa]:
            yield from _action(view, rng.choice(able), kind, rng)
    if decision.kind == "action":
        # T14: an action may cost no PA.
        for team in decision.units if view.special_rules and not hidden and rng.random() < 0.5 else ():
            yield from ACTIONS.by_name[Use.do].random_orders(view, team, rng)
        yield End()


def _deployment(view: Skirmish, unit: str, rng: Random) -> Iterator[Order]:
    zone = view.setup.side[view.units[unit].side].ground
    left, top, right, bottom = zone.bounds
    site = (rng.uniform(left, right), rng.uniform(top, bottom))
    if shapely.contains_xy(zone, *site) and (places := places_around(view, unit, site, rng.uniform(0, 360))):
        poses = poses_of(places)
        # B14: a marker out of cover could only be a dummy.
        if not view.units[unit].dummy or _in_cover(view.placed(poses), unit):
            yield Deploy(unit, poses)


def _in_cover(view: Skirmish, unit: str) -> bool:
    return not any(uncovered(view, team) for team in view.teams_in(unit))


def _kind(view: Skirmish, rng: Random) -> str:
    any_action = any(rule.action is not None for rule in view.special_rules)
    exits, hulls = any(s.exit for s in view.setup.sides), any(u.transport for u in view.units.values())
    possible = {
        Use.do: any_action,
        Leave.do: exits,
        Embark.do: hulls,
        Climb.do: bool(view.setup.table.floors),
    }
    kinds = [kind for kind in _WEIGHTS if possible.get(kind, True)]
    return rng.choices(kinds, [_WEIGHTS[kind] for kind in kinds])[0]


def _action(view: Skirmish, team: str, kind: str | None, rng: Random) -> Iterator[Order]:
    """An order of that `kind`, or with None of any."""
    if team not in view.standing:
        yield rng.choice([Arrive(unit=team), Disembark(unit=team), End()])
        return
    side, pa = view.teams[team].side, rng.randint(1, view.teams[team].pa)
    enemies, markers = view.teams_of(view.setup.opponent(side)), enemy_markers(view, team)
    match kind or _kind(view, rng):
        case "move":
            yield _abreast(view, team, pa, rng)
        case "approach" | "cross" as action:
            middle = shapely.Point(view.centre(team))
            gates = [gate for piece in view.setup.table.pieces for gate in gates_of(piece)]
            if gate := min(gates, key=lambda gate: gate.shape.distance(middle), default=None):
                if action == "cross":
                    yield Cross(gate.piece.id, unit=team)
                else:
                    yield _up_to(view, team, gate.nearest(view.centre(team)))
        case "shoot" if enemies or markers:
            yield Shoot(rng.choice([*enemies, *markers]), unit=team)
        case "assault" if enemies:
            yield Assault(min(enemies, key=lambda enemy: view.gap(team, enemy)), unit=team)
        case "spot" if markers:
            yield Spot(rng.choice(markers), pa, unit=team)
        case "command":
            yield Command(rng.choice(view.teams_of(side)), pa, unit=team)
        case "end":
            yield End()
        case name:
            yield from ACTIONS.by_name[name].random_orders(view, team, rng)


def _abreast(view: Skirmish, team: str, pa: int, rng: Random) -> Move:
    """A move of every figure by the same random step."""
    heading, figures = rng.uniform(0, 360), view.standing[team]
    length = rng.uniform(0.2, 1) * pa / max(view.movement_terrain(name).ground.rate for name in figures)
    return Move(
        {name: [(*step(base.at, heading, length), heading)] for name, base in figures.items()}, unit=team
    )


def _up_to(view: Skirmish, team: str, foot: Point) -> Move:
    """A move abreast towards `foot`, until a figure meets something: chance alone never finds a door."""
    figures = view.standing[team]
    first = min(figures, key=lambda name: figures[name].distance_to(shapely.Point(foot)))
    solids = solids_for(view, first).plus([Solid("gate", shapely.Point(foot))])
    start, end = figures[first].at, solids.last_clear(figures[first], foot)
    heading, length = bearing(start, end), shapely.Point(start).distance(shapely.Point(end))
    paths = {
        name: [solids_for(view, name).last_clear(base, step(base.at, heading, length))]
        for name, base in figures.items()
    }
    return Move(paths, unit=team)
