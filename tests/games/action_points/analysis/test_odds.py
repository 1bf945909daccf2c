"""The odds shown are those of the engine's own dice."""

import pytest

from tests.builders import block, bystander, column, figure, start, unit
from vtt.engine.orders import Shoot
from vtt.games.action_points.analysis.odds import combat_odds, fire_odds
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.shooting.volley import aim

RUNS = 600


def test_one_rifle_by_hand():
    position = start([unit("scout", (20, 40))], [unit("post", *column(40, 40, 2))]).position
    odds = fire_odds(position, aim(position, "scout", "post"), "post")
    # It hits half the time. Then 2 in 10 kill (and morale 6 fails on 6+), and 3 in 10 shake (on 7+).
    assert (odds.hits, odds.losses, odds.drops) == pytest.approx((0.5, 0.1, 0.1 * 0.5 + 0.15 * 0.4))


def test_a_mixed_volley_against_many_runs():
    blue = [unit("squad", *column(20, 40, 3), figure((20, 50), "gunner"))]
    red = [unit("post", *column(55, 42, 2), profile="civilian"), bystander()]
    games = [start(blue, red, [block("woods", 50, 30, 60, 60)], seed=seed) for seed in range(RUNS)]
    odds = fire_odds(games[0].position, aim(games[0].position, "squad", "post"), "post")
    for game in games:
        game.do(Shoot("post"))
    assert sum(len(game.position.lost) for game in games) / RUNS == pytest.approx(odds.losses, abs=0.08)
    assert sum(not game.position.steady("post") for game in games) / RUNS == pytest.approx(
        odds.drops, abs=0.06
    )


def test_close_combat_against_many_runs():
    blue = [unit("squad", *column(20, 40, 4))]
    red = [unit("post", *column(22.5, 40, 3), profile="civilian", state="pinned"), bystander()]
    games = [start(blue, red, seed=seed) for seed in range(RUNS // 3)]
    odds = combat_odds(games[0].position, "squad", "post")
    beaten = [[values["unit"] for values in game.do(Assault("post", {})).all("beaten")] for game in games]
    assert sum("squad" not in losers for losers in beaten) / len(games) == pytest.approx(odds, abs=0.09)
