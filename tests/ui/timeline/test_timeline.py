"""The timeline, by mouse and keys."""

import pygame
import pytest

from tests.builders import unit
from tests.report.games import match_of, play
from vtt.files.saves.saved_game import SavedGame
from vtt.files.user.folders import report_folder
from vtt.ui.shell.window import SMALLEST
from vtt.ui.timeline.screen import Timeline
from vtt.wording.language import use_language


@pytest.fixture(autouse=True)
def _bare_table(monkeypatch):
    """Painting the terrain would be most of the time that these tests take."""
    monkeypatch.setattr("vtt.drawing.terrain.TerrainPainter.draw", lambda *_, **__: True)


def opened(hands, scenario="first-patrol", size=SMALLEST, **terms):
    hands.resize(size)
    hands.navigator.open_game.resume(SavedGame(play(match_of(scenario, **terms).seated(), 20)))
    return reopened(hands)


def reopened(hands):
    hands.window.show(Timeline(hands.navigator, hands.table, hands.navigator.way_back()))
    return hands.wait().window.screen.playhead


def write(hands, text):
    hands.type(text)
    hands.key(pygame.K_RETURN)


@pytest.mark.parametrize(("scenario", "code"), [("first-patrol", "fr"), ("first-blood", "en")])
def test_looking_changes_nothing_and_nothing_is_cut_short(hands, scenario, code):
    use_language(code)
    playhead = opened(hands, scenario, (1366, 768))
    saved_game = SavedGame(playhead.seat)
    before, story = saved_game.text(""), playhead.story
    assert playhead.index == story.last
    hands.drag("scrub", "first")
    assert playhead.index == 0
    hands.click("step-on")
    assert playhead.index == 1
    hands.click("stride-activation", "step-on")
    assert playhead.index in story.activations
    hands.key(pygame.K_PAGEUP)
    assert playhead.index in (0, *story.turns.values())
    hands.click("stride-turn", "play")
    assert (playhead.index, playhead.playing) == (story.last, False)
    hands.click("note", "cancel", "play-on", "cancel")
    fitted = hands.table.camera.viewport
    hands.drag((10, 10), (15, 12))
    assert hands.table.camera.viewport != fitted
    hands.click("back")
    assert not isinstance(hands.window.screen, Timeline)
    assert (saved_game.text(""), hands.elided) == (before, set())


def test_two_players_branch_and_come_back_by_agreement_and_it_is_all_saved(hands, tmp_path):
    playhead = opened(hands)
    end = playhead.seat.session.now
    hands.key(pygame.K_UP, pygame.K_UP)
    fork = playhead.story.stops[playhead.index].moment
    hands.click("note")
    write(hands, "Tôt?")
    hands.click("play-on")
    write(hands, "Flank")
    assert not hands.offered("confirm")
    hands.click("dice-True", "agree", "confirm")
    session = hands.table.seat.session
    assert (session.now, hands.log[-1]) == (fork, "branched-by-consent")
    assert session.next_seed is not None
    playhead = reopened(hands)
    assert hands.tip(f"mark-note-{playhead.index}").text == "Tôt?"
    assert "Main line" in hands.tip(f"mark-fork-{playhead.index}").text
    hands.click("branch-0", "rename")
    write(hands, "Centre")
    hands.click("switch")
    assert session.now is fork
    hands.click("confirm")
    assert session.now is end
    SavedGame(hands.table.seat).write(tmp_path / "game", "game")
    journal = SavedGame.open(tmp_path / "game").seat.session.journal
    assert [branch.name for branch in journal.branches] == ["Centre", "Flank"]
    assert journal.notes == {fork.number: "Tôt?"}


def test_a_solo_player_asks_nobody_and_can_remove_a_note(hands):
    playhead = opened(hands, solo=True)
    hands.click("note")
    write(hands, "Hm")
    hands.click("note", "remove-note")
    assert playhead.journal.notes == {}
    hands.click("first", "play-on", "confirm")
    assert hands.table.seat.session.now.cause == "begin"
    reopened(hands)
    hands.click("branch-0", "switch")
    assert playhead.journal.branch is playhead.journal.branches[0]


def test_marks_that_would_overlap_share_a_sign_that_goes_to_each(hands, monkeypatch):
    monkeypatch.setattr("vtt.ui.timeline.bar._LEGEND", 1000)
    playhead = opened(hands, solo=True)
    for index in (3, 4):
        playhead.story.annotate(index, f"Note {index}")
    hands.wait().click("mark-note-3")
    assert (playhead.index, hands.tip("mark-note-3").text) == (3, "Note 3\nNote 4")
    hands.click("mark-note-3")
    assert playhead.index == 4


def test_an_export_says_why_it_failed_or_where_it_went(hands, monkeypatch):
    opened(hands)
    report_folder().parent.mkdir(exist_ok=True)
    report_folder().write_text("in the way")
    hands.click("export")
    assert "cannot be written" in hands.words()
    report_folder().unlink()
    hands.click("close", "export")
    (report,) = report_folder().iterdir()
    assert report.name.replace(" ", "") in hands.words().replace(" ", "")
    asked = []
    monkeypatch.setattr("webbrowser.open", asked.append)
    hands.click("open-report")
    assert asked == [report.as_uri()]
    assert "No browser" in hands.words()


def test_the_key_that_opens_a_note_is_not_typed_into_it(hands):
    playhead = opened(hands, solo=True)
    for text, note in (("nice", "nice"), ("", "nice")):
        hands.type("n")
        # Held down, it repeats.
        hands.send(pygame.TEXTINPUT, text="n")
        write(hands, text)
        assert playhead.story.note(playhead.index) == note


def test_a_finished_branch_is_not_in_play(hands):
    hands.start([unit("squad", (20, 40))], turns=1)
    reopened(hands)
    assert "In play" in hands.window.gui.written
    hands.click("back")
    while not hands.position.result:
        hands.key(pygame.K_SPACE)
    reopened(hands)
    assert {"In play", "Finished"} & set(hands.window.gui.written) == {"Finished"}
