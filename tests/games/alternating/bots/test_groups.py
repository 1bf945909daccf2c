"""A21: the tactical bot gives each unit of a group its own chain."""

from tests.games.alternating.bots.test_tactics import BRUTE, activation
from tests.games.alternating.kit import start, unit


def test_the_squad_fires_and_then_its_character_charges():
    blue = [
        unit("a", (10, 10), (10, 8.5), profile="gunner"),
        unit("hero", (10, 12), profile="brute", character=True),
    ]
    game = start(blue, [unit("x", (14, 12), (14, 13.5), (15.5, 12), profile="civilian")], profiles=BRUTE)
    deeds = [(order.do, order.unit) for order in activation(game, "a", "hero")]
    assert deeds.index(("shoot", "a")) < deeds.index(("charge", "hero"))
