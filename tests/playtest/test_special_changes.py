"""T14 in the lab: changing special rules, and counting them."""

import csv
import io
from dataclasses import replace

import pytest

from tests import builders
from tests.builders import block, bystander, unit
from tests.files.samples import written
from tests.games.action_points.rules.test_special_rules import POST
from tests.games.alternating import kit
from tests.playtest.duels import duel, played_here, study_of
from vtt.engine.orders import Default, Move, Shoot
from vtt.engine.special.records import SpecialRule
from vtt.engine.special.using import Use
from vtt.engine.terrain import KINDS
from vtt.files.saves.saved_game import SavedGame
from vtt.files.text.problems import BadInput
from vtt.games.alternating.rules.shooting import order
from vtt.playtest.changes import LabScenario, house_changes
from vtt.playtest.playing import replay
from vtt.playtest.report.page import report_html
from vtt.playtest.scorer import scorer_for
from vtt.playtest.special_counts import special_rule_lines
from vtt.playtest.spreadsheet import games_csv
from vtt.session.house_rules.sets import HouseRules

KEEN = {"everyone": True, "effects": [{"roll": "accuracy", "modifier": 1}]}
RULES = {
    "keen": KEEN,
    "post": POST,
    "late": {"everyone": True, "effects": [{"roll": "spot", "reroll": "failed"}]},
    "slow": {"everyone": True, "effects": [{"forbid": "assault"}]},
}


@pytest.fixture
def scenario(tmp_path):
    return LabScenario(duel(tmp_path, special_rules=RULES))


def rules_after(scenario, *stages):
    return {rule.id: rule for rule in scenario.changed(*stages).special_rules}


def test_a_rule_is_left_out_put_back_or_given_other_numbers(scenario):
    assert "post" not in rules_after(scenario, ["special_rules.post=off"])
    assert rules_after(scenario, ["special_rules.post=off"], ["special_rules.post=on"]) == rules_after(
        scenario
    )
    changes = ["special_rules.post.action.pa=2", "special_rules.keen.effects.1.modifier=2", "morale=3"]
    rules = rules_after(scenario, changes)
    assert (rules["post"].action, rules["keen"].effects[0]["modifier"]) == ({"pa": 2}, 2)
    assert [line[-10:] for line in scenario.differences([], changes)[1:]] == ["2 (was: 1)"] * 2
    assert scenario.differences([], ["special_rules.post=off"]) == ["Special rule removed: Post"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (["special_rules.psot=off"], "Did you mean “post”"),
        (["special_rules.post=3"], "special_rules.post.action.pa=2"),
        (["special_rules.post.action.pa=99"], "20"),
        (["special_rules.post.action.pa.x=1"], "Unknown key “x”"),
        (["special_rules.keen.effects.0.modifier=2"], "from 1 to 1"),
        (["special_rules.keen.effects.1.modifer=2"], "Did you mean “modifier”"),
        (["special_rules.post=off", "special_rules.post.action.pa=2"], "left out"),
        (["special_rules.post=off", "special_rules.post=on"], "two values"),
        (["special_rules.new={effects = [{roll = 'hit'}]}"], "accuracy"),
    ],
)
def test_a_wrong_change_is_refused_with_its_cause(scenario, changes, cause):
    with pytest.raises(BadInput, match=cause):
        scenario.changed(changes)


def test_a_variants_rules_reach_either_column_and_outlast_other_changes(tmp_path):
    variant = str(
        written({"ruleset": "action-points", "special_rules": {"keen": KEEN}}, tmp_path, "keen.json")
    )
    scenario = LabScenario(duel(tmp_path))
    others = ["morale=3", "weapons.rifle.rate=2", "special_rules.keen.effects.1.modifier=3"]
    for stages in ([variant], others), ([], [*others, variant]):
        assert rules_after(scenario, *stages)["keen"].effects[0]["modifier"] == 3


