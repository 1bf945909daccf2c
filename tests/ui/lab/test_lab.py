import time

import pytest

from tests.playtest.duels import Thread, duel
from vtt.files.saves.folder import all_saves
from vtt.files.saves.saved_game import SavedGame
from vtt.ui.lab import results, running
from vtt.ui.lab.screen import LabScreen
from vtt.ui.lab.values import stepped
from vtt.ui.timeline.screen import Timeline


@pytest.fixture
def lab(hands, tmp_path, monkeypatch):
    monkeypatch.setattr("vtt.playtest.batch.Worker", Thread)
    monkeypatch.setattr(running, "cores", lambda: 1)
    monkeypatch.setattr("vtt.ui.lab.screen.shipped_scenarios", lambda: {"duel": duel(tmp_path)})
    hands.navigator.show(LabScreen(hands.navigator))
    return hands.wait()


def tap(hands, name):
    """With no wait for the screen to come to rest."""
    hands.press(name)
    hands.release()


def until(hands, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
        hands.now += 1
        hands.window.draw()


def test_a_comparison_is_set_up_cancelled_read_and_replayed_by_mouse(lab, monkeypatch):
    lab.click("variant-values", "rate-plus", "rate-plus", "accuracy-plus", "accuracy-minus", "done")
    lab.click("variant-saved", "variant-fog-of-war", "variant-remove-0", "bot-1-random", *["games-plus"] * 4)
    assert "rifle, Rate of fire: 3 (was: 1)" in lab.words()
    assert "Accuracy" not in lab.words()
    assert "2000 games under each set of rules can show a difference of 5 points" in lab.words()
    tap(lab, "start")
    batch = lab.window.screen.batch
    until(lab, lambda: batch.done)
    tap(lab, "cancel")
    until(lab, lambda: getattr(lab.window.screen, "report", None))
    screen, opened = lab.window.screen, []
    assert "of 2000 (cancelled) · blue (tactical bot) – red (random bot)" in lab.words()
    monkeypatch.setattr(results, "open_outside", opened.append)
    lab.click("report")
    assert "--vs weapons.rifle.rate=3" in opened[0].read_text("utf-8")
    tap(lab, "game-1-variant")
    until(lab, lambda: isinstance(lab.window.screen, Timeline))
    lab.window.draw()
    assert "Game 1, variant" in lab.words()
    end = lab.window.screen.playhead.seat.view
    assert end.figures["left.1"].profile.weapons[0].rate == 3
    assert end.result.winner == batch.rounds[0][1][1].winner
    lab.wait().click("back")
    assert lab.window.screen is screen
    lab.click("back", "results")
    assert (lab.window.screen, lab.elided) == (screen, set())


def test_a_saved_variant_goes_by_its_name(lab):
    lab.click("variant-saved", "variant-fog-of-war", *["games-minus"] * 4)
    tap(lab, "start")
    until(lab, lambda: getattr(lab.window.screen, "report", None))
    report = lab.window.screen.report
    assert report.name.startswith("Duel Fog of war 2")
    for words in ("Variant: Fog of war", "Changed for the variant (Fog of war)", "too few games"):
        assert words in lab.words()
        assert words in report.read_text("utf-8")
    units = report.read_text("utf-8").partition('id="units"')[2].partition("</section>")[0]
    assert units.count("<td>Baseline</td>") == units.count("<td>Variant</td>") == 2
    tap(lab, "game-2")
    until(lab, lambda: isinstance(lab.window.screen, Timeline))
    lab.window.draw()
    assert ("Game 2, baseline" in lab.words(), "Timeline" in lab.words(), all_saves()) == (True, False, [])
    tap(lab, "note")
    lab.type("Odd")
    tap(lab, "confirm")
    assert list(SavedGame.open(all_saves()[0]).seat.session.journal.notes.values()) == ["Odd"]


def test_house_rules_are_edited_on_top_of_the_baseline(lab):
    lab.click("baseline-saved", "variant-fog-of-war", "variant-rules", "accept")
    assert "These are the rules already in force." in lab.words()
    lab.click("variant-saved", "variant-standard")
    assert "(was: yes)" in lab.words()


def test_leaving_stops_the_workers(lab):
    tap(lab, "start")
    batch = lab.window.screen.batch
    lab.navigator.main_menu()
    lab.wait()
    assert batch.cancelled
    until(lab, lambda: batch.finished)


@pytest.mark.parametrize(
    ("text", "less", "more"),
    [
        ("3+", "2+", "4+"),
        ("D6", None, "D6+1"),
        ("D3+1", "D3", "D3+2"),
        ("user", None, "+1"),
        ("-1", "-2", "0"),
    ],
)
def test_a_datasheet_value_steps(text, less, more):
    assert (stepped(text, -1), stepped(text, 1)) == (less, more)
