"""`python -m tests.files.scenarios.test_random_tables` tries many more seeds."""

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import shapely

from vtt.files.scenarios.opening import build_scenario
from vtt.files.scenarios.random_tables import random_table
from vtt.files.scenarios.ready_pieces import ready_pieces
from vtt.wording.language import use_language

SIZES = {
    "action-points": [(60, 60), (120, 90), (61.5, 180), (400, 60)],
    "alternating": [(24, 24), (72, 48), (30, 44), (24, 300)],
}
# The widths of a large trooper and of a tank.
WIDTHS = {"cm": (3.5, 8), "in": (2, 5)}


def setup_of(document):
    return build_scenario(document, Path("random.toml")).setup


def open_ground(table, width):
    """Each stretch over which the middle of a base that wide can roam, crossing nothing."""
    solids = [p.shape for p in table.pieces if p.is_obstacle or p.traits.movement == "impassable"]
    taken = shapely.union_all(shapely.buffer(solids, width / 2, quad_segs=4))
    return shapely.get_parts(table.shape.buffer(-width / 2) - taken)


def require_no_hairline(table):
    obstacles = [piece.shape for piece in table.pieces if piece.is_obstacle]
    near = (
        shapely.STRtree(obstacles).query(obstacles, "dwithin", WIDTHS[table.unit][0]).T if obstacles else []
    )
    assert [gap for a, b in near if (gap := obstacles[a].distance(obstacles[b])) > 0.002] == []


def require_fair(ruleset, size, seed):
    setup = setup_of(random_table(ruleset, *size, seed))
    table, zones = setup.table, [side.ground for side in setup.sides]
    spots = shapely.MultiPoint([objective.at for objective in setup.objectives])

    def twins(shape, other):
        corners, others = (
            shapely.points(size - shapely.get_coordinates(shape)),
            shapely.get_coordinates(other),
        )
        matched = shapely.STRtree(shapely.points(others)).query(corners, "dwithin", 0.02)[0]
        return len(set(matched)) == len(others)

    assert twins(*zones)
    assert twins(spots, spots)
    for kind in {piece.kind for piece in table.pieces}:
        parts = [part for piece in table.pieces if piece.kind == kind for part in (piece, *piece.openings)]
        alike = shapely.MultiPoint([point for part in parts for point in part.points])
        assert twins(alike, alike), kind
    trooper, tank = WIDTHS[table.unit]
    assert any(part.covers(spots) and part.intersects(zones).all() for part in open_ground(table, trooper))
    assert any(part.intersects(zones).all() for part in open_ground(table, tank))
    assert any(zones[0].intersects(piece.shape) for piece in table.covering)
    assert any(piece.traits.sight != "none" for piece in table.pieces)
    require_no_hairline(table)
    # Within a ready piece, things stand on a yard, and walls meet or stand on rubble.
    areas = [p for p in table.pieces if p.traits.shape == "area" and p.kind not in ("yard", "road")]
    # A hill's upper contour stands on its lower one.
    areas = [
        p
        for p in areas
        if not any(p is not o and o.kind == "hill" and o.shape.covers(p.shape) for o in areas)
    ]
    assert shapely.union_all([p.shape for p in areas]).area == pytest.approx(sum(p.shape.area for p in areas))
    assert not any(table.roads.intersects(piece.shape) for piece in table.pieces if piece.kind != "road")


@pytest.mark.parametrize(("ruleset", "size"), [(name, size) for name in SIZES for size in SIZES[name]])
def test_a_random_table_is_fair_and_playable(ruleset, size):
    for seed in range(3 if max(size) < 200 else 1):
        require_fair(ruleset, size, seed)


@pytest.mark.parametrize("size", [(1, 1), (10, 3)])
def test_a_table_too_small_for_terrain_is_still_valid(size):
    assert len(setup_of(random_table("action-points", *size, 0)).objectives) == 3


def test_a_seed_gives_one_table_in_any_process():
    code = "import json, vtt.files.scenarios.random_tables as l\n"
    code += "print(json.dumps(l.random_table('alternating', 44, 30, 7)))"
    other = subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": "5"})
    assert json.loads(other) == random_table("alternating", 44, 30, 7)
    assert json.loads(other)["terrain"] != random_table("alternating", 44, 30, 8)["terrain"]


@pytest.mark.parametrize("ruleset", SIZES)
def test_each_ready_piece_is_valid_and_has_a_french_name(ruleset):
    english = ready_pieces(ruleset)
    for piece in english:
        document = {"ruleset": ruleset, "table": {"width": 60, "height": 60}, "terrain": piece.terrain}
        require_no_hairline(setup_of(document).table)
    use_language("fr")
    alike = [a.name for a, b in zip(english, ready_pieces(ruleset), strict=True) if a.name == b.name]
    assert set(alike) <= {"Barricade"}


if __name__ == "__main__":
    for name, seed in itertools.product(SIZES, range(int(sys.argv[1]) if sys.argv[1:] else 200)):
        for each in SIZES[name][:3] + [SIZES[name][3], (2000, 60), (2000, 2000)] * (seed < 3):
            try:
                require_fair(name, each, seed)
            except AssertionError as error:
                error.add_note(f"{name}, {each}, seed {seed}")
                raise
    print("Every table is fair.")
