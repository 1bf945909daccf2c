"""T1."""

import pytest

from tests.builders import SHAPES, position, start, unit
from vtt.engine.orders import Move
from vtt.wording.names import Ids
from vtt.wording.refusals import refusal_text


@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
def test_distance_runs_between_the_nearest_points_of_the_bases(profile, along, across):
    for facing, reach in ((0, along), (90, across)):
        table = position([unit("a", (20, 20, facing), profile=profile)], [unit("b", (40, 20))])
        assert table.gap("a", "b") == pytest.approx(20 - reach - 1.25, abs=1e-3)


def test_units_are_as_far_apart_as_their_nearest_figures():
    table = position([unit("a", (10, 10), (15, 10))], [unit("b", (45, 10), (40, 10))])
    assert table.gap("a", "b") == table.gap("b", "a") == pytest.approx(22.5)


@pytest.mark.parametrize(("excess", "within"), [(0, True), (0.0025, True), (0.0026, False)])
def test_a_limit_is_inclusive_to_a_thousandth_of_an_inch(excess, within):
    table = position([unit("a", (10, 10))], [unit("b", (17.5 + excess, 10))])
    assert table.near("a", table.standing["b"].values(), 5) is within


@pytest.mark.parametrize("ground", ["rough", "yard", "road"])
def test_a_move_has_the_same_tolerance_on_any_ground(ground):
    speed = {"rough": 5, "yard": 10, "road": 12}[ground]
    terrain = [{"kind": ground, "points": [[0, 0], [60, 0], [60, 60], [0, 60]]}]
    game = start([unit("a", (10, 10), pa=1)], terrain=terrain)
    assert game.refusal(game.shift("a", speed + 0.0024)) is None
    assert game.refusal(game.shift("a", speed + 0.0027)) == "B6 too-far"


def test_a_label_never_rounds_a_failing_distance_to_a_passing_one():
    game = start([unit("a", (10, 10), (15, 10))])
    refusal = game.game.check(Move({"a.2": [(17.51, 10)]}))
    assert "is 5.1\xa0cm from" in refusal_text(refusal, Ids(game.position))
