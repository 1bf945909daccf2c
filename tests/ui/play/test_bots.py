"""Bots in the window, through real mouse events."""

import threading

import pygame
import pytest

from tests import builders
from tests.builders import dummy, unit
from tests.games.alternating import kit
from tests.games.alternating.ui.test_playing import begin
from vtt.bots.bot import Bot, Choice, Reason
from vtt.engine.orders import Default, End, Move, React, Shoot
from vtt.files.saves.saved_game import SavedGame
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.orders import Activate
from vtt.session.commands import BranchFrom, ForceDice, HandOver
from vtt.ui.menus.matches import Match
from vtt.ui.play.screen import PlayScreen

SKIRMISH = builders.position([unit("a", (20, 20))], [unit("r", (110, 80), profile="civilian")], turns=2)
BATTLE = kit.position([kit.unit("a", (10, 10))], [kit.unit("r", (50, 30))], turns=2)


def seated(hands, position, bots, cards=None):
    match = Match(position, seed=0, mustered=True, bots=bots)
    seat = match.seated()
    seat.submit(ForceDice({}, cards))
    hands.window.show(PlayScreen(hands.navigator, match, seat))
    return seat


def stand_in(monkeypatch, choose):
    class Puppet(Bot):
        def choose(self, view, question, rng):
            return choose(view, question)

    monkeypatch.setattr("vtt.session.bot_runner.bot_for", lambda *_: Puppet())


@pytest.mark.parametrize("position", [SKIRMISH, BATTLE])
def test_two_bots_play_a_game_out_and_say_why(hands, position):
    seat = seated(hands, position, ("tactical", "random"))
    hands.wait()
    assert seat.view.result
    assert "Chosen at random." in hands.seen


def test_a_bot_is_chosen_on_the_new_game_screen_and_kept_in_the_save(hands, tmp_path):
    hands.click("new-game", "plays-1", "bot-random", "start")
    seat = hands.table.seat
    SavedGame(seat).write(tmp_path / "game", "Game")
    assert SavedGame.open(tmp_path / "game").seat.bots == seat.bots == {seat.view.setup.sides[1].id: "random"}
    assert seat.sides == {seat.view.setup.sides[0].id}


def test_a_side_is_handed_over_and_taken_back(hands):
    hands.start([unit("a", (20, 20))], [unit("r", (110, 80), profile="civilian")], cards=["a", "r", "a"])
    hands.click("menu", "plays-red-random", "close", "end")
    assert (hands.position.turn, hands.position.active) == (2, ("a",))
    hands.click("menu", "plays-red-None", "close", "end")
    assert hands.game.decision.side == "red"
    assert hands.log.count("handed-over") == 2


def test_undo_goes_back_past_the_bot_to_the_players_own_order(hands):
    seated(hands, SKIRMISH, (None, "random"), ["a", "r", "a"])
    before = hands.wait().game
    hands.click("end")
    after = hands.game
    hands.click("undo", "same-dice")
    assert hands.game == before
    hands.click("redo")
    assert hands.game == after


def test_the_window_answers_while_a_bot_thinks_and_it_can_be_paused(hands, monkeypatch):
    done = threading.Event()
    stand_in(monkeypatch, lambda *_: done.wait(30) and Choice(Default(), Reason("Why not.")))
    seat = seated(hands, SKIRMISH, ("tactical", None), ["a"])
    hands.table.playback.skip()
    hands.window.draw()
    assert "Thinking…" in hands.words()
    hands.click("pause")
    done.set()
    assert hands.wait().position.active == ("a",)
    hands.click("take-over")
    assert (seat.bots, hands.offered("end")) == ({}, True)


def test_a_bot_that_fails_leaves_a_game_that_can_go_on(hands, monkeypatch):
    stand_in(monkeypatch, lambda *_: Choice(Move({"a.1": [(900, 0)]}), Reason("Far away.")))
    seated(hands, SKIRMISH, ("tactical", None), ["a"])
    for _ in range(200):
        with hands.window.guarded():
            hands.window.draw()
    hands.click("go-on", "take-over", "end")
    assert hands.position.active == ("r",)


