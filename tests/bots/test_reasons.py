"""A bot's reason says what its order does, and promises no more."""

import pytest

from tests.builders import block, column, dummy
from tests.builders import unit as team
from tests.games.action_points.bots.test_tactics import small
from tests.games.alternating.bots.test_tactics import choice, row
from tests.games.alternating.kit import profile, start, unit
from vtt.bots.bot import Reason
from vtt.bots.choosing import bot_for, consult
from vtt.engine.orders import Move
from vtt.wording.phrasebook import names_for


def battle_words(game):
    return choice(game).reason.text(names_for(game.position))


def skirmish_words(trial):
    reason = consult(bot_for(trial.position, "tactical"), trial.game, 0, 0).reason
    return reason.text(names_for(trial.position))


@pytest.mark.parametrize(("amount", "words"), [(0, "0"), (0.04, "under 0.1"), (0.1, "0.1"), (2.02, "2")])
def test_only_nothing_reads_0(amount, words):
    assert Reason("{wounds}", amounts={"wounds": amount}).text(None) == words


def test_a_group_is_named_in_full_until_its_activation_ends():
    blue = [
        unit("a", *row(10, 10), profile="civilian"),
        unit("c", (8, 10), profile="civilian", character=True),
    ]
    game = start(blue, objectives=[{"at": [40, 10]}])
    game.activate("a", "c")
    assert isinstance(choice(game).order, Move)
    assert battle_words(game) == "a and c: heading for an objective."
    while (order := choice(game).order).do != "end":
        game.do(order)
    assert battle_words(game) == "a and c: nothing more to do, so the activation ends."


@pytest.mark.parametrize(("charge", "name"), [(12, "Smite"), (3, "Bolt")])
def test_a_power_is_named(charge, name):
    game = start(
        [unit("a", (10, 10), profile="seer")],
        [unit("b", *row(20, 10))],
        profiles={"seer": profile(wounds=4, psyker={"powers": ["bolt"]})},
        powers={"bolt": {"name": "Bolt", "charge": charge, "range": 18, "mortal_wounds": "D3"}},
    )
    game.activate("a")
    assert battle_words(game).startswith(f"a: {name} against b")


@pytest.mark.parametrize(("pa", "words"), [(1, "for a better shot later"), (3, "for a better shot")])
def test_a_move_promises_a_shot_now_only_if_it_leaves_the_pa(pa, words):
    blue, red = (
        [team("squad", *column(20, 22, 3), pa=pa)],
        [team("enemy", *column(45, 22, 3), profile="civilian")],
    )
    trial = small(blue, red, [block("rock", 23, 20, 25, 29)], objectives=[{"at": [79, 49]}], turns=2)
    assert skirmish_words(trial) == f"squad: moving {words}."


@pytest.mark.parametrize("watcher", [dummy("decoy", (60, 25)), team("nest", (60, 25), camouflaged=True)])
def test_holding_fire_has_a_reason_that_betrays_no_dummy(watcher):
    red = [watcher, team("far", (78, 48), profile="civilian")]
    trial = small([team("tank", (15, 25, 0), profile="tank")], red, [block("crater", 56, 21, 64, 29)])
    trial.advance("tank", 2)
    assert skirmish_words(trial) == "Nobody fires at tank: there is no shot worth giving a position away."
