"""The review of an imported roster, from which the army is saved and played."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import LINE, PANEL, PINNED, SECONDARY
from vtt.files.documents.saving import write_document
from vtt.files.text.problems import BadInput
from vtt.games.alternating.files.abilities.table import NamedRules
from vtt.games.alternating.files.rosters.bases import Size, remember
from vtt.games.alternating.files.rosters.imported_army import ImportedArmy
from vtt.games.alternating.files.rosters.records import ImportedFigures, ImportedUnit
from vtt.games.alternating.files.rosters.saving import slot_for
from vtt.games.alternating.files.scenarios import build_army
from vtt.games.alternating.ui.panels.sheet_panel import draw_unit_sheet
from vtt.games.alternating.ui.rosters.ability_list import AbilityList
from vtt.games.alternating.ui.rosters.base_dialog import BaseDialog
from vtt.games.alternating.ui.rosters.cards import UnitCards
from vtt.games.alternating.ui.rosters.corrections import Corrections
from vtt.games.alternating.ui.rosters.listing import listed_abilities
from vtt.games.alternating.wording.terms import points_text
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_button, draw_choice, draw_heading, draw_switch
from vtt.ui.widgets.gui import Action, Gui, Hotspot
from vtt.ui.widgets.screen import Screen
from vtt.ui.widgets.text_fields import TextFields
from vtt.wording.language import _, ngettext
from vtt.wording.phrasebook import names_for

_PANEL, _LONGEST_NAME = 400, 60


class RosterReviewScreen(Screen):
    """The screen where an imported roster is checked, named and saved."""

    holds_drops = True

    def __init__(self, navigation: Navigation, army: ImportedArmy, back: Action, behind: Screen) -> None:
        self._navigation, self._army, self._back, self._behind = navigation, army, back, behind
        self._field = TextFields([army.name], _LONGEST_NAME)
        self._replacing, self._shown = False, 0
        # An army that is read again has had its bases settled.
        self._page = (
            "abilities" if any(each.entry for unit in army.units for each in unit.recruits) else "units"
        )
        self._abilities = AbilityList()
        self._corrections = Corrections(navigation, self, army, self.read_again)
        self._rebuild()

    @property
    def _name(self) -> str:
        return self._field.texts[0].strip() or self._army.name

    def _rebuild(self) -> None:
        self._document = self._army.document()
        self._position = build_army(self._document, "army", illegal_lists=True)
        self._destination = slot_for(self._document, self._name)
        self._abilities.abilities = listed_abilities(self._army, self._position)

    def read_again(self) -> None:
        """Reads the abilities anew, once the player's table of them has changed."""
        self._army.use_table(NamedRules())
        self._rebuild()

    def leave(self, then: Action) -> None:
        """Leaves through the screen on which the roster was dropped, since that may hold unsaved work."""
        self._behind.leave(then)

    def intercept(self, event: pygame.Event, now: float) -> bool:
        before = self._name
        taken = self._field.handle(event)
        taken |= self._page == "abilities" and self._abilities.search.intercept(event)
        if self._name != before:
            self._destination, self._replacing = slot_for(self._document, self._name), False
        return taken

    def draw(self, gui: Gui, now: float) -> None:
        screen, margin = gui.surface.get_rect(), gui.px(16)
        panel = Rect(screen.w - gui.px(_PANEL), 0, gui.px(_PANEL), screen.h)
        self._draw_title(gui, Rect(margin, gui.px(12), panel.left - 2 * margin, gui.px(44)))
        tabs = Rect(margin, gui.px(68), panel.left - margin - gui.px(22), gui.px(36))
        self._draw_tabs(gui, tabs)
        page = Rect(margin, tabs.bottom + gui.px(10), tabs.w, screen.h - tabs.bottom - gui.px(10) - margin)
        if self._page == "abilities":
            self._abilities.draw(gui, page, self._army, self._corrections, now)
        else:
            show = partial(setattr, self, "_shown")
            UnitCards(gui, self._army, self._position, self._shown, show, self._open_base_dialog).draw(page)
        gui.surface.fill(PANEL, panel)
        gui.surface.fill(LINE, Rect(panel.topleft, (1, panel.h)))
        room = panel.inflate(-2 * gui.px(20), -2 * margin)
        room.h = self._draw_saving(gui, room, now) - gui.px(10) - room.top
        draw_unit_sheet(
            gui, room, self._position, names_for(self._position, {}), list(self._position.units)[self._shown]
        )
        self.busy = self._field.focused or self._abilities.search.typing

    def _draw_tabs(self, gui: Gui, row: Rect) -> None:
        counts = Counter(each.verdict.enforced for each in self._abilities.abilities)
        abilities = _(
            "Abilities · enforced: {whole} · partly: {partly} · text only: {text}",
            whole=counts["whole"],
            partly=counts["partly"],
            text=counts["no"],
        )
        pages = {"units": _("Units and bases"), "abilities": abilities}
        draw_choice(gui, row, "page", pages, self._page, partial(setattr, self, "_page"))

    def _draw_title(self, gui: Gui, row: Rect) -> None:
        back = Rect(row.topleft, (gui.px(170), row.h))
        draw_button(gui, back, Button("back", _("Cancel"), self._back, pygame.K_ESCAPE, "left"))
        units = self._army.units
        title = [
            _("Imported roster"),
            points_text(self._army.points),
            ngettext("{count} unit", "{count} units", len(units)),
            ngettext("{count} figure", "{count} figures", sum(unit.figures for unit in units)),
        ]
        hint = _("A roster has no base sizes, so they are guessed. Click one to correct it.")
        if self._page == "abilities":
            hint = _(
                "On the left is the roster’s text, and on the right what is enforced. Click to change it."
            )
        left, width = back.right + gui.px(18), row.right - back.right - gui.px(18)
        gui.text(" · ".join(title), (left, row.top + gui.px(11)), 22, bold=True, width=width)
        gui.text(hint, (left, row.top + gui.px(36)), 13, SECONDARY, width=width)

    def _draw_saving(self, gui: Gui, room: Rect, now: float) -> int:
        """Draws the name field and the save buttons, upwards from the foot of `room`. Returns their top."""
        play = Rect(room.left, room.bottom - gui.px(54), room.w, gui.px(54))
        to_game = partial(self._save, lambda path: self._navigation.new_game(army=path))
        draw_button(
            gui, play, Button("play", _("Save and play"), to_game, pygame.K_RETURN, "flag", "brass"), 17
        )
        edit = Rect(room.left, play.top - gui.px(50), room.w, gui.px(42))
        to_editor = partial(self._save, self._navigation.edit_army)
        draw_button(gui, edit, Button("edit", _("Save and edit the army"), to_editor, icon="sliders"))
        y = edit.top - gui.px(10)
        if self._destination.name != self._name:
            y -= gui.px(28)
            toggle = partial(setattr, self, "_replacing", not self._replacing)
            draw_switch(
                gui,
                Rect(room.left, y, room.w, gui.px(28)),
                "replace",
                _("Replace it"),
                self._replacing,
                toggle,
            )
            words = _("You have another army of this name.")
            if not self._replacing:
                words += " " + _("This one will be “{name}”.", name=self._destination.name)
            y -= gui.height_of(words, 13, room.w) + gui.px(2)
            gui.paragraph(words, (room.left, y), room.w, 13, PINNED)
            y -= gui.px(6)
        field = Rect(room.left, y - gui.px(38), room.w, gui.px(38))
        gui.add(Hotspot("name", field.copy()))
        self._field.draw(gui, [field], now)
        draw_heading(gui, _("Name of the army"), (room.left, field.top - gui.px(14)), room.w)
        gui.surface.fill(LINE, Rect(room.left, field.top - gui.px(34), room.w, 1))
        return field.top - gui.px(34)

    def _open_base_dialog(self, unit: ImportedUnit, recruit: ImportedFigures) -> None:
        self._field.blur()
        self._shown = next(index for index, each in enumerate(self._army.units) if each is unit)
        base = self._army.base(recruit)
        alike = [
            each
            for each in unit.recruits
            if self._army.base(each) == base
            and each.key != recruit.key
            and each.form["move"] == recruit.form["move"]
        ]
        self._navigation.ask(BaseDialog(recruit, base, alike, self._correct, self._navigation.dismiss))

    def _correct(self, recruits: Sequence[ImportedFigures], size: Size | None) -> None:
        changes = dict.fromkeys((recruit.key for recruit in recruits), size)
        self._army.corrections = {key: s for key, s in {**self._army.corrections, **changes}.items() if s}
        self._rebuild()
        try:
            remember(changes)
        except BadInput as error:
            self._navigation.tell(_("This size cannot be remembered for next time"), str(error))

    def _save(self, then: Callable[[Path], object]) -> None:
        self._field.blur()
        destination = slot_for(self._document, self._name, replacing=self._replacing)
        try:
            write_document({**self._document, "name": destination.name}, destination.path)
        except BadInput as error:
            self._navigation.tell(_("The army cannot be saved"), str(error))
            return
        then(destination.path)
