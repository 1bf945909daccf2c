"""The shelf of ready rules."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from vtt.catalogue import ruleset_of
from vtt.drawing.canvas.palette import BRASS, LINE, RAISED, SECONDARY, WHITE, mixed
from vtt.engine.position import Position
from vtt.engine.special.records import SpecialRule
from vtt.files.special_rules.shelf import shelf_of
from vtt.ui.widgets.controls import columns
from vtt.ui.widgets.dialogs import draw_close, foot_of, open_dialog
from vtt.ui.widgets.gui import Action, Gui, Hotspot
from vtt.ui.widgets.screen import Screen
from vtt.ui.widgets.search import SearchBox
from vtt.wording.language import _, localised
from vtt.wording.special_rules.sentences import rule_text

_COLUMNS = 3


class ShelfDialog(Screen):
    """The dialog that lists a game's ready rules in words, and gives the one that is clicked to `take`."""

    def __init__(self, position: Position, take: Callable[[SpecialRule], object], close: Action) -> None:
        self._take, self._close, self._search = take, close, SearchBox()
        self._rules = [(rule, rule_text(position, rule)) for rule in shelf_of(ruleset_of(position).id)]

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return self._search.intercept(event)

    def draw(self, gui: Gui, now: float) -> None:
        room = open_dialog(gui, _("Ready rules"), min(1260, gui.surface.get_width() / gui.scale - 100), 720)
        search = Rect(room.right - gui.px(320), room.top - gui.px(48), gui.px(320), gui.px(38))
        self._search.draw(gui, search, now)
        view = room.move_to(h=room.h - gui.px(60))
        cells = columns(gui, view, [1] * _COLUMNS)
        found = [
            (rule, words) for rule, words in self._rules if self._search.finds(localised(rule.name), words)
        ]
        rows, inside = (
            [found[n : n + _COLUMNS] for n in range(0, len(found), _COLUMNS)],
            cells[0].w - gui.px(28),
        )
        heights = [gui.px(56) + max(gui.height_of(words, 13, inside) for _rule, words in row) for row in rows]
        with gui.scrolling("shelf", view, sum(heights), showing=self._search.text) as top:
            for row, height in zip(rows, heights, strict=True):
                for cell, (rule, words) in zip(cells, row, strict=False):
                    card = cell.move_to(top=top, h=height - gui.px(8))
                    hovered = gui.add(Hotspot(f"shelf-{rule.id}", card.copy(), partial(self._take, rule)))
                    gui.plate(card, mixed(RAISED, WHITE, 0.08 * hovered), BRASS if hovered else LINE)
                    left = card.left + gui.px(14)
                    gui.text(localised(rule.name), (left, top + gui.px(21)), 15, bold=True, width=inside)
                    gui.paragraph(words, (left, top + gui.px(36)), inside, 13, SECONDARY)
                top += height
        words = _("Click one to open it in the editor, where you can change anything.")
        gui.text(words, foot_of(gui, room).midleft, 14, SECONDARY, width=room.w - gui.px(190))
        draw_close(gui, room, self._close)
        self.busy = self._search.typing
