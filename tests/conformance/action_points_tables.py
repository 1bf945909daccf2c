"""Small random action-points scenarios, crowded so that every rule comes up."""

import math

from tests.builders import block, dummy, figure, opening, piece, position, unit
from vtt.engine.terrain import KINDS
from vtt.files.problems import BadInput
from vtt.geometry.points import between, step

WIDTH, HEIGHT = 60, 45
SHORT_WEAPONS = {
    "rifle": {"range": 30, "rate": 1, "accuracy": 4},
    "mg": {"range": 45, "rate": 3, "accuracy": 5, "arc": 90},
}
HOUSE_RULES = {
    "sight": "base",
    "action_points": "rolled",
    "end_of_turn_card": True,
    "fire_forbids_move": True,
    "opportunity_fires_per_turn": 1,
    "camouflage_clearance": 1,
    "fire_cost": 2,
    "least_move_cost": 2,
}


def random_position(rng):
    keys = {
        "table": {"width": WIDTH, "height": HEIGHT},
        "turns": 2,
        "rules": {name: value for name, value in HOUSE_RULES.items() if rng.random() < 0.2},
        "weapons": SHORT_WEAPONS,
        "objectives": [{"at": _spot(rng)}],
        "kill_points": 1,
        "blue_keys": {"may_camouflage": rng.random() < 0.5},
        "red_keys": {"may_camouflage": rng.random() < 0.5},
    }
    terrain = [_piece(rng, kind) for kind in rng.sample(sorted(KINDS), rng.randint(3, 9))]
    deploys = rng.random() < 0.4
    armies = {"blue": [], "red": []}
    for side, army in armies.items():
        size = rng.randint(2, 4)
        while len(army) < size:
            army.append(_unit(rng, f"{side}-{len(army)}x", deploys and rng.random() < 0.7, first=not army))
            try:
                position(*armies.values(), terrain, **keys)
            except BadInput as error:
                # Only the places are left to luck: any other problem would loop for ever.
                if not all("base of" in str(problem) for problem in error.problems):
                    raise
                army.pop()
    return position(*armies.values(), terrain, **keys)


def _spot(rng):
    # Whole numbers make joints, touches and grazing lines common.
    spot = [rng.uniform(3, WIDTH - 3), rng.uniform(3, HEIGHT - 3)]
    return [round(number) for number in spot] if rng.random() < 0.5 else spot


def _piece(rng, kind):
    x, y = _spot(rng)
    if KINDS[kind].shape == "line":
        points = [(x, y)]
        for _ in range(rng.randint(1, 3)):
            points.append(step(points[-1], rng.choice([0, 90, rng.uniform(0, 170)]), rng.randint(6, 20)))
        built = piece(kind, *points)
    elif rng.random() < 0.5:
        built = block(kind, x - rng.randint(2, 8), y - rng.randint(2, 8), x + 4, y + 4)
    else:
        built = piece(kind, *(step((x, y), 60 * corner, rng.uniform(3, 10)) for corner in range(6)))
    if kind == "building" or (KINDS[kind].shape == "line" and rng.random() < 0.3):
        ends = built["points"][:2]
        built["openings"] = [opening(between(*ends, 0.25), between(*ends, 0.75))]
    return built


def _unit(rng, name, deploys, first):
    at = None if deploys else _spot(rng)
    role = rng.choice(["squad", "squad", "squad", "flexible", "leader", "vehicle", "dummy"][: 7 - first])
    if role == "dummy":
        return dummy(name, at)
    keys = {
        "experience": rng.choice(["green", "trained", "veteran"]),
        "state": rng.choice(["steady"] * 12 + ["pinned", "demoralised", "routed"]),
        "camouflaged": rng.random() < 0.3,
    }
    if role == "leader":
        return unit(name, at, leader={"aptitude": rng.randint(0, 2), "radius": 30}, **keys)
    if role == "vehicle":
        return unit(
            name, at and (*at, rng.choice([0, 90, 33])), profile=rng.choice(["tank", "truck"]), **keys
        )
    figures = []
    for index in range(rng.randint(2, 4)):
        profile = rng.choice(["rifleman"] * 6 + ["gunner", "oval", "rectangle"])
        team = {"team": "ab"[index % 2]} if role == "flexible" else {}
        figures.append(figure(at and (*at, rng.uniform(0, 360)), profile, **team))
        at = at and step(at, math.degrees(index) + rng.uniform(0, 200), rng.uniform(2.5, 7.5))
    return unit(name, *figures, doctrine="flexible" if role == "flexible" else "rigid", **keys)
