"""T15 in the action-points game, and several cards for one unit."""

import pytest

from tests.builders import block, bystander, column, flexible, lorry, riders, start, unit
from vtt.engine.orders import Arrive, Leave, Shoot
from vtt.engine.referee.troops import PutBack
from vtt.wording.missions import score_lines
from vtt.wording.phrasebook import names_for

EAST = {"exit": {"edge": "right", "points": 3}}
RED = [bystander(at=(60, 85))]
KILL = {"accuracy": [1] * 9, "effect": [1] * 9}


def play_to(game, turn):
    while game.decision and game.position.turn < turn:
        game.end()
    return game


def sources(game, side):
    lines = score_lines(game.log, game.position.score, names_for(game.position))[side]
    return [(line.source, line.points) for line in lines]


def test_a_unit_acts_once_for_each_of_its_cards():
    game = play_to(start([unit("a", (5, 5), cards=3)], cards=[]), 2)
    turn = game.log[: [i for i, event in enumerate(game.log) if event.kind == "turn"][1]]
    assert [event.values["unit"] for event in turn if event.kind == "card"].count("a") == 3


def test_a_reinforcement_has_no_card_before_its_turn_and_then_pays_by_depth():
    game = start([unit("a", (5, 5)), unit("late", None, None, arrives=2)])
    assert "late" not in game.position.pile
    while game.decision.units != ("late",):
        game.end()
    assert game.position.turn == 2
    assert game.refusal(Shoot("far")) == "T15 must-arrive"
    assert game.refusal(Arrive({"late.1": (35, 40), "late.2": (35, 43)})) == "T15 far-from-own-edge"
    game.do(Arrive({"late.1": (15, 40), "late.2": (15, 43)}))
    assert game.pa("late") == 1


def test_a_unit_that_leaves_scores_is_not_destroyed_and_keeps_its_side_in_the_game():
    game = start([unit("a", *column(100, 40, 2))], RED, blue_keys=EAST, kill_points=5)
    game.do(Leave())
    game.reload()
    assert (game.position.score, game.position.result) == ({"blue": 3, "red": 0}, None)
    assert game.position.has_exited("a")
    assert play_to(game, 9).position.result.winner == "blue"
    assert sources(game, "blue") == [("Left by the exit (a)", 3)]


def test_leaving_needs_an_exit_within_the_move():
    assert start([unit("a", (100, 40))], RED).refusal(Leave()) == "T15 no-exit"
    assert start([unit("a", (80, 40))], RED, blue_keys=EAST).refusal(Leave()) == "T15 far-from-exit"
    marsh = [block("rough", 102, 0, 120, 90)]
    assert start([unit("a", (100, 40))], RED, marsh, blue_keys=EAST).refusal(Leave()) == "T15 far-from-exit"


def test_a_team_that_is_pinned_on_its_way_out_stays():
    dice = {"morale": [1, 9], "accuracy": [1], "effect": [4]}
    game = start([unit("a", (95, 40))], [unit("gun", (95, 60))], blue_keys=EAST, dice=dice)
    game.do(Leave())
    game.react("gun")
    assert (game.state("a"), game.position.score["blue"]) == ("pinned", 0)


def test_passengers_leave_and_score_with_their_transport():
    game = start([lorry("lorry", (100, 40)), riders("a", "lorry")], RED, blue_keys=EAST)
    game.do(Leave())
    assert game.position.score["blue"] == 6


def test_a_unit_of_two_teams_scores_once_when_the_second_has_gone():
    game = start([flexible("a", {"x": [(110, 40)], "y": [(110, 43)]})], RED, blue_keys=EAST)
    assert [game.do(Leave(unit=team)) and game.position.score["blue"] for team in ("a:x", "a:y")] == [0, 3]


@pytest.mark.parametrize(
    ("keys", "points"), [({}, 3), ({"side": "red"}, 0), ({"side": "blue"}, 3), ({"at_end": True}, 1)]
)
def test_an_objective_may_be_for_one_side_or_for_the_end(keys, points):
    game = play_to(start([unit("a", (20, 20))], objectives=[{"at": [20, 20], **keys}], turns=3), 9)
    assert game.position.score == {"blue": points, "red": 0}


def test_the_bonuses_and_where_each_point_came_from():
    red = [
        unit("boss", (100, 30), profile="civilian", leader={}),
        unit("b", (100, 50), profile="civilian"),
        *RED,
    ]
    mission = {"first_kill": 1, "commander": 2, "enemy_zone": 4}
    game = start([unit("a", (110, 40))], red, mission=mission, kill_points=8, turns=1, dice=KILL)
    game.do(Shoot("b"))
    game.do(Shoot("boss"))
    assert sources(play_to(game, 9), "blue") == [
        ("b destroyed", 8),
        ("First unit destroyed (b)", 1),
        ("boss destroyed", 8),
        ("Enemy commander destroyed (boss)", 2),
        ("In the enemy’s zone at the end (a)", 4),
    ]


def test_sudden_death_ends_the_game_at_once():
    blue = [unit("a", (110, 40)), unit("b", (5, 5))]
    game = start(blue, RED, blue_keys=EAST, mission={"sudden_death": 3})
    game.do(Leave())
    assert (game.position.result.winner, game.position.result.sudden_death) == ("blue", True)


@pytest.mark.parametrize(("dice", "last"), [([3], 2), ([4, 3], 3), ([6, 6, 6], 4)])
def test_a_die_decides_each_extra_turn(dice, last):
    game = start([unit("a", (5, 5))], turns=2, mission={"extra_turns": 2}, dice={"last-turn": dice})
    assert play_to(game, 9).position.turn == last


def test_a_transport_that_the_referee_puts_back_brings_its_passengers_and_gives_back_its_points():
    game = start([lorry("lorry", (100, 40)), riders("a", "lorry"), unit("b", (5, 5))], RED, blue_keys=EAST)
    game.do(Leave())
    after = PutBack("lorry", (60, 40))(game.game, [])[0].position
    assert (after.score["blue"], after.passengers("lorry"), after.has_exited("a")) == (0, ["a"], False)


def test_an_event_card_spares_those_who_are_off_the_table():
    blue = [unit("a", (5, 5)), unit("late", None, arrives=3)]
    rules = {"shells": {"everyone": True, "effects": [{"on": "card", "give": "dusty"}]}}
    game = start(blue, special_rules=rules, cards=["event:shells", "a"])
    assert set(game.position.tokens) == {"a", "far"}
