"""A study under way."""

import weakref
from collections.abc import Callable

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, PINNED, SECONDARY
from vtt.files.user.folders import report_folder
from vtt.playtest.batch import Batch
from vtt.playtest.findings import Findings
from vtt.playtest.study import Study, power_text
from vtt.playtest.verdicts import faults_text, time_left_text
from vtt.playtest.workers import cores
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.dialogs import foot_of, open_dialog
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _, localised

# The cores are for the games.
_REST_MILLISECONDS = 50


class ProgressScreen(Screen):
    """Starts a study's games and shows their progress. At the end it gives the findings to `then`."""

    busy = True

    def __init__(self, study: Study, then: Callable[[Findings], object]) -> None:
        self._study, self._then = study, then
        self.batch = Batch(study.rounds(), cores(), report_folder())
        # However the screen is left, the workers stop.
        weakref.finalize(self, self.batch.cancel)

    def draw(self, gui: Gui, now: float) -> None:
        study, batch = self._study, self.batch
        room = open_dialog(gui, localised(study.setup.title), 680, 250)
        counts = {"done": batch.done, "count": batch.size}
        done = (
            _("Pairs of games played: {done} of {count}", **counts)
            if study.variant_changes
            else _("Games played: {done} of {count}", **counts)
        )
        line = Rect(room.left, room.top + gui.px(6), room.w, gui.px(28))
        gui.text(done, line.midleft, 16, bold=True)
        gui.text(time_left_text(batch.seconds_left), line.midright, 15, BRASS, anchor="midright")
        bar = line.move(0, gui.px(36))
        gui.plate(bar, INK, LINE)
        gui.plate(bar.move_to(w=bar.w * batch.done // batch.size), BRASS)
        power = power_text(study.games, paired=bool(study.variant_changes))
        top = gui.paragraph(power, (room.left, bar.bottom + gui.px(16)), room.w, 14, SECONDARY)
        if faults := batch.faults:
            gui.paragraph(faults_text(len(faults)), (room.left, top + gui.px(8)), room.w, 14, PINNED)
        cancel = None if batch.cancelled else batch.cancel
        foot = foot_of(gui, room)
        button = Button("cancel", _("Cancel, and keep what is done"), cancel, pygame.K_ESCAPE)
        draw_button(gui, foot.move_to(w=gui.px(380), right=foot.right), button)
        if batch.finished:
            self._then(Findings(study, batch.rounds, batch.faults))
        else:
            pygame.time.wait(_REST_MILLISECONDS)
