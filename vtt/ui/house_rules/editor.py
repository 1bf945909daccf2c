"""The house-rules screen: the variants on the left, the settings and the terrain table on the right."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from vtt.drawing.palette import BRASS, GOOD, LINE, PANEL, PINNED, RAISED, SECONDARY, WHITE, mixed
from vtt.engine.position import Position
from vtt.files.problems import BadInput
from vtt.files.variants import Variant, open_variant, save_variant, variant_folder, variant_path
from vtt.session.house_rules.sets import HouseRules
from vtt.ui.controls import Button, draw_button, draw_choice, draw_heading, draw_switch
from vtt.ui.doors import Doors
from vtt.ui.dropdown import Dropdown
from vtt.ui.gui import Action, Gui, Hotspot, Tip
from vtt.ui.house_rules.draft import Draft
from vtt.ui.house_rules.settings_list import SettingsList
from vtt.ui.house_rules.shelf import Entry, entries, matching
from vtt.ui.house_rules.terrain_table import TerrainTable
from vtt.ui.naming import Naming
from vtt.ui.rulebook.screen import Rulebook
from vtt.ui.typing_in import Typing
from vtt.ui.window import Screen
from vtt.wording.language import _, ngettext

_SHELF, _ENTRY, _WIDEST = 310, 46, 1200


def count_of_changes(count: int) -> str:
    if not count:
        return _("Every setting has its default.")
    return ngettext(
        "{count} value differs from the default.", "{count} values differ from the default.", count
    )


class Editor(Screen):
    """A subclass says what becomes of the rules. `start_name` is what it calls the position's own."""

    def __init__(
        self,
        doors: Doors,
        position: Position,
        back: Action,
        start_name: str,
        judge: Callable[[HouseRules], object],
    ) -> None:
        self._doors, self._position, self._back = doors, position, back
        self.draft = Draft(HouseRules.of(position), judge)
        self._list = partial(entries, self.draft.house, start_name)
        self._entries, self.picked = self._list(), ""
        self._typing, self._dropdown = Typing(self.draft.complain), Dropdown()
        self._settings = SettingsList(self.draft, self._typing, self._read)
        self._terrain = TerrainTable(self.draft, self._dropdown, position.setup.table, self._read)
        self._tab, self._changed_only, self._opening = "settings", False, True

    def acceptance(self) -> Button:
        raise NotImplementedError

    def warning(self) -> str:
        """Why no rules can be accepted now."""
        return ""

    @property
    def typing(self) -> bool:
        return self._typing.name is not None

    @property
    def variant_name(self) -> str:
        entry = matching(self._entries[1:], self.draft.house, self.picked)
        return entry.name if entry else ""

    def intercept(self, event: pygame.Event, now: float) -> bool:
        if event.type == pygame.DROPFILE:
            self._load(Path(event.file))
        return self._typing.intercept(event)

    def draw(self, gui: Gui, now: float) -> None:
        for name in ("settings", "kinds") * self._opening:
            gui.scroll_to(name, 0)
        self._opening, screen = False, gui.surface.get_rect()
        left = Rect(0, 0, gui.px(_SHELF), screen.h)
        gui.surface.fill(PANEL, left)
        self._draw_shelf(gui, left.inflate(-gui.px(40), -gui.px(48)))
        room = Rect(left.right, 0, screen.w - left.w, screen.h).inflate(-gui.px(56), -gui.px(48))
        room = room.inflate(min(gui.px(_WIDEST) - room.w, 0), 0)
        self._draw_head(gui, Rect(room.topleft, (room.w, gui.px(40))))
        body = Rect(room.left, room.top + gui.px(54), room.w, room.h - gui.px(114))
        if self._tab == "settings":
            self._settings.draw(gui, body, self._changed_only, now)
        else:
            self._terrain.draw(gui, body, self._changed_only)
        self._draw_foot(gui, Rect(room.left, room.bottom - gui.px(46), room.w, gui.px(46)))
        self._dropdown.draw_list(gui)
        self.busy = self.typing

    def _draw_head(self, gui: Gui, row: Rect) -> None:
        tabs = {"settings": _("Settings"), "terrain": _("Terrain")}
        draw_choice(
            gui, row.move_to(width=gui.px(280)), "tab", tabs, self._tab, partial(setattr, self, "_tab")
        )
        switch = Rect(row.left + gui.px(304), row.top, gui.px(240), row.h)
        flip = partial(setattr, self, "_changed_only", not self._changed_only)
        draw_switch(gui, switch, "changed-only", _("Changed only"), self._changed_only, flip)
        reset = partial(self.draft.become, self.draft.standard) if self.draft.changes else None
        place = row.move_to(width=gui.px(210), right=row.right)
        draw_button(gui, place, Button("reset-all", _("Reset all"), reset, icon="undo"))
        book = Button("rulebook", _("Rulebook"), partial(self._read, None), icon="book")
        draw_button(gui, place.move(-place.w - gui.px(8), 0), book)

    def _draw_foot(self, gui: Gui, row: Rect) -> None:
        place, draft = row.move_to(width=gui.px(330), right=row.right), self.draft
        draw_button(gui, place, self.acceptance())
        trouble, width = (
            draft.trouble or self.warning() * (not draft.news),
            place.left - row.left - gui.px(16),
        )
        words = trouble or draft.news or count_of_changes(len(draft.changes))
        ink = PINNED if trouble else GOOD if draft.news else SECONDARY
        top = row.centery - min(gui.height_of(words, 14, width), gui.px(58)) / 2
        gui.paragraph(words, (row.left, top), width, 14, ink)

    def _draw_shelf(self, gui: Gui, room: Rect) -> None:
        gui.text(_("House rules"), (room.left, room.top + gui.px(16)), 26, bold=True, width=room.w)
        draw_heading(gui, _("Variants"), (room.left, room.top + gui.px(58)))
        rows = Rect(room.left, room.top + gui.px(74), room.w, room.h - gui.px(186))
        current, inside = matching(self._entries, self.draft.house, self.picked), rows.w - gui.px(24)
        notes = [entry.note if entry.house else _("Cannot be opened") for entry in self._entries]
        heights = [gui.px(_ENTRY) + gui.height_of(note, 12, inside) * bool(note) for note in notes]
        with gui.scrolling("variants", rows, sum(heights)) as top:
            for entry, note, height in zip(self._entries, notes, heights, strict=True):
                row, chosen = Rect(rows.left, top, rows.w, height - gui.px(6)), entry is current
                hovered = gui.add(Hotspot(f"variant-{entry.id}", row.copy(), partial(self._pick, entry)))
                gui.plate(
                    row, mixed(RAISED, WHITE, 0.08 * hovered), BRASS if chosen else LINE, rim=1 + chosen
                )
                x, top = row.left + gui.px(12), top + height
                gui.text(entry.name, (x, row.top + gui.px(19)), 15, bold=True, width=inside)
                gui.paragraph(
                    note, (x, row.top + gui.px(32)), inside, 12, SECONDARY if entry.house else PINNED
                )
        foot = Rect(room.left, room.bottom - gui.px(46), room.w, gui.px(46))
        tip = Tip(_("Keep these rules in a file, to use again or to send to a friend."))
        draw_button(
            gui,
            foot.move(0, -gui.px(54)),
            Button("save-variant", _("Save as a variant…"), self._ask_name, tip=tip),
        )
        draw_button(gui, foot, Button("back", _("Cancel"), self._back, pygame.K_ESCAPE, "left"))

    def _pick(self, entry: Entry) -> None:
        if entry.house is None:
            self.draft.complain(entry.note)
        else:
            self.picked = entry.id
            self.draft.become(entry.house)

    def _load(self, path: Path) -> None:
        try:
            variant = open_variant(path, self.draft.house.ruleset)
        except BadInput as error:
            self.draft.complain(str(BadInput(error.problems[:1], path.name)))
        else:
            self.draft.become(self.draft.standard.loading(variant.house))

    def _read(self, rule: str | None) -> None:
        self._doors.show(Rulebook(self._position, partial(self._doors.show, self), rule, self.draft.house))

    def _ask_name(self) -> None:
        words = _("Only what differs from the defaults is written, in:") + f"\n{variant_folder()}"
        title, doors = _("Save as a variant"), self._doors
        doors.ask(Naming(title, words, self.variant_name, _verb, self._save, doors.dismiss))

    def _save(self, name: str) -> None:
        self._doors.dismiss()
        path, house = variant_path(name), self.draft.house
        # A scenario's own kinds belong to it, unless they were edited.
        edited = {change.get("kind") for change in self.draft.changes} | {
            *HouseRules.standard(house.ruleset).kinds
        }
        kinds = {key: kind for key, kind in house.kinds.items() if key in edited}
        try:
            save_variant(Variant(name, "", HouseRules(house.ruleset, house.rules, kinds)), path)
        except BadInput as error:
            self.draft.complain(str(error))
            return
        self._entries = self._list()
        self.picked = next((entry.id for entry in reversed(self._entries) if entry.name == name), "")
        self.draft.trouble, self.draft.news = "", _("Saved as {file}.", file=path.name)


def _verb(name: str) -> str:
    return _("Replace the variant of that name") if os.path.exists(variant_path(name)) else _("Save")
