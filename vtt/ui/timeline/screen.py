"""The timeline screen: its layout, and what its buttons do to the game."""

from collections.abc import Callable
from copy import copy
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import LINE, PANEL, PAPER, PAPER_TEXT, SECONDARY
from vtt.drawing.canvas.surface import Anchor
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.position import Position
from vtt.files.text.problems import BadInput
from vtt.report.story import branch_name
from vtt.session.commands import BranchFrom, RenameBranch, SwitchBranch
from vtt.ui.play.panels.top_bar import draw_counters
from vtt.ui.play.table.camera import Camera
from vtt.ui.play.table.gestures import DragHandler, Gestures
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.shell.navigation import Navigation
from vtt.ui.timeline import bar
from vtt.ui.timeline.branches import draw_branches
from vtt.ui.timeline.dialogs import NAME_LETTERS, BranchDialog, NoteDialog
from vtt.ui.timeline.exporting import export
from vtt.ui.timeline.log import StoryLog
from vtt.ui.timeline.playback_buttons import draw_playback_buttons
from vtt.ui.timeline.playhead import Playhead
from vtt.ui.timeline.table import PastTable
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.ui.widgets.name_dialog import NameDialog
from vtt.ui.widgets.notices import Notice
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _, localised
from vtt.wording.lines import result_text

_TOP, _PANEL, _FOOT, _NOTE = 64, 348, 142, 96


