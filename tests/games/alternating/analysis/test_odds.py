"""The odds on the cards, against what the engine really does."""

from dataclasses import replace
from statistics import fmean

import pytest

from tests.builders import figure, piece
from tests.games.alternating.kit import DICE, position, profile, unit
from vtt.engine.dice import Dice
from vtt.engine.game import Game
from vtt.engine.orders import Default
from vtt.engine.rolls import TotalTest
from vtt.games.alternating.analysis.fire_plan import FirePlan
from vtt.games.alternating.analysis.odds import expected_losses
from vtt.games.alternating.rules.d6 import HIGH
from vtt.games.alternating.rules.melee.charge import roll_to_charge
from vtt.games.alternating.rules.orders import Activate
from vtt.games.alternating.rules.ruleset import ALTERNATING
from vtt.games.alternating.rules.shooting.volley import salvos_of

WEAPONS = {
    "wild": {"type": "assault", "range": 24, "shots": "D3", "strength": "D6+1", "ap": -1, "damage": "D3"}
}
PROFILES = {
    "wild": profile("wild"),
    "twin": profile("cannon", "rifle"),
    "tough": profile(wounds=2, ignore_wounds=5, invulnerable=5),
}


def activated(blue, red, terrain=()):
    battle = position(blue, red, terrain, weapons=WEAPONS, profiles=PROFILES)
    game, _ = Game.new(ALTERNATING, battle, 0).forcing(DICE).resumed()
    return game.apply(Activate([blue[0]["id"]]))[0]


def test_the_expected_toll_is_the_mean_of_many_volleys():
    shooters = unit("a", (10, 10), (10, 12), *(figure((10, y), "wild") for y in (14, 16, 18)))
    game = activated([shooters], [unit("b", (18, 10), (18, 12), profile="tough"), unit("r", (59, 39))])
    plan = FirePlan(game.position, "a", ["b"])
    toll = expected_losses(game.position, salvos_of(game.position, plan.shots, "action"), "b")
    outcomes = []
    for seed in range(1500):
        after, _ = replace(game, dice=Dice(seed)).apply(plan.order)
        while after.decision.minor:
            after, _ = after.apply(Default())
        lost = len(after.position.lost)
        outcomes.append((2 * lost + sum(after.position.wounds.values()), lost, lost == 2))
    assert toll.wounds > 1
    assert [fmean(column) for column in zip(*outcomes, strict=True)] == pytest.approx(
        toll, rel=0.06, abs=0.02
    )


def test_two_dice():
    assert [TotalTest(HIGH, 2, total).chance for total in (2, 7, 12, 13)] == pytest.approx(
        [1, 21 / 36, 1 / 36, 0]
    )


@pytest.mark.parametrize(("wall", "needs"), [(None, 4), (2, 6), (15, None)])
def test_the_roll_that_a_charge_needs_counts_the_way_round(wall, needs):
    terrain = [piece("high-wall", (13, 20 - wall), (13, 20 + wall))] if wall else []
    game = activated([unit("a", (10, 20))], [unit("b", (16, 20))], terrain)
    assert roll_to_charge(game.position, "a", ["b"]) == needs


def test_a_figure_that_cannot_see_the_target_fires_at_another():
    wall = piece("high-wall", (11, 11), (30, 11))
    game = activated(
        [unit("a", (12, 10), (12, 12))], [unit("north", (20, 9)), unit("south", (20, 13))], [wall]
    )
    plan = FirePlan(game.position, "a", ["north", "south"])
    assert {(shot.figure, shot.target) for shot in plan.shots} == {("a.1", "north"), ("a.2", "south")}
    assert game.check(plan.order) is None


def test_a_weapon_that_cannot_bear_on_the_target_fires_at_another():
    gunner = figure((10, 10), "twin")
    game = activated([unit("a", gunner)], [unit("near", (20, 10)), unit("far", (40, 10))])
    plan = FirePlan(game.position, "a", ["near", "far"])
    plan.aim_at("far")
    assert {(shot.mode.id, shot.target) for shot in plan.shots} == {("cannon", "far"), ("rifle", "near")}
