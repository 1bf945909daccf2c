"""Both bots of the action-points game, over whole games."""

import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from tests.builders import block, column, dummy, figure, lorry, opening, piece, position, riders, start, unit
from tests.games.action_points.random_tables import random_position
from vtt.bots.choosing import NAMES, bot_for, consult
from vtt.engine.game import Game
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.wording.phrasebook import names_for


def played(first, names=("tactical", "tactical"), seed=0):
    """The last position, and each choice with the position that it was made in. A refused order raises."""
    game, _ = Game.new(ACTION_POINTS, first, seed).resumed()
    bots = {side: bot_for(first, name) for side, name in zip(first.setup.side, names, strict=True)}
    choices = []
    while game.decision:
        choices.append((game.position, consult(bots[game.decision.side], game, seed, len(choices))))
        game, _ = game.apply(choices[-1][1].order)
        assert len(choices) < 2000
    return game.position, choices


def orders_of(seed):
    return repr([choice.order for _, choice in played(random_position(Random(seed)), NAMES, seed)[1]])


def test_the_random_bot_gives_every_kind_of_order():
    wood, hedge = block("woods", 5, 5, 25, 30, storeys=2), piece("hedge", (18, 0), (18, 40))
    blue = [unit("squad", *column(16.7, 10, 3)), unit("boss", (10, 10), leader={}), unit("late", None)]
    red = [unit("shaken", *column(30, 10, 3), state="pinned"), unit("hidden", (45, 20), camouflaged=True)]
    wave = {"everyone": True, "action": {"pa": 1}, "effects": [{"on": "use", "give": "waving"}]}
    table = {"width": 60, "height": 40}
    blue += [lorry("lorry", (10, 34)), riders("crew", "lorry"), unit("relief", None, arrives=1)]
    keys = {"special_rules": {"wave": wave}, "blue_keys": {"exit": {"edge": "left"}}}
    first = position(blue, red, [wood, hedge], turns=2, table=table, **keys)
    kinds = Counter(c.order.do for seed in range(20) for _, c in played(first, ["random"] * 2, seed)[1])
    assert set(kinds) == {order.do for order in ACTION_POINTS.orders} - {"default"}


@pytest.mark.parametrize("seed", range(6))
def test_random_tables_are_played_out_with_reasons_that_keep_secrets(seed):
    _, choices = played(random_position(Random(seed)), ("tactical", NAMES[seed % 2]), seed)
    for before, choice in choices:
        assert "{" not in choice.reason.text(names_for(before))
        named = [name for blank, name in choice.reason.names.items() if blank != "team"]
        assert not any(name in before.teams and before.hidden(name) for name in named)


def test_the_same_seed_gives_the_same_game_in_a_fresh_process(monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    script = "from tests.games.action_points.bots.test_bots import orders_of; print(orders_of(3))"
    fresh = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert fresh.stdout.strip() == orders_of(3)


def test_what_earlier_games_cached_changes_nothing():
    first = random_position(Random(1))
    cold = played(first)[1]
    played(first, seed=1)
    assert played(first)[1] == cold


@pytest.mark.parametrize("name", NAMES)
def test_what_is_under_a_marker_changes_no_choice(name):
    def choices(secret):
        blue = [unit("squad", *column(20, 20, 3))]
        game = start(blue, [secret, unit("far", (110, 80))], objectives=[{"at": [50, 30]}]).game
        return [consult(bot_for(game.position, name), game, seed, 0) for seed in range(4)]

    nest = unit("nest", figure((45, 20, 180), "gunner"), camouflaged=True, experience="veteran")
    assert choices(nest) == choices(dummy("nest", (45, 20)))


@pytest.mark.parametrize("name", NAMES)
def test_units_sealed_in_rooms_reach_the_turn_limit(name):
    rooms = [block("building", x, 10, x + 8, 18, id=f"room-{x}") for x in (10, 40)]
    first = position([unit("a", (14, 14))], [unit("b", (44, 14))], rooms, table={"width": 60, "height": 30})
    last, _ = played(first, (name, name))
    assert (last.turn, last.result.wiped_out) == (first.setup.turns, False)


@pytest.mark.parametrize("size", [12, 600, 2000])
def test_it_makes_for_the_objective_on_a_table_of_any_size(size):
    flag = min(size / 2, 70)
    first = position(
        [unit("squad", *column(2, 2, 3), profile="civilian")],
        [unit("far", (size - 2, size - 2), profile="civilian", state="pinned", morale=0)],
        table={"width": size, "height": size},
        objectives=[{"at": [flag, flag]}],
        turns=5,
    )
    assert played(first)[0].result.winner == "blue"


def test_it_goes_in_by_the_door_to_an_objective_indoors():
    hall = block("building", 30, 5, 60, 35, openings=[opening((40, 35), (44, 35))])
    first = position(
        [unit("squad", *column(10, 10, 4))],
        [unit("far", (78, 2), profile="civilian", pa=1)],
        [hall, block("building", 72, 0.2, 79.8, 8, id="cell")],
        table={"width": 80, "height": 50},
        objectives=[{"at": [45, 19], "points": 3}],
        turns=4,
    )
    assert played(first)[0].score["blue"] >= 3


@pytest.mark.parametrize("seat", [0, 1])
def test_tactical_beats_random_in_the_village(seat):
    village = open_scenario(next(path for path in shipped_scenarios().values() if "village" in path.name))
    last, _ = played(village, NAMES[::-1] if seat else NAMES)
    assert last.result.winner == village.setup.sides[seat].id