class Timeline(Screen):
    """The screen for looking through a game's history.

    `resume` shows the game. So does the way out, unless that is another `way_back`.
    """

    def __init__(
        self,
        navigation: Navigation,
        table: Tabletop,
        resume: Action,
        title: str = "",
        way_back: tuple[str, Action] | None = None,
    ) -> None:
        self._navigation, self._game_table, self._show_game = navigation, table, resume
        self._title, self._way_back = title, way_back
        # A tabletop with a camera of its own, so that looking round leaves the game's as it was.
        self.table = copy(table)
        self.table.camera, self.table.instrument = Camera(table.seat.view.setup.table), None
        self.playhead = Playhead(table.seat)
        self._past = PastTable(self.table, self.playhead)
        self._gestures, self._no_tool = Gestures[DragHandler](self.table.camera), DragHandler()
        self._log = StoryLog(self.table, self.playhead)

    def intercept(self, event: pygame.Event, now: float) -> bool:
        self._gestures.track_keys(event)
        if self._gestures.dragging and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            self._gestures.handle(event, self._no_tool, event.pos)
            return True
        return False

    def handle(self, event: pygame.Event, gui: Gui) -> None:
        self._gestures.handle(event, self._no_tool, gui.mouse)

    def draw(self, gui: Gui, now: float) -> None:
        playhead, screen = self.playhead, gui.surface.get_rect()
        playhead.advance(now)
        self._gestures.advance(gui, now)
        top = Rect(0, 0, screen.w, gui.px(_TOP))
        panel = Rect(screen.w - gui.px(_PANEL), top.bottom, gui.px(_PANEL), screen.h - top.h)
        foot = Rect(0, screen.h - gui.px(_FOOT), panel.left, gui.px(_FOOT))
        area = Rect(0, top.bottom, panel.left, foot.top - top.bottom)
        view: Position | None = None
        try:
            view = playhead.story.view(playhead.index)
        except BadInput as error:
            room = area.inflate(-area.w // 3, -area.h // 2)
            gui.paragraph(str(error), room.topleft, room.w, 15)
        if view:
            self._past.draw_table(gui, area, view)
            self._past.draw_zoom(gui, area)
        for part in (foot, panel, top):
            gui.surface.fill(LINE, part.inflate(2, 2))
            gui.surface.fill(PANEL, part)
            gui.block(part)
        self._draw_top(gui, top, panel.left, view)
        self._draw_foot(gui, foot.inflate(-2 * gui.px(16), -2 * gui.px(8)), view)
        self._draw_panel(gui, panel.inflate(-2 * gui.px(20), -2 * gui.px(10)))
        self.busy = playhead.playing or bool(view and not self._past.painted)

    def _draw_top(self, gui: Gui, top: Rect, panel: int, view: Position | None) -> None:
        story, index = self.playhead.story, self.playhead.index
        row = Rect(gui.px(12), gui.px(10), gui.px(244), gui.px(44))
        label, back = self._way_back or (_("Back to the game"), self._show_game)
        draw_button(gui, row, Button("back", label, back, pygame.K_ESCAPE))
        left, width = row.right + gui.px(18), gui.px(240)
        gui.text(self._title or _("Timeline"), (left, gui.px(22)), 17, bold=True, width=width)
        gui.text(localised(story.names.position.setup.title), (left, gui.px(44)), 13, SECONDARY, width=width)
        tip = Tip(_("Write this branch as one web page: pictures, log, notes and dice."))
        button = Button("export", _("Export a battle report"), self._export, icon="flag", tip=tip)
        draw_button(gui, row.move_to(left=panel + gui.px(20), w=gui.px(_PANEL - 40)), button)
        if view is None:
            return
        left += width + gui.px(16)
        width = panel - left - gui.px(150)
        gui.text(story.place(index), (left, gui.px(22)), 20, bold=True, width=width)
        gui.text(self._situation(view), (left, gui.px(45)), 13, SECONDARY, width=width)
        middle, y = panel - gui.px(76), top.centery - gui.px(10) * any(view.counters.values())
        gui.text("–", (middle, y), 20, SECONDARY, anchor="center")
        for side, way in zip(view.setup.side, (-1, 1), strict=True):
            at, points = (middle + way * gui.px(10), y), str(view.score[side])
            score = gui.text(points, at, 28, bold=True, anchor="midleft" if way > 0 else "midright")
            x = score.centerx + way * (score.w / 2 + gui.px(15))
            gui.badge(side_colours_of(view.setup, side), (x, y), 17)
            if counters := view.counters.get(side):
                anchor: Anchor = "midleft" if way > 0 else "midright"
                cell = Rect(0, 0, gui.px(70), gui.px(19))
                cell = cell.move_to(**{anchor: (middle + way * gui.px(3), y + gui.px(28))})
                draw_counters(gui, cell, side, counters, anchor)

    def _situation(self, view: Position) -> str:
        story, index = self.playhead.story, self.playhead.index
        decision = story.stops[index].moment.game.decision
        parts = [_("{side} decides", side=story.names.side(decision.side))] if decision else []
        parts += [result_text(view.result.winner, story.names)] if view.result else []
        if index > story.now:
            parts.append(_("Undone"))
        elif index == story.now and story.branch is self.playhead.journal.branch:
            parts.append(_("The game is here"))
        return " · ".join(parts)

    def _draw_foot(self, gui: Gui, room: Rect, view: Position | None) -> None:
        playhead = self.playhead
        bar.ScrubBar(gui, room.move_to(h=gui.px(bar.HEIGHT)), playhead).draw()
        row = Rect(room.left, room.bottom - gui.px(46), room.w, gui.px(44))
        draw_playback_buttons(gui, row, playhead)
        if view and not view.result:
            tip = Tip(_("Start a new branch at this moment. The others are kept."))
            play = Button("play-on", _("Play on from here"), self._ask_to_branch, None, None, "brass", tip)
        else:
            play = Button("play-on", _("Play on from here"), None, tip=Tip(_("Go back to an earlier order.")))
        cell = row.move_to(w=gui.px(196)).move_to(right=row.right)
        draw_button(gui, cell, play)
        label = _("Edit the note") if playhead.story.note(playhead.index) else _("Add a note")
        note = Button("note", label, self._ask_for_note, pygame.K_n)
        draw_button(gui, cell.move_to(w=gui.px(188)).move_to(right=cell.left - gui.px(8)), note)

    def _draw_panel(self, gui: Gui, room: Rect) -> None:
        bottom = draw_branches(gui, room, self.playhead, self._ask_for_name, self._ask_to_switch) + gui.px(10)
        gui.surface.fill(LINE, Rect(room.left, bottom, room.w, 1))
        log = Rect(room.left, bottom + gui.px(6), room.w, room.bottom - bottom - gui.px(6))
        if note := self.playhead.story.note(self.playhead.index):
            width = room.w - gui.px(44)
            height = gui.height_of(note, 14, width)
            sheet = room.move_to(h=min(height, gui.px(_NOTE)) + gui.px(16)).move_to(bottom=room.bottom)
            gui.plate(sheet, PAPER)
            page = Rect(sheet.left + gui.px(12), sheet.top + gui.px(8), width, sheet.h - gui.px(16))
            with gui.scrolling("note-text", page, height, showing=note) as y:
                gui.paragraph(note, (page.left, y), width, 14, PAPER_TEXT)
            log.h -= sheet.h + gui.px(6)
        self._log.draw(gui, log)

    def _ask(self, dialog: Screen) -> None:
        self.playhead.playing = False
        self._navigation.ask(dialog)

    def _write(self, write: Callable[[str], object], text: str) -> None:
        """Closes the dialog, and stores its text with the game."""
        self._navigation.dismiss()
        # A game of the lab is not kept until there is something of the player's in it.
        self._navigation.saver_for(self.table.seat)
        write(text)

    def _ask_for_note(self) -> None:
        story, index = self.playhead.story, self.playhead.index
        annotate = partial(self._write, partial(story.annotate, index))
        self._ask(NoteDialog(story.place(index), story.note(index), annotate, self._navigation.dismiss))

    def _ask_for_name(self) -> None:
        branch, seat = self.playhead.story.branch, self.table.seat
        title, words = _("Rename the branch"), _("The name is kept with the game.")
        name = branch_name(self.playhead.journal, branch)
        rename = partial(self._write, lambda text: seat.submit(RenameBranch(branch, text)))
        self._ask(
            NameDialog(
                title, words, name, _("Rename"), rename, self._navigation.dismiss, longest=NAME_LETTERS
            )
        )

    def _ask_to_branch(self) -> None:
        seat, story, index = self.table.seat, self.playhead.story, self.playhead.index
        players = [] if seat.solo else [seat.names.side(side) for side in seat.view.setup.side]

        def branch(name: str, new_dice: bool) -> None:
            seat.submit(BranchFrom(story.stops[index].moment, name, new_dice))
            self._resume()

        name = _("Branch {number}", number=len(self.playhead.stories) + 1)
        self._ask(BranchDialog(story.place(index), name, players, branch, self._navigation.dismiss))

    def _ask_to_switch(self) -> None:
        seat, branch = self.table.seat, self.playhead.story.branch

        def switch() -> None:
            seat.submit(SwitchBranch(branch))
            self._resume()

        if seat.solo:
            switch()
            return
        title = _("Switch to “{name}”?", name=branch_name(self.playhead.journal, branch))
        buttons = [
            Button("cancel", _("Cancel"), self._navigation.dismiss, pygame.K_ESCAPE),
            Button("confirm", _("We both agree"), switch, pygame.K_RETURN, style="brass"),
        ]
        self._ask(Notice(title, _("Both players must agree first. The log will say so."), buttons))

    def _resume(self) -> None:
        self._game_table.refresh()
        self._show_game()

    def _export(self) -> None:
        self.playhead.playing = False
        export(self._navigation, self.playhead.story)
