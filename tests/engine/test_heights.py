"""T13: sight among heights."""

import random
from collections import Counter

import numpy as np
import pytest
import shapely

from tests.builders import block, opening, piece, position, unit
from tests.engine.heights_check import SIZE, random_eye, random_position, verdicts
from vtt.analysis.measuring import measure
from vtt.analysis.side_view import side_view
from vtt.engine.fire.aiming import Gun
from vtt.engine.fire.exposure import Exposure
from vtt.files.text.problems import BadInput
from vtt.geometry.areas import Area
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Pose
from vtt.geometry.sight.fields import field_of_view
from vtt.geometry.sight.lines import Eye
from vtt.geometry.sight.spots import SpotSight

HILL = block("hill", 0, 30, 20, 50, elevation=6)
WALL = piece("high-wall", (40, 0), (40, 90), height=5)


def sees(a, b, terrain, blue=(), **keys):
    """A trooper is 3 cm tall."""
    view = position([unit("a", a), *blue], [unit("b", b)], terrain, **keys)
    return measure(view, view.eye("a.1"), view.eye("b.1")).sightline


@pytest.mark.parametrize("sight", ["centre", "base"])
def test_it_agrees_with_a_brute_force(sight):
    found = Counter(verdict for seed in range(4) for verdict in verdicts(seed, sight, 14, rim=4))
    assert set(found) == {"seen", "hidden"}


@pytest.mark.parametrize(("x", "clear"), [(43, False), (50.9, False), (51.1, True), (100, True)])
def test_a_gun_on_a_hill_sees_over_a_wall_but_not_just_behind_it(x, clear):
    # From 9 cm up, over 5 at 22 cm, the line is down to 3 at 33.
    assert sees((18, 40), (x, 40), [HILL, WALL]).clear == clear


def test_a_wall_with_no_height_blocks_at_any():
    assert sees((18, 40), (100, 40), [HILL, piece("high-wall", (40, 0), (40, 90))]).blockers == ("high-wall",)


@pytest.mark.parametrize(("back", "clear"), [(19, True), (10, False)])
def test_a_figure_back_from_a_crest_does_not_see_the_foot_of_the_hill(back, clear):
    assert sees((back, 40), (25, 40), [HILL]).clear == clear


def test_a_hill_with_an_elevation_hides_only_what_it_is_higher_than():
    assert [sees((10, 10), (10, 70), [HILL | {"elevation": top}]).clear for top in (2.9, 3)] == [True, False]


def test_a_wall_on_a_hill_stands_on_it():
    wall = piece("high-wall", (15, 20), (15, 60), height=4)
    assert not sees((5, 40), (19, 40), [HILL, wall]).clear
    assert sees((5, 40), (19, 40), [HILL, wall | {"height": 2}]).clear


def test_a_line_does_not_come_down_through_a_roof():
    tower = block("hill", 0, 30, 20, 50, elevation=40)
    house = block("building", 30, 30, 60, 50, height=4)
    assert sees((19, 40), (55, 40), [tower, house]).blockers == ("building",)
    windowed = house | {"openings": [opening((30, 38), (30, 42), "window")]}
    assert sees((19, 40), (55, 40), [tower, windowed]).clear


@pytest.mark.parametrize(("x", "clear"), [(37.9, True), (38.1, False)])
def test_woods_are_seen_into_only_so_deep(x, clear):
    line = sees((10, 40), (x, 40), [block("woods", 30, 20, 60, 60, sight_depth=8)])
    assert (line.clear, line.stop and round(line.stop[0])) == (clear, None if clear else 38)


def test_a_vehicle_hides_a_trooper_but_not_from_above():
    hull = [unit("tank", (60, 40), profile="tank")]
    assert sees((25, 40), (100, 40), [HILL], hull).blockers == ("tank.1",)
    assert sees((18, 40), (100, 40), [HILL], hull).clear


def test_a_profile_s_height_counts_only_on_a_table_with_heights():
    tall = {"profiles": {"rifleman": {"base": 25, "height": 12}}}
    assert sees((10, 10), (60, 10), [WALL], **tall).clear
    assert not sees((10, 10), (60, 10), [piece("high-wall", (40, 0), (40, 90))], **tall).clear


