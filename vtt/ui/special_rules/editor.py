"""The rule editor: a rule's parts on the left, one in the middle, and what it comes to on the right."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import (
    BRASS,
    LINE,
    PANEL,
    PAPER,
    PAPER_LINE,
    PAPER_NOTE,
    PAPER_TEXT,
    PINNED,
    RAISED,
    SECONDARY,
    WHITE,
    mixed,
)
from vtt.engine.special.records import Effect, SpecialRule
from vtt.engine.special.vocabulary import MOST_EFFECTS
from vtt.ui.editor.tools.texts import reworded
from vtt.ui.shell.navigation import Navigation
from vtt.ui.special_rules import sample_panel
from vtt.ui.special_rules.bearers_page import BearersPage
from vtt.ui.special_rules.draft import ACTION, BEARERS, Path, RuleDraft
from vtt.ui.special_rules.fitting import Section
from vtt.ui.special_rules.part_page import PartPage
from vtt.ui.special_rules.questions import Questions
from vtt.ui.special_rules.setting import RuleSetting
from vtt.ui.widgets.controls import Button, draw_button, draw_buttons, draw_heading
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.ui.widgets.keys import chord_name, is_chord
from vtt.ui.widgets.menu import Menu
from vtt.ui.widgets.notices import Notice
from vtt.ui.widgets.number_fields import ValueFields
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _, localised
from vtt.wording.special_rules.names import name_of
from vtt.wording.special_rules.sentences import action_text, effect_text, rule_text

_LEFT, _RIGHT, _WIDEST = 330, 430, 900
_LONGEST_NAME, _LONGEST_NOTE, _MOST_LINES = 50, 400, 4


class RuleEditor(Screen):
    """The screen on which one special rule is written. `accept` is given it, before going back to `over`.

    A `rule` with no id is a new one.
    """

    holds_drops = True

    def __init__(
        self, navigation: Navigation, over: Screen, setting: RuleSetting, rule: SpecialRule,
        accept: Callable[[SpecialRule], object],
    ) -> None:  # fmt: skip
        self._navigation, self._over, self._accept = navigation, over, accept
        self.draft, self._position = RuleDraft(rule, setting), setting.position
        self._start, self._menu, self._refusal = self.draft.now, Menu(), ""
        self._typing = ValueFields(partial(setattr, self, "_refusal"))
        self._questions = Questions(navigation, self.draft, self._menu)
        self._bearers, self.sample = BearersPage(self.draft), sample_panel.SamplePanel(self.draft, self._menu)
        self._part: Path = ("effects", 0) if rule.everyone or rule.given_to else BEARERS
        self._heights: dict[Section, int] = {}
        self._page_height = 0

    @property
    def typing(self) -> bool:
        """Whether a value is being typed."""
        return self._typing.name is not None

    def intercept(self, event: pygame.Event, now: float) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._refusal = ""
        if self._typing.intercept(event):
            return True
        draft = self.draft
        for key, history, step in (
            (pygame.K_z, draft.past, draft.undo),
            (pygame.K_y, draft.future, draft.redo),
        ):
            if is_chord(event, key) and history and not self._menu.is_open:
                step()
                return True
        return False

    def leave(self, then: Action) -> None:
        self._ask_to_drop(partial(self._over.leave, then))

    def draw(self, gui: Gui, now: float) -> None:
        screen = gui.surface.get_rect()
        left = screen.move_to(w=gui.px(_LEFT))
        right = screen.move_to(w=gui.px(_RIGHT), right=screen.right)
        page = Rect(left.right, 0, right.left - left.right, screen.h).inflate(-gui.px(48), -gui.px(48))
        page = page.inflate(min(gui.px(_WIDEST) - page.w, 0), 0)
        if self._part not in dict(parts := self._parts()):
            self._part = parts[-2][0]
        for panel in (left, right):
            gui.surface.fill(PANEL, panel)
        self._draw_left(gui, left.inflate(-gui.px(40), -gui.px(48)), parts, now)
        heights = dict(self._heights), self._page_height
        self._draw_page(gui, page, dict(parts)[self._part][0], now)
        self._draw_right(gui, right.inflate(-gui.px(40), -gui.px(48)))
        self._menu.draw(gui)
        self.busy = self.typing or heights != (self._heights, self._page_height)

    def _parts(self) -> list[tuple[Path, tuple[str, str]]]:
        """Each part of the rule, with its title and its words."""
        position, rule = self._position, self.draft.now.rule
        parts: list[tuple[Path, tuple[str, str]]] = []
        if rule.action is not None:
            parts.append((ACTION, (_("The action"), action_text(position, rule))))
        for number, effect in enumerate(rule.effects):
            words = effect_text(position, rule, effect) if effect else _("Nothing yet.")
            parts.append((("effects", number), (_("Effect {number}", number=number + 1), words)))
        return [
            *parts,
            (BEARERS, (_("Given to"), self.draft.setting.bearers_text(rule) or _("Nothing yet."))),
        ]

    def _draw_left(self, gui: Gui, room: Rect, parts: list[tuple[Path, tuple[str, str]]], now: float) -> None:
        draft, rule = self.draft, self.draft.now.rule
        gui.text(_("Special rule"), (room.left, room.top + gui.px(16)), 26, bold=True, width=room.w)
        box = Rect(room.left, room.top + gui.px(72), room.w, gui.px(36))
        draw_heading(gui, _("Name"), (room.left, box.top - gui.px(13)))
        rename = partial(self._reword, "name")
        if draft.setting.fixed_bearers:
            gui.text(name_of(rule), box.midleft, 16, bold=True, width=box.w)
        else:
            self._typing.draw_entry(gui, box, "name", name_of(rule), rename, now, _LONGEST_NAME)
        foot = room.move_to(h=gui.px(46), bottom=room.bottom)
        view = Rect(room.left, box.bottom + gui.px(14), room.w, foot.top - box.bottom - gui.px(26))
        inside, faulty = view.w - gui.px(24), {finding.part for finding in draft.now.findings}
        lines = [self._first_lines(gui, words, inside) for _path, (_title, words) in parts]
        heights = [gui.px(44) + gui.height_of(words, 13, inside) for words in lines]
        more = len(rule.effects) < MOST_EFFECTS
        adds = [
            Button("add-effect", _("Add an effect"), partial(self._add, {}) if more else None, icon="plus")
        ]
        if rule.action is None:
            tip = Tip(_("Something that a unit chooses to do, with a cost and limits."))
            click = partial(self._add, {"on": "use"}) if more else None
            adds.append(Button("add-action", _("Add an action"), click, icon="plus", tip=tip))
        with gui.scrolling("parts", view, sum(heights) + gui.px(42) * len(adds) + gui.px(12)) as top:
            for (path, (title, _words)), words, height in zip(parts, lines, heights, strict=True):
                if path == BEARERS:
                    for button in adds:
                        draw_button(gui, Rect(view.left, top, view.w, gui.px(36)), button, 14)
                        top += gui.px(42)
                    top += gui.px(12)
                card, chosen = Rect(view.left, top, view.w, height - gui.px(6)), path == self._part
                name = "-".join(map(str, ("part", *path)))
                hovered = gui.add(Hotspot(name, card.copy(), partial(setattr, self, "_part", path)))
                gui.plate(
                    card, mixed(RAISED, WHITE, 0.08 * hovered), BRASS if chosen else LINE, rim=1 + chosen
                )
                gui.text(title, (card.left + gui.px(12), card.top + gui.px(18)), 15, bold=True, width=inside)
                gui.paragraph(words, (card.left + gui.px(12), card.top + gui.px(30)), inside, 13, SECONDARY)
                if path in faulty:
                    gui.icon("warning", (card.right - gui.px(20), card.top + gui.px(18)), 17, PINNED)
                top += height
        cancel = partial(self._ask_to_drop, self._go_back)
        draw_button(gui, foot, Button("back", _("Cancel"), cancel, pygame.K_ESCAPE, "left"))

    @staticmethod
    def _first_lines(gui: Gui, words: str, width: int) -> str:
        lines = gui.lines(words, 13, width)
        return words if len(lines) <= _MOST_LINES else " ".join(lines[: _MOST_LINES - 1]) + "…"

    def _draw_page(self, gui: Gui, room: Rect, title: str, now: float) -> None:
        draft, part = self.draft, self._part
        tools = [
            Button("undo", "", draft.undo if draft.past else None, icon="undo", tip=Tip(_("Undo"))),
            Button("redo", "", draft.redo if draft.future else None, icon="redo", tip=Tip(_("Redo"))),
        ]
        if part[0] == "effects":
            copy = partial(self._add, draft.at(part)) if len(draft.now.rule.effects) < MOST_EFFECTS else None
            tools += [
                Button("copy-effect", "", copy, icon="duplicate", tip=Tip(_("Copy this effect"))),
                Button(
                    "remove-effect",
                    "",
                    partial(draft.remove, part),
                    icon="bin",
                    tip=Tip(_("Remove this effect")),
                ),
            ]
        gui.list_key(chord_name("Z"), _("Undo"))
        gui.list_key(chord_name("Y"), _("Redo"))
        gui.text(title, (room.left, room.top + gui.px(18)), 22, bold=True, width=room.w - gui.px(210))
        draw_buttons(gui, room.move_to(size=(gui.px(48) * len(tools), gui.px(38)), right=room.right), tools)
        note = room.move_to(h=gui.px(36), bottom=room.bottom - gui.px(5))
        body = Rect(room.left, room.top + gui.px(52), room.w, note.top - room.top - gui.px(64))
        body.h -= self._draw_original(gui, body)
        if part == BEARERS and draft.setting.fixed_bearers:
            words = _("It goes to whatever has this ability, in this roster and in later ones.")
            gui.paragraph(words, body.topleft, body.w, 15, SECONDARY)
        elif part == BEARERS:
            self._bearers.draw(gui, body)
        else:
            with gui.scrolling("part", body, self._page_height, showing=part) as top:
                page = PartPage(
                    gui, body.move_to(top=top), draft, self._questions, self._typing, self._heights, now
                )
                page.draw(part)
            self._page_height = page.top - top
        if draft.setting.fixed_bearers:
            return
        label = gui.text(_("Your own note"), note.midleft, 14, SECONDARY).w + gui.px(14)
        box, text = note.move_to(w=note.w - label, right=note.right), localised(draft.now.rule.text)
        self._typing.draw_entry(gui, box, "text", text, partial(self._reword, "text"), now, _LONGEST_NOTE)

    def _draw_original(self, gui: Gui, room: Rect) -> int:
        """Draws the text that the rule is written for, if any, at the foot of `room`. Returns its height."""
        if not (text := self.draft.setting.original):
            return 0
        height = gui.height_of(text, 14, room.w)
        view = room.move_to(h=min(height, room.h // 4), bottom=room.bottom)
        draw_heading(gui, _("The roster’s text"), (room.left, view.top - gui.px(13)))
        with gui.scrolling("original", view, height) as top:
            gui.paragraph(text, (view.left, top), view.w, 14, SECONDARY)
        return view.h + gui.px(36)

    def _draw_right(self, gui: Gui, room: Rect) -> None:
        state = self.draft.now
        foot = room.move_to(h=gui.px(46), bottom=room.bottom)
        sample = room.move_to(h=gui.px(sample_panel.HEIGHT), bottom=foot.top)
        view, inside = room.move_to(h=sample.top - room.top - gui.px(14)), room.w - gui.px(32)
        written = replace(state.rule, effects=tuple(filter(None, state.rule.effects)))
        words = rule_text(self._position, written) if written.effects else ""
        shown = words or _("The rule is put into words here, as you build it.")
        notes = [(self._refusal, True)] * bool(self._refusal) + [finding[:2] for finding in state.findings]
        heights = [gui.height_of(note, 13, view.w - gui.px(26)) + gui.px(8) for note, _fault in notes]
        height = gui.height_of(shown, 15, inside) + gui.px(58)
        with gui.scrolling("sentence", view, height + gui.px(12) + sum(heights)) as top:
            gui.plate(Rect(view.left, top, view.w, height), PAPER, PAPER_LINE)
            left, name = view.left + gui.px(16), name_of(written)
            gui.text(name, (left, top + gui.px(24)), 18, PAPER_TEXT, bold=True, width=inside)
            gui.paragraph(shown, (left, top + gui.px(44)), inside, 15, PAPER_TEXT if words else PAPER_NOTE)
            top += height + gui.px(12)
            for (note, fault), needed in zip(notes, heights, strict=True):
                gui.icon("warning" if fault else "hint", (view.left + gui.px(9), top + gui.px(9)), 17, PINNED)
                gui.paragraph(
                    note,
                    (view.left + gui.px(26), top),
                    view.w - gui.px(26),
                    13,
                    PINNED if fault else SECONDARY,
                )
                top += needed
        self.sample.draw(gui, sample)
        click = partial(self._keep, state.finished) if state.finished else None
        tip = None if click else Tip(state.findings[0].words)
        draw_button(
            gui, foot, Button("accept", _("Keep this rule"), click, pygame.K_RETURN, style="brass", tip=tip)
        )

    def _add(self, effect: Effect) -> None:
        self._part = self.draft.add_effect(effect)

    def _reword(self, key: str, words: str) -> None:
        if text := reworded(self.draft.now.entry.get(key), words):
            self.draft.put((key,), text)
        else:
            self.draft.remove((key,))

    def _keep(self, rule: SpecialRule) -> None:
        self._go_back()
        self._accept(rule)

    def _go_back(self) -> None:
        self._navigation.show(self._over)

    def _ask_to_drop(self, then: Action) -> None:
        """Calls `then`, after asking if the rule has been changed."""

        def drop() -> None:
            self._navigation.dismiss()
            then()

        self._typing.close()
        if self.draft.now.entry == self._start.entry:
            then()
            return
        buttons = [
            Button("stay", _("Go on editing"), self._navigation.dismiss, pygame.K_ESCAPE, style="brass"),
            Button("leave", _("Drop the changes"), drop),
        ]
        self._navigation.ask(Notice(_("Drop your changes?"), _("This rule has not been kept."), buttons))
