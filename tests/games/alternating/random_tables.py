"""Small random alternating battles, crowded so that every rule comes up."""

from tests.conformance.terrain import random_piece
from vtt.engine.terrain import KINDS
from vtt.files.text.problems import BadInput
from vtt.games.alternating.files.scenarios import build_battle
from vtt.geometry.points import step

WIDTH, HEIGHT = 36, 28
GUNS = {
    "carbine": {"type": "assault", "range": 14, "shots": 2, "strength": 4},
    "rifle": {"name": {"en": "Rifle", "fr": "Fusil"}, "type": "rapid-fire", "range": 24, "strength": 4},
    "pistol": {"type": "pistol", "range": 10, "strength": "user"},
    "grenade": {"type": "grenade", "range": 8, "shots": "D6", "strength": 3},
    "cannon": {"type": "heavy", "range": 30, "shots": "D3", "strength": "2D6", "ap": -3, "damage": "D3+1"},
    "sponson": {"type": "heavy", "range": 24, "shots": 3, "strength": 5, "arc": 120},
    "launcher": {"type": "heavy", "range": 30, "modes": {"frag": {"shots": "D6"}, "krak": {"damage": "D6"}}},
}
BLADES = {
    "sword": {"name": {"en": "Sword", "fr": "Épée"}, "type": "melee", "strength": "+1", "ap": -1},
    "maul": {"type": "melee", "strength": "x2", "ap": -2, "damage": "D3", "to_hit": -1},
}
POWERS = {
    "ward": {"charge": 4, "range": 12, "target": "friend", "modifiers": {"save": 1, "move": 2, "attacks": 1}},
    "hex": {"charge": 5, "range": 30, "needs_sight": False, "modifiers": {"move": -20, "toughness": -9}},
    "dread": {"charge": 4, "range": 24, "mortal_wounds": "D3", "modifiers": {"leadership": -4, "hit": -1}},
}
HOUSE_RULES = {
    "sight": "centre",
    "assaults_per_turn": 1,
    "ripostes_per_turn": 1,
    "overwatch_hits_on": 4,
    "flee_dice": 1,
    "arrival_clearance": 4,
    "hatch_reach": 1.5,
    "wreck_loses_on": 3,
    "allow_oversize": True,
    "difficult_cost": 2,
    "low_obstacle_cost": 1,
    "engagement": 0.5,
    "charge_dice": 3,
    "pile_in": 1,
    "consolidation": 0,
    "grenades_per_unit": 2,
    "morale_dice": 2,
}
SMALL_BASES = [25, 25, 32, 32, 40, {"oval": [50, 28]}, {"rectangle": [40, 25]}]
LARGE_BASES = [60, {"oval": [90, 52]}, {"rectangle": [90, 55]}, {"rectangle": [70, 50]}]
ROLES = ["squad", "pair", "escort", "transport", "pod", "squadron", "split", "reserve"]
SHELL = {
    "everyone": True,
    "action": {"target": "spot", "range": 30, "uses": 1, "scatter": {"score": 4}},
    "effects": [{"on": "use", "mortal_wounds": 1, "for": {"within": 2}, "template": True}],
}


def random_position(rng):
    sides = [{"id": side, "army_points": 1000, "units": []} for side in ("blue", "red")]
    document = {
        "ruleset": "alternating",
        "table": {"width": WIDTH, "height": HEIGHT},
        "turns": 2,
        "rules": {name: value for name, value in HOUSE_RULES.items() if rng.random() < 0.2},
        "terrain": [
            random_piece(rng, k, _spot(rng), 0.5) for k in rng.sample(sorted(KINDS), rng.randint(2, 7))
        ],
        "objectives": [{"at": _spot(rng)}],
        "kill_points": 1,
        "weapons": GUNS | BLADES,
        "powers": POWERS,
        "profiles": _profiles(rng),
        "sides": sides,
    }
    if rng.random() < 0.4:
        document["mission"] = {
            "first_kill": 1,
            "commander": 1,
            "enemy_zone": 1,
            "extra_turns": rng.randint(0, 1),
        }
        document["special_rules"] = {"shell": SHELL}
        for side in sides:
            side["exit"] = {"edge": rng.choice(["left", "right", "top", "bottom"])}
    deploys = rng.random() < 0.3
    for side in sides:
        for role in rng.sample(ROLES, rng.randint(2, 3)):
            kept = side["units"]
            for _ in range(50):
                at = None if deploys and rng.random() < 0.5 else _spot(rng, 6)
                side["units"] = kept + _units(rng, f"{side['id']}-{role}", role, at)
                if _has_room(document):
                    break
            else:
                side["units"] = kept
    return build_battle(document, "Test")


