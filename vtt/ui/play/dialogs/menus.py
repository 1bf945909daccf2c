"""The dialogs of a game: its menu, and whatever that opens."""

from functools import partial

import pygame
from pygame import Rect

from vtt.session.commands import PutSecretsAway
from vtt.ui.menus.help import draw_help
from vtt.ui.menus.matches import Match
from vtt.ui.menus.settings import SettingsDialog
from vtt.ui.play.dialogs.game_menu import draw_menu
from vtt.ui.play.dialogs.result import draw_result
from vtt.ui.play.dialogs.score import draw_score
from vtt.ui.play.dialogs.standing_orders import draw_standing_orders
from vtt.ui.play.dialogs.undoing import UndoDialog
from vtt.ui.play.panels.top_bar import draw_alarm, draw_turn_link
from vtt.ui.play.play_ui import PlayUi
from vtt.ui.shell.navigation import Navigation
from vtt.ui.shell.shortcuts import ShortcutsDialog
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.dialogs import draw_close, draw_notice, foot_of, open_dialog
from vtt.ui.widgets.gui import Action, Gui, Hotspot
from vtt.wording.language import _, localised
from vtt.wording.missions import mission_terms


class GameDialogs:
    """Draws the dialog that the tabletop names, and opens the screens that the menu leads to."""

    def __init__(self, play_ui: PlayUi, navigation: Navigation, match: Match) -> None:
        self._play_ui, self._table = play_ui, play_ui.table
        self._navigation, self._match = navigation, match
        self._game_saver = navigation.saver_for(self._table.seat)
        self._undo = UndoDialog(self._table)

    def draw(self, gui: Gui) -> None:
        table = self._table
        if not table.seat.curtain:
            draw_turn_link(gui, self._timeline)
        if self._game_saver.trouble:
            draw_alarm(gui, partial(self._go, "autosave"), str(self._game_saver.trouble))
        match table.dialog:
            case "menu":
                draw_menu(gui, self._play_ui, self._navigation, self._go)
            case "help":
                draw_help(gui, self._close, self._play_ui.topics_in_force())
            case "briefing":
                self._briefing(gui)
            case "score":
                draw_score(gui, table.seat, self._close)
            case "standing-orders":
                draw_standing_orders(gui, table.seat, _(self._play_ui.standing_orders), self._close)
            case "sheet" if table.selected:
                room = open_dialog(gui, _("Unit sheet"), 520, 640)
                self._play_ui.draw_whole_sheet(gui, room.move_to(height=room.h - gui.px(58)), table.selected)
                draw_close(gui, room, self._close)
            case "sheet":
                self._close()
            case "undo":
                self._undo.draw(gui, self._back_from_undo)
            case "autosave":
                self._autosave(gui)
            case "result" if not table.playback.current:
                draw_result(gui, table, self._match, self._navigation, self._close, self._timeline)
            case str(dialog):
                self._play_ui.draw_dialog(gui, dialog, self._close)

    def _go(self, place: str | None) -> None:
        """Opens a dialog or a screen by its name."""
        elsewhere: dict[str, Action] = {
            "save": self._navigation.save_game,
            "load": self._navigation.load_game,
            "timeline": self._timeline,
            "house-rules": self._house_rules,
            "rulebook": self._rulebook,
            "settings": partial(self._navigation.ask, SettingsDialog(self._navigation)),
            "keys": partial(self._navigation.ask, ShortcutsDialog(self._navigation.dismiss)),
        }
        self._table.dialog = None if place in elsewhere else place
        if place in elsewhere:
            elsewhere[place]()

    def plan(self) -> None:
        """Opens the planner."""
        from vtt.ui.planner.screen import Planner
        from vtt.ui.planner.sources import GameSource

        # The planner keeps the view that it opens with, for longer than Peek is held.
        self._table.end_peek()
        self._navigation.show(
            Planner(self._navigation, GameSource(self._navigation, self._table, self._navigation.way_back()))
        )

    def _close(self) -> None:
        self._table.dialog = None

    def _back_from_undo(self) -> None:
        self._table.dialog = None if self._table.seat.decision else "result"

    # These three screens are imported when they are wanted, so that a game opens sooner.
    def _timeline(self) -> None:
        from vtt.ui.timeline.screen import Timeline

        self._table.seat.submit(PutSecretsAway())
        self._navigation.show(Timeline(self._navigation, self._table, self._navigation.way_back()))

    def _house_rules(self) -> None:
        from vtt.ui.house_rules.screen import house_rules_in_game

        self._table.seat.submit(PutSecretsAway())
        self._navigation.show(house_rules_in_game(self._navigation, self._table, self._navigation.way_back()))

    def _rulebook(self) -> None:
        from vtt.ui.rulebook.screen import Rulebook

        self._navigation.show(Rulebook(self._table.seat.view, self._navigation.way_back()))

    def _autosave(self, gui: Gui) -> None:
        if self._game_saver.trouble is None:
            close = Button("close", _("Close"), self._close, pygame.K_ESCAPE, style="brass")
            draw_notice(gui, _("The game is saved"), _("The autosave works again."), [close])
            return
        buttons = [
            Button("close", _("Keep playing"), self._close, pygame.K_ESCAPE, style="brass"),
            Button("retry", _("Try again"), self._game_saver.autosave, icon="turn"),
            Button("save", _("Save the game…"), partial(self._go, "save"), icon="save"),
        ]
        words = _("The game goes on, and the autosave is tried again after every order.")
        draw_notice(gui, _("Autosave has failed"), f"{self._game_saver.trouble}\n\n{words}", buttons)

    def _briefing(self, gui: Gui) -> None:
        setup = self._table.seat.view.setup
        words = localised(setup.briefing) or "\n".join(
            mission_terms(self._table.seat.view, self._table.seat.names)
        )
        height = gui.height_of(words, 15, gui.px(620))
        room = open_dialog(gui, localised(setup.title), 620, height / gui.scale + 66)
        with gui.scrolling("briefing", Rect(room.topleft, (room.w, room.h - gui.px(60))), height) as top:
            gui.paragraph(words, (room.left, top), room.w, 15)
        play = Button("close", _("To the table"), self._close, pygame.K_RETURN, "right", "brass")
        gui.add(Hotspot("", Rect(), self._close, (pygame.K_ESCAPE,)))
        draw_button(gui, foot_of(gui, room).move_to(width=gui.px(230), right=room.right), play)
