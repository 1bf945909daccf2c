"""The first screen. It opens before any game's rules are loaded, so it imports those late."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from vtt.catalogue import GAMES
from vtt.drawing.canvas.palette import BRASS, LINE, PANEL, PINNED, SECONDARY, SIDE_COLOURS
from vtt.drawing.canvas.viewport import Viewport
from vtt.files.saves.folder import all_saves
from vtt.files.scenarios.safety_copies import safety_copies
from vtt.ui.menus.help import draw_help
from vtt.ui.menus.settings import SettingsDialog
from vtt.ui.saving.dates import date_of
from vtt.ui.shell.navigation import Navigation
from vtt.ui.shell.preload import can_open_scenarios
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_buttons, draw_choice
from vtt.ui.widgets.gui import Gui, Tip
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import LANGUAGES, _, language

if TYPE_CHECKING:
    from vtt.drawing.terrain import TerrainPainter
    from vtt.engine.position import Position

_PANEL = 480
_PAINT_SECONDS = 0.03


@cache
def _shipped(name: str) -> Position:
    from vtt.files.scenarios.opening import open_scenario, shipped_scenarios

    return open_scenario(shipped_scenarios()[name])


@cache
def _backdrop() -> TerrainPainter:
    """The painter of the table behind the menu. It is kept, so that the table is painted only once."""
    from vtt.drawing.terrain import TerrainPainter

    return TerrainPainter(_shipped("village").setup.table)


class MainMenu(Screen):
    """The main menu: a column of buttons, beside a picture of a table."""

    def __init__(self, navigation: Navigation) -> None:
        self._navigation = navigation
        self._games = {game.lesson: game for game in GAMES.values()}
        self._help_lesson: str | None = None
        # No save is read until it is asked for.
        self._newest = next(iter(all_saves()), None)
        self._recoverable = bool(safety_copies())

    def draw(self, gui: Gui, now: float) -> None:
        screen = gui.surface.get_rect()
        panel = Rect(0, 0, gui.px(_PANEL), screen.h)
        self._draw_backdrop(gui, Rect(panel.topright, (screen.w - panel.w, screen.h)))
        gui.surface.fill(PANEL, panel)
        gui.surface.fill(LINE, Rect(panel.topright, (1, panel.h)))
        left, width = gui.px(56), gui.px(_PANEL - 112)
        top = screen.centery - gui.px(412 if self._newest else 388)
        for index, glyph in enumerate(("rifle", "machine-gun")):
            gui.badge(
                SIDE_COLOURS[index], (left + width - gui.px(72 - 50 * index), top + gui.px(72)), 44, glyph
            )
        gui.text("Sandtable", (left, top + gui.px(72)), 52, bold=True)
        motto = _("The table measures and referees.\nYou command.")
        gui.paragraph(motto, (left, top + gui.px(114)), width, 17, BRASS)
        row = Rect(left, top + gui.px(172), width, gui.px(42))
        for group in (self._game_buttons(), self._table_buttons(), self._lesson_buttons()):
            for button in group:
                draw_button(gui, row, button, 17)
                row = row.move(0, gui.px(47))
            row = row.move(0, gui.px(12))
        guide = Button(
            "help", _("How to play"), partial(self._show_help, next(iter(self._games))), pygame.K_h, "help"
        )
        draw_buttons(gui, row, [guide, Button("quit", _("Quit"), self._navigation.quit, icon="cross")], 17)
        row = Rect(left, row.bottom + gui.px(6), width, gui.px(38))
        settings, languages = columns(gui, row, (4, 5))
        draw_button(gui, settings, Button("settings", _("Settings"), self._open_settings, icon="sliders"))
        draw_choice(gui, languages, "language", LANGUAGES, language(), self._navigation.set_language)
        footnote = self._navigation.trouble or _(
            "Two players at one screen, or one alone, with or without a bot."
        )
        gui.paragraph(
            footnote,
            (left, row.bottom + gui.px(14)),
            width,
            13,
            PINNED if self._navigation.trouble else SECONDARY,
        )
        if self._help_lesson:
            from vtt.ui.play.play_ui import play_ui_of

            foot = draw_help(
                gui, partial(self._show_help, None), play_ui_of(_shipped(self._help_lesson)).topics
            )
            games = {lesson: _(game.name) for lesson, game in self._games.items()}
            draw_choice(gui, foot, "help", games, self._help_lesson, self._show_help)

    def _game_buttons(self) -> list[Button]:
        navigation = self._navigation
        new = Button("new-game", _("New game"), navigation.new_game, pygame.K_n, "flag")
        load = Button("load", _("Load a game…"), navigation.load_game, pygame.K_o, "folder")
        if self._newest is None:
            return [replace(new, style="brass"), load]
        tip = Tip(_("Go on with the newest save, of {date}.", date=date_of(self._newest)))
        return [
            Button("continue", _("Continue"), navigation.resume_newest, pygame.K_c, "right", "brass", tip),
            new,
            load,
        ]

    def _table_buttons(self) -> list[Button]:
        plan, edit = (partial(self._navigation.choose_table, to_plan=to_plan) for to_plan in (True, False))
        editor = _("Recover an unsaved table") if self._recoverable else _("Table editor")
        armies = Tip(_("Build an army, or import a roster, and take it onto any table."))
        return [
            Button("armies", _("Armies"), self._navigation.show_armies, pygame.K_a, "group", tip=armies),
            Button(
                "planner",
                _("Plan fields of fire"),
                plan,
                pygame.K_p,
                "sight",
                tip=Tip(_("See what your guns cover, with no armies and no turns.")),
            ),
            Button(
                "editor",
                editor,
                edit,
                pygame.K_e,
                "pencil",
                "chosen" if self._recoverable else "plain",
                Tip(_("Draw a table, trace a photo or import a map, and make it a scenario.")),
            ),
            Button(
                "lab",
                _("Playtest lab"),
                self._navigation.open_lab,
                pygame.K_t,
                "chance",
                tip=Tip(_("Let bots play many games, and see what a change of rule does.")),
            ),
        ]

    def _lesson_buttons(self) -> list[Button]:
        return [
            Button(
                f"learn-{lesson}" if index else "learn",
                _("Learn: {game}", game=_(game.name)),
                partial(self._learn, lesson),
                None if index else pygame.K_l,
                game.icon,
                tip=Tip(_(game.pitch)),
            )
            for index, (lesson, game) in enumerate(self._games.items())
        ]

    def _draw_backdrop(self, gui: Gui, area: Rect) -> None:
        if not can_open_scenarios():
            self.busy = True
            return
        table = _backdrop().table
        zoom = max(area.w / table.width, area.h / table.height)
        viewport = Viewport(zoom, (area.right - table.width * zoom, area.centery - table.height * zoom / 2))
        with gui.clipped(area):
            self.busy = not _backdrop().draw(gui.surface, viewport, budget=_PAINT_SECONDS)

    def _learn(self, name: str) -> None:
        from vtt.ui.menus.matches import Match

        self._navigation.play(
            Match(_shipped(name), self._navigation.preferences.players, shows_briefing=True, mustered=True)
        )

    def _open_settings(self) -> None:
        self._navigation.ask(SettingsDialog(self._navigation))

    def _show_help(self, lesson: str | None) -> None:
        self._help_lesson = lesson
