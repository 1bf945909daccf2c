"""Orders that stop for real dice."""

import pytest

from tests.builders import unit
from tests.games.alternating.ui.test_playing import told
from tests.ui.play.test_referee import battle
from vtt.cli.protocol import Protocol
from vtt.drawing.canvas.palette import SIDE_COLOURS
from vtt.drawing.icons.dice import rolled_die
from vtt.engine.events import Refusal
from vtt.engine.orders import Move, React
from vtt.engine.referee.interventions import SetDial
from vtt.engine.referee.rulings import UseRealDice
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.saved_game import SavedGame
from vtt.session.commands import Undo
from vtt.ui.menus.matches import Match
from vtt.ui.play.screen import PlayScreen
from vtt.wording.referee import targets_text


def shooting(hands):
    """It stops among the wound dice, and gives the autosave as it then is."""
    battle(hands).click("a.1", "confirm")
    hands.table.intervene(UseRealDice(True))
    autosave = Autosave(SavedGame(hands.table.seat))
    hands.table.seat.session.attach_saver(autosave)
    hands.wait().click("shoot", "confirm", "face-6", "face-6", "face-6", "face-1", "confirm", "face-5")
    return autosave.path


def test_a_save_takes_the_order_up_at_the_same_roll(hands):
    seat = SavedGame.open(shooting(hands)).seat
    hands.window.show(PlayScreen(hands.navigator, Match.of(seat), seat))
    rolling = hands.wait().table.rolling
    assert (rolling.wanted.purpose, rolling.faces) == ("wound", [5])
    assert not hands.offered("cancel")
    hands.click("face-1", "face-1", "confirm")
    while hands.table.rolling:
        hands.click("roll-for-me")
    assert [roll["dice"] for roll in told(hands, "roll")[2:4]] == [[6, 6, 6, 1], [5, 1, 1]]
    assert seat.session.unfinished is None


def test_a_script_plays_the_saved_order_out(hands):
    saved_game = SavedGame.open(shooting(hands))
    Protocol(saved_game)
    session = saved_game.seat.session
    hits, wounds, *_ = (event.values["dice"] for event in session.now.events if event.kind == "roll")
    assert (hits, wounds[0], session.unfinished) == ([6, 6, 6, 1], 5, None)


def test_undo_takes_back_only_the_unfinished_order_and_by_consent(hands):
    seat = SavedGame.open(shooting(hands)).seat
    now = seat.session.now
    with pytest.raises(Refusal, match="die-is-cast"):
        seat.submit(Undo())
    seat.submit(Undo(agreed=True))
    assert (seat.session.now, seat.session.unfinished) == (now, None)


def test_a_cancelled_order_is_not_kept(hands):
    hands.start([unit("a", (20, 20))], [unit("r", (50, 20))]).table.intervene(UseRealDice(True))
    hands.wait().click("shoot", "confirm")
    assert hands.table.seat.session.unfinished
    hands.click("cancel")
    assert hands.table.seat.session.unfinished is None


def ambush(hands):
    """Blue has moved in sight of a marker, whose owner has chosen to fire."""
    table = hands.start([unit("a", (20, 20))], [unit("r", (50, 20))], dice={"morale": [1]}).table
    table.intervene(SetDial("r.1", "camouflage", 1))
    table.intervene(UseRealDice(True))
    table.give(Move({"a.1": [(20, 25)]}))
    hands.wait().click("fire")
    return table


def test_the_markers_are_not_called_silent_while_their_dice_are_asked_for(hands):
    table = ambush(hands)
    assert table.rolling
    assert table.seat.session.unfinished.order == React(["r"])
    while table.rolling:
        assert not table.news
        hands.click("roll-for-me")
    assert "fires" in hands.log
    assert not table.news


def test_a_saved_reaction_cannot_be_turned_into_holding_fire(hands, tmp_path):
    table = ambush(hands)
    hands.click(*["face-1"] * table.rolling.wanted.count, "confirm")
    SavedGame(table.seat).write(tmp_path / "game", "game")
    seat = SavedGame.open(tmp_path / "game").seat
    hands.window.show(PlayScreen(hands.navigator, Match.of(seat), seat))
    assert hands.wait().table.rolling.wanted.purpose == "effect"
    assert not hands.offered("cancel")
    assert not hands.offered("hold")


def test_the_prompt_gives_the_weapon_and_the_number_in_the_colour_of_who_rolls(hands, monkeypatch):
    side_colours = set()
    monkeypatch.setattr(
        "vtt.ui.play.referee.dice_pad.rolled_die", lambda *a: side_colours.add(a[-1]) or rolled_die(*a)
    )
    table = ambush(hands)
    assert side_colours == {SIDE_COLOURS[1]}
    (target, *_), words = table.rolling.wanted.targets, targets_text(table.rolling.wanted.targets)
    assert words.endswith(f": {target.needs} or less")
    assert words in hands.words()


def test_the_prompt_gives_the_number_to_wound(hands):
    shooting(hands)
    wanted = hands.table.rolling.wanted
    assert targets_text(wanted.targets).endswith(f": {wanted.targets[0].needs}+")
