"""T10."""

import pytest

from tests.builders import SHAPES, column, dummy, start, unit
from vtt.engine.orders import End, Shoot
from vtt.engine.position import Result
from vtt.games.action_points.rules.melee.assault import Assault

KILLS = {"accuracy": [1], "effect": [1]}


def played_out(blue, red=None, turns=1):
    game = start(blue, red, objectives=[{"at": [60, 45], "points": 2}], turns=turns)
    while game.decision:
        game.end()
    return game


@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
def test_a_base_within_ten_centimetres_holds_an_objective(profile, along, across):
    assert played_out([unit("a", (50 - along, 45), profile=profile)]).position.score == {"blue": 2, "red": 0}
    assert played_out([unit("a", (49.99 - along, 45), profile=profile)]).position.score["blue"] == 0


@pytest.mark.parametrize(("blues", "reds", "winner"), [(2, 1, "blue"), (2, 2, None), (1, 3, "red")])
def test_more_figures_hold_it_and_more_points_win(blues, reds, winner):
    game = played_out([unit("a", *column(54, 42, blues))], [unit("b", *column(66, 42, reds))])
    assert game.position.result == Result(winner)
    assert sum(game.position.score.values()) == (2 if winner else 0)


def test_camouflaged_figures_and_dummies_hold_nothing():
    red = [unit("b", *column(66, 42, 3), camouflaged=True), dummy("d", (62, 53))]
    assert played_out([unit("a", (52, 45))], red).position.score == {"blue": 2, "red": 0}


def test_objectives_score_last_thing_in_each_turn_and_the_game_ends_after_the_last():
    game = played_out([unit("a", (55, 45))], turns=3)
    outline = [kind for kind in game.log.kinds if kind != "activated"]
    assert outline == ["turn", "card", "card", "objective"] * 3 + ["result"]
    assert (game.position.score["blue"], game.position.turn) == (6, 3)
    assert game.refusal(End()) == "T10 game-over"


def test_a_unit_scores_for_the_enemy_once_it_is_wholly_destroyed():
    red = [unit("b", (30, 10), (30, 14), kill_points=3), unit("c", (110, 80))]
    game = start([unit("a", (10, 10))], red, dice=KILLS | {"morale": [10]})
    game.do(Shoot("b"))
    assert game.position.score["blue"] == 0
    game.do(Shoot("b"))
    assert game.position.score == {"blue": 3, "red": 0}


def test_a_side_with_only_dummies_left_loses_at_once_whatever_the_score():
    red = [unit("b", (30, 10), kill_points=0), dummy("d", (5, 80))]
    terrain = [{"kind": "rock", "points": [[0, 60], [30, 60], [30, 65], [0, 65]]}]
    game = start([unit("a", (10, 10))], red, terrain, dice=KILLS, objectives=[{"at": [30, 10]}], cards="abda")
    for _ in range(3):
        game.end()
    game.do(Shoot("b"))
    assert game.position.score == {"blue": 0, "red": 1}
    assert (game.decision, game.position.result) == (None, Result("blue", wiped_out=True))


def test_no_prompt_follows_the_last_enemys_death():
    game = start([unit("a", (10, 10))], [unit("b", (30, 10)), dummy("d", (30, 30))], dice=KILLS)
    game.do(Shoot("b"))
    assert game.position.result == Result("blue", wiped_out=True)


def test_both_sides_gone_is_a_draw():
    game = start([unit("a", (10, 10))], [unit("b", (18, 10), profile="civilian")], dice={"experience": [1]})
    game.do(Assault("b"))
    assert game.position.result == Result(None, wiped_out=True)
