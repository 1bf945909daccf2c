"""T13: storeys in the action-points game."""

import pytest

from tests.builders import block, column, figure, opening, piece, position, start, unit
from vtt.engine.orders import Climb, Move, Shoot
from vtt.files.text.problems import BadInput
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.movement.crossing import Cross

TOWER = block("building", 10, 30, 20, 50, storeys=3, openings=[opening((20, 35), (20, 45))])
WALL = piece("high-wall", (30, 0), (30, 90), height=6)
RUIN = block("rubble", 10, 30, 30, 50, storeys=3)
TEAM = unit("a", *column(18.5, 38, 2))
GUN = unit("b", (60, 40))


def upstairs(name, *places, level=1, **keys):
    return unit(name, *(figure(at, level=level) for at in places), **keys)


def levels(game, team="a"):
    return list(map(game.position.level, game.alive(team)))


def test_a_storey_costs_a_pa_and_opens_a_line_over_a_wall():
    game = start([TEAM], [GUN | {"state": "pinned"}], [TOWER, WALL])
    assert game.refusal(Shoot("b")) is not None
    assert [event["level"] for event in game.do(Climb(2)).all("climbs")] == [1, 2]
    assert (levels(game), game.pa("a"), game.refusal(Shoot("b"))) == ([2, 2], 1, None)


def test_each_storey_draws_opportunity_fire_and_a_pinned_team_stops():
    game = start([TEAM], [GUN], [TOWER, WALL], dice={"morale": [1, 10], "accuracy": [1], "effect": [4]})
    game.do(Climb(2))
    assert (game.decision.kind, levels(game)) == ("reaction", [1, 1])
    game.react("b")
    assert (game.state("a"), levels(game)) == ("pinned", [1, 1])


@pytest.mark.parametrize(
    ("blue", "order", "refusal"),
    [
        (unit("a", (50, 10)), Climb(1), "T13 no-floor"),
        (unit("a", (10.5, 40)), Climb(1), "T13 no-floor"),
        (TEAM, Climb(3), "T13 no-such-storey"),
        (TEAM, Climb(0), "T13 on-that-storey"),
        (TEAM | {"pa": 1}, Climb(2), "T13 short-of-pa"),
        (unit("a", (20, 40), profile="tank"), Climb(1), "T13 cannot-go-upstairs"),
        (unit("a", (28, 40), (32, 40)), Climb(2), "T13 storeys-apart"),
        (upstairs("a", (28, 40)), Move({"a.1": [(32, 40)]}), "T13 come-down-first"),
        (upstairs("a", (28, 40)), Move({"a.1": [(12, 40)]}), None),
    ],
)
def test_what_a_team_may_do(blue, order, refusal):
    assert start([blue], terrain=[RUIN]).refusal(order) == refusal


def test_a_figure_with_no_floor_stays_one_storey_below():
    game = start([unit("a", (28, 40), (32, 40))], terrain=[RUIN])
    game.do(Climb(1))
    assert levels(game) == [1, 0]


def test_a_team_comes_down_before_it_goes_out():
    game = start([upstairs("a", (18.5, 40))], terrain=[TOWER])
    assert game.refusal(Cross("building")) == "T13 come-down-first"
    game.do(Climb(0))
    assert game.refusal(Cross("building")) is None


def test_figures_on_different_storeys_are_not_in_contact():
    game = start([unit("a", (15, 40))], [upstairs("b", (20, 40), profile="civilian")], [RUIN])
    assert game.refusal(Assault("b")) == "T13 another-storey"
    game.advance("a", 2.5)
    game.react()
    assert game.refusal(Climb(1)) == "B10 ends-in-contact"


def test_a_marker_shows_its_storey_and_nothing_more():
    game = start([TEAM | {"camouflaged": True}], [GUN], [TOWER])
    seen = game.do(Climb(1)).seen_by("red")
    view = game.position.known(["red"])
    assert (seen.kinds, view.levels) == (["marker-climbed"], {})
    assert [marker.level for marker in view.markers.values()] == [1]


def test_a_storey_is_saved():
    game = start([upstairs("a", (15, 40), level=2)], terrain=[TOWER])
    game.reload()
    assert levels(game) == [2]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (figure((15, 40), level=3), "No storey 3 holds"),
        (figure((50, 40), level=1), "No storey 1 holds"),
        (figure(None, level=1), "Only a figure that has"),
        (figure((20, 40), "tank", level=1), "not of a kind"),
    ],
)
def test_a_storey_that_a_figure_cannot_start_on_is_refused(entry, cause):
    with pytest.raises(BadInput, match=cause):
        position([unit("a", entry)], terrain=[RUIN])


def test_the_higher_ground_is_that_of_storeys_and_elevations():
    rule = {"everyone": True, "effects": [{"roll": "accuracy", "modifier": 1, "if": {"higher": True}}]}
    hill = block("hill", 50, 30, 70, 50, elevation=10)
    found = []
    for level in (1, 2):
        game = start([upstairs("a", (28, 40), level=level)], [GUN], [RUIN, hill], special_rules={"up": rule})
        found += game.do(Shoot("b")).needs("accuracy")
    assert abs(found[1] - found[0]) == 1
