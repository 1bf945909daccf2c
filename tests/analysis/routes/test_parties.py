"""A team keeps to one side of an obstacle, and its run is drawn as one line."""

import math
from itertools import pairwise

import pygame
import pytest
import shapely

from tests.analysis.routes.runs import nest, skirmish, squad
from tests.builders import dummy, piece
from tests.games.alternating import kit
from vtt.analysis.formation import MoveSegment, merged
from vtt.analysis.routes.evaluator import route_evaluator_for
from vtt.drawing.canvas.palette import EXPOSED, PINNED
from vtt.drawing.canvas.surface import Canvas
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.plans.runs import draw_run, label_run, tick_places
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.games.action_points.analysis.wayfinding import Wayfinder
from vtt.games.alternating.analysis.dragging import LimitedFormation
from vtt.geometry.points import Pose
from vtt.wording.runs import crossing_text

DIAMOND = [(7, 55.3), (4.7, 57.6), (2.4, 55.3), (4.7, 53)]
WALL = piece("high-wall", (23.6, 39.7), (24.1, 53.6))


def north_of(y, x, start, segments):
    """For each figure, whether it passes `x` to the north of `y`."""
    (segment,), meridian = merged(segments), shapely.LineString([(x, 0), (x, 99)])
    ways = [
        shapely.LineString([start[name].at, *(p.at for p in path)]) for name, path in segment.paths.items()
    ]
    return [(way & meridian).centroid.y < y for way in ways if way.intersects(meridian)]


@pytest.mark.parametrize("pa", [3, 4])
def test_a_team_keeps_to_one_side_of_a_wall(pa):
    view = skirmish(DIAMOND, [nest("g", 90, 10, 0)], [WALL]).with_team("a", pa=pa)
    finder = Wayfinder(view, "a")
    segments = finder.onward([], "a.1", (31, 46))
    assert north_of(46, 23.8, finder.start, segments) == [False] * 4
    assert finder.journey(segments).cost <= pa


def test_a_unit_keeps_to_one_side_of_a_wall():
    unit = kit.unit("a", (10, 19.2), (10, 20.8), (8.5, 19.2), (8.5, 20.8))
    view = kit.position([unit], [squad("w", 40, 5, 1)], [piece("high-wall", (12, 19), (12, 21))])
    column = LimitedFormation(view, ["a"], lambda _figure: 12, 1, 1)
    sides = north_of(20, 12, column.start, column.onward([], "a.1", (16, 19.2)))
    assert sides in ([True] * 4, [False] * 4)


def painted(view, run, **keys):
    surface = pygame.Surface((1200, 900))
    pen = Pen(Canvas(surface, 1), Viewport.fitting((120, 90), (0, 0, 1200, 900)))
    draw_run(pen, run, side_colours_of(view.setup, "blue"), **keys)
    if not keys:
        label_run(pen, run, view.setup)
    return pen, lambda point: tuple(surface.get_at(pen.pixel(point)))[:3]


def test_a_figure_that_goes_its_own_way_is_drawn_exposed_there():
    view = skirmish(DIAMOND, [nest("g", 20, 5, 90)], [WALL])
    paths = {f"a.{n}": [Pose(22, 56, 0), Pose(26, 56, 0), Pose(24 + 3 * n, 50, 0)] for n in (1, 2, 3)}
    paths["a.4"] = [Pose(22, 37, 0), Pose(26, 37, 0), Pose(28, 46, 0)]
    run = route_evaluator_for(view.with_team("a", pa=5), "a").run([MoveSegment(paths)])
    assert min(y for bound in run.bounds for _x, y in bound.path) > 48
    assert painted(view, run)[1]((24, 37)) == EXPOSED


def test_a_run_is_one_line_from_the_middle_with_no_hook_and_no_tick_on_another():
    view = skirmish(DIAMOND, [nest("g", 56, 56, 180)], [WALL])
    run = route_evaluator_for(view, "a", planning=True).shortest([(80, 20)])
    way = [point for bound in run.bounds for point in bound.path]
    assert way[0] == pytest.approx(view.centre("a"))
    assert all(a.path[-1] == pytest.approx(b.path[0]) for a, b in pairwise(run.bounds))
    assert all(math.dist(b, way[-1]) <= math.dist(a, way[-1]) + 1e-6 for a, b in pairwise(way))
    assert not shapely.LineString(way).intersects(shapely.LineString(WALL["points"]))


def test_a_mere_glimpse_still_shows_red_and_the_other_route_is_dashed_there():
    walls = [piece("high-wall", (2, 30), (17.9, 30)), piece("high-wall", (18.1, 30), (60, 30), id="east")]
    view = skirmish([(10, 40)], [nest("g", 18, 10, 90)], walls)
    run = route_evaluator_for(view, "a").run([MoveSegment({"a.1": [Pose(30, 40, 0)]})])
    assert 0 < run.exposed_length < 0.5
    assert [painted(view, run)[1]((x / 10, 40.3)) for x in range(160, 175)].count(EXPOSED) > 5
    view = skirmish([(10, 40)], [nest("g", 18, 10, 90)])
    colour = painted(view, route_evaluator_for(view, "a").run(run.segments), faint=True)[1]
    along = [colour((x / 10, 40)) for x in range(100, 300)]
    assert min(along.count(EXPOSED), along.count((0, 0, 0))) > 30


def test_a_climb_is_named_with_its_chance_and_hides_no_tick():
    view = skirmish([(10, 40)], [nest("g", 90, 10, 0)], [piece("high-wall", (21, 0), (21, 90))])
    run = route_evaluator_for(view, "a", planning=True).shortest([(25, 40)])
    (crossing,) = {bound.crossing for bound in run.bounds} - {None}
    assert crossing_text(crossing) == "Climb: high wall, 50% to succeed"
    marks = [crossing.at, *tick_places(painted(view, run)[0], run)]
    assert min(math.dist(a, b) for n, a in enumerate(marks) for b in marks[:n]) > 2.5


def test_only_the_markers_that_can_see_the_way_are_ringed():
    red = [dummy("seeing", (30, 10)), dummy("blind", (30, 80))]
    view = skirmish([(10, 40)], red, [piece("high-wall", (0, 60), (90, 60))]).known(["blue"])
    run = route_evaluator_for(view, "a").run([MoveSegment({"a.1": [Pose(30, 40, 0)]})])
    colour = painted(view, run)[1]
    ringed = [PINNED in [colour((30, y + n / 10)) for n in range(40)] for y in (10, 80)]
    assert ringed == [True, False]
