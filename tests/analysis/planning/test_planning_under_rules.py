"""T14: fields of fire, probes and the danger map count special rules as the engine does."""

from dataclasses import replace

import pytest
import shapely

from tests import builders
from tests.analysis.planning.test_planning import surveyed
from tests.builders import block, unit
from tests.conformance.outcomes import mean, outcomes
from tests.games.action_points.rules.test_special_rules import POST
from tests.games.alternating import kit
from vtt.analysis.coverage import field_of_fire, teams_bearing_on, trooper
from vtt.analysis.formation import MoveSegment
from vtt.analysis.planning.danger import DangerMap
from vtt.analysis.planning.fields_of_fire import FieldsOfFire, watchers_of
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.analysis.planning.plans import Plan, laid_out
from vtt.analysis.planning.probes import return_fire_guns, under_fire, verdict
from vtt.analysis.routes.evaluator import route_evaluator_for
from vtt.engine.orders import Move, React
from vtt.engine.special.tokens import token_names
from vtt.files.scenarios.stock_units import stock_of
from vtt.games.action_points.rules.shooting.volley import aim
from vtt.games.alternating.rules.shooting.volley import possible_shots
from vtt.geometry.points import Pose
from vtt.geometry.sight.lines import Eye

GAMES = ["action-points", "alternating"]
# Each is beside the friend "f", in the rough, at the objective, or close to the watcher.
SPOTS = [(22, 31), (24, 8), (31, 12), (35, 20)]


def on(bearer, *effects, **rule):
    kind = "kinds" if bearer == "rough" else "units"
    return {"it": {"given_to": {kind: [bearer]}, "effects": list(effects), **rule}}


def table(game, rules, at=(20, 20), terrain=(), **keys):
    """The blue figure "a", its friend "f", and a red watcher "r" that is ready to fire."""
    terrain = [block("rough", 22, 5, 27, 11), *terrain]
    keys |= {"special_rules": rules, "objectives": [{"at": [31, 12]}]}
    if game == "action-points":
        blue = [unit("a", at), unit("f", (19, 32), profile="civilian")]
        return builders.start(blue, [unit("r", (40, 20))], terrain, **keys)
    blue, red = [kit.unit("a", at), kit.unit("f", (19, 32))], [kit.unit("r", (40, 20)), kit.spare("s")]
    trial = kit.start(blue, red, terrain, **keys).activate("a")
    trial.game = replace(trial.game, position=trial.position.with_status("r", alert=True))
    return trial


def engines_losses(trial):
    """What "a" can expect to lose when it moves by a hair, over every fall of the dice."""
    x, y, _ = trial.position.poses["a.1"]
    trial.do(Move({"a.1": [(x, y + 0.05)]}))
    if trial.decision.kind != "reaction":
        return 0
    return mean(outcomes(trial.game, React(("r",))), lambda position, _: "a.1" in position.lost)


def cases(game):
    hit = "accuracy" if game == "action-points" else "hit"
    spoil = {"roll": hit, "modifier": -2, "against": True}
    yield on("r", {"roll": hit, "modifier": 2, "if": {"target": {"moved": True}, "within": 13}})
    yield on("f", spoil | {"for": {"friends": True, "within": 4}})
    yield on("rough", spoil)
    yield on("a", spoil | {"if": {"any": [{"at_objective": True}, {"near": {"enemies": True, "within": 6}}]}})
    yield on(
        "r",
        {"forbid": "react", "if": {"within": 7}},
        {"roll": hit, "reroll": "ones", "if": {"half_range": True}},
    )
    if game == "action-points":
        yield on("a", {"roll": "morale", "modifier": -3, "for": {"enemies": True, "within": 8}})
    else:
        yield on("f", {"characteristic": "toughness", "add": 2, "for": {"friends": True, "within": 4}})


@pytest.mark.parametrize(("game", "rules"), [(game, rules) for game in GAMES for rules in cases(game)])
def test_the_danger_at_each_spot_and_a_step_there_are_what_the_engines_dice_come_to(game, rules):
    position = table(game, rules).position
    danger = DangerMap(position.setup)
    list(danger.redrawn(position, surveyed(position).fields, "a", trooper(position)))
    trials = {at: table(game, rules, at) for at in SPOTS}
    steps = [
        route_evaluator_for(trial.position, "a").run([MoveSegment({"a.1": [Pose(x, y + 0.05)]})]).losses
        for (x, y), trial in trials.items()
    ]
    expected = list(map(engines_losses, trials.values()))
    assert steps == pytest.approx(expected)
    assert [danger.at(*at) for at in SPOTS] == pytest.approx(expected)
    assert len({round(losses, 6) for losses in expected}) > 1


@pytest.mark.parametrize("game", GAMES)
def test_the_danger_map_takes_off_the_token_that_a_move_removes(game):
    hit = "accuracy" if game == "action-points" else "hit"
    dug_in = {"roll": hit, "modifier": -2, "against": True, "if": {"token": "dug"}}
    trial = table(game, on("a", {"on": "game-start", "give": "dug"}, {"on": "move", "remove": "dug"}, dug_in))
    position, danger = trial.position, DangerMap(trial.position.setup)
    list(danger.redrawn(position, surveyed(position).fields, "a", trooper(position)))
    assert token_names(position, "a") == ["dug"]
    assert danger.at(20, 20) == pytest.approx(engines_losses(trial))


