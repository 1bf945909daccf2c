"""The terrain table: what each kind does to movement, sight and fire."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from vtt.catalogue import GAMES
from vtt.drawing.canvas.palette import PINNED, SECONDARY, TEXT
from vtt.engine.terrain import Table
from vtt.session.house_rules.sets import trait_values
from vtt.ui.house_rules.draft import RulesDraft
from vtt.ui.house_rules.settings_list import draw_empty_note, draw_row_frame, draw_rule_link
from vtt.ui.rulebook import marks
from vtt.ui.rulebook.typesetting import TERRAIN_RULE
from vtt.ui.widgets.controls import Button, columns, draw_choice, draw_heading
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.search import SearchBox
from vtt.wording.language import _, ngettext
from vtt.wording.rulebook.settings import TRAITS, trait_word
from vtt.wording.terms import capitalised, term

_ROW = 56
_WEIGHTS = {"movement": 1, "sight": 1.2, "cover": 0.7, "infantry_pass": 0.9}


@dataclass(frozen=True)
class TerrainTable:
    """The Terrain tab, with a row for each kind. `read` opens a rule in the rulebook."""

    draft: RulesDraft
    dropdown: Dropdown
    search: SearchBox
    table: Table
    read: Callable[[str], object]

    def draw(self, gui: Gui, room: Rect, changed_only: bool) -> None:
        house, standard, step = self.draft.house, self.draft.standard, gui.px(_ROW)
        head = Rect(room.left, room.top, room.w, gui.px(30))
        link = Rect(head.left + gui.px(12), head.top, gui.px(48), head.h)
        draw_rule_link(gui, link, "terrain", TERRAIN_RULE, self.read)
        marks.draw_mark(gui, link.right + gui.px(8), head.centery, "added")
        for trait, cell in self._cells(gui, head).items():
            draw_heading(gui, _(TRAITS[trait]), cell.midleft, cell.w + gui.px(50))
        rows = Rect(room.left, head.bottom + gui.px(8), room.w, room.h - head.h - gui.px(8))
        kinds = [
            name for name, kind in house.kinds.items() if kind != standard.kinds[name] or not changed_only
        ]
        kinds = sorted(
            (name for name in kinds if self.search.finds(term(name))), key=lambda name: not self._count(name)
        )
        if not kinds:
            draw_empty_note(gui, rows, self.search)
        with gui.scrolling("kinds", rows, step * len(kinds)) as top:
            for index, name in enumerate(kinds):
                row = Rect(rows.left, top + index * step, rows.w, step - gui.px(6))
                if row.colliderect(rows):
                    self._draw_row(gui, row, name)

    def _count(self, kind: str) -> int:
        return sum(piece.kind == kind for piece in self.table.pieces)

    def _cells(self, gui: Gui, row: Rect) -> dict[str, Rect]:
        traits = GAMES[self.draft.house.ruleset].ruleset().terrain_traits
        room = Rect(row.left + gui.px(210), 0, row.w - gui.px(268), gui.px(34)).move_to(centery=row.centery)
        return dict(zip(traits, columns(gui, room, [_WEIGHTS[trait] for trait in traits]), strict=True))

    def _set(self, kind: str, trait: str, value: object) -> None:
        self.draft.change_to(self.draft.house.with_traits(kind, **{trait: value}))

    def _reset(self, kind: str) -> None:
        self.draft.change_to(self.draft.house.with_traits(kind, **vars(self.draft.standard.kinds[kind])))

    def _draw_row(self, gui: Gui, row: Rect, name: str) -> None:
        house = self.draft.house
        kind, usual, count = house.kinds[name], self.draft.standard.kinds[name], self._count(name)
        draw_row_frame(gui, row, f"kind-{name}", partial(self._reset, name) if kind != usual else None)
        x, width, ink = row.left + gui.px(12), gui.px(190), PINNED if kind != usual else TEXT
        gui.text(capitalised(term(name)), (x, row.centery - gui.px(9)), 15, ink, bold=True, width=width)
        here = ngettext("{count} piece on this table", "{count} pieces on this table", count)
        gui.text(
            here if count else _("None on this table"),
            (x, row.centery + gui.px(11)),
            12,
            SECONDARY,
            width=width,
        )
        for trait, cell in self._cells(gui, row).items():
            current, default = getattr(kind, trait), getattr(usual, trait)
            choose = partial(self._set, name, trait)
            word_for = partial(trait_word, house.ruleset, trait)
            if trait == "infantry_pass" and kind.movement not in ("impassable", "high", "walled"):
                continue
            if isinstance(current, bool):
                draw_choice(
                    gui,
                    cell,
                    f"{name}-{trait}",
                    {v: capitalised(word_for(v)) for v in (False, True)},
                    current,
                    choose,
                )
                continue
            choices = [
                Button(
                    f"option-{value}",
                    capitalised(
                        _("{value} (default)", value=word_for(value)) if value == default else word_for(value)
                    ),
                    partial(choose, value),
                    style="chosen" if value == current else "plain",
                )
                for value in trait_values(kind, trait)
            ]
            ink = TEXT if current == default else PINNED
            self.dropdown.draw(gui, cell, f"{name}-{trait}", capitalised(word_for(current)), choices, ink)
