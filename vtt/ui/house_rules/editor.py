"""The house-rules screen: the variants on the left, the settings, terrain or special rules on the right."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import GOOD, PANEL, PINNED, SECONDARY
from vtt.engine.position import Position
from vtt.session.house_rules.amending import amended
from vtt.session.house_rules.sets import HouseRules
from vtt.ui.house_rules.draft import RulesDraft
from vtt.ui.house_rules.settings_list import SettingsList
from vtt.ui.house_rules.special_rules import SpecialRulesPage
from vtt.ui.house_rules.terrain_table import TerrainTable
from vtt.ui.house_rules.variants_panel import VariantsPanel
from vtt.ui.rulebook.screen import Rulebook
from vtt.ui.shell.navigation import Navigation
from vtt.ui.special_rules.rule_list import Card
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_choice, draw_switch
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Action, Gui
from vtt.ui.widgets.notices import Notice
from vtt.ui.widgets.number_fields import ValueFields
from vtt.ui.widgets.screen import Screen
from vtt.ui.widgets.search import SearchBox
from vtt.wording.language import _, ngettext

_LEFT_PANEL, _WIDEST = 310, 1200


def count_of_changes(count: int) -> str:
    """A sentence on how many values differ from the default."""
    if not count:
        return _("Every setting has its default.")
    return ngettext(
        "{count} value differs from the default.", "{count} values differ from the default.", count
    )


def ask_to_drop_rules(navigation: Navigation, words: str, then: Action) -> None:
    """Asks whether to drop unsaved rules, and calls `then` if so."""

    def drop() -> None:
        navigation.dismiss()
        then()

    buttons = [
        Button("stay", _("Go on editing"), navigation.dismiss, pygame.K_ESCAPE, style="brass"),
        Button("leave", _("Drop the changes"), drop),
    ]
    navigation.ask(Notice(_("Drop your changes?"), words, buttons))


class HouseRulesEditor(Screen):
    """The screen that edits house rules. A subclass says what becomes of them.

    `start_name` is what it calls the position's own rules.
    """

    def __init__(
        self,
        navigation: Navigation,
        position: Position,
        back: Action,
        start_name: str,
        judge: Callable[[HouseRules], object],
    ) -> None:
        self._navigation, self._position, self._back = navigation, position, back
        self.draft = RulesDraft(HouseRules.of(position), judge)
        self.variants = VariantsPanel(navigation, self.draft, start_name)
        self._opened_with = self.draft.house
        self._typing, self._dropdown, self._search = ValueFields(self.draft.refuse), Dropdown(), SearchBox()
        self._settings = SettingsList(self.draft, self._typing, self._search, self._open_rulebook)
        self._terrain = TerrainTable(
            self.draft, self._dropdown, self._search, position.setup.table, self._open_rulebook
        )
        self.special = SpecialRulesPage(navigation, self, self.draft, position)
        self._tab, self._changed_only = "settings", False
        self._listed: object = None

    def accept_button(self) -> Button:
        """The button that puts the rules to use."""
        raise NotImplementedError

    def warning(self) -> str:
        """Why no rules can be accepted now, or "" if they can."""
        return ""

    def start_from(self, house: HouseRules, picked: str = "") -> None:
        """Starts from rules that were chosen before, instead of the position's own."""
        self.draft.house = self._opened_with = house
        self.variants.picked = picked

    @property
    def typing(self) -> bool:
        return self._typing.name is not None or self._search.typing

    def intercept(self, event: pygame.Event, now: float) -> bool:
        if event.type == pygame.DROPFILE:
            self.variants.load(Path(event.file))
        return self._typing.intercept(event) or self._search.intercept(event)

    def draw(self, gui: Gui, now: float) -> None:
        if self._listed != (listed := (self._search.text, self._changed_only)):
            self._listed = listed
            gui.scroll_to("settings", 0)
            gui.scroll_to("kinds", 0)
            gui.scroll_to("special-rules", 0)
        screen = gui.surface.get_rect()
        left = Rect(0, 0, gui.px(_LEFT_PANEL), screen.h)
        gui.surface.fill(PANEL, left)
        self._draw_left(gui, left.inflate(-gui.px(40), -gui.px(48)))
        room = Rect(left.right, 0, screen.w - left.w, screen.h).inflate(-gui.px(56), -gui.px(48))
        room = room.inflate(min(gui.px(_WIDEST) - room.w, 0), 0)
        self._draw_head(gui, Rect(room.topleft, (room.w, gui.px(40))), now)
        body = Rect(room.left, room.top + gui.px(54), room.w, room.h - gui.px(114))
        if self._tab == "settings":
            self._settings.draw(gui, body, self._changed_only, now)
        elif self._tab == "terrain":
            self._terrain.draw(gui, body, self._changed_only)
        else:
            self.special.draw(gui, body, self._is_listed)
        self._draw_foot(gui, Rect(room.left, room.bottom - gui.px(46), room.w, gui.px(46)))
        self._dropdown.draw_list(gui)
        self.busy = self.typing

    def _is_listed(self, card: Card) -> bool:
        wanted = self.special.is_changed(card) or not self._changed_only
        return wanted and self._search.finds(card.name, card.words, card.bearers)

    def _draw_head(self, gui: Gui, row: Rect, now: float) -> None:
        tabs, search, switch, book, reset = columns(gui, row, [375, 190, 180, 175, 170], 10)
        names = {"settings": _("Settings"), "terrain": _("Terrain"), "special": _("Special rules")}
        draw_choice(gui, tabs, "tab", names, self._tab, partial(setattr, self, "_tab"))
        self._search.draw(gui, search, now)
        flip = partial(setattr, self, "_changed_only", not self._changed_only)
        draw_switch(gui, switch, "changed-only", _("Changed only"), self._changed_only, flip)
        draw_button(
            gui, book, Button("rulebook", _("Rulebook"), partial(self._open_rulebook, None), icon="book")
        )
        undo = partial(self.draft.change_to, self.draft.standard) if self.draft.changes else None
        draw_button(gui, reset, Button("reset-all", _("Reset all"), undo, icon="undo"))

    def _draw_foot(self, gui: Gui, row: Rect) -> None:
        place, draft = row.move_to(width=gui.px(330), right=row.right), self.draft
        button = self.accept_button()
        draw_button(
            gui,
            place,
            replace(button, click=button.click and partial(self._confirm_losing_mixes, button.click)),
        )
        trouble = draft.trouble or ("" if draft.news else self.warning())
        width = place.left - row.left - gui.px(16)
        words = trouble or draft.news or count_of_changes(len(draft.changes))
        ink = PINNED if trouble else GOOD if draft.news else SECONDARY
        top = row.centery - min(gui.height_of(words, 14, width), gui.px(58)) / 2
        gui.paragraph(words, (row.left, top), width, 14, ink)

    def _draw_left(self, gui: Gui, room: Rect) -> None:
        gui.text(_("House rules"), (room.left, room.top + gui.px(16)), 26, bold=True, width=room.w)
        self.variants.draw(gui, Rect(room.left, room.top + gui.px(50), room.w, room.h - gui.px(104)))
        foot = Rect(room.left, room.bottom - gui.px(46), room.w, gui.px(46))
        draw_button(
            gui, foot, Button("back", _("Cancel"), partial(self.leave, self._back), pygame.K_ESCAPE, "left")
        )

    def leave(self, then: Action) -> None:
        """Calls `then`, after asking if there are changes that are neither in force nor saved."""
        self._typing.close()
        if self.draft.house == self._opened_with or not self.variants.unsaved:
            self._confirm_losing_mixes(then)
        else:
            ask_to_drop_rules(
                self._navigation, _("These rules are neither in force nor saved as a variant."), then
            )

    def _confirm_losing_mixes(self, then: Action) -> None:
        """Calls `then`, after asking if the list holds another mix, made here, that would be lost."""
        if any(mix not in (self._opened_with, self.draft.house) for mix in self.variants.mixes):
            ask_to_drop_rules(
                self._navigation, _("Your own mix of house rules is not saved as a variant."), then
            )
        else:
            then()

    def _open_rulebook(self, rule: str | None) -> None:
        back = partial(self._navigation.show, self)
        self._navigation.show(Rulebook(self._position, back, rule, self.draft.house, over=self))


class ScenarioRulesEditor(HouseRulesEditor):
    """The house-rules screen for a scenario. `agree` is given the rules, and the picked variant's id."""

    def __init__(
        self,
        navigation: Navigation,
        scenario: Position,
        back: Action,
        start_name: str,
        agree: Callable[[HouseRules, str], object],
    ) -> None:
        super().__init__(navigation, scenario, back, start_name, partial(amended, scenario))
        self._agree = agree

    def accept_button(self) -> Button:
        return Button("accept", _("Use these rules"), self._accept, pygame.K_RETURN, style="brass")

    def _accept(self) -> None:
        self._agree(self.draft.house, self.variants.picked)
        self._back()
