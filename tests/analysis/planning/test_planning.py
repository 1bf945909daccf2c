"""The planner's maps, probes and plans."""

from dataclasses import replace

import pytest
import shapely

from tests import builders
from tests.analysis.planning.fields_check import random_table, tally
from tests.builders import block, column, piece, unit
from tests.games.alternating import kit
from vtt.analysis.coverage import trooper
from vtt.analysis.planning.danger import DangerMap
from vtt.analysis.planning.fields_of_fire import FieldsOfFire, watchers_of
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.analysis.planning.plans import ApplyPlan, Plan, laid_out
from vtt.analysis.planning.probes import return_fire_guns, under_fire, verdict
from vtt.catalogue import ruleset_of
from vtt.engine.game import Game
from vtt.engine.orders import Default
from vtt.files.scenarios.plans import plans_of, with_plans
from vtt.files.scenarios.stock_units import stock_of
from vtt.files.text.problems import BadInput
from vtt.games.action_points.analysis.odds import fire_odds
from vtt.games.action_points.rules.shooting.volley import aim
from vtt.games.alternating.analysis.odds import expected_losses
from vtt.games.alternating.rules.shooting.alert import shots_on_alert
from vtt.games.alternating.rules.shooting.volley import salvos_of
from vtt.geometry.bases import Base
from vtt.geometry.points import Pose
from vtt.geometry.sight.lines import Eye


def under(sight, ruleset, seeds):
    tables = (random_table(ruleset, seed) for seed in seeds)
    return [replace(p, setup=replace(p.setup, rules=replace(p.setup.rules, sight=sight))) for p in tables]


def surveyed(position, side="red", target=None):
    survey = FieldsOfFire()
    assert survey.update(position, watchers_of(position, side), target or trooper(position))
    return survey


@pytest.mark.parametrize("ruleset", ["action-points", "alternating"])
def test_under_centre_sight_the_map_is_right_to_a_pixel(ruleset):
    counts, farthest = tally(under("centre", ruleset, range(4)), 500)
    assert min(counts[f"class-{watchers}"] for watchers in range(3)) > 200
    # Half a millimetre is under a pixel until the table is three screens wide.
    assert farthest < 0.02


@pytest.mark.parametrize("ruleset", ["action-points", "alternating"])
def test_under_base_sight_the_map_is_right_at_99_spots_in_100(ruleset):
    counts, _ = tally(under("base", ruleset, range(4)), 400)
    assert min(counts[f"class-{watchers}"] for watchers in range(3)) > 100
    assert counts["misread"] < 0.01 * counts["spots"]
    assert counts["wrong"] < 0.01 * counts["pairs"]


def test_a_tank_shows_before_a_trooper():
    position = kit.position([kit.spare("b")], [kit.unit("r", (10, 10))], [block("rock", 14, 5, 16, 12)])
    small, large = (surveyed(position, target=base).coverage.single for base in (None, Base.round(4)))
    assert (shapely.contains_xy(small, 20, 13.5), shapely.contains_xy(large, 20, 13.5)) == (False, True)


def test_a_base_just_behind_woods_is_not_seen():
    position = kit.position([kit.spare("b")], [kit.unit("r", (10, 10))], [block("woods", 14, 0, 20, 20)])
    assert shapely.contains_xy(surveyed(position).coverage.single, [19.9, 20.1], 10).tolist() == [True, False]


def test_a_survey_redoes_only_what_has_moved_and_a_rough_one_is_not_final():
    position = kit.position([kit.spare("b")], [kit.unit("r", (10, 10)), kit.unit("s", (30, 10))])
    survey, moved = surveyed(position), position.placed({"r.1": Pose(50, 30)})
    kept = survey.fields["s"]
    assert not survey.update(moved, watchers_of(moved, "red"), trooper(moved), rough=True)
    assert survey.fields["s"] is kept
    assert survey.update(moved, watchers_of(moved, "red"), trooper(moved))
    assert survey.coverage.crossfire.area == pytest.approx(surveyed(moved).coverage.crossfire.area)


@pytest.mark.parametrize(
    ("at", "kind", "blockers"),
    [
        ((70, 45), "clear", ()),
        ((50, 20), "blocked", ("high-wall",)),
        ((100, 60), "outside-arc", ()),
        ((2, 80), "out-of-range", ()),
    ],
)
def test_a_probe_says_why_not(at, kind, blockers):
    gun = unit("mg", (100, 45, 180), profile="gunner")
    position = builders.position([builders.bystander()], [gun], [piece("high-wall", (60, 10), (60, 35))])
    found = verdict(position, position.guns("mg"), [Eye("", position.setup.probe(at))])
    assert (found.kind, found.line.blockers) == (kind, blockers)


