"""B12 and B15."""

import pytest

from tests.builders import block, bystander, dummy, piece, start, unit
from vtt.engine.orders import React, Shoot
from vtt.games.action_points.rules.camouflage.spotting import Spot

MARKER = "marker-1"


def facing_a_marker(length=15, terrain=(), spotters=((10, 20),), spread=2, rules=None, **dice):
    places = [(10 + length, 20 - spread), (10 + length, 20 + spread)]
    red = [unit("b", *places, camouflaged=True), unit("w", (10, 60))]
    return start([unit("a", *spotters)], red, terrain, dice={"accuracy": [10], **dice}, rules=rules or {})


@pytest.mark.parametrize(
    ("length", "ground", "pa", "needs"),
    [
        (9.99, "yard", 1, 5),
        (10, "yard", 1, 4),
        (29.99, "yard", None, 3),
        (15, "woods", 1, 2),
        (15, "woods", 2, 3),
        (15, "rubble", 3, 3),
        (90, "rubble", 1, 1),
    ],
)
def test_the_spotting_test(length, ground, pa, needs):
    for face, hidden in ((needs, False), (needs + 1, True)):
        game = facing_a_marker(length, [block(ground, 15, 0, 120, 40)], spot=[face])
        game.do(Spot(MARKER, pa))
        assert (game.hidden("b"), game.pa("a"), game.decision.kind) == (hidden, 3 - (pa or 1), "action")


def test_a_marker_has_the_cover_of_a_wall_that_a_trooper_there_would_have():
    def needs(x):
        return facing_a_marker(terrain=[piece("low-wall", (x, 0), (x, 40))]).do(Spot(MARKER)).needs("spot")

    assert (needs(21.25), needs(21.24)) == ([1], [4])


@pytest.mark.parametrize("sight", ["centre", "base"])
@pytest.mark.parametrize(("x", "refusal"), [(21.25, None), (21.24, "B15 no-sight")])
def test_a_marker_is_seen_through_bocage_where_a_trooper_would_be(sight, x, refusal):
    game = facing_a_marker(terrain=[piece("bocage", (x, 0), (x, 40))], rules={"sight": sight})
    assert game.refusal(Spot(MARKER)) == refusal


def test_the_best_placed_figure_that_sees_the_marker_spots():
    wall = [piece("high-wall", (20, 19), (20, 21))]
    game = facing_a_marker(terrain=wall, spotters=[(17, 20), (15, 25), (5, 28)])
    assert game.do(Spot(MARKER)).needs("spot") == [4]


@pytest.mark.parametrize("sight", ["centre", "base"])
def test_spotting_needs_sight_of_the_markers_centre(sight):
    game = facing_a_marker(terrain=[piece("high-wall", (23, 19.5), (23, 20.5))], rules={"sight": sight})
    assert game.refusal(Spot(MARKER)) == game.refusal(Shoot(MARKER)) == "B15 no-sight"


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        (Spot(MARKER, 0), "B15 too-few-pa"),
        (Spot(MARKER, 4), "B3 short-of-pa"),
        (Spot("w"), "B15 not-a-marker"),
        (Spot("b"), "B15 not-a-marker"),
        (Spot(MARKER, unit="w"), "T11 not-active"),
    ],
)
def test_why_a_spot_is_refused(order, refusal):
    assert facing_a_marker().refusal(order) == refusal


def test_a_watcher_cannot_spot():
    game = start([unit("a", (10, 20)), dummy("d", (10, 30))], [unit("w", (40, 20))])
    game.advance("a", 5)
    assert (game.refusal(Spot(MARKER, unit="w")), game.refusal(React(["w"]))) == ("T11 out-of-place", None)


def test_firing_at_a_marker_spots_it_and_fires_for_one_pa():
    game = facing_a_marker(spot=[4])
    report = game.do(Shoot(MARKER))
    assert [roll["purpose"] for roll in report.rolls()] == ["spot", "accuracy"]
    assert (report.one("fires")["target"], game.pa("a"), game.decision.kind) == ("b", 2, "reaction")


def test_a_failed_spot_costs_the_pa_fires_nothing_and_draws_no_fire():
    game = facing_a_marker(spot=[5])
    assert game.do(Shoot(MARKER)).kinds == ["spots", "roll"]
    assert (game.pa("a"), game.hidden("b"), game.decision.kind) == (2, True, "action")


def test_a_team_spotted_out_of_range_is_revealed_and_not_fired_at():
    game = facing_a_marker(70, spot=[1])
    assert game.do(Shoot(MARKER)).kinds == ["spots", "roll", "revealed", "no-shot"]


def test_a_hidden_team_stays_hidden_when_it_spots_or_finds_only_a_dummy():
    blue = [unit("a", (10, 20), camouflaged=True)]
    game = start(blue, [dummy("d", (25, 20)), bystander()], dice={"spot": [1]})
    assert game.do(Shoot("marker-2")).seen_by("red").kinds == ["revealed"]
    assert (game.hidden("a"), game.alive("d")) == (True, [])
