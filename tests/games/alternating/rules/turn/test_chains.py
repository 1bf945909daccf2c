"""A5-A7: which actions follow which."""

from itertools import permutations

import pytest

from tests.games.alternating.kit import DEADLY, needs, start, unit
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.orders import Aim
from vtt.games.alternating.rules.shooting.order import Shoot

PLAIN = ["move shoot", "move charge", "move sprint", "shoot move"]
ASSAULT = [
    "move shoot charge",
    "shoot move charge",
    "shoot move sprint",
    "move shoot sprint",
    "move sprint shoot",
]
CHAINS = [chain for n in (2, 3) for chain in permutations(["move", "shoot", "sprint", "charge"], n)]


def scene(kind, **keys):
    red = [unit("x", (20, 10), profile="civilian"), unit("y", (10, 20), profile="civilian")]
    return start([unit("a", (10, 10), profile=kind)], red, dice={"charge": [1]}, **keys).activate("a")


def take(game, *actions):
    """The first refusal, if any."""
    for action in actions:
        order = {
            "move": game.shift("a", 0.5),
            "shoot": Shoot("x"),
            "sprint": Sprint(),
            "charge": Charge("x"),
        }[action]
        if refusal := game.refusal(order):
            return refusal
        game.charge(order)
        if action == "sprint":
            game.advance("a", 0.5)
    return None


@pytest.mark.parametrize(("kind", "book"), [("trooper", PLAIN), ("raider", PLAIN + ASSAULT)])
def test_a5_a6_the_chains_are_those_of_the_book_with_any_step_left_out(kind, book):
    for chain in CHAINS:
        legal = any(tuple(step for step in full.split() if step in chain) == chain for full in book)
        refusal = take(scene(kind), *chain)
        assert (refusal and refusal.split()[0]) == (None if legal else "A5"), chain


@pytest.mark.parametrize("action", ["move", "shoot", "sprint", "charge"])
def test_a5_no_action_is_done_twice(action):
    assert take(scene("raider"), action, action) == "A5 done-already"


def test_a6_a_shot_after_a_sprint_is_at_minus_one_and_with_pistols_only():
    game = scene("veteran")
    take(game, "move", "sprint")
    assert game.refusal(Shoot(fire=[Aim("rifle", "x")])) == "A6 handy-weapons-only"
    (roll,) = game.do(Shoot("x")).rolls("hit")
    assert (roll["weapon"], roll["needs"]) == ("pistol", 4)


@pytest.mark.parametrize("action", ["charge", "sprint"])
@pytest.mark.parametrize(("weapon", "refusal"), [("pistol", None), ("rifle", "A6 slow-fire")])
def test_a6_a_unit_that_has_fired_anything_else_is_back_under_a5(action, weapon, refusal):
    game = scene("veteran")
    assert needs(game.do(Shoot(fire=[Aim(weapon, "x")])), "hit") == [3]
    assert take(game, "move", action) == refusal


def test_a7_the_charge_must_be_at_a_unit_that_was_shot_at():
    game = scene("raider")
    assert game.refusal(Charge("y")) is None
    game.do(Shoot("x"))
    assert game.refusal(Charge("y")) == game.refusal(Charge(targets=["x", "y"])) == "A7 not-shot-at"
    assert game.refusal(Charge("x")) is None


def test_a7_a_unit_that_kills_its_target_charges_nobody():
    game = scene("raider").force(**DEADLY)
    game.do(Shoot("x"))
    assert game.refusal(Charge("y")) == "A7 not-shot-at"
