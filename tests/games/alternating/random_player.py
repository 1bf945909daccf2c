"""A random alternating player, who tries every order, legal or not."""

import math

from vtt.engine.orders import Arrive, Default, Deploy, Disembark, Embark, End, Leave, Move, Remove
from vtt.engine.special.using import Use
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.orders import Activate, Aim, Pass, ReactAt, Strike
from vtt.games.alternating.rules.psychic import Cast, Deny
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.games.alternating.rules.turn.coordination import Coordinate
from vtt.geometry.points import bearing, shifted, step


def random_orders(rng, position, decision):
    """The first legal one is played. The last is `Default`."""
    name = rng.choice([*position.units, *position.figures, "nobody"])
    nonsense = [ReactAt([name]), Remove([name]), Deploy(name), Deny(name), Activate([name]), Strike(name)]
    nonsense += [Move({name: [(1, 1)]}), *([Pass()] if decision.kind != "activation" else [])]
    if decision.kind == "action":
        answers = [*(_action(rng, position, decision.units) for _ in range(rng.choice([1, 6, 12]))), End()]
    else:
        answers = [_answer(rng, position, decision) for _ in range(3)]
    return [rng.choice(nonsense), *(answers if rng.random() < 0.93 else ()), Default()]


def _answer(rng, position, decision):
    unit = rng.choice(decision.units)
    match decision.kind:
        case "activation":
            return Pass() if rng.random() < 0.04 else Activate(_group(rng, position, decision, unit))
        case "deployment":
            left, top, right, bottom = position.setup.side[decision.side].ground.bounds
            at = rng.uniform(left, right), rng.uniform(top, bottom)
            return Deploy(unit, _places(rng, position, unit, at))
        case "reaction" if rng.random() < 0.4:
            return Flee(unit=rng.choice([unit, None]))
        case "reaction":
            wishes = rng.choice([None, {unit: rng.choice([*position.active, "nobody"])}])
            return ReactAt([name for name in decision.units if rng.random() < 0.7], wishes)
        case "casualties":
            figures = position.survivors[unit]
            return Remove(rng.sample(figures, rng.randint(1, len(figures))))
        case "denial":
            return Deny(rng.choice([unit, unit, None]))
        case "blows":
            return Strike(_foe(rng, position, unit))
        case "bail-out":
            return Disembark(_places(rng, position, unit, _anywhere(rng, position)))
        case "charge-move" | "flight" | "pile-in" | "consolidation":
            if rng.random() < 0.5:
                return Default()
            return Move(_paths(rng, position, [unit], 4) if rng.random() < 0.9 else {})
    raise AssertionError(f"the player knows no answer to {decision.kind}")


def _group(rng, position, decision, unit):
    """Half the time, with others that might go with it."""
    waiting = [name for name in decision.units if position.status[name].waiting]
    late = [name for name in decision.units if position.status[name].reserve in ("deep-strike", "outflank")]
    first = waiting or [rng.choice(late) if late and rng.random() < 0.7 else unit]
    near = [name for name in decision.units if position.within(first[0], name, 4.5)]
    others = rng.choice([near, near, near, [], [], [unit]])
    return [*first, *(name for name in others if name not in first and rng.random() < 0.7)]


