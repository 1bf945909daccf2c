"""The tables that speed is measured on: a town of ruins, with two armies drawn up in it."""

import math
import random
from typing import Any

from vtt.games.alternating.files.scenarios import build_battle
from vtt.games.alternating.rules.position import Battle

_WIDTH, _HEIGHT, _UNITS, _SEGMENTS = 72, 48, 20, 300
_BLOCK = 6


def reference_table(times: int = 1) -> Battle:
    """72 x 48 in, 200 figures in units of ten, and 300 wall segments; or `times` as much of each."""
    rng, grown = random.Random(8), math.sqrt(times)
    width, height = round(_WIDTH * grown), round(_HEIGHT * grown)
    blocks = [
        (x, y) for x in range(0, width - _BLOCK + 1, _BLOCK) for y in range(0, height - _BLOCK + 1, _BLOCK)
    ]
    rng.shuffle(blocks)
    camps, lots = sorted(blocks[: _UNITS * times]), blocks[_UNITS * times :]
    walls = [_ruin(rng, *lot) for lot in lots[: _SEGMENTS * times // 5]]
    half = len(camps) // 2
    sides = [
        {
            "id": side,
            "army_points": 1000 * times,
            "units": [_squad(f"{side}-{n}", *at) for n, at in enumerate(own)],
        }
        for side, own in (("blue", camps[:half]), ("red", camps[half:]))
    ]
    scores = {"move": 6, "ws": 4, "bs": 4, "strength": 3, "toughness": 3, "wounds": 1, "attacks": 1}
    document = {
        "ruleset": "alternating",
        "table": {"width": width, "height": height},
        "terrain": walls,
        "weapons": {"rifle": {"type": "rapid-fire", "range": 24, "strength": 3}},
        "profiles": {"trooper": {"base": 25, **scores, "leadership": 7, "save": 5, "weapons": ["rifle"]}},
        "sides": sides,
    }
    return build_battle(document, "Reference")


def _ruin(rng: random.Random, left: int, top: int) -> dict[str, Any]:
    """Five segments of a broken ring."""
    start = rng.uniform(0, math.tau)
    angles = (start + 0.8 * corner for corner in range(6))
    radii = (rng.uniform(1.4, 2.2) for _ in range(6))
    points = [
        [left + 3 + r * math.cos(a), top + 3 + r * math.sin(a)] for a, r in zip(angles, radii, strict=True)
    ]
    return {"kind": rng.choice(["high-wall", "ruin-wall"]), "points": points}


def _squad(name: str, left: int, top: int) -> dict[str, Any]:
    places = [[left + 1 + 1.3 * (n % 4), top + 1.5 + 1.3 * (n // 4)] for n in range(10)]
    return {"id": name, "points": 100, "figures": [{"profile": "trooper", "at": at} for at in places]}
