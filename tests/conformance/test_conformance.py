"""What every ruleset must do under random play."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.conformance.referee import LAWS, digest, random_game
from tests.conformance.subjects import SUBJECTS
from vtt.engine.orders import Default

SEEDS = range(8)
rulesets = pytest.mark.parametrize("ruleset", SUBJECTS)


@cache
def played(ruleset, seed):
    return list(random_game(SUBJECTS[ruleset], seed))


@rulesets
@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize("seed", SEEDS)
def test_at_every_decision(ruleset, law, seed):
    for turn in played(ruleset, seed):
        law(SUBJECTS[ruleset], turn)


@rulesets
@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_ends_under_random_orders_and_under_defaults(ruleset, seed):
    turns = played(ruleset, seed)
    assert turns[-1].after.position.result
    game = turns[0].game
    for _ in range(200):
        game = game.apply(Default())[0] if game.decision else game
    assert game.position.result


@rulesets
def test_the_random_games_play_every_order_and_have_it_refused(ruleset):
    turns = [turn for seed in SEEDS for turn in played(ruleset, seed)]
    orders = set(SUBJECTS[ruleset].ruleset.orders)
    assert {type(turn.order) for turn in turns} == orders
    assert {type(order) for turn in turns for order, _ in turn.refused} >= {
        order for order in orders if order.do not in ("default", "end")
    }
    assert {turn.game.position.setup.rules.sight for turn in turns} == {"centre", "base"}


@rulesets
def test_the_same_seed_gives_the_same_game_in_another_process(ruleset):
    script = (
        "from tests.conformance.referee import *\n"
        f"for seed in (0, 1, 2): print(digest(random_game(SUBJECTS[{ruleset!r}], seed)))"
    )
    theirs = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": "12345"},
        text=True,
    )
    assert theirs.split() == [digest(played(ruleset, seed)) for seed in (0, 1, 2)]