def _has_room(document):
    try:
        build_battle(document, "Test")
    except BadInput as error:
        # Only the places are left to luck: any other problem is the generator's.
        if not all("base of" in str(problem) for problem in error.problems):
            raise
        return False
    return True


def _spot(rng, margin=2):
    # Whole numbers make joints, touches and grazing lines common.
    spot = [rng.uniform(margin, WIDTH - margin), rng.uniform(margin, HEIGHT - margin)]
    return [round(number) for number in spot] if rng.random() < 0.5 else spot


def _profiles(rng):
    def profile(bases, **keys):
        return {
            "base": rng.choice(bases),
            "move": rng.choice([5, 6, 8, 12]),
            "ws": rng.choice([3, 4, 4, "-"]),
            "bs": rng.randint(3, 5),
            "save": rng.choice([3, 4, 5, "-"]),
            "strength": rng.choice([3, 4, "D6"]),
            "attacks": rng.choice([1, 1, 2, "D3"]),
            "toughness": rng.randint(3, 5),
            "wounds": rng.choice([1, 1, 2, 3]),
            "leadership": rng.randint(4, 9),
            "fly": rng.random() < 0.25,
            "weapons": rng.choices(sorted(GUNS), k=rng.randint(1, 3)) + rng.sample(sorted(BLADES), 1),
            **{key: 5 for key in ("invulnerable", "ignore_wounds") if rng.random() < 0.2},
            **keys,
        }

    psyker = {"casts": rng.randint(1, 3), "denies": rng.randint(1, 2), "powers": sorted(POWERS)}
    table = [{"wounds": 3, "move": rng.choice([0, 4]), "bs": 5}, {"wounds": 1, "attacks": "D3"}]
    return {
        **{name: profile(SMALL_BASES) for name in ("trooper", "raider")},
        "adept": profile(SMALL_BASES, psyker=psyker),
        "seer": profile(SMALL_BASES, psyker=psyker, wounds=4),
        "tank": profile(LARGE_BASES, wounds=5, toughness=6, damage_table=table),
        "carrier": profile(LARGE_BASES, wounds=rng.choice([1, 2, 4])),
        "pod": profile(LARGE_BASES, move=0, wounds=3),
    }


def _units(rng, name, role, at):
    """One unit, or a few that belong together, strung out from `at`."""
    heading = rng.uniform(0, 360)

    def unit(suffix, profiles, spacing=2.1, *, off=False, points=80, **keys):
        nonlocal at, heading
        figures = []
        for profile in profiles:
            place = {} if off or at is None else {"at": list(at), "facing": rng.choice([0, 90, heading])}
            figures.append({"profile": profile, **place})
            heading += rng.uniform(-20, 70)
            at = at and step(at, heading, spacing + rng.uniform(0, 0.8))
        return {"id": name + suffix, "points": points, "figures": figures, **keys}

    def squad(suffix="", sizes=(2, 4), **keys):
        kind = rng.choice(["trooper", "raider"])
        return unit(suffix, rng.choices([kind] * 5 + ["raider", "adept"], k=rng.randint(*sizes)), **keys)

    reserve = {"off": True, "reserve": rng.choice(["edge", "deep-strike", "outflank"])}
    match role:
        case "pair":
            return [squad(suffix, (1, 3), entry="line") for suffix in ("-1", "-2")]
        case "escort":
            return [squad(), unit("-seer", ["seer"], character=True, points=rng.choice([100, 180]))]
        case "transport":
            seats = {"capacity": rng.randint(4, 7), "firing_points": rng.randint(0, 3)}
            late = reserve if rng.random() < 0.15 else {}
            hull = unit("", ["carrier"], 3.5, type="vehicle", transport=seats, **late)
            return [hull, squad("-in", (2, 3), off=True, embarked_in=name), squad("-by", (1, 2))]
        case "pod":
            seats = {"capacity": 4, "must_disembark": True}
            hull = unit("", ["pod"], off=True, type="vehicle", transport=seats, reserve="deep-strike")
            return [hull, squad("-in", off=True, embarked_in=name)]
        case "squadron":
            count, kind = rng.randint(2, 3), rng.choice(["vehicle", "monster"])
            return [unit("", ["tank"] * count, 4.2, type=kind, points=count * rng.choice([60, 90, 120]))]
        case "split":
            return [squad(sizes=(3, 5), splits=True, points=240)]
    return [squad(**reserve if role == "reserve" else {})]
