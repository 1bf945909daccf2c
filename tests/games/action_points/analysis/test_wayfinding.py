"""Whatever is proposed for a drag is legal, or else too dear."""

import math
import random

import pytest
import shapely

from tests.builders import block, column, figure, opening, piece, start, unit
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.games.action_points.analysis.wayfinding import Wayfinder
from vtt.geometry.points import Pose

SQUAD = unit("squad", *column(20, 40, 3), *column(23, 40, 3), pa=6)


def planned(game, goal, guide="squad.1"):
    finder = Wayfinder(game.position, "squad")
    return finder.journey(finder.onward([], guide, goal))


def kinds(journey):
    return [stage.gate.rule if stage.gate else "move" for stage in journey.stages]


def test_walking_round_is_preferred_when_it_is_cheaper():
    assert kinds(planned(start([SQUAD], terrain=[piece("hedge", (30, 41), (30, 45))]), (36, 40))) == ["move"]


@pytest.mark.parametrize(("kind", "stages"), [("hedge", ["move", "B7", "move"]), ("bocage", ["move"])])
def test_at_equal_cost_a_hedge_is_crossed_and_a_climb_avoided(kind, stages):
    game = start([unit("squad", (20, 40))], terrain=[piece(kind, (30, 32), (30, 48))])
    journey = planned(game, (40, 40))
    assert (kinds(journey), journey.cost) == (stages, 3)


def test_the_ground_beyond_a_hedge_is_shown_as_within_reach():
    game = start([unit("squad", (20, 40))], terrain=[piece("hedge", (30, 0), (30, 90))])
    beyond = Wayfinder(game.position, "squad").reach_beyond("squad.1")
    assert [beyond.contains(shapely.Point(x, 40)) for x in (33, 40, 44)] == [True, True, False]


def test_a_vehicle_alongside_a_wall_draws_clear_to_turn():
    terrain = [piece("high-wall", (10, 42.5), (60, 42.5)), block("rock", 28, 20, 34, 26)]
    assert (
        planned(start([unit("squad", (30, 40), profile="tank", pa=4)], terrain=terrain), (31, 10)).refusal
        is None
    )


def test_a_vehicle_backs_up_over_a_short_way():
    journey = planned(start([unit("squad", (30, 40), profile="tank")]), (25, 40))
    assert journey.end["squad.1"] == (25, 40, 0)


@pytest.mark.parametrize("start_y", [28, 33, 36, 40, 41.3])
@pytest.mark.parametrize("goal", [(72, 35.5), (85, 34), (70, 31)])
def test_the_shipped_vehicle_is_routed_over_the_bridge(start_y, goal):
    position = open_scenario(shipped_scenarios()["meeting"]).placed({"priest.1": Pose(18, start_y)})
    finder = Wayfinder(position.with_team("priest", pa=6), "priest")
    journey = finder.journey(finder.onward([], "priest.1", goal))
    assert journey.refusal is None
    assert math.dist(journey.end["priest.1"].at, goal) < 4


def test_an_opening_is_preferred_to_a_climb():
    wall = piece("high-wall", (30, 0), (30, 90), openings=[opening((30, 46), (30, 49))])
    journey = planned(start([SQUAD], terrain=[wall]), (42, 42))
    assert (kinds(journey), journey.refusal) == (["move", "B9", "move"], None)


def test_a_team_leaves_one_house_and_enters_the_next():
    first = block("building", 15, 35, 28, 50, id="a", openings=[opening((28, 41), (28, 44))])
    second = block("building", 38, 35, 51, 50, id="b", openings=[opening((38, 41), (38, 44))])
    journey = planned(start([SQUAD], terrain=[first, second]), (42, 42))
    assert (kinds(journey), journey.refusal) == (["move", "B9", "move", "B9"], None)


def test_a_base_that_bites_a_wall_by_the_tolerance_can_still_be_routed():
    game = start([unit("squad", (28.752, 40))], terrain=[piece("high-wall", (30, 35), (30, 45))])
    journey = planned(game, (36, 47))
    assert (kinds(journey), journey.refusal) == (["move"], None)


def test_a_large_base_follows_a_small_one_out_to_the_tables_edge():
    house = block("building", 15, 70, 30, 80, openings=[opening((20, 80), (24, 80))])
    game = start([unit("squad", (20, 75), figure((24, 75), "gunner"), pa=4)], terrain=[house])
    assert planned(game, (30, 89)).refusal is None


@pytest.mark.parametrize("goal", [(40, 1), (52, 40), (1, 60)])
def test_a_hull_stops_where_it_fits(goal):
    game = start([unit("squad", (30, 40), profile="tank", pa=4)], terrain=[block("rock", 53, 20, 60, 60)])
    journey = planned(game, goal)
    assert journey.refusal is None
    assert math.dist(journey.end["squad.1"].at, goal) < 7


def test_a_wheeled_vehicle_is_told_what_stops_it():
    game = start([unit("squad", (20, 40), profile="truck")], terrain=[piece("hedge", (30, 0), (30, 90))])
    assert planned(game, (45, 40)).refusal.values["terrain"] == "hedge"


def test_random_drags_among_obstacles_give_orders_that_the_engine_takes():
    chance = random.Random(1)
    terrain = [
        piece("hedge", (30, 20), (32, 60)),
        block("rock", 8, 50, 16, 56),
        block("woods", 5, 20, 18, 32),
        block("building", 38, 30, 52, 44, openings=[opening((38, 35), (38, 38))]),
    ]
    dice, taken = {"experience": [1]}, 0
    for _ in range(30):
        game = start([SQUAD], [unit("post", (22, 58), profile="civilian")], terrain, dice=dice)
        journey = planned(game, (chance.uniform(2, 55), chance.uniform(15, 70)))
        assert journey.refusal is None or journey.cost > 6
        for stage in () if journey.refusal else journey.stages:
            game.do(stage.order)
            taken += 1
        assert journey.refusal or game.pa("squad") == 6 - journey.cost
    assert taken > 30


def test_a_climb_is_proposed_when_the_way_round_is_too_dear_for_the_last_figure():
    figures = {"first.1": (15.8, 20), "first.2": (13, 22), "first.3": (13, 19)}
    village = open_scenario(shipped_scenarios()["village"])
    team = village.figures["first.1"].team
    position = village.placed({name: Pose(*at) for name, at in figures.items()}).with_team(team, pa=4)
    finder = Wayfinder(position, team)
    journey = finder.journey(finder.onward([], "first.1", (39.5, 21.5)))
    assert (kinds(journey), journey.refusal) == (["move", "B8", "move", "B9"], None)
