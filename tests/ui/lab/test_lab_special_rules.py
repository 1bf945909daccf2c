"""T14 on the lab's screen, with the mouse alone."""

from tests.playtest.duels import duel
from tests.playtest.test_special_changes import RULES
from tests.ui.lab.test_lab import lab, tap, until
from vtt.engine.special.records import SpecialRule

__all__ = ["lab"]


def test_a_rule_is_left_out_and_another_changed_and_both_are_counted(lab, tmp_path):
    assert not lab.offered("variant-special")
    (tmp_path / "ruled").mkdir()
    lab.drop(duel(tmp_path / "ruled", special_rules=RULES))
    lab.click("variant-special", "in-force", "rule-post", *["action.pa-plus"] * 2, "action.pa-minus")
    assert "was 1" in lab.words()
    lab.click("rule-slow", "in-force", "in-force", "done", *["games-minus"] * 4)
    assert "Special rule removed: Keen" in lab.words()
    assert "2 (was: 1)" in lab.words()
    assert not lab.offered("variant-remove-2")
    tap(lab, "start")
    until(lab, lambda: getattr(lab.window.screen, "report", None))
    assert "left out (variant)" in lab.words()
    assert "special_rules.post.action.pa=2" in lab.window.screen.report.read_text("utf-8")


def test_a_rule_written_in_the_house_rules_editor_reaches_its_column(lab):
    rule = SpecialRule(id="keen", everyone=True, effects=({"roll": "accuracy", "modifier": 1},))
    lab.click("baseline-rules")
    lab.window.screen.start_from(lab.window.screen.draft.house.with_special(rule))
    lab.click("accept")
    assert "New special rule: Keen" in lab.words()
    lab.click("variant-special", "effects.1.modifier-plus", "done")
    assert "2 (was: 1)" in lab.words()
    lab.click("baseline-remove-0", "variant-special")
    assert "Unknown special rule “keen”" in lab.words()
