"""A1-A4, A31, T9-T11: the turn, from deployment to victory."""

import pytest

from tests.builders import block, column, figure
from tests.games.alternating.kit import DEADLY, carrier, profile, riders, spare, start, unit
from vtt.engine.orders import Default, Deploy, End, Move
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.orders import Activate, Pass
from vtt.games.alternating.rules.shooting.order import Shoot

BLUE, RED = [spare("a", 10), spare("b", 20), spare("c", 30)], [spare("r1", 10), spare("r2", 20)]


def test_a1_a_turn_runs_from_initiative_through_melees_to_morale():
    blue, red = [unit("a", *column(10, 10, 2, 1.5))], [unit("x", (11.5, 10))]
    game = start(blue, red, dice=DEADLY | {"initiative": [1, 6], "hit": [6] + [1] * 9})
    report = game.finish_turn()
    order = [event.values.get("purpose", event.kind) for event in report]
    steps = ["passes", "assault", "morale", "turn", "initiative"]
    assert sorted(steps, key=order.index) == steps


@pytest.mark.parametrize(("faces", "side"), [([4, 3], "blue"), ([3, 4], "red"), ([2, 2], "blue")])
def test_a2_the_higher_die_takes_the_initiative_and_a_first_tie_goes_to_the_first_side(faces, side):
    assert start(BLUE, RED, dice={"initiative": faces}).asks == f"{side} activation"


def test_a2_a_tie_goes_to_the_side_that_did_not_have_it():
    game = start(BLUE, RED, dice={"initiative": [5]})
    for side in ("red", "blue", "red"):
        game.finish_turn()
        assert game.asks == f"{side} activation"


def test_a3_sides_alternate_and_then_one_goes_on_alone():
    game = start([*BLUE, spare("d", 35)], RED)
    for name in ("a", "r1", "b", "r2", "c", "d"):
        assert (game.position.turn, name in game.decision.units) == (1, True)
        game.play(name)
    assert game.position.turn == 2


def test_a3_a_unit_is_activated_once_a_turn():
    game = start(BLUE, RED)
    game.play("a")
    game.play("r1")
    assert game.barred("a") == game.barred("b", "a") == "A3 activated-already"
    assert game.barred() == "A3 nobody-chosen"
    game.finish_turn()
    assert game.barred("a") is None


def test_a4_a_pass_is_final_for_the_turn():
    game = start(BLUE, RED)
    game.do(Pass())
    game.play("r1")
    assert game.asks == "red activation"
    game.play("r2")
    assert (game.position.turn, game.asks) == (2, "blue activation")


@pytest.mark.parametrize("order", [End(), Default()])
def test_a4_ending_with_nothing_done_takes_the_choice_back(order):
    game = start(BLUE, RED)
    before = game.position
    game.activate("a").do(order)
    assert (game.position, game.asks) == (before, "blue activation")


def test_a4_a_move_of_nobody_spends_the_activation():
    game = start(BLUE, RED).activate("a")
    game.do(Move({}))
    assert game.refusal(game.shift("a", 1)) == "A5 done-already"
    game.end()
    assert (game.status("a").activated, game.asks) == (True, "red activation")


def test_t11_only_the_deciding_side_orders_and_only_what_is_asked():
    game = start(BLUE, RED)
    assert game.refusal(Activate(["r1"]), "red") == "T11 not-your-decision"
    assert game.barred("r1") == game.barred("nobody") == "T11 not-your-unit"
    assert game.refusal(End()) == game.activate("a").refusal(Pass()) == "T11 out-of-place"
    assert game.refusal(Sprint(unit="b")) == "T11 not-active"
    assert game.refusal(game.shift("b", 1)) == "T11 not-its-figure"


def shaken(face, **keys):
    """Two of eight are shot."""
    red = [unit("x", *column(30, 10, 7, 1.5), figure((30, 20.5), "chief"))]
    profiles = {"chief": profile(leadership=keys.pop("best", 7))}
    game = start([unit("a", *column(10, 10, 2))], red, dice=DEADLY | {"morale": [face]}, profiles=profiles)
    game.play("a", Shoot("x"))
    return game, game.finish_turn()


@pytest.mark.parametrize(("face", "best", "left"), [(5, 7, 6), (6, 7, 5), (6, 8, 6)])
def test_a31_one_more_is_lost_for_each_point_above_the_best_leadership(face, best, left):
    game, report = shaken(face, best=best)
    assert [roll["unit"] for roll in report.rolls("morale")] == ["x"]
    assert game.count("x") == left
    assert not game.finish_turn().rolls("morale")


def test_a31_t10_a_side_that_runs_away_loses_before_the_other_tests():
    sides = [[unit(name, *column(x, 10, 2), profile="coward")] for name, x in (("a", 10), ("x", 30))]
    dice = DEADLY | {"hit": [6, 1], "morale": [6]}
    game = start(*sides, dice=dice, profiles={"coward": profile("rifle", leadership=2)})
    game.play("a", Shoot("x"))
    game.play("x", Shoot("a"))
    assert game.position.result.winner == "red"


def test_t9_sides_deploy_by_turns_in_their_zones_all_but_reserves_and_passengers():
    blue = [carrier("t", None), riders("p", "t"), unit("late", None, reserve="edge"), unit("a", None)]
    game = start(blue, [unit("x", None)])
    assert (game.asks, game.decision.units) == ("blue deployment", ("t", "a"))
    assert game.refusal(Deploy("a", {"a.1": (55, 20)})) == "T9 outside-zone"
    for side in ("red deployment", "blue deployment", "blue activation"):
        game.do(Default())
        assert game.asks == side


def test_t12_a_transport_with_no_room_to_deploy_takes_its_passengers_with_it():
    game = start(
        [carrier("t", None), riders("p", "t"), unit("a", (50, 5))], None, [block("water", 0, 0, 45, 40)]
    )
    game.do(Default())
    assert game.decision.units == ("a",)
    assert game.count("p") == 0


@pytest.mark.parametrize(("x", "score"), [(13.5, 1), (13.51, 0)])
def test_t10_an_objective_is_held_from_three_inches(x, score):
    game = start([unit("a", (x, 10))], objectives=[{"at": [10, 10]}], turns=1)
    game.finish_turn()
    assert (game.position.score["blue"], game.position.result.winner) == (score, "blue" if score else None)


def test_t10_passengers_hold_no_objective():
    blue = [carrier("t", (10, 10)), riders("p", "t", 5)]
    game = start(blue, [unit("x", *column(10, 13, 2, 1))], objectives=[{"at": [10, 12]}])
    game.finish_turn()
    assert game.position.score == {"blue": 0, "red": 1}


@pytest.mark.parametrize("reserves", [[], [unit("late", None, reserve="edge")]])
def test_t10_a_side_with_nothing_on_the_table_or_in_reserve_loses_at_once(reserves):
    game = start([unit("a", (10, 10))], [unit("x", (20, 10), kill_points=2), *reserves], dice=DEADLY)
    game.activate("a").do(Shoot("x"))
    assert game.position.score["blue"] == 2
    assert game.refusal(End()) == (None if reserves else "T10 game-over")


def test_a32_an_unknown_ability_is_kept_as_text():
    game = start([unit("a", (10, 10), abilities=[{"name": "Stubborn", "text": "Rerolls morale."}])])
    assert [ability.name for ability in game.position.units["a"].abilities] == ["Stubborn"]
