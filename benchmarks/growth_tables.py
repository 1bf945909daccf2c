"""Jobs whose time must grow no faster than the table. Each takes a size and gives process seconds."""

import json
import math
import random
import tempfile
import time
from pathlib import Path
from typing import Any

from vtt.catalogue import ruleset_of
from vtt.drawing.table.picture import table_png
from vtt.engine.game import Game
from vtt.engine.position import Position
from vtt.engine.terrain import KINDS
from vtt.files.maps.universal_vtt import import_map
from vtt.files.scenarios.opening import build_scenario, open_scenario
from vtt.files.text.problems import BadInput
from vtt.files.text.rewriting import fresh_text
from vtt.session.deploying import automatic_deployment

_SQUAD = 10
_TROOPERS = {
    "alternating": {"move": 6, "ws": 4, "bs": 4, "strength": 3, "toughness": 3, "wounds": 1, "attacks": 1}
    | {"base": 25, "leadership": 7, "save": 5},
    "action-points": {"base": 20},
}


def deploying_battle(figures: int) -> float:
    """Deploying both sides of the alternating game automatically."""
    return _deploying(waiting_armies("alternating", figures))


def deploying_skirmish(figures: int) -> float:
    """Deploying both sides of the action-points game automatically."""
    return _deploying(waiting_armies("action-points", figures))


def refusing_map(points: int) -> float:
    """Refusing a map of small square rooms, five points each. From 25,005 points, they are too many."""
    rooms = points // 5
    across = math.ceil(math.sqrt(rooms))
    corners = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
    walls = [
        [{"x": 2 * (room % across) + 1 + x, "y": 2 * (room // across) + 1 + y} for x, y in corners]
        for room in range(rooms)
    ]
    size = {"x": 2 * across + 2, "y": 2 * across + 2}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rooms.dd2vtt")
        path.write_text(json.dumps({"resolution": {"map_size": size}, "line_of_sight": walls}))
        start = time.process_time()
        try:
            import_map(path, "alternating", None, Path(folder))
        except BadInput:
            return time.process_time() - start
    raise ValueError(f"a map of {points} points was not refused")


def refusing_scenario(points: int) -> float:
    """Refusing a TOML scenario with that many points of terrain. Over 100,000 are too many."""
    terrain = _scattered(["woods"], points // 21, 21, 720, 480)
    document = {"ruleset": "alternating", "table": {"width": 720, "height": 480}, "terrain": terrain}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "woods.toml")
        path.write_text(fresh_text(document))
        start = time.process_time()
        try:
            open_scenario(path)
        except BadInput:
            return time.process_time() - start
    raise ValueError(f"a scenario of {points} points was not refused")


def rendering(points: int, corners: int = 20) -> float:
    """Drawing a table of every kind of terrain, with that many `corners` to a piece."""
    position = crowded_table(points, corners)
    start = time.process_time()
    table_png(position)
    return time.process_time() - start


def waiting_armies(ruleset: str, figures: int) -> Position:
    """Two armies still to deploy. The table and its terrain grow with them: 72 x 48 in for 200 figures."""
    grown = math.sqrt(figures / 200) * (1 if ruleset == "alternating" else 2.5)
    width, height = round(72 * grown), round(48 * grown)
    squad: dict[str, Any] = {"figures": [{"profile": "trooper", "count": _SQUAD}]}
    if ruleset == "alternating":
        squad["points"] = 100
    sides = [
        {"id": side, "units": [{"id": f"{side}-{n}", **squad} for n in range(figures // _SQUAD // 2)]}
        for side in ("blue", "red")
    ]
    kinds = ["high-wall", "hedge", "woods", "crater", "rock", "low-wall"]
    document = {
        "ruleset": ruleset,
        "table": {"width": width, "height": height},
        "terrain": _scattered(kinds, figures // 5, 6, width, height),
        "profiles": {"trooper": _TROOPERS[ruleset]},
        "sides": sides,
    }
    return build_scenario(document, Path("growth.toml"), illegal_lists=True)


def crowded_table(points: int, corners: int) -> Position:
    """A table with no units, which grows with its terrain: 72 x 48 in for 1000 points."""
    grown = math.sqrt(points / 1000)
    width, height = round(72 * grown), round(48 * grown)
    terrain = _scattered(list(KINDS), points // corners, corners, width, height)
    document = {"ruleset": "alternating", "table": {"width": width, "height": height}, "terrain": terrain}
    return build_scenario(document, Path("growth.toml"))


def _deploying(position: Position) -> float:
    game, _events = Game.new(ruleset_of(position), position, 1).resumed()
    start = time.process_time()
    while game.decision and game.decision.kind == "deployment":
        game, _events = game.apply(automatic_deployment(game))
    return time.process_time() - start


def _scattered(kinds: list[str], count: int, corners: int, width: int, height: int) -> list[dict[str, Any]]:
    """Pieces of each kind in turn, on a grid. Each is an uneven ring."""
    chance = random.Random(8)
    across = math.ceil(math.sqrt(count * width / height))
    cell = min(width / across, height / math.ceil(count / across))
    pieces = []
    for number in range(count):
        x, y = (number % across + 0.5) * cell, (number // across + 0.5) * cell
        points = []
        for corner in range(corners):
            angle = math.tau * corner / (corners + 1)
            radius = cell * (0.25 + chance.uniform(-1, 1) / max(corners, 20))
            points.append([x + radius * math.cos(angle), y + radius * math.sin(angle)])
        pieces.append({"kind": kinds[number % len(kinds)], "points": points})
    return pieces