def test_the_reason_of_a_hidden_team_is_not_told(hands, monkeypatch):
    stand_in(monkeypatch, lambda *_: Choice(End(), Reason("The dummy waits.")))
    position = builders.position([unit("a", (20, 20))], [dummy("d", (90, 20)), builders.bystander()])
    seated(hands, position, (None, "tactical"), ["d", "a"])
    assert hands.wait().position.active == ("a",)
    assert "The dummy waits." not in hands.seen
    assert "It keeps its reasons to itself." in hands.seen


@pytest.mark.parametrize("position", [SKIRMISH, BATTLE])
def test_a_hint_uses_no_die_and_can_be_followed(hands, position):
    seat = seated(hands, position, (None, None))
    before = hands.wait().game
    hands.click("hint", "cancel", "hint")
    assert hands.game == before
    hands.click("confirm")
    assert (seat.session.now.cause, hands.table.instrument) == ("order", None)


def test_no_hint_while_the_other_player_may_be_looking_at_secrets(hands):
    hands.start([unit("a", (20, 20)), dummy("d", (20, 60))])
    assert not hands.offered("hint")


def test_a_player_who_leaves_his_side_to_a_bot_keeps_his_view_and_gets_his_side_back(hands, tmp_path):
    position = builders.position([unit("a", (20, 20))], [dummy("d", (90, 20)), builders.bystander()])
    seat = seated(hands, position, (None, "tactical"), ["d", "a"])
    seat.paused = True
    hands.wait().click("menu", "plays-blue-tactical", "plays-red-random", "close")
    SavedGame(seat).write(tmp_path / "game", "Game")
    reopened = SavedGame.open(tmp_path / "game").seat
    reopened.submit(BranchFrom(reopened.session.now.path()[0], "From the start"))
    assert seat.sides == reopened.sides == {"blue"}
    hands.click("take-over")
    assert seat.bots == {"red": "random"}


def test_a_game_begun_with_two_bots_shows_everything_and_keeps_no_reason_back(hands, monkeypatch):
    position = builders.position([unit("a", (20, 20))], [dummy("d", (90, 20)), builders.bystander()])
    reason = Reason("Wary of {marker}.", {"marker": next(iter(position.markers))})
    stand_in(monkeypatch, lambda *_: Choice(End(), reason))
    seat = seated(hands, position, ("tactical", "tactical"), ["a"])
    seat.submit(HandOver("red", "random"))
    until(hands, lambda: seat.session.now.cause == "order")
    assert seat.sides == {"blue", "red"}
    assert "Wary of" in hands.words()


def until(hands, done, step=0.1):
    """The words of each frame on the way."""
    frames = []
    while not done():
        assert len(frames) < 300
        hands.now += step
        hands.window.draw()
        frames.append(hands.words())
    return frames


def test_a_watcher_that_does_not_fire_looks_just_like_a_dummy(hands, monkeypatch):
    def film(hidden, firing):
        stand_in(monkeypatch, lambda *_: Choice(React(firing), Reason("Nobody fires.")))
        monkeypatch.setattr("vtt.ui.play.bots.BOT_WAIT_SECONDS", 30)
        position = builders.position([unit("a", (20, 20))], [hidden, builders.bystander()])
        seat = seated(hands, position, (None, "tactical"), ["a"])
        seat.submit(ForceDice({"morale": [10], "pa": [3]}))
        hands.wait().table.give(Move({"a.1": [(24, 20)]}))
        assert seat.bot_reacts
        frames = until(
            hands, lambda: not (seat.session.bot_decides or hands.table.playback.current), step=0.25
        )
        return frames, seat.sealed

    watcher = unit("d", (40, 20, 180), camouflaged=True)
    frames, sealed = film(dummy("d", (40, 20)), [])
    assert film(watcher, []) == film(watcher, ["d"]) == (frames, sealed)
    assert not any(
        words in " ".join(frames) for words in ("its reasons", "Nobody", "Thinking", "bot decides")
    )


def test_fire_that_is_held_leaves_the_last_reason_up(hands, monkeypatch):
    move, hold = (
        Choice(Move({"a.1": [(24, 20)]}), Reason("Onward.")),
        Choice(React([]), Reason("Nobody fires.")),
    )
    stand_in(monkeypatch, lambda view, question: hold if question.decision(view).side == "red" else move)
    position = builders.position([unit("a", (20, 20))], [unit("r", (40, 20, 180))])
    seat = seated(hands, position, ("tactical", "tactical"), ["a"])
    assert "Onward." in until(hands, lambda: seat.session.now.side == "red", step=0.4)[-1]


