"""B19: getting in, getting out, and the wreck."""

import pytest

from tests.builders import bystander, column, lorry, position, riders, start, unit
from vtt.engine.orders import Disembark, Embark, Shoot
from vtt.files.text.problems import BadInput

LORRY, MISS = lorry("lorry", (30, 40)), {"accuracy": [10] * 20, "morale": [1] * 5}


def test_a_team_boards_for_one_pa_and_is_then_neither_seen_nor_fired_at():
    game = start([unit("a", *column(30, 45, 2)), LORRY], [unit("foe", (60, 45), profile="civilian")])
    game.do(Embark("lorry"))
    assert (game.position.passengers("lorry"), game.alive("a"), game.pa("a")) == (["a"], [], 2)
    assert game.refusal(Shoot("foe")) == "B19 is-embarked"
    assert "a" in game.position.survivors


@pytest.mark.parametrize(
    ("team", "why"),
    [
        (unit("a", (30, 52)), "B19 far-from-hull"),
        (unit("a", *column(30, 45, 5)), "B19 far-from-hull"),
        (unit("a", *[(21 + 3 * n, 45) for n in range(7)]), "B19 no-seats"),
        (unit("a", (30, 47), profile="tank"), "B19 only-infantry-ride"),
    ],
)
def test_who_may_not_board(team, why):
    assert start([team, LORRY]).refusal(Embark("lorry")) == why


def test_passengers_keep_their_card_and_get_out_beside_the_hull_wherever_it_has_gone():
    game = start([LORRY, riders("a", "lorry")], cards=["lorry", "a"])
    game.advance("lorry", 24)
    game.end()
    game.reload()
    assert game.refusal(Disembark({"a.1": (54, 50), "a.2": (57, 50)})).startswith("B19")
    game.do(Disembark())
    assert game.pa("a") == 2
    assert game.position.gap("a", "lorry") <= 5


@pytest.mark.parametrize("order", [Embark("lorry"), Disembark()])
def test_getting_in_or_out_draws_opportunity_fire(order):
    team = unit("a", (36, 44)) if order.do == "embark" else riders("a", "lorry")
    game = start([team, LORRY], [unit("foe", (60, 48))], dice=MISS)
    game.do(order)
    assert game.decision.kind == "reaction"


def test_a_team_that_is_pinned_as_it_boards_stays_outside():
    dice = {"morale": [1, 9], "accuracy": [1], "effect": [4]}
    game = start([unit("a", (36, 44)), LORRY], [unit("foe", (60, 48))], dice=dice)
    game.do(Embark("lorry"))
    game.react("foe")
    assert (game.state("a"), game.position.passengers("lorry")) == ("pinned", [])


def test_a_wreck_puts_its_passengers_down_pinned_and_each_takes_the_effect_roll():
    dice = {"accuracy": [1], "effect": [1, 1, 9, 9], "morale": [1] * 3}
    game = start([unit("gun", (60, 40))], [LORRY, riders("a", "lorry", 3)], dice=dice)
    game.do(Shoot("lorry"))
    assert "lorry" not in game.position.survivors
    assert (len(game.alive("a")), game.state("a")) == (2, "pinned")


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        ([LORRY, riders("a", "lory")], "Unknown transport “lory”"),
        ([LORRY, riders("a", "lorry", 7)], "B19"),
        ([LORRY, unit("a", (5, 5), embarked_in="lorry")], "has no “at”"),
        ([LORRY, riders("a", "lorry", camouflaged=True)], "can be camouflaged"),
    ],
)
def test_a_file_with_an_impossible_ride_says_why(units, cause):
    with pytest.raises(BadInput, match=cause):
        position(units, [bystander()])
