"""A29: a unit that charged piles in and strikes, even if its friends have felled those beside it."""

from tests.games.alternating.kit import DEADLY, spare, start, strikers, unit
from vtt.engine.orders import Default, Move, Remove
from vtt.games.alternating.rules.melee.charge import Charge


def felled_beside_b(*red):
    """Both charge x, and then a fells x.2, the only figure beside b."""
    blue = [unit("a", (10, 10), entry="e"), unit("b", (10, 13), entry="e")]
    game = start(blue, [*red, spare("r")], dice=DEADLY, ask_all=True).activate("a", "b")
    for name, y in (("a", 10), ("b", 13)):
        game.charge(Charge("x", unit=name))
        game.do(Move({f"{name}.1": [(12.97, y)]}))
    return game


def test_it_piles_in_on_the_survivors_and_strikes():
    game = felled_beside_b(unit("x", (14, 10), (14, 13), (16, 11.5)))
    game.do(Remove(["x.2"]))
    assert not game.position.engaged("b")
    assert (game.asks, game.decision.units) == ("blue pile-in", ("b",))
    assert game.do(Default()).one("strikes")["unit"] == "b"
    assert game.status("b").assaults == 1


def test_with_its_target_gone_it_makes_for_the_nearest_enemy():
    game = felled_beside_b(unit("x", (13.6, 11.5)), unit("y", (16, 14), (17.5, 14)))
    while game.decision.minor:
        game.do(Default())
    assert [blow["target"] for blow in game.log.all("strikes") if blow["unit"] == "b"] == ["y"]
    assert strikers(game.log)[:2] == ["a", "b"]