def _action(rng, position, active):
    unit = rng.choice(active)
    actor = rng.choice([unit] * 12 + [None] * 4 + [rng.choice(list(position.units))])
    foe, status = _foe(rng, position, unit), position.status[unit]
    hulls = [name for name in position.teams_of(position.units[unit].side) if position.units[name].transport]
    likely = "RRRRRRRR" * bool(status.reserve) + "DDDDDDDD" * bool(status.embarked_in)
    likely += (
        "ffffxx" * position.engaged(unit) + "oooo" * bool(position.units[unit].origin) + "ee" * bool(hulls)
    )
    likely += "pppppp" * any(position.figures[name].profile.psyker for name in position.survivors[unit])
    likely += "LLU" * bool(position.setup.sides[0].exit)
    match rng.choice("mmmmMssSScccccCraafxopeRD" + likely):
        case "U":
            return Use("shell", at=_anywhere(rng, position), unit=actor)
        case "L":
            return Leave(unit=actor)
        case "m":
            return Move(_paths(rng, position, active, 7))
        case "M":
            return Move(_paths(rng, position, [unit], 7), unit=actor)
        case "s":
            return Shoot(foe, unit=actor)
        case "S":
            return Shoot(fire=[_aim(rng, position, unit) for _ in range(rng.randint(0, 3))], unit=actor)
        case "c":
            return Charge(foe, unit=actor)
        case "C":
            return Charge(targets=[_foe(rng, position, unit) for _ in range(rng.randint(0, 3))], unit=actor)
        case "r":
            return Sprint(unit=rng.choice([actor, None]))
        case "a":
            return Alert(unit=rng.choice([actor, None]))
        case "f":
            return Flee(unit=actor)
        case "x":
            return Strike(rng.choice([foe, None]), unit=actor)
        case "o":
            return Coordinate(unit=actor)
        case "p":
            target = rng.choice([None, None, foe, rng.choice(list(position.units))])
            return Cast(rng.choice(["smite", "smite", "ward", "hex", "dread"]), target, unit=actor)
        case "e":
            return Embark(rng.choice(hulls or [foe]), unit=actor)
        case "R":
            return Arrive(_places(rng, position, unit, _anywhere(rng, position)), unit=actor)
    hull = position.centre(status.embarked_in) if status.embarked_in in position.standing else (0, 0)
    return Disembark(_places(rng, position, unit, step(hull, rng.uniform(0, 360), 3.5)), unit=actor)


def _foe(rng, position, unit):
    """Mostly one of the nearest."""
    foes = position.foes_of(unit)
    if not foes or rng.random() < 0.05:
        return rng.choice([*position.units, "nobody"])
    if unit in position.standing:
        foes = sorted(foes, key=lambda foe: math.dist(position.centre(unit), position.centre(foe)))
    return rng.choice(foes[: rng.choice([1, 2, 9])])


def _aim(rng, position, unit):
    figure = rng.choice(position.survivors[unit])
    weapons = position.figures[figure].profile.weapons
    names = [name for weapon in weapons for name in (weapon.id, *(mode.id for mode in weapon.modes))]
    figures = rng.choice([None, None, [figure], [figure], [figure, figure], []])
    return Aim(rng.choice(names or ["stick"]), _foe(rng, position, unit), figures)


def _anywhere(rng, position):
    table = position.setup.table
    return tuple(rng.choice([2, size - 2, rng.uniform(0, size)]) for size in (table.width, table.height))


def _places(rng, position, unit, at):
    """In a row from `at`; or None, which leaves them to the engine."""
    heading = rng.choice([0, 90, rng.uniform(0, 360)])
    row = {name: step(at, heading, 2.1 * index) for index, name in enumerate(position.survivors[unit])}
    return rng.choice([row, row, None])


def _paths(rng, position, units, reach):
    """Abreast, often straight at an enemy; or else each figure its own way."""
    figures = {name: base for unit in units for name, base in position.standing.get(unit, {}).items()}
    if not figures:
        return {name: [(5, 5)] for name in position.survivors[units[0]]}
    if rng.random() < 0.2:
        return {name: _wander(rng, base.at, reach / 4) for name, base in figures.items()}
    here, foe = next(iter(figures.values())).at, _foe(rng, position, units[0])
    towards = foe in position.standing and rng.random() < 0.6
    heading = bearing(here, position.centre(foe)) if towards else rng.uniform(0, 360)
    there = step(here, heading, rng.choice([1, 3, 6, rng.uniform(0, reach), rng.uniform(0, reach)]))
    return {name: [shifted(base.at, here, there)] for name, base in figures.items()}


def _wander(rng, at, stride):
    path = []
    for _ in range(rng.randint(0, 3)):
        at = step(at, rng.uniform(0, 360), rng.choice([0, rng.uniform(0, stride)]))
        path.append(rng.choice([at, (*at, rng.uniform(-360, 720))] * 30 + [(math.nan, 0), (1e300, 0)]))
    return path
