"""T15 in the alternating game, and the missions that can be laid on a table."""

from itertools import combinations
from pathlib import Path

import pytest
import shapely

from tests.games.alternating.kit import carrier, riders, spare, start, unit
from vtt.bots.choosing import bot_for, consult
from vtt.engine.orders import Arrive, Leave
from vtt.files.scenarios.missions import mission_names, with_mission
from vtt.files.scenarios.opening import build_scenario, find_scenario, read_scenario
from vtt.files.scenarios.random_tables import random_table
from vtt.files.text.problems import BadInput

MISSIONS = list(mission_names("alternating"))


def with_exit(*blue, red=None, **keys):
    exit = {"edge": "right", "points": 2}
    sides = [{"id": "blue", "units": list(blue), "exit": exit}, {"id": "red", "units": red or [spare("r")]}]
    return start([], sides=[side | {"army_points": 1500} for side in sides], **keys)


def laid(document, name):
    path = Path("table.toml")
    return build_scenario(with_mission(document, build_scenario(document, path).setup, name), path)


def test_a_unit_within_its_move_of_the_exit_leaves_with_its_passengers():
    game = with_exit(carrier("bus", (48, 10)), riders("a", "bus"), unit("slow", (50, 20)))
    game.activate("bus").do(Leave())
    assert game.position.score["blue"] == 4
    game.reload()
    game.play("r")
    assert game.activate("slow").refusal(Leave()) == "T15 far-from-exit"


def test_a_unit_on_alert_fires_at_one_that_leaves():
    game = with_exit(unit("a", (56, 10)), red=[unit("r", (56, 20), alert=True)])
    game.activate("a").do(Leave())
    assert game.asks == "red reaction"


def test_a_reinforcement_waits_for_its_turn():
    game = start([unit("late", None, arrives=2), spare("b")], dice={"initiative": [6, 1, 6, 1]})
    assert game.barred("late") == "T15 not-due"
    game.finish_turn()
    game.activate("late").do(Arrive())
    assert game.at("late.1")[0] <= 6


def test_the_bot_makes_for_its_exit_and_leaves():
    game = with_exit(unit("a", (44, 20), profile="civilian"))
    bot = bot_for(game.position, "tactical")
    while game.decision and not game.position.has_exited("a"):
        game.do(consult(bot, game.game, 0, 0).order)
    assert game.position.score["blue"] == 2


@pytest.mark.parametrize("name", MISSIONS)
@pytest.mark.parametrize(("width", "height", "seed"), [(72, 48, 1), (48, 48, 2), (60, 44, 3)])
def test_a_mission_fits_any_table_and_favours_neither_side(name, width, height, seed):
    setup = laid(random_table("alternating", width, height, seed), name).setup
    first, second = (side.ground for side in setup.sides)
    assert first.area == pytest.approx(second.area)
    assert first.distance(second) > height / 5
    barred = [p.shape for p in setup.table.pieces if p.traits.movement in ("walled", "impassable")]
    assert not any(shapely.intersects_xy(barred, *objective.at).any() for objective in setup.objectives)


def test_the_missions_deploy_differently_and_leave_placed_armies_to_deploy():
    positions = [laid(read_scenario(find_scenario("first-blood")), name) for name in MISSIONS]
    assert len(positions) == 3
    assert not any(position.poses for position in positions)
    assert all(a.setup.sides[0].zone != b.setup.sides[0].zone for a, b in combinations(positions, 2))


def test_an_unknown_mission_is_named_with_the_known_ones():
    with pytest.raises(BadInput, match="spearhead"):
        laid(random_table("alternating", 48, 48, 1), "spearhed")


def test_the_bot_plays_on_after_the_source_of_an_aura_has_left():
    aura = {"effects": [{"roll": "hit", "modifier": 1, "for": {"friends": True, "within": 6}}]}
    chief = unit("chief", (56, 10), special_rules=["aura"])
    game = with_exit(chief, unit("a", (30, 10)), special_rules={"aura": aura})
    bot = bot_for(game.position, "tactical")
    consult(bot, game.game, 0, 0)
    game.play("chief", Leave())
    game.play("r")
    assert consult(bot, game.game, 0, 1).order.units == ["a"]
