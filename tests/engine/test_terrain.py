"""T6, sight aside, and T7."""

import pytest

from tests.builders import SHAPES, block, piece, position, start, unit
from vtt.games.action_points.rules.shooting.volley import aim

LINES = ("hedge", "low-wall", "bocage", "ruin-wall", "high-wall")


def price(terrain, length, **keys):
    return start([unit("a", (10, 20))], terrain=terrain, **keys).advance("a", length).one("marches")["pa"]


def cover(targets, terrain, shooters=((10, 20),), profile="rifleman"):
    return aim(
        position([unit("a", *shooters)], [unit("b", *targets, profile=profile)], terrain), "a", "b"
    ).cover


@pytest.mark.parametrize(
    ("kind", "pa"),
    [("road", 1), ("hill", 2), ("building", 2), ("rough", 3), ("crater", 3), ("rubble", 3), ("woods", 3)],
)
def test_what_twelve_centimetres_of_each_ground_cost(kind, pa):
    assert price([block(kind, 0, 0, 60, 40)], 12) == pa


@pytest.mark.parametrize("kind", ["water", "rock", "building", *LINES])
def test_what_no_move_goes_through(kind):
    game = start([unit("a", (10, 20))], terrain=[piece(kind, (15, 0), (15, 40), (30, 20))])
    assert game.refusal(game.shift("a", 10)) == "T2 through-terrain"


@pytest.mark.parametrize("under", ["water", "woods", "rock"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_road_prevails_over_what_lies_under_it(under, order):
    assert price([block("road", 0, 17, 60, 23), block(under, 12, 0, 20, 40)][::order], 12) == 1


def test_a_road_clears_the_cover_and_the_screen_of_woods_but_not_a_hill_or_a_hedge():
    road = block("road", 0, 17, 60, 23)
    assert cover([(30, 20)], [road, block("woods", 20, 0, 40, 40)]) == "none"
    assert cover([(50, 20)], [road, block("woods", 20, 0, 40, 40)]) == "none"
    assert cover([(32, 20)], [road, piece("hedge", (30, 0), (30, 40))]) == "light"
    hill = position([unit("a", (10, 20))], [unit("b", (50, 20))], [road, block("hill", 20, 0, 40, 40)])
    assert aim(hill, "a", "b") is None


def test_overlapping_difficult_ground_is_paid_once():
    assert price([block("rough", 0, 0, 60, 40), block("woods", 0, 0, 50, 30)], 5) == 1


def test_a_scenario_may_add_a_kind_or_change_one_piece():
    assert price([block("marsh", 0, 0, 60, 40)], 10, kinds={"marsh": {"like": "rough"}}) == 2
    assert price([block("water", 0, 0, 60, 40, movement="difficult")], 10) == 2
    assert cover([(30, 20)], [block("rough", 25, 0, 60, 40, cover="dense")]) == "dense"


@pytest.mark.parametrize(
    ("kind", "level"),
    [
        *((kind, "none") for kind in ("road", "rough", "hill")),
        *(("crater", "light"), ("woods", "light"), ("rubble", "dense")),
    ],
)
def test_an_area_covers_a_figure_whose_centre_is_inside(kind, level):
    area = [block(kind, 30, 0, 50, 40)]
    assert (cover([(30.1, 20)], area), cover([(29.9, 20)], area)) == (level, "none")


def test_a_building_is_dense_cover():
    assert cover([(30, 20)], [block("building", 5, 5, 50, 40)]) == "dense"


@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
@pytest.mark.parametrize(("kind", "level"), [("hedge", "light"), ("low-wall", "dense")])
def test_a_line_covers_a_base_near_it_from_shots_that_cross_it(profile, along, across, kind, level):
    line = [piece(kind, (30, 10), (30, 40))]
    assert cover([(32.5 + along, 20)], line, profile=profile) == level
    assert cover([(32.51 + along, 20)], line, profile=profile) == "none"
    assert cover([(30 - along, 20)], line, profile=profile) == "none"
    assert cover([(30 + along, 20)], line, shooters=[(35, 2)], profile=profile) == "none"


def test_bocage_is_light_cover():
    assert cover([(32, 20)], [piece("bocage", (30, 0), (30, 40))]) == "light"


def test_a_figure_has_the_best_of_its_covers():
    assert cover([(32, 20)], [block("woods", 30, 0, 50, 40), piece("low-wall", (30, 0), (30, 40))]) == "dense"


def test_a_target_has_the_best_cover_that_all_its_seen_figures_have():
    terrain = [block("rubble", 30, 0, 40, 20), block("crater", 30, 20, 40, 25)]
    assert cover([(35, 15), (35, 18)], terrain) == "dense"
    assert cover([(35, 18), (35, 22)], terrain) == "light"
    assert cover([(35, 22), (35, 28)], terrain) == "none"
    assert cover([(35, 22), (35, 28)], [*terrain, piece("high-wall", (28, 25), (28, 40))]) == "light"