def test_the_side_view_has_the_ground_and_what_cuts_the_line():
    view = position([unit("a", (18, 40))], [unit("b", (44, 40))], [HILL, WALL])
    a, b = view.eye("a.1"), view.eye("b.1")
    found = side_view(view, a, b, view.sight_blockers.line(a, b))
    assert sorted(block[:3] for block in found.ground) == [(0, 2, 6), (2, 26, 0)]
    assert (found.pieces, found.ends, found.stop) == ([(22, 22, 5, "high-wall")], ((6, 9), (0, 3)), 22)


@pytest.mark.parametrize(
    ("terrain", "cause"),
    [
        (piece("high-wall", (0, 0), (9, 0), elevation=2), "raises no ground"),
        (piece("ruin-wall", (0, 0), (9, 0), storeys=2), "has no floor"),
        (block("rock", 0, 0, 9, 9, sight_depth=2), "depth of sight"),
        (block("minefield", 0, 0, 9, 9, elevation=2, side="red", hidden=True), "can be a secret"),
        (block("building", 0, 0, 9, 9, storeys=11), "storeys"),
    ],
)
def test_heights_that_a_piece_cannot_have_are_refused(terrain, cause):
    with pytest.raises(BadInput, match=cause):
        position([unit("a", (50, 50))], terrain=[terrain])


def spots_and_truth(seed, sight):
    rng = random.Random(seed)
    view = random_position(rng, sight)
    spots = np.array([(rng.uniform(0, SIZE), rng.uniform(0, SIZE)) for _ in range(150)])
    walls = shapely.union_all([piece.outline for piece in view.setup.table.pieces if piece.is_obstacle])
    spots = spots[~shapely.dwithin(walls, shapely.points(spots), 1.26)]
    eye = random_eye(rng, view)
    eye = eye._replace(footprint=Footprint(Base.round(2.5), eye.footprint.pose))
    truth = view.sight_blockers.sees([eye], [Eye("", view.setup.probe(at)) for at in spots.tolist()])[0]
    return view, eye, spots, truth


@pytest.mark.parametrize(("sight", "share"), [("centre", 0.002), ("base", 0.01)])
def test_a_field_of_view_has_the_dead_ground(sight, share):
    wrong = []
    for seed in range(8):
        view, eye, spots, truth = spots_and_truth(seed, sight)
        field = field_of_view(view.sight_blockers, [eye], Area.of(view.setup.table.shape), 1.25, 16)
        wrong += (shapely.intersects_xy(field.shape, spots) != truth).tolist()
    assert np.mean(wrong) <= share


def test_the_bots_see_what_the_engine_does():
    for seed in range(6):
        view, eye, spots, truth = spots_and_truth(seed, "centre")
        sight = SpotSight(view.sight_blockers, spots, 1.25)
        assert sight.seen_from(view.sight_blockers, eye.footprint, eye.stature).tolist() == truth.tolist()


def test_a_move_is_exposed_exactly_where_it_is_seen():
    checked = 0
    for seed in range(12):
        rng = random.Random(seed)
        view = random_position(rng, "centre")
        if any(piece.traits.sight_depth for piece in view.setup.table.pieces):
            continue
        eye, ends = (
            random_eye(rng, view),
            [Pose(rng.uniform(0, SIZE), rng.uniform(0, SIZE)) for _ in range(2)],
        )
        view = view.placed({"a.1": ends[0]})
        track = view.movement_terrain("a.1").ground.track(ends)
        spans = Exposure(view, [Gun(eye, 999)], {"a.1": track}, (0, 1)).spans()
        shares = np.linspace(0.001, 0.999, 200).tolist()
        truth = view.sight_blockers.sees([eye], [Eye("", view.setup.probe(track.at(s).at)) for s in shares])[
            0
        ]
        assert [any(low <= share <= high for low, high in spans) for share in shares] == truth.tolist()
        checked += 0 < truth.sum() < len(shares)
    assert checked >= 3
