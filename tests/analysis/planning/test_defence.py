"""The gun planner."""

import math

import pytest
import shapely

from tests.builders import block, opening, piece, position, unit
from tests.games.alternating import kit
from vtt.analysis.defence.briefs import Brief, GunChoice, along_edge
from vtt.analysis.defence.gun_search import GunSearch
from vtt.analysis.planning.plans import Plan, laid_out
from vtt.analysis.routes.evaluator import planning_evaluator
from vtt.analysis.stepwise import finished
from vtt.engine.movement.paths import require_room
from vtt.files.scenarios.stock_units import stock_of

GUN = GunChoice("machine-gun")
# Two lanes lead east, either side of a rock. One gun can close only one of them.
ROCK = block("rock", 8, 10, 60, 30)
EAST = shapely.box(40, 0, 60, 40)


def search(table, guns=(GUN,), zone=EAST, goal="right", plan=None):
    goal = goal and along_edge(table.setup, goal)
    brief = Brief(side="red", goal=goal, zone=zone, guns=guns)
    found = GunSearch(table, stock_of(table.setup.game), plan or Plan(), brief, "squad")
    finished(found.steps())
    return found


def lanes(*terrain):
    return position([], [], terrain or [ROCK], table={"width": 60, "height": 40})


def test_two_guns_close_a_lane_each_and_the_plan_gives_the_figure_that_was_shown():
    table = lanes()
    found = search(table, (GUN, GUN))
    best = found.layouts[0]
    assert sorted(post.at[1] < 20 for post in best.posts) == [False, True]
    assert best.run.arrives < 0.6
    laid = laid_out(table, stock_of("action-points"), best.plan)
    require_room(laid, laid.footprints)
    assert all(EAST.intersects(shapely.Point(laid.centre(unit))) for unit in found.units)
    again = planning_evaluator(laid, best.plan.runner, found.units).safest(best.plan.route[-1])
    assert again.arrives == pytest.approx(best.run.arrives)


def test_one_gun_cannot_close_both_lanes():
    assert search(lanes()).layouts[0].run.arrives == 1


def test_three_layouts_differ_and_come_best_first_in_the_other_game_too():
    found = search(kit.position([], [], table={"width": 30, "height": 20}), zone=shapely.box(15, 0, 30, 20))
    spots = [layout.posts[0].at for layout in found.layouts]
    assert len(spots) == 3
    assert min(math.dist(spots[a], spots[a - 1]) for a in range(3)) > 3
    assert found.layouts == sorted(found.layouts, key=lambda layout: layout.rank)
    shades = found.shades(0, found.layouts[0], 4)
    assert shades[-1].area > 0
    assert all(found.zone.buffer(0.01).covers(shade) for shade in shades if shade.area)


def test_a_gun_goes_upstairs_to_see_over_a_wall():
    windows = [opening((46, 15), (46, 25), "window")]
    tower = block("building", 46, 14, 54, 26, storeys=3, openings=windows)
    wall = piece("high-wall", (42, 6), (42, 34), height=5)
    best = search(lanes(tower, wall), zone=shapely.box(46, 14, 54, 26)).layouts[0]
    assert best.posts[0].level > 0
    assert best.plan.levels == {"machine-gun-1.1": best.posts[0].level}


@pytest.mark.parametrize(
    ("keys", "terrain", "trouble"),
    [
        ({}, [block("rock", 20, -1, 30, 41)], "no-way"),
        ({"zone": shapely.box(20, 15, 30, 25)}, [ROCK], "no-room"),
        ({"goal": None}, [ROCK], "no-attacker"),
    ],
)
def test_it_says_why_it_has_nothing_to_propose(keys, terrain, trouble):
    found = search(lanes(*terrain), **keys)
    assert (found.layouts, found.trouble) == ([], trouble)


def test_no_gun_is_proposed_on_the_route_that_it_defends():
    table = position([unit("a", (10, 20))], [], [], table={"width": 60, "height": 40})
    found = search(table, zone=table.setup.table.shape, goal=None, plan=Plan(runner="a", route=((28, 20),)))
    way = shapely.LineString([(10, 20), (28, 20)])
    assert [len(layout.run.bounds) for layout in found.layouts] == [2, 2, 2]
    assert min(way.distance(shapely.Point(layout.posts[0].at)) for layout in found.layouts) > 9
