"""A random action-points player, who tries every order, legal or not."""

import math

import shapely

from vtt.engine.orders import (
    Arrive,
    Default,
    Deploy,
    Disembark,
    Embark,
    End,
    Leave,
    Move,
    React,
    Remove,
    Shoot,
)
from vtt.engine.special.bearers import members
from vtt.engine.special.using import Use
from vtt.games.action_points.rules.camouflage.hiding import Camouflage
from vtt.games.action_points.rules.camouflage.spotting import Spot
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.morale import Rally
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.games.action_points.rules.movement.gates import gates_of
from vtt.games.action_points.rules.turn.activation import Command
from vtt.geometry.points import bearing, shifted, step
from vtt.geometry.sweeps import Solid


def random_orders(rng, position, decision):
    """The first legal one is played. The last is `Default`."""
    names = [*position.teams, *position.units, *position.markers, "nobody"]
    nonsense = [React([rng.choice(names)]), Remove([rng.choice(names)]), Deploy(rng.choice(names))]
    if decision.kind == "action":
        orders = [_action(rng, position, rng.choice(decision.units), names) for _ in range(12)]
        return [rng.choice(nonsense), *orders, End(), Default()]
    if decision.kind == "reaction":
        answer = React([team for team in decision.units if rng.random() < 0.6])
    elif decision.kind == "casualties":
        figures = list(position.standing[decision.units[0]])
        answer = Remove(rng.sample(figures, rng.randint(1, len(figures))))
    else:
        answer = _deployment(rng, position, rng.choice(decision.units))
    return [rng.choice(nonsense), Shoot(rng.choice(names)), answer, Default()]


def _deployment(rng, position, unit):
    left, top, right, bottom = position.setup.side[position.units[unit].side].ground.bounds
    x, y = rng.uniform(left, right), rng.uniform(top, bottom)
    places = {name: (x, y + 4 * index) for index, name in enumerate(position.survivors[unit])}
    return Deploy(unit, rng.choice([places, places, None]))


def _action(rng, position, team, names):
    actor = rng.choice([team] * 8 + [None, rng.choice(names)])
    if team not in position.standing:
        places = {name: (rng.uniform(0, 20), rng.uniform(0, 40)) for name in members(position, team)}
        at = rng.choice([None, None, places])
        return rng.choice([Arrive(at, unit=actor), Disembark(at, unit=actor), Leave(unit=actor)])
    target, pa = rng.choice(names), rng.randint(0, 3)
    gates = [gate for piece in position.setup.table.pieces for gate in gates_of(piece)]
    middle = shapely.Point(position.centre(team))
    gate = min(gates, key=lambda gate: gate.shape.distance(middle), default=None)
    terrain = gate.piece.id if gate and rng.random() < 0.9 else target
    hulls = [name for name, unit in position.units.items() if unit.transport]
    match rng.choice("mmmmwwgggccaaaAsssprhhllu" + "eeexbb" * bool(hulls)):
        case "e":
            return Embark(rng.choice([*hulls, target]), unit=actor)
        case "x":
            return Leave(unit=actor)
        case "b":
            spot = position.centre(rng.choice(list(position.standing)))
            return Use(rng.choice(["mortar", "smoke-bombs"]), at=spot, unit=actor)
        case "m":
            return Move(_abreast(rng, position, team), unit=actor)
        case "w":
            return Move(_wandering(rng, position, team), unit=actor)
        case "u":
            teams = position.teams_in(position.teams[team].unit)
            return Move({name: path for t in teams for name, path in _abreast(rng, position, t).items()})
        case "g" if gate:
            return Move(_up_to(position, team, gate), unit=actor)
        case "c" | "g":
            places = {name: path[-1] for name, path in _wandering(rng, position, team).items()}
            return Cross(terrain, rng.choice([None, None, places]), unit=actor)
        case "a":
            return Assault(target, unit=actor)
        case "A":
            return Assault(target, rng.choice([{}, _abreast(rng, position, team)]), unit=actor)
        case "s":
            return Shoot(target, unit=actor)
        case "p":
            return Spot(rng.choice([*position.markers, target]), rng.choice([None, pa]), unit=actor)
        case "r":
            return Rally(unit=actor)
        case "h":
            return Camouflage(unit=actor)
    return Command(target, pa, unit=actor)


def _abreast(rng, position, team):
    """Often straight at somebody, hidden or not, or onto him."""
    here, there = position.centre(team), position.centre(rng.choice(list(position.standing)))
    if rng.random() < 0.7:
        heading = rng.choice([bearing(here, there), rng.uniform(0, 360)])
        there = step(here, heading, rng.choice([10, 20, rng.uniform(0, 35)]))
    return {name: [shifted(base.at, here, there)] for name, base in position.standing[team].items()}


def _wandering(rng, position, team):
    paths = {}
    for name, base in position.standing[team].items():
        at = base.at
        for _ in range(rng.randint(0, 3)):
            at = step(at, rng.uniform(0, 360), rng.choice([0, rng.uniform(0, 6)]))
            turned = (*at, rng.uniform(-360, 720))
            paths.setdefault(name, []).append(rng.choice([at, turned] * 30 + [(math.nan, 0), (1e300, 0)]))
    return paths


def _up_to(position, team, gate):
    paths = {}
    for name, base in position.standing[team].items():
        solids = position.movement_terrain(name).solids.plus([Solid("gate", gate.shape)])
        paths[name] = [solids.last_clear(base, gate.nearest(base.at))]
    return paths
