"""B14: no habit of a bot's says what is under its markers."""

import math
from random import Random
from statistics import mean, stdev

import pytest

from tests.builders import block, bystander, column, dummy, position, start, unit
from vtt.bots.choosing import bot_for, consult
from vtt.engine.game import Game
from vtt.engine.orders import Default, Deploy
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.games.action_points.bots.deploying import _deployed
from vtt.games.action_points.rules.camouflage.hiding import uncovered
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.games.action_points.rules.turn.activation import Command

TABLE = {"width": 80, "height": 50}
SEEDS = range(40)
AMBUSH = position(
    [unit("squad", (5, 25))],
    [unit("gun", None, None), unit("chief", None, leader={}), dummy("decoy", None)],
    [block("woods", 62, y, 76, y + 12, id=f"woods-{y}") for y in (2, 19, 36)],
    table=TABLE,
    objectives=[{"at": [45, 42]}],
    red_keys={"may_camouflage": True, "zone": [[56, 0], [80, 0], [80, 50], [56, 50]]},
)


def deployed(name):
    """For each seed, the position after the bot's deployment, and the unit that it placed first."""
    bot = bot_for(AMBUSH, name)
    for seed in SEEDS:
        game, orders = Game.new(ACTION_POINTS, AMBUSH, seed).resumed()[0], []
        while game.decision.kind == "deployment":
            orders.append(consult(bot, game, seed, len(orders)).order)
            game, _events = game.apply(orders[-1])
        yield game.position, orders[0].unit


def assert_alike(some, others):
    """Their means are within three standard errors."""
    error = (stdev(some) ** 2 / len(some) + stdev(others) ** 2 / len(others)) ** 0.5
    assert abs(mean(some) - mean(others)) <= 3 * error, (mean(some), mean(others))


def test_the_tactical_bot_places_a_dummy_when_and_where_it_would_a_gun_or_a_leader():
    games = list(deployed("tactical"))
    assert {first for _table, first in games} == {"gun", "chief", "decoy"}

    def coordinates(team):
        return zip(*(table.centre(team) for table, _first in games if table.hidden(team)), strict=True)

    for real in ("gun", "chief"):
        for of_real, of_dummy in zip(coordinates(real), coordinates("decoy"), strict=True):
            assert_alike(of_real, of_dummy)


def test_the_random_bot_leaves_no_dummy_where_a_real_team_would_be_seen():
    assert not any(uncovered(table, "decoy") for table, _first in deployed("random"))


def marker_in_the_woods(secret, foe):
    blue = [secret, unit("twin", (3, 47), camouflaged=True)]
    terrain = [block("woods", 2, 2, 50, 48)]
    return start(blue, [foe], terrain, table=TABLE, objectives=[{"at": [30, 25]}])


REAL, DUMMY = unit("it", (6, 25), camouflaged=True), dummy("it", (6, 25))


def test_a_dummy_advances_as_a_real_team_does():
    ways = []
    for secret in (REAL, DUMMY):
        trial = marker_in_the_woods(secret, bystander(at=(78, 2)))
        trial.do(consult(bot_for(trial.position, "tactical"), trial.game, 0, 0).order)
        assert trial.hidden("it")
        ways.append((trial.log.all("marches")[0]["pa"], trial.position.centre("it")))
    assert ways[0] == ways[1]
    assert ways[0][0] > 1


def test_a_leader_does_not_command_a_marker_that_would_stay_hidden():
    blue = [unit("chief", (6, 16), leader={}), unit("it", *column(6, 22, 3), camouflaged=True)]
    woods = [block("woods", 2, 2, 70, 48)]
    trial = start(blue, [bystander(at=(78, 2))], woods, table=TABLE, objectives=[{"at": [30, 25]}])
    assert not isinstance(consult(bot_for(trial.position, "tactical"), trial.game, 0, 0).order, Command)


@pytest.mark.parametrize("deployer", ["engine", "bot"])
@pytest.mark.parametrize("seed", range(3))
def test_a_marker_goes_on_the_same_spot_whatever_is_under_it(deployer, seed):
    village = open_scenario(shipped_scenarios()["village"])
    game = Game.new(ACTION_POINTS, village, seed).resumed()[0]
    for _earlier in range(2 * seed + 1):
        game, _events = game.apply(Default())
    view, spots = game.position.known([game.decision.side]), []
    for name in game.decision.units:
        order = Deploy(name)
        if deployer == "bot":
            then = _deployed(view, name, Random(seed), hide=True)
            order = Deploy(name, {figure: then.poses[figure] for figure in view.survivors[name]})
        after = game.apply(order)[0].position
        [team] = after.teams_in(name)
        assert after.hidden(team)
        spots.append(after.centre(team))
    assert len({len(village.survivors[name]) for name in game.decision.units}) > 1
    assert max(math.dist(spot, spots[0]) for spot in spots) < 1e-6
