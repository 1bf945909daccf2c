"""B16-B18."""

import pytest

from tests.builders import block, bystander, dummy, flexible, piece, start, unit
from vtt.engine.orders import Move, Shoot
from vtt.games.action_points.rules.camouflage.hiding import Camouflage
from vtt.games.action_points.rules.camouflage.spotting import Spot
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.morale import Rally
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.games.action_points.rules.turn.activation import Command

MISSES = {"morale": [1], "accuracy": [10]}
WOODS = [block("woods", 0, 0, 20, 40)]


@pytest.mark.parametrize(
    ("order", "state", "provokes"),
    [
        (Move({"a.1": [(15, 20)]}), "steady", True),
        (Move({"a.1": [(18.5, 20, 90)]}), "steady", True),
        (Shoot("w"), "steady", True),
        (Cross("hedge"), "steady", True),
        (Assault("w"), "steady", True),
        (Spot("marker-1"), "steady", False),
        (Camouflage(), "steady", False),
        (Command("friend", 1), "steady", False),
        (Rally(), "pinned", False),
    ],
)
def test_moving_and_firing_are_the_only_triggers(order, state, provokes):
    blue = [unit("a", (18.5, 20), state=state, leader={}), unit("friend", (5, 10))]
    red = [unit("w", (10, 30)), dummy("d", (100, 20))]
    game = start(blue, red, [piece("hedge", (20, 0), (20, 60))], dice=MISSES | {"spot": [10]})
    game.do(order)
    assert (game.decision.kind == "reaction") == provokes


@pytest.mark.parametrize(("morale", "watchers"), [(1, ("w", "other")), (10, ("other",))])
def test_the_answer_to_fire_comes_after_that_fire_is_resolved(morale, watchers):
    dice = {"accuracy": [1], "effect": [3], "morale": [morale]}
    game = start([unit("a", (10, 20))], [unit("w", (40, 20)), unit("other", (40, 40))], dice=dice)
    game.do(Shoot("w"))
    assert game.decision.units == watchers


@pytest.mark.parametrize(
    "watcher",
    [unit("w", (40, 20), state="pinned"), unit("w", (75.01, 20)), unit("w", (40, 20), profile="civilian")],
)
def test_a_watcher_must_be_steady_in_range_and_armed(watcher):
    game = start([unit("a", (10, 20))], [watcher])
    game.advance("a", 5)
    assert game.decision.kind == "action"


def test_the_very_end_of_a_path_counts():
    game = start([unit("a", (10, 20))], [unit("w", (75, 20))], dice=MISSES)
    game.advance("a", 5)
    assert "fires" in game.react("w").kinds


def test_opportunity_fire_is_ordinary_fire_at_the_moment_and_is_free():
    game = start([unit("a", (18, 20))], [unit("w", (60, 20))], WOODS, dice=MISSES, cards="aw")
    game.advance("a", 5)
    assert game.react("w").needs("accuracy") == [3]
    game.end()
    assert game.pa("w") == 3


def test_watchers_are_teams():
    game = start([unit("a", (10, 20))], [flexible("w", {"x": [(40, 20)], "y": [(40, 24)]})])
    game.advance("a", 5)
    assert game.decision.units == ("w:x", "w:y")


@pytest.mark.parametrize(
    ("limit", "answer", "morale", "prompts"),
    [(0, ["w"], 1, 3), (1, ["w"], 1, 1), (2, ["w"], 1, 2), (1, ["w"], 10, 1), (1, [], 1, 3)],
)
def test_a_team_tries_once_per_pa_up_to_the_limit_of_the_turn(limit, answer, morale, prompts):
    keys = {"rules": {"opportunity_fires_per_turn": limit}, "dice": MISSES | {"morale": [morale]}}
    game = start([unit("a", (10, 20))], [unit("w", (30, 50))], cards="awa", **keys)
    for way in (30, -30):
        game.advance("a", way)
        for _ in range(prompts):
            assert len(game.react(*answer, *answer).rolls("morale")) == len(answer)
        game.end()
        game.end()


