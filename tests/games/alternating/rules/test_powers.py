"""A8, A30: psychic powers."""

from dataclasses import replace

import pytest

from tests.builders import column, piece
from tests.games.alternating.kit import needs, profile, spare, start, strikers, unit
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.psychic import Cast, Deny
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.shooting.order import Shoot

A = unit("a", (10, 10), profile="psyker")
X = unit("x", *column(20, 10, 8, 1.5))
POWERS = {
    "ward": {"charge": 6, "range": 12, "target": "friend", "modifiers": {"hit": 1, "move": 2}},
    "blast": {"charge": 7, "range": 12, "mortal_wounds": 2},
}


def casting(faces=(2, 3), red=(X,), blue=(A,), terrain=(), mortal=3, deny=(1,), **keys):
    seer = profile("carbine", wounds=4, psyker={"casts": 2, "powers": list(POWERS)})
    dice = {"psychic": list(faces), "mortal": [mortal], "deny": list(deny)}
    game = start(
        [*blue, spare("b")],
        [*red, spare("r")],
        terrain,
        dice=dice,
        powers=POWERS,
        profiles={"seer": seer},
        **keys,
    )
    return game.activate("a")


SEER = [unit("a", (10, 10), profile="seer"), unit("c", (10, 14))]


@pytest.mark.parametrize("when", range(4))
def test_a8_a_power_comes_before_between_or_after_the_other_actions(when):
    game = casting((1, 2), blue=SEER)
    orders = [game.shift("a", 1), Shoot("x"), Sprint()]
    for order in [*orders[:when], Cast("smite"), *orders[when:]]:
        game.do(order)


def test_a8_up_to_its_casts_and_each_power_once():
    game = casting(blue=SEER)
    game.do(Cast("smite"))
    assert game.refusal(Cast("smite")) == "A8 power-tried"
    assert game.refusal(Cast("doom")) == "A30 no-such-power"
    game.do(Cast("ward"))
    assert game.refusal(Cast("blast", "x")) == "A8 no-casts-left"
    assert game.refusal(Alert()) is None
    assert casting(blue=[unit("a", (10, 10))]).refusal(Cast("smite")) == "A30 not-a-psyker"


@pytest.mark.parametrize(("faces", "lost"), [((1, 3), 0), ((2, 3), 3), ((4, 6), 3), ((5, 6), 5)])
def test_a30_smite_needs_five_and_surges_on_eleven_with_no_save(faces, lost):
    game = casting(faces, mortal=5)
    assert not game.do(Cast("smite")).rolls("save")
    assert game.count("x") == 8 - lost


def test_a30_smite_falls_on_the_nearest_visible_enemy_within_eighteen_inches():
    assert casting(red=[unit("x", (29, 10))]).refusal(Cast("smite")) is None
    assert casting(red=[unit("x", (29.01, 10))]).refusal(Cast("smite")) == "A30 out-of-range"
    red = [X, unit("y", (10, 5))]
    assert casting(red=red).refusal(Cast("smite", "x")) == "A30 smites-the-nearest"
    game = casting(red=red, terrain=[piece("high-wall", (5, 7), (15, 7))])
    assert game.do(Cast("smite")).one("casts")["target"] == "x"


@pytest.mark.parametrize(("y", "deny", "lost"), [(35, (3, 3), 0), (35, (2, 3), 2), (35.01, (6, 6), 2)])
def test_a30_a_psyker_within_twenty_four_inches_denies_by_rolling_higher(y, deny, lost):
    game = casting(red=[X, unit("w", (10, y), profile="psyker")], deny=deny)
    game.do(Cast("smite"))
    assert game.count("x") == 8 - lost


def test_a30_denials_are_counted_by_the_turn_and_may_be_kept():
    game = casting((4, 4), [X, unit("w", (10, 30), profile="psyker")], SEER, ask_all=True)
    game.do(Cast("ward"))
    assert game.asks == "red denial"
    assert game.refusal(Deny("x")) == "A30 cannot-deny"
    game.do(Deny("w"))
    assert "manifests" in game.do(Cast("blast", "x")).kinds


@pytest.mark.parametrize(("faces", "left"), [((1, 1), 2), ((6, 6), 2), ((3, 3), 4)])
def test_a30_a_double_one_or_six_costs_the_caster_d3(faces, left):
    game = casting(faces)
    game.do(Cast("smite"))
    assert game.position.wounds_left("a.1") == left


def test_a30_a_caster_killed_by_its_perils_ends_its_activation_even_in_a_melee():
    game = casting(
        (6, 6), [unit("x", *column(11, 10, 8, 1.5))], [unit("a", (10, 10), profile="psyker")], mortal=5
    )
    game.game = replace(game.game, position=replace(game.position, wounds={"a.1": 3}))
    game.do(Cast("smite"))
    assert (game.count("a"), game.count("x"), game.asks) == (0, 3, "red activation")


def test_a9_an_engaged_psyker_casts_and_then_strikes():
    game = casting((1, 2), [unit("x", (11, 10))])
    game.do(Cast("smite"))
    assert game.refusal(Flee()) == "A15 flight-only"
    assert strikers(game.end()) == ["a", "x"]


def test_a30_a_modifier_lasts_until_the_casters_next_activation():
    game = casting((3, 3), blue=SEER)
    game.do(Cast("ward", "c"))
    game.end()
    game.finish_turn()
    game.activate("a").end()
    assert needs(game.play("c", game.shift("c", 0, 8), Shoot("x")), "hit") == [2]
    game.play("r")
    game.play("a")
    assert game.position.modifier("c", "hit") == 0


def test_a30_t10_a_last_psyker_who_dies_smiting_the_last_enemy_draws():
    keys = {"profiles": {"psyker": profile(psyker={})}, "dice": {"psychic": [6]}}
    game = start([A], [unit("x", (20, 10))], **keys).activate("a")
    game.do(Cast("smite"))
    assert (game.decision, game.position.result.winner) == (None, None)
