"""The special rules of a game or an army in words, with the ways to write, change and remove one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, LINE, PANEL, PINNED, SECONDARY, TEXT
from vtt.engine.special.records import BearerKind, SpecialRule
from vtt.engine.special.vocabulary import MOST_RULES
from vtt.files.armies.duplicate_names import numbered
from vtt.files.editing.armies import id_for
from vtt.files.special_rules.warnings import warnings_for
from vtt.ui.shell.navigation import Navigation
from vtt.ui.special_rules.editor import RuleEditor
from vtt.ui.special_rules.setting import RuleSetting
from vtt.ui.special_rules.shelf_dialog import ShelfDialog
from vtt.ui.widgets.controls import Button, draw_buttons, draw_tag
from vtt.ui.widgets.gui import Gui, Tip
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _
from vtt.wording.special_rules.names import name_of
from vtt.wording.special_rules.sentences import rule_text

Given = Mapping[BearerKind, tuple[str, ...]]


class Card(NamedTuple):
    """A rule as the list shows it."""

    rule: SpecialRule
    name: str
    words: str
    bearers: str
    warning: str


class RuleList(ABC):
    """The list of special rules on the screen `over`. A subclass says where they come from and go."""

    def __init__(self, navigation: Navigation, over: Screen) -> None:
        self._navigation, self._over = navigation, over
        self._known: tuple[object, list[Card]] = (None, [])

    @property
    @abstractmethod
    def state(self) -> object:
        """An object that is replaced whenever the rules change."""

    @abstractmethod
    def setting(self) -> RuleSetting:
        """What the rules are written for."""

    @abstractmethod
    def rules(self) -> Sequence[SpecialRule]:
        """The rules to list."""

    @abstractmethod
    def keep(self, rule: SpecialRule) -> None:
        """Adds a rule, or puts it in the place of the one with its id."""

    @abstractmethod
    def remove(self, rule: SpecialRule) -> None: ...

    def origin(self, rule: SpecialRule) -> str:
        """A word or two on where a rule comes from, if that needs saying."""
        return ""

    @property
    def cards(self) -> list[Card]:
        if self._known[0] is not self.state:
            setting, cards = self.setting(), []
            for rule in self.rules():
                warning = next(warnings_for(setting.position, rule, whole_game=setting.whole_game), "")
                # An army may well have rules for troops that it has not brought.
                warning = "" if rule.source == "army" and setting.whole_game else warning
                name, words = name_of(rule), rule_text(setting.position, rule)
                cards.append(Card(rule, name, words, setting.bearers_text(rule), warning))
            self._known = self.state, cards
        return self._known[1]

    def write(self, given: Given | None = None) -> None:
        """Opens the editor on a blank rule, which is for everyone unless it is `given` to something."""
        self.edit(SpecialRule(id="", everyone=not given, given_to=given or {}, effects=({},)))

    def open_shelf(self, given: Given | None = None) -> None:
        """Shows the shelf. The rule that is taken from it opens in the editor, `given` to those bearers."""

        def take(rule: SpecialRule) -> None:
            self.copy(replace(rule, everyone=False, given_to=given) if given else rule)

        self._navigation.ask(ShelfDialog(self.setting().position, take, self._navigation.dismiss))

    def copy(self, rule: SpecialRule) -> None:
        """Opens the editor on a copy of a rule, with a name of its own: rules of one name do not stack."""
        name = numbered(rule.name or name_of(rule), [each.name or name_of(each) for each in self.rules()])
        self.edit(replace(rule, id=id_for(rule.written_id, list(self.setting().taken)), name=name))

    def edit(self, rule: SpecialRule) -> None:
        self._navigation.show(RuleEditor(self._navigation, self._over, self.setting(), rule, self.keep))

    def draw(self, gui: Gui, room: Rect, shown: Callable[[Card], bool] = lambda card: True) -> None:
        full = len(self.cards) >= MOST_RULES
        starts = [
            Button("new-rule", _("Write a new rule"), None if full else self.write, icon="plus"),
            Button("open-shelf", _("Take a ready rule…"), None if full else self.open_shelf, icon="book"),
        ]
        draw_buttons(gui, room.move_to(size=(min(gui.px(560), room.w), gui.px(42))), starts)
        view = Rect(room.left, room.top + gui.px(56), room.w, room.h - gui.px(56))
        if not self.cards:
            words = _(
                "A special rule is an idea of your own that the table enforces: a bonus, a re-roll, an aura, "
                "a new action, a minefield. Build one from menus, or start from a ready one."
            )
            gui.paragraph(words, (view.left, view.top + gui.px(10)), min(view.w, gui.px(620)), 16, SECONDARY)
        cards, inside = list(filter(shown, self.cards)), view.w - gui.px(32)
        heights = [
            gui.px(88)
            + gui.height_of(card.words, 14, inside)
            + gui.height_of(card.warning, 13, inside) * bool(card.warning)
            for card in cards
        ]
        with gui.scrolling("special-rules", view, sum(heights)) as top:
            for card, height in zip(cards, heights, strict=True):
                if view.colliderect(place := Rect(view.left, top, view.w, height - gui.px(8))):
                    self._draw_card(gui, place, card, full=full)
                top += height

    def _draw_card(self, gui: Gui, place: Rect, card: Card, *, full: bool) -> None:
        rule, left, inside = card.rule, place.left + gui.px(16), place.w - gui.px(32)
        gui.plate(place, PANEL, LINE, corner=9)
        tools = Rect(place.right - gui.px(240), place.top + gui.px(8), gui.px(232), gui.px(34))
        copy = None if full else partial(self.copy, rule)
        buttons = [
            Button(f"edit-{rule.id}", _("Change"), partial(self.edit, rule), icon="pencil"),
            Button(f"copy-{rule.id}", "", copy, icon="duplicate", tip=Tip(_("Copy"))),
            Button(f"remove-{rule.id}", "", partial(self.remove, rule), icon="bin", tip=Tip(_("Remove"))),
        ]
        draw_buttons(gui, tools, buttons, 14)
        origin = self.origin(rule)
        tag = tools.move_to(
            size=(gui.width_of(origin, 12, True) + gui.px(16), gui.px(22)), centery=tools.centery
        )
        name = gui.text(
            card.name, (left, tools.centery), 17, bold=True, width=tools.left - left - tag.w - gui.px(20)
        )
        if origin:
            draw_tag(gui, tag.move_to(left=name.right + gui.px(10)), origin, SECONDARY)
        top = gui.paragraph(card.words, (left, place.top + gui.px(46)), inside, 14, TEXT)
        if card.bearers:
            words = gui.lines(_("Given to: {bearers}", bearers=card.bearers), 13, inside - gui.px(16))
            gui.text(words[0] + "…" * (len(words) > 1), (left, top + gui.px(14)), 13, BRASS)
        gui.paragraph(card.warning, (left, top + gui.px(25 if card.bearers else 8)), inside, 13, PINNED)