@pytest.mark.parametrize(("face", "fires"), [(6, True), (7, False)])
def test_the_watcher_must_pass_a_morale_test_and_failing_it_costs_nothing(face, fires):
    game = start([unit("a", (10, 20))], [unit("w", (40, 20))], dice=MISSES | {"morale": [face]})
    game.advance("a", 5)
    assert ("fires" in game.react("w").kinds, game.state("w")) == (fires, "steady")


def leader(name, at, aptitude, **keys):
    return unit(name, at, profile="civilian", leader={"aptitude": aptitude}, **keys)


@pytest.mark.parametrize(
    ("leaders", "needs"),
    [
        ([leader("x", (62.5, 20), 2)], 8),
        ([leader("x", (62.51, 20), 2)], 6),
        ([leader("x", (50, 20), 2), leader("y", (50, 25), 1)], 8),
        ([leader("x", (50, 20), 2, state="pinned"), leader("y", (50, 25), 1)], 7),
        ([leader("x", (50, 20), 2, camouflaged=True)], 8),
        ([leader("x", (50, 20), 9)], 9),
    ],
)
def test_the_best_aptitude_of_steady_leaders_in_reach_helps_every_morale_test(leaders, needs):
    blue = [unit("a", (10, 20)), leader("foe", (30, 30), 3)]
    game = start(blue, [unit("w", (40, 20)), *leaders], dice={"accuracy": [1], "effect": [3], "morale": [10]})
    game.advance("a", 1)
    game.react("w")
    game.do(Shoot("w"))
    while game.decision.kind == "reaction":
        game.react()
    game.force(cards=["w"]).end()
    game.do(Rally())
    assert game.log.needs("morale") == [needs] * 3


def test_a_leaders_aptitude_helps_himself():
    game = start([unit("a", (10, 20))], [leader("x", (40, 20), 2)], dice={"accuracy": [1], "effect": [3]})
    assert game.do(Shoot("x")).needs("morale") == [8]


@pytest.mark.parametrize(
    "order", [Move({"a.1": [(14, 20)]}), Move({"a.1": [(24, 20)]}), Shoot("w"), Cross("hedge")]
)
def test_a_camouflaged_team_draws_no_fire_even_for_the_pa_that_shows_it(order):
    terrain = [*WOODS, piece("hedge", (0, 21.5), (20, 21.5))]
    game = start([unit("a", (18, 20), camouflaged=True)], [unit("w", (50, 20))], terrain, dice=MISSES)
    game.do(order)
    assert game.decision.kind == "action"


def test_the_next_leg_of_a_team_that_lost_its_camouflage_draws_fire():
    game = start([unit("a", (18, 20), camouflaged=True)], [unit("w", (50, 20))], WOODS)
    game.advance("a", 15)
    assert (game.decision.kind, game.at("a.1"), game.pa("a")) == ("reaction", pytest.approx((26, 20)), 1)


@pytest.mark.parametrize(("face", "hidden"), [(1, False), (10, True)])
def test_a_camouflaged_watcher_shows_itself_only_if_it_fires(face, hidden):
    game = start(
        [unit("a", (10, 20))], [unit("w", (40, 20), camouflaged=True)], dice=MISSES | {"morale": [face]}
    )
    game.advance("a", 5)
    game.react("marker-1")
    assert game.hidden("w") == hidden


@pytest.mark.parametrize(
    "under",
    [
        dummy("w", (40, 20)),
        unit("w", (110, 20), camouflaged=True),
        unit("w", (40, 20), camouflaged=True, state="pinned"),
    ],
)
def test_a_marker_with_sight_is_asked_even_if_it_cannot_fire(under):
    game = start([unit("a", (10, 20))], [under, bystander()])
    game.advance("a", 5)
    assert game.decision.units == ("w",)
    assert game.react("w").kinds == ["moved"]


def test_a_marker_with_no_sight_is_not_asked():
    red = [unit("w", (40, 17), (40, 23), camouflaged=True)]
    game = start([unit("a", (10, 20))], red, [piece("high-wall", (38, 19), (38, 21))])
    game.advance("a", 5)
    assert game.decision.kind == "action"