def test_one_click_opens_the_menu_while_something_moves(hands):
    seated(hands, SKIRMISH, ("random", "random"))
    hands.window.draw()
    assert hands.table.playback.current
    hands.click("menu")
    assert hands.table.dialog == "menu"


def test_the_menu_has_room_for_a_long_army_name(hands):
    army = {"name": "Couvée des Cendres"}
    hands.start([unit("a", (20, 20))], blue_keys=army).navigator.set_language("fr")
    hands.click("menu")
    assert hands.window.gui.written.count(army["name"]) == 2
    assert army["name"] not in hands.window.gui.elided


@pytest.mark.parametrize("position", [SKIRMISH, BATTLE])
def test_undo_names_the_players_own_order_and_says_that_the_bots_go_too(hands, monkeypatch, position):
    stand_in(monkeypatch, lambda *_: Choice(Default(), Reason("Why not.")))
    seat = seated(hands, position, (None, "tactical"), ["a", "r", "a"] if position is SKIRMISH else None)
    if hands.wait().game.decision.kind == "activation":
        hands.table.give(Activate(["a"]))
        hands.table.give(Move({"a.1": [(12, 10)]}))
    hands.wait().click("end", "undo")
    assert f"•  End of the activation of {seat.names.of('a')}" in hands.words()
    assert "The bot's orders since then are taken back too." in hands.words()


def test_undo_names_fire_that_the_player_held(hands, monkeypatch):
    stand_in(
        monkeypatch, lambda view, _: Choice(Move({"r.1": [(view.poses["r.1"].at[0] - 4, 20)]}), Reason("On."))
    )
    position = builders.position([unit("a", (20, 20))], [unit("r", (50, 20, 180))])
    seat = seated(hands, position, (None, "tactical"), ["r"])
    seat.submit(ForceDice({"pa": [3]}))
    hands.wait().table.give(React([]))
    hands.wait().click("undo")
    assert f"•  {seat.names.side('blue')} did not fire" in hands.words()


def hinted(hands, monkeypatch, order):
    """Its sketch, once the window has come to rest."""
    stand_in(monkeypatch, lambda *_: Choice(order, Reason("Try this.")))
    hands.wait().click("hint")
    return hands.window.screen.tool.preview


def test_the_first_frame_of_a_hint_has_its_ghosts(hands, monkeypatch):
    def spot():
        return pygame.transform.average_color(hands.window.gui.surface, (hands.pixel((28, 20)), (4, 4)))

    stand_in(monkeypatch, lambda *_: Choice(Move({"a.1": [(28, 20)]}), Reason("Try this.")))
    monkeypatch.setattr("vtt.ui.play.hints.BOT_WAIT_SECONDS", 30)
    hands.start([unit("a", (20, 20))])
    bare = spot()
    hands.press("hint")
    hands.release()
    first = spot()
    hands.wait()
    assert bare != first == spot()


def test_a_hint_marks_the_target_of_a_shot_and_the_way_of_an_assault(hands, monkeypatch):
    hands.start([unit("a", (20, 20))], [unit("r", (28, 20))])
    assert hinted(hands, monkeypatch, Shoot("r", unit="a")).targets == ["r"]
    assert "Target" in hands.words()
    hands.start([unit("a", (20, 20))], [unit("r", (28, 20))])
    assert 24 < hinted(hands, monkeypatch, Assault("r", unit="a")).ends["a.1"].at[0] < 28


def test_a_hint_shows_where_a_charge_would_end(hands, monkeypatch):
    begin(
        hands,
        [kit.unit("a", (10, 10))],
        [kit.unit("r", (14, 10), profile="civilian")],
        dice={"charge": [6, 6]},
    )
    hands.table.give(Activate(["a"]))
    hands.table.give(Charge("r", unit="a"))
    while hands.game.decision.kind != "charge-move":
        hands.table.give(Default())
    sketch = hinted(hands, monkeypatch, Default())
    assert (list(sketch.targets), sketch.ends["a.1"].at[0] > 11) == (["r"], True)