def test_any_rules_from_the_editor_become_changes_that_give_them_back(scenario):
    wire = replace(KINDS["rough"], cover="light")
    effect = {"on": "use", "place": {"kind": "wire", "radius": 2.5}}
    name = {"en": 'Wire "=" \\ trap', "fr": "Barbelés"}
    new = SpecialRule(id="wire", name=name, everyone=True, action={}, effects=(effect,), kinds={"wire": wire})
    post = replace(rules_after(scenario)["post"], action={"pa": 3})
    house = HouseRules.of(scenario.position).without_special("keen").with_special(new).with_special(post)
    changes = house_changes(scenario.position, house)
    assert changes[:2] == ["special_rules.keen=off", "special_rules.post.action.pa=3"]
    assert scenario.changed(changes).special_rules == house.special


def test_the_findings_count_each_rule_and_a_replay_carries_them(tmp_path):
    study = study_of(duel(tmp_path, special_rules=RULES), 2, ["special_rules.keen=off"])
    findings = played_here(study)
    baseline, variant = (findings.data()[key]["special_rules"] for key in ("baseline", "variant"))
    volleys = findings.samples[0].uses("T4")
    assert baseline["keen"] == {"times": sum(volleys), "games": 2}
    assert (baseline["late"], baseline["slow"], "keen" in variant) == ({"times": 0, "games": 0}, None, False)
    assert sum(findings.samples[0].uses("T14")) == sum(own["times"] for own in baseline.values() if own)
    rows = list(csv.DictReader(io.StringIO(games_csv(findings).decode())))
    assert [row["special_keen"] for row in rows] == [str(volleys[0]), "", str(volleys[1]), ""]
    assert "in 100% of games (baseline) · left out (variant)" in special_rule_lines(findings)[0]
    assert (
        "Late"
        in report_html(findings, "games.csv").split('id="special"')[1].split("Never came into play")[1][:30]
    )
    (tmp_path / "game.vtt").write_text(replay(study.round(1)[1], None, "Game", {}, int), "utf-8")
    saved = SavedGame.open(tmp_path / "game.vtt").seat.session.game.position
    assert saved.special_rules == study.starts[1].special_rules


def tally_of(trial, given):
    """What the scorer makes of one order, and of the defaults that follow it."""
    scorer, game = scorer_for(trial.position), trial.game
    while given:
        scenes = []
        scorer.count_order(game, given)
        game, events = game.apply(given, None, scenes)
        for event, scene in zip(events, scenes, strict=True):
            scorer.count_event(event, scene)
        given = Default() if game.decision and game.decision.minor else None
    return scorer.tally


def test_an_attack_counts_once_however_many_of_its_rolls_name_the_rule():
    effects = [{"roll": roll, "reroll": "ones"} for roll in ("hit", "wound", "save")]
    rules = {"it": {"everyone": True, "effects": effects}}
    blue, red = (
        [kit.unit("a", (10, 10), (10, 12)), kit.spare("s")],
        [kit.unit("b", (16, 10), (16, 12)), kit.spare("r")],
    )
    trial = kit.start(blue, red, special_rules=rules, dice={"hit": [6], "wound": [6], "save": [6]}).activate(
        "a"
    )
    assert tally_of(trial, order.Shoot("b")).special == {"it": 1}


@pytest.mark.parametrize(
    ("rule", "given", "dealt", "loser"),
    [
        (
            {"action": {"target": "enemy"}, "effects": [{"on": "use", "slay": 1}]},
            Use("it", "b"),
            {"a": 1},
            "red",
        ),
        ({"effects": [{"on": "attacked", "slay": 1, "to": "target"}]}, Shoot("b"), {"b": 1}, "blue"),
        ({"effects": [{"roll": "accuracy", "natural": 10, "slay": 1}]}, Shoot("b"), {}, "blue"),
        ({"effects": [{"on": "enter", "slay": 1}]}, Move({"a.1": [(13, 20)], "a.2": [(13, 23)]}), {}, "blue"),
    ],
)
def test_a_rules_harm_is_credited_to_the_enemy_that_does_it_and_else_to_nobody(rule, given, dealt, loser):
    red = [unit("b", (30, 20), (30, 23), profile="civilian"), bystander()]
    trial = builders.start(
        [unit("a", (10, 20), (10, 23))],
        red,
        [block("rough", 12, 10, 15, 30)],
        special_rules={"it": {"everyone": True, **rule}},
        dice={"accuracy": [10, 9], "morale": [1]},
    )
    tally = tally_of(trial, given)
    assert (tally.dealt, tally.losses, tally.special) == (dealt, {(loser, "special"): 1}, {"it": 1})
