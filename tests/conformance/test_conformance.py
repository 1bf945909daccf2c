"""What every ruleset must do under random play."""

import os
import random
import subprocess
import sys
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from tests.conformance.referee import LAWS, digest, random_game
from tests.conformance.subjects import SUBJECTS, seeds_to_try, subject_for
from vtt.engine.game import Game
from vtt.engine.orders import Default
from vtt.engine.steps import Step

rulesets = pytest.mark.parametrize("ruleset", SUBJECTS)
games = pytest.mark.parametrize(
    ("ruleset", "seed"), [(name, seed) for name, subject in SUBJECTS.items() for seed in subject.seeds]
)


@cache
def played(ruleset, seed):
    return list(random_game(subject_for(ruleset, seed), seed))


@games
@pytest.mark.parametrize("law", LAWS)
def test_at_every_decision(ruleset, law, seed):
    for turn in played(ruleset, seed):
        law(SUBJECTS[ruleset], turn)


@games
def test_the_order_of_play(ruleset, seed):
    SUBJECTS[ruleset].in_order(played(ruleset, seed))


@games
def test_a_game_ends_under_random_orders_and_under_defaults(ruleset, seed):
    turns = played(ruleset, seed)
    assert turns[-1].after.position.result
    game = turns[0].game
    for _ in range(200):
        game = game.apply(Default())[0] if game.decision else game
    assert game.position.result


@rulesets
def test_the_random_games_meet_every_order_and_frame_and_have_orders_refused(ruleset, monkeypatch):
    """A change of rule deals other games, so more are played and judged if the usual seeds fall short."""
    orders, frames = SUBJECTS[ruleset].ruleset.orders, SUBJECTS[ruleset].ruleset.frames
    refusals = {f"refused {order.do}" for order in orders if order.do not in ("default", "end")}
    unmet = {*orders, *frames, *refusals, "centre sight", "base sight"}

    def noting(run):
        return lambda step, play: (unmet.discard(type(step)), run(step, play))

    for seed in seeds_to_try(ruleset):
        subject, turns = subject_for(ruleset, seed), played(ruleset, seed)
        for turn, law in product(() if seed in subject.seeds else turns, LAWS):
            law(subject, turn)
        with monkeypatch.context() as patch:
            for step, run in [(frame, frame.run) for frame in frames if issubclass(frame, Step)]:
                patch.setattr(step, "run", noting(run))
            Game.new(subject.ruleset, subject.opening(random.Random(seed)), seed).resumed()
            for turn in turns:
                turn.game.apply(turn.order)
                unmet -= {
                    type(turn.order),
                    type(turn.game.question),
                    f"{turn.game.position.rules.sight} sight",
                }
                unmet -= {f"refused {order.do}" for order, _ in turn.refused}
        if not unmet:
            break
    assert not unmet


@rulesets
def test_the_same_seed_gives_the_same_game_in_another_process(ruleset):
    seeds = list(SUBJECTS[ruleset].seeds[:3])
    script = (
        "from tests.conformance.referee import *\n"
        f"for seed in {seeds}: print(digest(random_game(SUBJECTS[{ruleset!r}], seed)))"
    )
    theirs = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": "12345"},
        text=True,
    )
    assert theirs.split() == [digest(played(ruleset, seed)) for seed in seeds]
