"""A25, T1-T3, T6: moving and sprinting."""

import pytest

from tests.builders import block, column, opening, piece
from tests.games.alternating.kit import profile, start, unit
from vtt.engine.orders import Move
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.movement.moving import Sprint


def refusal(*path, kind="trooper", terrain=(), red=None, **keys):
    game = start([unit("a", (10, 10), profile=kind, **keys), unit("b", (12, 14))], red, terrain)
    return game.activate("a").refusal(Move({"a.1": path}))


def wall(kind, **keys):
    return [piece(kind, (13, 0), (13, 30), **keys)]


def test_a25_t1_up_to_move_along_the_whole_path():
    assert refusal((16, 10)) is refusal((16.0009, 10)) is refusal((13, 10), (13, 7)) is None
    assert refusal((16.002, 10)) == refusal((14, 10), (14, 7)) == "A25 beyond-move"


def test_a25_a_sprint_is_a_further_d6():
    game = start([unit("a", (10, 10))], dice={"sprint": [4]}).activate("a")
    game.advance("a", 6)
    game.do(Sprint())
    assert game.refusal(game.shift("a", 4.01)) == "A25 beyond-move"
    game.advance("a", 4)
    assert game.at("a.1") == (20, 10)


@pytest.mark.parametrize("kind", ["rough", "crater", "rubble", "woods", "hill", "road"])
def test_a25_difficult_ground_and_low_obstacles_cost_nothing(kind):
    terrain = [block(kind, 5, 5, 20, 20), *wall("hedge"), piece("low-wall", (14, 0), (14, 30))]
    assert refusal((16, 10), terrain=terrain) is None


@pytest.mark.parametrize(
    "terrain",
    [wall("high-wall"), wall("bocage"), *([block(k, 12, 5, 14, 12)] for k in ("water", "rock", "building"))],
)
def test_a25_t6_what_cannot_be_crossed_can_be_flown_over(terrain):
    assert refusal((16, 10), terrain=terrain) == "T2 through-terrain"
    assert refusal((16, 10), terrain=terrain, kind="flyer") is None


@pytest.mark.parametrize(
    ("kind", "width", "passes"),
    [("door", 1, True), ("breach", 2, True), ("door", 0.9, False), ("window", 3, False)],
)
def test_a25_a_base_goes_through_a_door_or_breach_that_it_fits(kind, width, passes):
    gap = [opening((13, 10 - width / 2), (13, 10 + width / 2), kind)]
    for terrain in (wall("high-wall", openings=gap), [block("building", 13, 5, 20, 12.5, openings=gap)]):
        assert refusal((16, 10), terrain=terrain) == (None if passes else "T2 through-terrain")


def test_t6_only_infantry_pass_through_a_ruin_wall():
    assert refusal((16, 10), terrain=wall("ruin-wall")) is None
    assert refusal((16, 10), terrain=wall("ruin-wall"), type="monster") == "T2 through-terrain"


def test_a25_a_move_stays_over_an_inch_from_enemies():
    assert refusal((13.99, 10), red=[unit("x", (16, 10))]) is None
    assert refusal((14, 10), red=[unit("x", (16, 10))]) == "A25 too-near"
    assert refusal((16, 10), red=[unit("x", (13, 8))]) == "A25 passes-too-near"
    assert refusal((16, 10), red=[unit("x", (13, 7.99))]) is None


def test_a25_fly_ignores_figures_on_the_way_but_not_where_it_lands():
    red = [unit("x", (13, 10))]
    assert refusal((16, 10), red=red) == "T2 through-enemy"
    assert refusal((16, 10), red=red, kind="flyer") is None
    assert refusal((15, 10), red=red, kind="flyer") == "A25 too-near"
    assert refusal((13, 10), terrain=wall("high-wall"), kind="flyer") == "T2 on-terrain"


def test_t2_a_base_passes_friends_but_ends_on_none_nor_off_the_table():
    assert refusal((12.5, 15)) is None
    assert refusal((12, 13.5)) == "T2 on-a-base"
    game = start([unit("a", (2, 10))]).activate("a")
    assert (game.refusal(game.shift("a", -1.5)), game.refusal(game.shift("a", -1.6))) == (
        None,
        "T2 off-table",
    )


def test_t3_a_unit_ends_as_one_linked_group():
    game = start([unit("a", *column(10, 10, 4))]).activate("a")
    assert game.refusal(game.shift("a", 1)) is None
    assert game.refusal(Move({"a.3": [(10, 16.01)], "a.4": [(10, 18)]})) == "T3 incoherent"


def test_t3_a_split_unit_must_close_up_if_it_moves():
    game = start([unit("a", (10, 10), (10, 16))]).activate("a")
    assert game.refusal(game.shift("a", 1)) == "T3 no-nearer"
    assert game.refusal(Move({"a.1": [(10, 11)]})) == "T3 must-regroup"
    assert game.refusal(Move({"a.1": [(10, 13)]})) is game.refusal(Move({})) is None


@pytest.mark.parametrize(("x", "engaged"), [(12, True), (12.01, False)])
def test_a25_units_within_an_inch_are_engaged(x, engaged):
    assert start([unit("a", (10, 10))], [unit("x", (x, 10))]).position.engaged("a") == engaged


def test_a25_a_unit_with_no_move_neither_moves_nor_sprints_nor_charges():
    blue = [unit("a", (10, 10), profile="post")]
    game = start(blue, [unit("x", (14, 10))], profiles={"post": profile(move=0)}).activate("a")
    assert {game.refusal(order) for order in (game.shift("a", 1), Sprint(), Charge("x"))} == {"A25 immobile"}
