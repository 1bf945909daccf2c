"""T14: the shipped armies' abilities are special rules, and do what their names promise."""

import tomllib

import pytest

from tests.games.alternating.kit import DEADLY, needs, start, thrown, unit
from vtt.engine.special.bearers import borne_by
from vtt.engine.special.using import Use
from vtt.files.scenarios.opening import find_scenario, open_scenario
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.games.alternating.rules.totals import charge_test, morale_test
from vtt.shipped import ASSETS


def shipped(army, rule):
    document = tomllib.loads((ASSETS / "armies" / f"{army}.toml").read_text(encoding="utf-8"))
    return {rule: document["special_rules"][rule]}


@pytest.mark.parametrize(
    ("scenario", "rules"),
    [
        ("first-blood", {"oath-of-the-watch", "brood-call"}),
        ("ash-market", {"oath-of-the-watch", "brood-call"}),
        ("broken-spire", {"oath-of-the-watch", "smoke-screen", "double-shift", "spilt-crucible"}),
    ],
)
def test_the_scenarios_keep_their_armies_rules(scenario, rules):
    position = open_scenario(find_scenario(scenario))
    assert {rule.id for name in position.units for rule in borne_by(position, name)} == rules


def test_the_leaders_help_only_their_own_kind():
    position = open_scenario(find_scenario("first-blood"))
    tests = {name: morale_test(position, name, 3) for name in ("wardens-1", "kestrels")}
    assert [name for name, test in tests.items() if test.effects] == ["wardens-1"]
    assert charge_test(position, 8, "gnashers-1").chance > charge_test(position, 8, "matriarch").chance


def test_a_smoke_screen_makes_its_bearer_harder_to_hit():
    rules = shipped("iron-vigil", "smoke-screen")
    game = start([unit("a", (10, 10), special_rules=list(rules))], [unit("b", (30, 10))], special_rules=rules)
    game.play("a", Use("smoke-screen"))
    assert needs(game.play("b", Shoot("a")), "hit") == [4]


def test_a_double_shift_re_rolls_the_ones_of_a_volley():
    rules = shipped("ninth-foundry", "double-shift")
    blue = [unit("c", (10, 12), special_rules=list(rules)), unit("a", (10, 10), keywords=["fusilier"])]
    game = start(blue, [unit("b", (30, 10))], special_rules=rules)
    game.play("c", Use("double-shift", "a"))
    game.play("b")
    assert thrown(game.play("a", Shoot("b")), "hit") == 2


@pytest.mark.parametrize(
    ("army", "rule"), [("cinder-brood", "last-blaze"), ("ninth-foundry", "spilt-crucible")]
)
def test_a_dying_monster_burns_those_beside_it(army, rule):
    red = [unit("b", (30, 10), special_rules=[rule]), unit("near", (30, 12)), unit("far", (30, 16))]
    game = start(
        [unit("a", (10, 10))], red, special_rules=shipped(army, rule), dice=DEADLY | {"special": [5]}
    )
    game.play("a", Shoot("b"))
    assert [game.count(name) for name in ("b", "near", "far")] == [0, 0, 1]
