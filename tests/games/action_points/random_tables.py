"""Small random action-points scenarios, crowded so that every rule comes up."""

import math

from tests.builders import dummy, figure, lorry, position, riders, shelf, unit
from tests.conformance.terrain import random_piece
from vtt.engine.terrain import KINDS
from vtt.files.text.problems import BadInput
from vtt.geometry.points import step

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
    terrain = [random_piece(rng, kind, _spot(rng)) for kind in rng.sample(sorted(KINDS), rng.randint(3, 9))]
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
    if rng.random() < 0.5:
        _add_mission(rng, armies, terrain, keys)
    return position(*armies.values(), terrain, **keys)


def _add_mission(rng, armies, terrain, keys):
    """Exits, bonuses, a reinforcement, passengers, mortars and secret mines."""
    keys["mission"] = {"first_kill": 1, "commander": 1, "enemy_zone": 1, "extra_turns": rng.randint(0, 1)}
    keys["special_rules"] = shelf("mortar", "smoke-bombs", "assault-grenades")
    for side, army in armies.items():
        keys[f"{side}_keys"]["exit"] = {"edge": rng.choice(["left", "right", "top", "bottom"])}
        army[0]["special_rules"] = list(keys["special_rules"])
        army.append(lorry(f"{side}-lorry", None, arrives=rng.randint(1, 2)))
        army.append(riders(f"{side}-crew", f"{side}-lorry"))
        secret = {"id": f"{side}-mines", "side": side, rng.choice(["hidden", "dummy"]): True}
        terrain.append(random_piece(rng, "minefield", _spot(rng)) | secret)


def _spot(rng):
    # Whole numbers make joints, touches and grazing lines common.
    spot = [rng.uniform(3, WIDTH - 3), rng.uniform(3, HEIGHT - 3)]
    return [round(number) for number in spot] if rng.random() < 0.5 else spot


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
