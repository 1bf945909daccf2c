"""The muster screen: both lists, a unit's sheet, and whether the lists are legal."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import GOOD, LINE, PANEL, PINNED, SECONDARY
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.ui.muster.army import ArmyListPanel
from vtt.games.alternating.ui.muster.draft import MusterDraft
from vtt.games.alternating.ui.muster.places import draw_placement_menu
from vtt.games.alternating.ui.panels.sheet_panel import draw_unit_sheet
from vtt.ui.menus.matches import Match
from vtt.ui.shell.window import DOUBLE_CLICK_SECONDS
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_switch
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _, localised
from vtt.wording.names import Names
from vtt.wording.phrasebook import names_for
from vtt.wording.refusals import refusal_text

_PANEL, _MOST_FAULTS = 360, 260


class MusterScreen(Screen):
    """The screen where the players check their lists, split units and choose reserves."""

    def __init__(self, match: Match, start: Callable[[Match], object], back: Action) -> None:
        self.draft = MusterDraft(cast(Battle, match.position))
        self._match, self._start, self._back = match, start, back
        self._selected, self._opened_at = "", math.inf
        self._placing: str | None = None

    def intercept(self, event: pygame.Event, now: float) -> bool:
        """Swallows the second click of a double click, since Start lies under the button that leads here."""
        return event.type == pygame.MOUSEBUTTONDOWN and now - self._opened_at < DOUBLE_CLICK_SECONDS

    def draw(self, gui: Gui, now: float) -> None:
        self._opened_at = min(self._opened_at, now)
        screen, margin, position = gui.surface.get_rect(), gui.px(16), self.draft.position
        names = names_for(position, dict(zip(position.setup.side, self._match.players, strict=True)))
        panel = Rect(screen.w - gui.px(_PANEL), 0, gui.px(_PANEL), screen.h)
        self._draw_title(gui, Rect(margin, gui.px(12), panel.left - 2 * margin, gui.px(44)))
        lists = Rect(margin, gui.px(68), panel.left - 2 * margin, screen.h - gui.px(68) - margin)
        army = ArmyListPanel(
            gui,
            self.draft,
            names,
            self._shown(gui),
            partial(setattr, self, "_selected"),
            self._open_placement_menu,
        )
        for cell, side in zip(columns(gui, lists, (1, 1), 12), position.setup.side, strict=True):
            army.draw(cell, side)
        gui.surface.fill(PANEL, panel)
        gui.surface.fill(LINE, Rect(panel.topleft, (1, panel.h)))
        room = panel.inflate(-2 * gui.px(20), -2 * margin)
        foot = Rect(room.left, room.bottom - gui.px(54), room.w, gui.px(54))
        draw_button(gui, foot, self._start_button(), 17)
        room.h = self._draw_verdict(gui, room, foot.top - gui.px(12), names) - gui.px(10) - room.top
        draw_unit_sheet(gui, room, position, names, army.shown)
        if self._placing and (button := gui.find(f"place-{self._placing}")):
            draw_placement_menu(
                gui, button.rect, self.draft, names, self._placing, partial(setattr, self, "_placing", None)
            )

    def _shown(self, gui: Gui) -> str:
        """The unit under the pointer, or else the last one clicked."""
        units = self.draft.position.units
        kind, _dash, pointed = (gui.hovered or "").partition("-")
        on_a_row = kind in ("unit", "place", "split", "rejoin") and not self._placing
        candidates = (pointed if on_a_row else "", self._selected, *units)
        return next(unit for unit in candidates if unit in units)

    def _open_placement_menu(self, unit: str) -> None:
        self._selected = self._placing = unit

    def _draw_title(self, gui: Gui, row: Rect) -> None:
        back = Rect(row.topleft, (gui.px(150), row.h))
        draw_button(gui, back, Button("back", _("Back"), self._back, pygame.K_ESCAPE, "left"))
        title = " · ".join([_("Muster"), localised(self._match.position.setup.title)])
        hint = _("Check the lists, split units, and choose who starts in reserve or aboard a transport.")
        left, width = back.right + gui.px(18), row.right - back.right - gui.px(18)
        gui.text(title, (left, row.top + gui.px(11)), 22, bold=True, width=width)
        gui.text(hint, (left, row.top + gui.px(36)), 13, SECONDARY, width=width)

    def _start_button(self) -> Button:
        button = Button("start", _("Start the game"), None, pygame.K_RETURN, "flag", "brass")
        if self.draft.faults and not self.draft.waived:
            return replace(button, tip=Tip(_("A list is illegal. Tick the waiver to play it anyway."), "A22"))
        return replace(button, click=partial(self._start, replace(self._match, position=self.draft.position)))

    def _draw_verdict(self, gui: Gui, room: Rect, bottom: int, names: Names) -> int:
        """Draws the lists' faults and the waiver, upwards from `bottom`. Returns its top."""
        draft, indent = self.draft, gui.px(26)
        faults = [refusal_text(fault, names) for fault in draft.faults]
        if faults or draft.waived:
            effect = _("A unit over the cap then acts alone.")
            bottom -= gui.height_of(effect, 13, room.w - gui.px(30))
            gui.paragraph(effect, (room.left + gui.px(30), bottom), room.w - gui.px(30), 13, SECONDARY)
            bottom -= gui.px(28)
            switch = Rect(room.left, bottom, room.w, gui.px(28))
            draw_switch(gui, switch, "waive", _("Waive the limits (A22)"), draft.waived, draft.toggle_waiver)
        lines, ink = faults or [_("Both lists are legal.")], PINNED if faults else GOOD
        heights = [gui.height_of(line, 14, room.w - indent) + gui.px(6) for line in lines]
        page = Rect(room.left, 0, room.w, min(sum(heights), gui.px(_MOST_FAULTS))).move_to(bottom=bottom)
        with gui.scrolling("faults", page, sum(heights)) as y:
            for line, height in zip(lines, heights, strict=True):
                gui.icon("warning" if faults else "check", (page.left + gui.px(10), y + gui.px(10)), 17, ink)
                gui.paragraph(line, (page.left + indent, y), page.w - indent, 14, ink)
                y += height
        gui.surface.fill(LINE, Rect(room.left, page.top - gui.px(10), room.w, 1))
        return page.top - gui.px(10)