@pytest.mark.parametrize("game", GAMES)
def test_a_weapon_that_may_not_react_is_no_watcher_and_still_has_its_own_field(game):
    position = table(game, on("r", {"forbid": "react"})).position
    assert "r" not in watchers_of(position, "red")
    assert not fire_model_of(position).watching("r")
    assert shapely.contains_xy(field_of_fire(position, "r").shape, 20, 20)
    assert field_of_fire(position, "r", reaction=True).shape.is_empty


@pytest.mark.parametrize("game", GAMES)
def test_a_range_that_changes_in_reaction_changes_the_watched_ground_alone(game):
    position = table(
        game, on("r", {"characteristic": "range", "set": 10, "if": {"attack": "reaction"}})
    ).position
    watched = surveyed(position).fields["r"].ground.shape
    assert shapely.contains_xy(watched, [31, 27], 20).tolist() == [True, False]
    assert shapely.contains_xy(field_of_fire(position, "r").shape, 27, 20)


@pytest.mark.parametrize("game", GAMES)
def test_a_weapon_that_ignores_sight_does_so_only_in_its_own_action(game):
    position = table(game, on("r", {"ignore": "sight"}), terrain=[block("rock", 33, 15, 35, 25)]).position
    assert (aim if game == "action-points" else possible_shots)(position, "r", "a")
    assert shapely.contains_xy(field_of_fire(position, "r").shape, 20, 20)
    assert "r" in teams_bearing_on(position, "red", (20, 20))
    assert not shapely.contains_xy(surveyed(position).fields["r"].ground.shape, 20, 20)
    reverse = FieldsOfFire()
    reverse.update(position, {"a": return_fire_guns(position, position.eyes("a"), "blue")}, trooper(position))
    assert shapely.contains_xy(reverse.coverage.single, 40, 20)


@pytest.mark.parametrize("game", GAMES)
def test_a_least_range_leaves_a_hole_in_the_field_and_the_probe_says_why(game):
    position = table(game, on("r", {"forbid": "shoot", "if": {"within": 7}}), at=(35, 20)).position
    guns = watchers_of(position, "red")["r"]
    assert shapely.contains_xy(field_of_fire(position, "r").shape, [35, 28], 20).tolist() == [False, True]
    probes = [Eye("", position.setup.probe((x, 20))) for x in (35, 28)] + position.eyes("a")
    assert [verdict(position, guns, [eye]).kind for eye in probes] == ["forbidden", "clear", "forbidden"]
    assert under_fire(position, guns, ["a", "f"]) == ["f.1"]


@pytest.mark.parametrize("game", GAMES)
def test_the_planner_takes_a_watcher_to_have_posted_itself(game):
    post = POST if game == "action-points" else POST | {"action": {}}
    position = table(game, {"post": post}).position
    assert "r" in watchers_of(position, "red")
    assert not fire_model_of(position).watching("r")
    ready = fire_model_of(position).on_watch(["r"])
    assert (token_names(ready, "r"), fire_model_of(ready).watching("r")) == (["posted"], True)
    danger = DangerMap(position.setup)
    list(danger.redrawn(position, surveyed(position).fields, "a", trooper(position)))
    assert danger.at(20, 20) == pytest.approx(engines_losses(table(game, {})))


def test_a_unit_that_may_never_go_on_alert_is_no_watcher():
    position = table("alternating", on("r", {"forbid": "alert"})).position.with_status("r", alert=False)
    assert "r" not in watchers_of(position, "red")
    assert not fire_model_of(position).on_watch(["r"]).status["r"].alert


def test_a_unit_put_down_from_the_list_has_its_rules_and_a_stock_one_those_of_its_side():
    def ranged(length, **given_to):
        return {"given_to": given_to, "effects": [{"characteristic": "range", "add": length}]}

    rules = {"own": ranged(7, units=["r"]), "side": ranged(2, sides=["red"])}
    position = replace(table("alternating", rules).position, poses={})
    plan = Plan().adding(position, "machine-gun", "red")
    plan = plan.placing({"r.1": Pose(40, 20), "machine-gun-1.1": Pose(40, 30)})
    watchers = watchers_of(laid_out(position, stock_of("alternating"), plan), "red")
    usual = max(gun.range for gun in table("alternating", {}).position.guns("r"))
    assert [max(gun.range for gun in guns) for guns in watchers.values()] == [usual + 9, 32]


@pytest.mark.parametrize(
    ("bearer", "keys"),
    [
        ("a", {"if": {"facing": "side"}}),
        ("a", {"if": {"target": {"facing": "side"}}}),
        ("a", {"if": {"near": {"friends": True, "within": 40, "sight": True}}}),
        ("f", {"for": {"friends": True, "sight": True}}),
    ],
)
def test_the_danger_map_follows_facing_and_sight(bearer, keys):
    rules = on(bearer, {"roll": "accuracy", "modifier": -2, "against": True, **keys})
    rock, spots = [block("rock", 20, 26, 23, 28)], [(25, 20), (40, 35)]
    position = table("action-points", rules, terrain=rock).position
    danger = DangerMap(position.setup)
    list(danger.redrawn(position, surveyed(position).fields, "a", trooper(position)))
    expected = [engines_losses(table("action-points", rules, at, rock)) for at in spots]
    assert [danger.at(*at) for at in spots] == pytest.approx(expected)
    assert expected[0] != pytest.approx(expected[1])
