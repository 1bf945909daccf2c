"""Every rule of a game, with the values in force, after the special rules that the players have added."""

from functools import partial
from itertools import accumulate

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, PANEL, PINNED, RAISED, SECONDARY, TEXT, mixed
from vtt.engine.position import Position
from vtt.session.house_rules.sets import HouseRules
from vtt.ui.rulebook import marks
from vtt.ui.rulebook.typesetting import RuleBlock
from vtt.ui.widgets.controls import Button, draw_button, draw_heading
from vtt.ui.widgets.gui import Action, Gui, Hotspot
from vtt.ui.widgets.screen import Screen
from vtt.ui.widgets.search import SearchBox
from vtt.wording.language import _, language
from vtt.wording.phrasebook import names_for
from vtt.wording.rulebook.book import articles
from vtt.wording.rulebook.settings import MARKS
from vtt.wording.rulebook.special import OWN_MARK, special_articles

_LIST, _ROW, _PAGE, _CHAPTER, _GAP, _LEGEND_ROW = 330, 28, 1060, 52, 10, 25


class Rulebook(Screen):
    """The screen that lists and searches the rules. It opens at `rule`, and highlights it.

    `house` is for rules that are not yet the position's. `over` is the screen that it was opened from, if
    that holds work of its own.
    """

    def __init__(
        self,
        position: Position,
        back: Action,
        rule: str | None = None,
        house: HouseRules | None = None,
        over: Screen | None = None,
    ) -> None:
        self._house = house or HouseRules.of(position)
        self._names = names_for(position)
        self._legend = [*MARKS, *[OWN_MARK] * bool(self._house.special)]
        self._back = back
        self._over = over or Screen()
        self.marked = rule
        # Whether the page, and the list beside it, scroll to the marked rule in the next frame.
        self._scroll_page = self._scroll_list = True
        self._laid_out_for: object = None
        self._search, self._query = SearchBox(), ""
        self._all_blocks: list[RuleBlock] = []
        self._blocks: list[RuleBlock] = []

    @property
    def typing(self) -> bool:
        """Whether the search box has the focus."""
        return self._search.typing

    def leave(self, then: Action) -> None:
        self._over.leave(then)

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return self._search.intercept(event)

    def draw(self, gui: Gui, now: float) -> None:
        screen = gui.surface.get_rect()
        left = Rect(0, 0, gui.px(_LIST), screen.h)
        page = Rect(left.right, 0, screen.w - left.w, screen.h).inflate(-gui.px(64), -gui.px(24))
        page = page.inflate(min(gui.px(_PAGE) - page.w, 0), 0)
        layout = (page.w, gui.scale, language())
        if self._laid_out_for != layout:
            self._laid_out_for = layout
            house = self._house
            # The game's own come first: the table's are seldom what a player came for.
            book = sorted(articles(house.ruleset, house.rules), key=lambda each: each.id.startswith("T"))
            book = [*special_articles(self._names, house.special), *book]
            self._all_blocks = [RuleBlock(gui, each, house, page.w) for each in book]
        if self._query != self._search.text:
            self._query, self.marked = self._search.text, None
            self._scroll_page = self._scroll_list = True
        self._blocks = [block for block in self._all_blocks if self._search.finds(block.words)]
        gui.surface.fill(PANEL, left)
        self._draw_list(gui, left.inflate(-gui.px(40), -gui.px(48)), now)
        self._draw_page(gui, page)
        self._scroll_page = self._scroll_list = False
        self.busy = self.typing

    def _jump(self, rule: str) -> None:
        self.marked, self._scroll_page = rule, True

    def _top_of_marked(self, tops: list[int]) -> int:
        return next((y for y, b in zip(tops, self._blocks, strict=False) if b.article.id == self.marked), 0)

    def _draw_page(self, gui: Gui, page: Rect) -> None:
        heights = (b.height + gui.px(_GAP + _CHAPTER if b.article.chapter else _GAP) for b in self._blocks)
        legend = gui.px(_LEGEND_ROW * len(self._legend))
        tops = list(accumulate(heights, initial=legend + gui.px(_GAP)))
        if self._scroll_page:
            gui.scroll_to("rulebook", self._top_of_marked(tops))
        with gui.scrolling("rulebook", page, tops[-1]) as top:
            marks.draw_legend(
                gui, Rect(page.left + gui.px(18), top + gui.px(4), page.w, legend), self._legend
            )
            if not self._blocks:
                words = _("Nothing matches “{words}”.", words=self._query)
                gui.text(words, (page.left + gui.px(18), top + tops[0] + gui.px(24)), 15)
            for block, start, end in zip(self._blocks, tops, tops[1:], strict=False):
                if top + end < page.top or top + start > page.bottom:
                    continue
                if chapter := block.article.chapter:
                    gui.text(chapter, (page.left, top + start + gui.px(26)), 22, BRASS, bold=True)
                    start += gui.px(_CHAPTER)
                block.draw(gui, page.left, top + start, block.article.id == self.marked)

    def _draw_list(self, gui: Gui, room: Rect, now: float) -> None:
        gui.text(_("Rulebook"), (room.left, room.top + gui.px(16)), 26, bold=True, width=room.w)
        key = _("Values that differ from the default are underlined, and their rules starred.")
        bottom = gui.paragraph(key, (room.left, room.top + gui.px(40)), room.w, 13, SECONDARY) + gui.px(8)
        self._search.draw(gui, Rect(room.left, bottom, room.w, gui.px(38)), now)
        bottom += gui.px(44)
        rows, step = Rect(room.left, bottom, room.w, room.bottom - gui.px(58) - bottom), gui.px(_ROW)
        tops = [0, *accumulate(2 * step if block.article.chapter else step for block in self._blocks)]
        if self._scroll_list:
            gui.scroll_to("rule-list", self._top_of_marked(tops) - rows.h // 2)
        with gui.scrolling("rule-list", rows, tops[-1]) as top:
            for block, end in zip(self._blocks, tops[1:], strict=True):
                row = Rect(rows.left, top + end - step, rows.w, step)
                if block.article.chapter:
                    draw_heading(gui, block.article.chapter, (row.left, row.top - gui.px(11)), row.w)
                self._draw_entry(gui, row, block)
        back = Button("back", _("Back"), self._back, pygame.K_ESCAPE, "left")
        draw_button(gui, Rect(room.left, room.bottom - gui.px(46), room.w, gui.px(46)), back)

    def _draw_entry(self, gui: Gui, row: Rect, block: RuleBlock) -> None:
        rule = block.article.id
        hovered = gui.add(Hotspot(f"rule-{rule}", row.copy(), partial(self._jump, rule)))
        if hovered or rule == self.marked:
            gui.plate(row, mixed(RAISED, BRASS, 0.24 if rule == self.marked else 0), corner=5)
        gui.text(rule, (row.left + gui.px(8), row.centery), 13, BRASS, bold=True)
        subject = block.article.subject + (" *" if block.changed else "")
        ink = PINNED if block.changed else TEXT
        gui.text(subject, (row.left + gui.px(48), row.centery), 14, ink, width=row.w - gui.px(52))
