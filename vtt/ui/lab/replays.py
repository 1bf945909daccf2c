"""Watching one game of a study, which a worker first plays again from its seeds."""

import tempfile
import threading
import weakref
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE
from vtt.engine.position import Position
from vtt.files.saves.saved_game import SavedGame
from vtt.files.text.problems import BadInput
from vtt.playtest.batch import GameRunner
from vtt.playtest.jobs import GameJob, Outcome
from vtt.playtest.workers import WorkerDied
from vtt.ui.menus.matches import Match
from vtt.ui.play.play_ui import play_ui_of
from vtt.ui.play.screen import PlayScreen
from vtt.ui.shell.navigation import Navigation
from vtt.ui.timeline.screen import Timeline
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _


def _play_again(
    saved_game: Future[SavedGame[Position]], runner: GameRunner, job: GameJob, until: int | None
) -> None:
    """Has a worker play the game again, and puts its save or the error in the future."""
    try:
        with tempfile.TemporaryDirectory() as folder, closing(runner):
            saved_game.set_result(SavedGame.open(runner.save(job, Path(folder), until)))
    except Exception as error:
        saved_game.set_exception(error)


class ReplayDialog(Screen):
    """The progress dialog while a game is played again. It then opens the game's timeline."""

    busy = True

    def __init__(self, navigation: Navigation, title: str, job: GameJob, outcome: Outcome) -> None:
        self._navigation, self._title = navigation, title
        self._fault = outcome.fault
        self._runner = GameRunner()
        until = outcome.fault.decision if outcome.fault else None
        self._decisions = until or outcome.decisions or 1
        self._saved_game: Future[SavedGame[Position]] = Future()
        arguments = (self._saved_game, self._runner, job, until)
        threading.Thread(target=_play_again, args=arguments, daemon=True).start()
        # However the dialog is left, the worker stops.
        weakref.finalize(self, self._runner.stop)

    def draw(self, gui: Gui, now: float) -> None:
        room = open_dialog(gui, self._title, 520, 130)
        gui.text(_("The bots are playing it again…"), (room.left, room.top + gui.px(12)), 15, width=room.w)
        bar = Rect(room.left, room.top + gui.px(36), room.w, gui.px(18))
        gui.plate(bar, INK, LINE)
        gui.plate(bar.move_to(w=bar.w * min(self._runner.decision / self._decisions, 1)), BRASS)
        foot = foot_of(gui, room)
        cancel = Button("cancel", _("Cancel"), self._cancel, pygame.K_ESCAPE)
        draw_button(gui, foot.move_to(w=gui.px(190), right=foot.right), cancel)
        if self._saved_game.done():
            self._open()

    def _cancel(self) -> None:
        self._runner.stop()
        self._navigation.dismiss()

    def _open(self) -> None:
        try:
            seat = self._saved_game.result().seat
        except (BadInput, WorkerDied) as error:
            self._navigation.tell(_("This game cannot be replayed"), str(error))
            return
        navigation = self._navigation
        results = (_("To the results"), navigation.way_back())

        def play_on() -> None:
            navigation.show(PlayScreen(navigation, Match.of(seat), seat))

        replay = Timeline(navigation, play_ui_of(seat.view)(seat).table, play_on, self._title, results)
        if not self._fault:
            replay.playhead.stride = "activation"
            replay.playhead.toggle()
        navigation.show(replay)