def test_lit_targets_and_the_reverse_view():
    blue = [unit("a", (20, 20), (20, 60))]
    position = builders.position(blue, [unit("r", (60, 20))], [piece("high-wall", (40, 30), (40, 90))])
    assert under_fire(position, position.guns("r"), ["a"]) == ["a.1"]
    survey = FieldsOfFire()
    survey.update(
        position, {"a": return_fire_guns(position, position.eyes("a")[1:], "blue")}, trooper(position)
    )
    spots = {(60, 20): False, (30, 20): True, (20, 0.5): True, (2, 0.5): False}
    assert {at: shapely.contains_xy(survey.coverage.single, *at) for at in spots} == spots


def danger_at(position, at):
    danger = DangerMap(position.setup)
    list(danger.redrawn(position, surveyed(position).fields, "a", trooper(position)))
    return danger.at(*at)


@pytest.mark.parametrize("x", [90, 58, 30, 3])
def test_danger_is_the_engines_own_odds_of_opportunity_fire(x):
    red = [unit("r", (110, 45, 180), profile="gunner"), unit("s", (110, 50), (110, 53), morale=9)]
    position = builders.position([unit("a", *column(x, 40, 6, 2.6))], red, [block("rubble", 25, 30, 35, 60)])
    volleys = {team: aim(position, team, "a") for team in "rs"}
    nerve = {"r": 0.6, "s": 0.9}
    expected = sum(nerve[team] * fire_odds(position, v, "a").losses for team, v in volleys.items() if v)
    assert (expected > 0) == (x > 3)
    assert danger_at(position, (x, 46)) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("x", [42, 33, 28])
def test_danger_is_the_engines_own_odds_of_fire_on_alert(x):
    blue, red = (
        [kit.unit("a", *column(x, 18, 5, 1.1))],
        [kit.unit("r", (50, 20), (50, 21.2), profile="veteran")],
    )
    position = kit.position(blue, red, [block("rubble", 26, 10, 30, 30)]).with_status("r", alert=True)
    salvos = salvos_of(position, shots_on_alert(position, "r", "a"), "alert")
    assert danger_at(position, (x, 20)) == pytest.approx(expected_losses(position, salvos, "a").losses)


def planned(position):
    plan = Plan().adding(position, "machine-gun", "red").refitting("machine-gun-1", 15, 45)
    return plan.placing({"machine-gun-1.1": Pose(30, 30, 90), "a.1": Pose(5, 6)})


GAMES = [
    builders.position([unit("a", (10, 10))]),
    kit.position([kit.unit("a", None, reserve="edge")], army_points=500),
]


@pytest.mark.parametrize("position", GAMES)
def test_a_plan_is_laid_over_a_position_and_can_be_played(position):
    after = laid_out(position, stock_of(ruleset_of(position).id), planned(position))
    (gun,) = after.guns("machine-gun-1")
    assert (gun.range, gun.arc, after.poses["a.1"].at, after.held_back("a")) == (15, 45, (5, 6), False)
    after = fire_model_of(after).on_watch(["machine-gun-1"])
    game, _ = Game.new(ruleset_of(after), after, 0).resumed()
    assert fire_model_of(game.position).watching("machine-gun-1")
    while game.decision:
        game, _ = game.apply(Default())
    assert builders.reloaded(game) == game


@pytest.mark.parametrize("position", GAMES)
def test_the_referee_takes_a_plan_up_in_a_game(position):
    game, _ = Game.new(ruleset_of(position), position, 0).resumed()
    stock = stock_of(game.ruleset.id)
    after, events = ApplyPlan(stock, planned(position))(game, [])
    assert after.position.poses["machine-gun-1.1"] == (30, 30, 90)
    assert "referee-brought-on" in [event.kind for event in events]
    assert ApplyPlan(stock, Plan().placing({"a.1": Pose(-5, 5)})).check(game).code == "off-table"


def test_plans_are_kept_in_a_scenario_and_a_bad_one_is_named():
    plans = (Plan(), replace(planned(GAMES[0]), runner="a", route=((1, 2),), safest=True))
    assert plans_of(with_plans({}, plans)) == plans
    assert with_plans({"plans": [{}]}, (Plan(), Plan())) == {}
    with pytest.raises(BadInput, match=r"plans\[1\].rout.*route"):
        plans_of({"plans": [{"rout": []}]})
