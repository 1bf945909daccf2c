"""A25: a flyer lands inside a building only if it fits through a door or a breach."""

from functools import partial
from random import Random

import pytest
import shapely

from tests.builders import block, opening, piece
from tests.games.alternating.kit import INCH, carrier, profile, riders, spare, start, tank, unit
from vtt.bots.choosing import bot_for
from vtt.engine.orders import Arrive, Default, Deploy, Disembark, Move
from vtt.games.alternating.analysis.dragging import LimitedFormation
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.movement.moving import Sprint, allowance
from vtt.games.alternating.rules.orders import Strike

PROFILES = {
    "jet": profile("cannon", base={"rectangle": [4 * INCH, 2 * INCH]}, move=20, fly=True),
    "drone": profile(base=2 * INCH, move=12, fly=True),
}
REFUSED = "A25 too-wide-to-land"
INDOORS = shapely.box(20, 5, 32, 25)


def door(low, high, kind="door", x=20):
    return opening((x, low), (x, high), kind)


def hall(*openings):
    return block("building", 20, 5, 32, 25, openings=list(openings or [door(14, 15.5)]))


def game_with(blue, red=None, terrain=None, **keys):
    return start(blue, red, terrain or [hall()], profiles=PROFILES, **keys)


def jet(at=(14, 15), **keys):
    return tank("a", at, profile="jet", **keys)


def drone(at, name="a", **keys):
    return unit(name, at, profile="drone", **keys)


def to(x, y=15):
    return Move({"a.1": [(x, y)]})


@pytest.mark.parametrize(
    ("terrain", "refusal"),
    [
        ([hall(door(14, 15.99))], REFUSED),
        ([hall(door(14, 16))], None),
        ([hall(door(14, 16, "breach"))], None),
        ([hall(door(10, 20, "window"))], REFUSED),
        ([hall(door(14, 15), door(15, 16))], None),
        ([hall(door(14, 15), door(16, 17))], REFUSED),
        ([block("building", 20, 5, 32, 25)], REFUSED),
        # Its wide door leads only to a room with a narrow one.
        (
            [hall(door(10, 20, x=32)), block("building", 32, 5, 40, 25, openings=[door(10, 20, x=32)])],
            REFUSED,
        ),
        ([piece("high-wall", (20, 5), (32, 5), (32, 25), (20, 25), (20, 5.01))], None),
    ],
)
def test_it_must_fit_through_the_way_in(terrain, refusal):
    assert game_with([jet()], terrain=terrain).activate("a").refusal(to(26)) == refusal


def test_it_still_flies_over():
    assert game_with([jet((17, 15))]).activate("a").refusal(to(35)) is None


def test_nor_does_it_sprint_in():
    game = game_with([drone((18.5, 10))]).activate("a")
    game.do(Sprint())
    assert game.refusal(to(21.4, 10)) == REFUSED


def test_nor_charge_in():
    game = game_with([drone((18, 10))], [unit("x", (24, 10))], ask_all=True).activate("a")
    game.charge(Charge("x"))
    assert game.refusal(to(22, 10)) == REFUSED
    assert "charge-fails" in game.do(Default()).kinds


def test_nor_pile_in():
    game = game_with([drone((18.9, 10))], [unit("x", (20.55, 11)), spare("r")], ask_all=True).activate("a")
    game.do(Strike())
    assert game.refusal(to(21.05, 9.5)) == REFUSED


def test_nor_flee_in():
    game = game_with([drone((18, 10))], [unit("x", (16, 10))], dice={"flee": [1]}, ask_all=True).activate("a")
    game.do(Flee())
    assert game.refusal(to(26, 10)) == REFUSED
    game.do(Default())
    assert not INDOORS.intersects(shapely.Point(game.at("a.1")))
    assert not game.position.engaged("a")


def test_nor_arrive_in():
    game = game_with([jet(None, reserve="deep-strike")], objectives=[{"at": [26, 15]}]).activate("a")
    assert game.refusal(Arrive({"a.1": (26, 15)})) == REFUSED
    game.do(Arrive())
    assert not INDOORS.intersects(shapely.Point(game.at("a.1")))


def test_nor_deploy_in():
    game = game_with([drone(None)], terrain=[block("building", 1, 10, 7, 20)])
    assert game.refusal(Deploy("a", {"a.1": (4, 15)})) == REFUSED


def test_nor_disembark_in():
    game = game_with([carrier("hull", (17.5, 10)), riders("a", "hull", profile="drone")]).activate("a")
    assert game.refusal(Disembark({"a.1": (22, 10)})) == REFUSED


def test_one_that_a_scenario_puts_inside_moves_about_and_leaves_for_good():
    game = game_with([jet((26, 15))]).activate("a")
    assert game.refusal(to(26, 20)) is None
    game.do(to(17))
    game.end()
    game.finish_turn()
    assert game.activate("a").refusal(to(26)) == REFUSED


def test_its_reach_leaves_out_the_room_and_a_drag_stops_short():
    view = game_with([jet()]).activate("a").position
    column = LimitedFormation(view, ["a"], partial(allowance, view), 1, 1)
    reach = column.reach("a.1")
    assert not reach.intersects(INDOORS.buffer(-0.1))
    assert shapely.contains_xy(reach, 33.5, 15)
    (segment,) = column.onward([], "a.1", (26, 15))
    assert segment.paths["a.1"][-1].x < 20


@pytest.mark.parametrize("figures", [1, 3])
def test_the_bot_keeps_out_and_still_gets_near_an_objective_inside(figures):
    places = [(10, 12 + 2.5 * number) for number in range(figures)]
    game = game_with([unit("a", *places, profile="drone")], objectives=[{"at": [22, 15]}]).activate("a")
    game.do(bot_for(game.position, "tactical").choose(game.position, game.game.question, Random(0)).order)
    ends = [shapely.Point(game.at(name)) for name in game.alive("a")]
    assert not any(INDOORS.intersects(end) for end in ends)
    assert max(end.x for end in ends) > 17
