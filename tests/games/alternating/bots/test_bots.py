"""Whole games between the bots of the alternating game. A refused order raises."""

from random import Random

import pytest

from tests.games.alternating import kit
from tests.games.alternating.kit import carrier, profile, riders, unit
from tests.games.alternating.random_tables import random_position
from vtt.bots.choosing import NAMES, bot_for, consult
from vtt.engine.game import Game
from vtt.games.alternating.bots.ground import spot_grid
from vtt.games.alternating.rules.ruleset import ALTERNATING
from vtt.wording.phrasebook import names_for

MOST_DECISIONS = 600


def played(position, names, seed=0, *, forgetful=False):
    """The last position, and the orders."""
    game, orders = Game.new(ALTERNATING, position, seed).resumed()[0], []
    seats = dict(zip(position.setup.side, names, strict=True))
    bots = {side: bot_for(position, name) for side, name in seats.items()}
    while game.question:
        side = game.decision.side
        bot = bot_for(position, seats[side]) if forgetful else bots[side]
        order, reason = consult(bot, game, seed, len(orders))
        assert "{" not in reason.text(names_for(game.position))
        game = game.apply(order)[0]
        orders.append(order)
        assert len(orders) < MOST_DECISIONS
    return game.position, orders


@pytest.mark.parametrize("seed", range(3))
def test_games_on_random_tables_finish(seed):
    assert played(random_position(Random(seed)), ("tactical", NAMES[seed % 2]), seed)[0].result


def test_what_it_has_cached_changes_no_choice():
    position = random_position(Random(1))
    first = played(position, ("tactical", "tactical"))[1]
    spot_grid._cached_grid.cache_clear()
    assert played(position, ("tactical", "tactical"), forgetful=True)[1] == first


def room(x):
    return {"kind": "building", "points": [[x - 3, 17], [x + 3, 17], [x + 3, 23], [x - 3, 23]]}


def mob(name, x):
    return unit(name, *[(x + 1.2 * (n // 6), 15 + 1.2 * (n % 6)) for n in range(30)], points=600)


ODD = {
    "sealed in": {
        "blue": [unit("a", (10, 20))],
        "red": [unit("b", (50, 20))],
        "terrain": [room(10), room(50)],
    },
    "immobile, unarmed and free": {
        "blue": [carrier("c", (10, 20), profile="statue"), riders("p", "c", profile="statue")],
        "red": [unit("b", (50, 20), profile="statue", points=0)],
        "profiles": {"statue": profile(move=0, attacks=0)},
    },
    "no room to arrive": {
        "blue": [unit("a", None, reserve="deep-strike")],
        "red": [unit("b", (30, 20))],
        "rules": {"arrival_clearance": 100},
    },
    "oversize mobs": {
        "blue": [mob("a", 5)],
        "red": [mob("b", 50)],
        "rules": {"allow_oversize": True},
        "turns": 1,
    },
    "tiny table": {
        "blue": [unit("a", (1, 1))],
        "red": [unit("b", (5, 3))],
        "table": {"width": 6, "height": 4},
    },
    "huge table": {
        "blue": [unit("a", (9, 9))],
        "red": [unit("b", (900, 700))],
        "table": {"width": 1000, "height": 800},
    },
}


@pytest.mark.parametrize("name", ODD)
def test_odd_games_finish(name):
    position = kit.position(**{"turns": 2, **ODD[name]})
    for names in (NAMES, NAMES[::-1]):
        assert played(position, names)[0].result


def test_with_no_objective_it_seeks_the_enemy_out():
    position = kit.position([unit("a", (2, 2), (3.5, 2))], [unit("b", (58, 38))], turns=4)
    assert "shoot" in [order.do for order in played(position, ("tactical", "tactical"))[1]]


def test_on_a_huge_table_it_still_walks():
    after = played(kit.position(**ODD["huge table"], turns=2), ("tactical", "random"))[0]
    assert after.centre("a") != (9, 9)
