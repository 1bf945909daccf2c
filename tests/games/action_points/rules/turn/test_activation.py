"""The D10 test, and B1-B4."""

import pytest

from tests.builders import block, figure, flexible, start, unit
from vtt.engine.orders import End, Move, Shoot
from vtt.games.action_points.rules.camouflage.hiding import Camouflage
from vtt.games.action_points.rules.morale import Rally

WOODS = [block("woods", 0, 0, 30, 30)]


@pytest.mark.parametrize(("experience", "score"), [("green", 4), ("trained", 5), ("veteran", 6)])
def test_an_experience_test_is_passed_at_the_score_or_under(experience, score):
    game = start([unit("a", (10, 10), experience=experience)], terrain=WOODS)
    game.force(experience=[score + 1, score]).do(Camouflage())
    assert not game.hidden("a")
    game.do(Camouflage())
    assert game.hidden("a")


@pytest.mark.parametrize(
    ("morale", "face", "passes"),
    [
        (None, 6, True),
        (None, 7, False),
        (8, 8, True),
        (0, 1, True),
        (0, 2, False),
        (10, 9, True),
        (10, 10, False),
    ],
)
def test_morale_is_six_unless_stated_and_a_one_passes_and_a_ten_fails(morale, face, passes):
    game = start([unit("a", (10, 10), state="pinned", morale=morale)], dice={"morale": [face]})
    game.do(Rally())
    assert (game.state("a") == "steady") == passes


def turns_of(game):
    while game.decision:
        game.end()
    turns = []
    for event in game.log:
        if event.kind == "turn":
            turns.append([])
        elif event.kind == "card":
            turns[-1].append(event.values["unit"])
    return turns


def company(**keys):
    blue = [flexible("a", {"x": [(10, 10)], "y": [(10, 20)]}), unit("chief", (10, 30), leader={})]
    return start(blue, [unit("b", (30, 10)), unit("c", (100, 80))], **keys)


def test_each_turn_draws_one_card_per_unit_in_a_new_order():
    turns = turns_of(company(cards=[]))
    assert [sorted(turn) for turn in turns] == [["a", "b", "c", "chief"]] * 6
    assert len({tuple(turn) for turn in turns}) > 2


def test_forced_cards_run_across_turns():
    cards = ["c", "b", "a", "chief", "b", "chief", "c", "a"]
    assert turns_of(company(cards=cards, turns=2)) == [cards[:4], cards[4:]]


def test_the_card_of_a_lost_unit_is_skipped():
    game = company(dice={"accuracy": [1], "effect": [1]}, turns=2)
    game.do(Shoot("b", unit="a:x"))
    assert [sorted(turn) for turn in turns_of(game)] == [["a", "c", "chief"]] * 2


def test_the_end_of_turn_card_ends_the_turn_early():
    cards = ["a", "end-of-turn", "b", "c", "end-of-turn"]
    assert turns_of(company(rules={"end_of_turn_card": True}, cards=cards, turns=2)) == [["a"], ["b", "c"]]


@pytest.mark.parametrize(
    ("keys", "pa"),
    [
        ({"experience": "green"}, 2),
        ({}, 3),
        ({"experience": "veteran"}, 4),
        ({"experience": "green", "pa": 5}, 5),
        ({"experience": "green", "leader": {}}, 4),
    ],
)
def test_fixed_pa(keys, pa):
    game = start([unit("a", (10, 10), **keys)])
    assert (game.pa("a"), game.log.rolls()) == (pa, [])


def test_rolled_pa_roll_one_die_per_team_and_one_for_a_leader():
    game = company(rules={"action_points": "rolled"}, dice={"pa": [6, 1, 2]}, cards=["a", "chief"])
    assert (game.pa("a:x"), game.pa("a:y")) == (6, 1)
    assert game.end().one("roll").items() >= {"purpose": "pa", "unit": "chief", "dice": [2]}.items()
    assert game.pa("chief") == 2


def test_unspent_pa_are_lost():
    game = start([unit("a", (10, 10))], cards=["a", "far", "a"])
    game.end()
    assert game.pa("a") == 0
    game.end()
    assert game.pa("a") == 3


def test_what_cannot_be_paid_for_is_refused_and_the_activation_waits_for_its_end():
    game = start([unit("a", (10, 10), pa=1)], [unit("b", (40, 10), profile="civilian")], WOODS)
    game.advance("a", 1)
    assert game.decision.units == ("a",)
    assert game.refusal(Shoot("b")) == game.refusal(Camouflage()) == "B3 no-pa"
    assert game.refusal(game.shift("a", 1)) == "B6 no-pa"
    assert game.refusal(End()) is None


def test_a_rigid_unit_is_one_team_whatever_it_lists():
    game = start([unit("a", figure((10, 10), team="x"), figure((10, 14), team="y"))])
    game.do(Move({"a.1": [(12, 10)]}))
    assert (game.decision.units, game.pa("a")) == (("a",), 2)


def test_flexible_teams_each_get_the_full_pa_and_may_interleave():
    game = company(dice={"accuracy": [10]}, rules={"opportunity_fires_per_turn": 1})
    game.do(Shoot("b", unit="a:x"))
    game.react("b")
    game.advance("a:y", 5)
    game.do(Shoot("b", unit="a:x"))
    assert (game.pa("a:x"), game.pa("a:y")) == (1, 2)
    assert game.refusal(Shoot("b")) == "B4 which-team"


def test_morale_and_being_a_target_are_per_team():
    game = company(cards=["b"], dice={"accuracy": [1], "effect": [3], "morale": [10]})
    assert game.refusal(Shoot("a")) == "B4 which-team"
    game.do(Shoot("a:y"))
    assert (game.state("a:x"), game.state("a:y")) == ("steady", "pinned")


def test_camouflage_is_per_team():
    game = company(terrain=WOODS, dice={"experience": [1]})
    game.do(Camouflage(unit="a:y"))
    assert list(game.position.known(["red"]).teams_in("a")) == ["a:x"]


def test_a_move_for_several_teams_is_played_team_by_team():
    game = company()
    game.do(Move({"a.1": [(15, 10)], "a.2": [(10, 10)]}))
    assert (game.game.question.target, game.pa("a:y")) == ("a:x", 3)
    game.react()
    game.react()
    assert (game.at("a.1"), game.at("a.2"), game.pa("a:x"), game.pa("a:y")) == ((15, 10), (10, 10), 2, 2)


def test_a_later_team_stays_if_the_first_was_stopped_on_its_place():
    game = company(dice={"morale": [1, 10], "accuracy": [1], "effect": [3]})
    game.do(Move({"a.1": [(15, 10)], "a.2": [(10, 10)]}))
    assert [halt["unit"] for halt in game.react("b").all("halted")] == ["a:x", "a:y"]
    assert (game.at("a.2"), game.pa("a:y")) == ((10, 20), 3)
