"""T2."""

import math

import pytest

from tests.builders import SHAPES, block, piece, start, unit
from vtt.engine.orders import Move

shapes = pytest.mark.parametrize(("profile", "along", "across"), SHAPES)


def to(*waypoints):
    return Move({"a.1": waypoints})


def test_each_figure_follows_its_own_path_and_the_rest_stay():
    game = start([unit("a", (10, 10), (10, 14), (14, 12))])
    report = game.do(Move({"a.1": [(10, 7), (14, 7)], "a.2": [(13, 17)]}))
    assert [game.at(f"a.{n}") for n in (1, 2, 3)] == [(14, 7), (13, 17), (14, 12)]
    assert report.one("moved")["paths"]["a.1"] == [[10, 10], [10, 7], [14, 7]]


@shapes
def test_a_base_may_touch_the_table_edge_but_not_overlap_it(profile, along, across):
    game = start([unit("a", (10, 10), profile=profile)])
    assert game.refusal(to((along, across))) is None
    assert game.refusal(to((along - 0.01, 10))) == "T2 off-table"
    assert game.refusal(to((10, across - 0.01), (15, 10))) == "T2 off-table"


@shapes
@pytest.mark.parametrize("solid", [block("water", 20, 0, 30, 40), piece("hedge", (20, 0), (20, 40))])
def test_a_base_may_touch_terrain_but_not_overlap_it(profile, along, across, solid):
    game = start([unit("a", (10, 10), profile=profile)], terrain=[solid])
    assert game.refusal(to((20 - along, 10), (20 - along, 20))) is None
    assert game.refusal(to((20 - across, 10, 90))) is None
    assert game.refusal(to((20.01 - along, 10))) == "T2 through-terrain"
    assert game.refusal(to((36, 10))) == "T2 through-terrain"


@shapes
def test_the_whole_base_is_swept_along_the_path(profile, along, across):
    def through(gap):
        rocks = [block("rock", 20, 0, 21, 20 - gap), block("rock", 20, 20 + gap, 21, 40, id="other")]
        return start([unit("a", (10, 20), profile=profile)], terrain=rocks).refusal(to((30, 20)))

    assert through(across) is None
    assert through(across - 0.01) == "T2 through-terrain"


@shapes
def test_a_base_may_brush_past_an_enemy_but_not_through_him(profile, along, across):
    def past(offset):
        enemy = unit("b", (20, 20 + offset), profile=profile)
        return start([unit("a", (10, 20), profile=profile)], [enemy]).refusal(to((30, 20)))

    assert past(2 * across) is None
    assert past(2 * across - 0.01) == "T2 through-enemy"


@shapes
def test_a_figure_passes_through_friends_but_does_not_end_on_one(profile, along, across):
    game = start([unit("a", (10, 20), profile=profile), unit("friend", (20, 20))])
    assert game.refusal(to((30, 20))) is None
    assert game.refusal(to((18.75 - along, 20))) is None
    assert game.refusal(to((18.76 - along, 20))) == "T2 on-a-base"


def test_comrades_may_swap_places_but_not_share_one():
    game = start([unit("a", (10, 10), (14, 10))])
    assert game.refusal(Move({"a.1": [(14, 10)], "a.2": [(10, 10)]})) is None
    assert game.refusal(Move({"a.1": [(20, 10)], "a.2": [(21, 10)]})) == "T2 on-a-base"


def test_turning_is_free():
    game = start([unit("a", (10, 10), profile="rectangle")])
    game.do(to((10, 10, 90), (15, 10, 200), (20, 10), (20, 10, -45)))
    assert (game.position.poses["a.1"], game.pa("a")) == ((20, 10, 315), 2)


def test_a_stretch_is_legal_with_the_old_facing_or_the_new():
    walls = [piece("high-wall", (15, 18), (25, 18)), piece("high-wall", (15, 22), (25, 22), id="other")]
    game = start([unit("a", (10, 20), profile="rectangle")], terrain=walls)
    assert game.refusal(to((30, 20, 90))) is None
    assert game.refusal(to((10, 20, 90), (30, 20, 0))) is None
    assert game.refusal(to((10, 20, 90), (30, 20))) == "T2 through-terrain"
    assert game.refusal(to((20, 20, 90))) == "T2 through-terrain"


def test_a_path_costs_its_length_and_not_the_distance_between_its_ends():
    game = start([unit("a", (10, 10))])
    assert game.do(to((16, 10), (16, 16))).one("marches") == {
        "unit": "a",
        "length": 12,
        "pa": 2,
        "target": None,
    }


@pytest.mark.parametrize(("y", "pa"), [(19.9, 1), (20.1, 2)])
def test_only_the_ground_under_the_centre_is_paid_for(y, pa):
    game = start([unit("a", (10, y))], terrain=[block("rough", 0, 20, 60, 40)])
    assert game.advance("a", 10).one("marches")["pa"] == pa


@pytest.mark.parametrize(
    ("waypoint", "refusal"),
    [((math.nan, 1), "None not-a-place"), ((1,), "None not-a-place"), ((1e300, 10), "T2 off-table")],
)
def test_a_senseless_waypoint_is_refused(waypoint, refusal):
    assert start([unit("a", (10, 10))]).refusal(to(waypoint)) == refusal
