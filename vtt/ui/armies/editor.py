"""The army editor: a list of entries, the page of one, and what the army comes to."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, GOOD, LINE, PANEL, PINNED, SECONDARY, TEXT
from vtt.files.armies.drafts import ArmyDraft
from vtt.files.armies.listing import Document
from vtt.files.editing.armies import Kind, names_of, users
from vtt.ui.armies.base_preview import draw_emblem, draw_figure_grid
from vtt.ui.armies.entry_page import EntryPage
from vtt.ui.armies.pages import ArmyEditorPages
from vtt.ui.armies.review import ArmyReview
from vtt.ui.armies.special_rules import ArmyRuleList
from vtt.ui.armies.state import ArmyEditorState
from vtt.ui.editor.rows import RowLayout
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_button, draw_buttons, draw_choice
from vtt.ui.widgets.delete_dialog import ask_to_delete
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.ui.widgets.keys import chord_name, is_chord
from vtt.ui.widgets.notices import Notice
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import N_, _, localised

_TOP, _LIST, _REVIEW = 66, 320, 340


class _Tab(NamedTuple):
    label: str
    new_button: str = ""
    when_empty: str = ""


_TABS: dict[Kind, _Tab] = {
    "army": _Tab(N_("Army")),
    "units": _Tab(
        N_("Units"),
        N_("New unit"),
        N_("A unit is figures that act together. Your first comes with five riflemen, ready to play."),
    ),
    "profiles": _Tab(
        N_("Profiles"),
        N_("New profile"),
        N_("A profile is a kind of figure: its base, and what it carries."),
    ),
    "weapons": _Tab(N_("Weapons"), N_("New weapon"), N_("Make a weapon here, then give it to a profile.")),
    "powers": _Tab(
        N_("Powers"), N_("New power"), N_("Make a power here, then give it to a psyker’s profile.")
    ),
    "special_rules": _Tab(N_("Special rules")),
}
# What is said in place of a list, under the tabs that have none.
_INTRODUCTIONS: dict[Kind, str] = {
    "army": N_("An army is made of units, a unit of figures, and each figure has a profile with weapons."),
    "special_rules": N_(
        "These rules go with the army to any table, which enforces them. "
        "Give one to the whole army, or to some of its units, profiles and weapons."
    ),
}


class ArmyEditor(Screen):
    """The screen on which an army is edited. Every change is saved at once."""

    def __init__(
        self, navigation: Navigation, document: Document, path: Path, pages: ArmyEditorPages
    ) -> None:
        self._navigation, self._pages = navigation, pages
        self.editor = ArmyEditorState(navigation, ArmyDraft(document, path, pages.mended), pages.with_new)
        self._review, self._rules = ArmyReview(self.editor.draft, pages), ArmyRuleList(self, self.editor)
        # A page is measured as it is drawn, and so drawn again when its height has changed.
        self._heights: dict[str, int] = {}
        self._settled = True

    @property
    def path(self) -> Path:
        return self.editor.draft.path

    @property
    def typing(self) -> bool:
        """Whether a value is being typed."""
        return self.editor.typing.name is not None

    def intercept(self, event: pygame.Event, now: float) -> bool:
        editor = self.editor
        if event.type == pygame.DROPFILE:
            editor.typing.close()
            editor.take_token(Path(event.file))
            return True
        if editor.typing.intercept(event):
            return True
        redo = is_chord(event, pygame.K_y)
        if (redo or is_chord(event, pygame.K_z)) and not editor.dropdown.is_open:
            if redo:
                editor.redo()
            else:
                editor.undo()
            return True
        return False

    def leave(self, then: Action) -> None:
        """Calls `then`, and asks first only if the army cannot be saved."""
        draft = self.editor.draft
        self.editor.typing.close()
        if draft.trouble:
            draft.save()
        if not draft.trouble:
            then()
            return
        buttons = [
            Button("stay", _("Cancel"), self._navigation.dismiss, pygame.K_ESCAPE, style="brass"),
            Button("leave", _("Leave"), then),
        ]
        self._navigation.ask(Notice(_("Your last changes are not saved"), draft.trouble, buttons))

    def draw(self, gui: Gui, now: float) -> None:
        screen, margin, editor = gui.surface.get_rect(), gui.px(18), self.editor
        if self._review.document is not editor.draft.document:
            self._review = ArmyReview(editor.draft, self._pages)
        top = screen.move_to(height=gui.px(_TOP))
        left = Rect(0, top.bottom + 1, gui.px(_LIST), screen.h - top.h)
        right = left.move_to(width=gui.px(_REVIEW), right=screen.right)
        for panel in (top, left, right):
            gui.surface.fill(PANEL, panel)
        gui.surface.fill(LINE, Rect(top.bottomleft, (top.w, 1)))
        page = Rect(left.topright, (right.left - left.right, left.h)).inflate(-gui.px(48), -2 * margin)
        self._draw_top(gui, top.inflate(-2 * margin, -gui.px(24)))
        self._draw_list(gui, left.inflate(-2 * margin, -2 * margin), now)
        if editor.kind == "special_rules":
            self._settled = True
            self._rules.draw(gui, page)
        else:
            self._draw_page(gui, page, now)
        self._draw_refusal(gui, page)
        self._draw_review(gui, right.inflate(-2 * margin, -2 * margin))
        editor.dropdown.draw_list(gui)
        self.busy = self.typing or not self._settled

    def _draw_top(self, gui: Gui, room: Rect) -> None:
        editor, draft = self.editor, self.editor.draft
        back = Button("back", _("Armies"), self._navigation.show_armies, pygame.K_ESCAPE, "left")
        draw_button(gui, room.move_to(width=gui.px(_LIST - 36)), back)
        kinds: tuple[Kind, ...] = (*self._pages.kinds, "special_rules")
        tabs = {kind: _(_TABS[kind].label) for kind in kinds}
        row = Rect(gui.px(_LIST + 24), room.top, gui.px(130 * len(tabs)), room.h)
        row.w = min(row.w, room.right - gui.px(_REVIEW - 20) - row.left)
        draw_choice(gui, row, "tab", tabs, editor.kind, editor.open)
        history = [
            Button("undo", _("Undo"), editor.undo if draft.past else None, icon="undo"),
            Button("redo", _("Redo"), editor.redo if draft.future else None, icon="redo"),
        ]
        draw_buttons(gui, room.move_to(width=gui.px(_REVIEW - 36), right=room.right), history)
        gui.list_key(chord_name("Z"), _("Undo"))
        gui.list_key(chord_name("Y"), _("Redo"))

    def _draw_list(self, gui: Gui, room: Rect, now: float) -> None:
        editor, army = self.editor, self.editor.draft.document
        if editor.kind in _INTRODUCTIONS:
            gui.paragraph(_(_INTRODUCTIONS[editor.kind]), room.topleft, room.w, 15, SECONDARY)
            return
        new = Button(
            "new",
            _(_TABS[editor.kind].new_button),
            editor.add,
            icon="plus",
            style="plain" if editor.entries else "brass",
        )
        draw_button(gui, room.move_to(height=gui.px(42)), new)
        rows = Rect(room.left, room.top + gui.px(52), room.w, room.h - gui.px(104))
        names, weapons = names_of(army, editor.kind), names_of(army, "weapons")
        with gui.scrolling(
            f"list-{editor.kind}", rows, (gui.px(46) + gui.px(4)) * len(editor.entries)
        ) as top:
            layout = RowLayout(gui, rows.move_to(top=top), editor.typing, editor.dropdown, now)
            for rank, (name, entry) in enumerate(editor.entries):
                if editor.kind == "profiles":
                    first, *others = entry.get("weapons") or [""]
                    note = weapons.get(first, first) + (f" +{len(others)}" if others else "")
                else:
                    note = self._pages.caption(editor.kind, entry)
                click, chosen = partial(editor.open, editor.kind, rank), rank == editor.place.rank
                emblem = layout.item(f"entry-{rank}", names[name], note, click, chosen=chosen)
                position, figures = self._review.shown(editor.kind, name)
                if self._review.is_faulty(editor.kind, name):
                    gui.icon("warning", emblem.center, 24, PINNED)
                elif figures and editor.kind in ("units", "profiles"):
                    draw_emblem(gui, position, figures[0], emblem)
                else:
                    gui.icon(self._pages.icon(editor.kind, entry), emblem.center, 22, BRASS)
        buttons = [
            Button("copy", _("Copy"), editor.copy if editor.entries else None, icon="duplicate"),
            Button("delete", _("Delete"), self._delete if editor.entries else None, icon="bin"),
        ]
        draw_buttons(gui, room.move_to(height=gui.px(42), bottom=room.bottom), buttons)

    def _draw_page(self, gui: Gui, room: Rect, now: float) -> None:
        editor = self.editor
        self._settled = True
        if not editor.entries:
            gui.paragraph(
                _(_TABS[editor.kind].when_empty), room.topleft, min(room.w, gui.px(560)), 17, SECONDARY
            )
        else:
            name = f"page-{editor.kind}-{editor.place.rank}"
            with gui.scrolling(name, room, self._heights.get(name, 10**5)) as top:
                page = EntryPage(gui, room.move_to(top=top), editor, self._rules, now)
                self._pages.fill(page)
            self._settled = self._heights.get(name) == page.top - top
            self._heights[name] = page.top - top

    def _draw_refusal(self, gui: Gui, room: Rect) -> None:
        editor = self.editor
        if editor.refusal:
            height = gui.height_of(editor.refusal, 14, room.w - gui.px(56)) + gui.px(20)
            plate = room.move_to(height=height, bottom=room.bottom)
            gui.plate(plate, PANEL, PINNED)
            gui.icon("warning", (plate.left + gui.px(22), plate.centery), 20, PINNED)
            gui.paragraph(
                editor.refusal,
                (plate.left + gui.px(44), plate.top + gui.px(10)),
                room.w - gui.px(56),
                14,
                PINNED,
            )

    def _draw_review(self, gui: Gui, room: Rect) -> None:
        draft, review = self.editor.draft, self._review
        side = draft.position.setup.sides[0]
        gui.text(localised(side.name), (room.left, room.top + gui.px(12)), 20, bold=True, width=room.w)
        summary = self._pages.summary(draft.position, side.id)
        gui.text(summary, (room.left, room.top + gui.px(40)), 14, BRASS, width=room.w)
        grid = Rect(room.left, room.top + gui.px(62), room.w, gui.px(190))
        bottom = self._draw_figures(gui, grid)
        play = room.move_to(height=gui.px(50), bottom=room.bottom)
        notes = Rect(room.left, bottom + gui.px(14), room.w, play.top - bottom - gui.px(24))
        lines = [(verdict.words, verdict.legal) for verdict in review.verdicts]
        if draft.news:
            lines.insert(0, (draft.news, False))
        lines.append((draft.trouble or _("Every change is saved at once."), not draft.trouble))
        width, gap = notes.w - gui.px(36), gui.px(10)
        heights = [gui.height_of(words, 13, width) + gap for words, _fine in lines]
        with gui.scrolling("verdicts", notes, sum(heights)) as top:
            for words, fine in lines:
                middle = (notes.left + gui.px(9), top + gui.px(9))
                gui.icon("check" if fine else "warning", middle, 17, GOOD if fine else PINNED)
                top = (
                    gui.paragraph(
                        words, (notes.left + gui.px(26), top), width, 13, SECONDARY if fine else PINNED
                    )
                    + gap
                )
        ready = draft.position.units and not (draft.problems or draft.trouble)
        click = (lambda: self._navigation.new_game(draft.path)) if ready else None
        tip = None if ready else Tip(_("It needs a unit, and no fault."))
        draw_button(
            gui, play, Button("play", _("Play with this army"), click, None, "flag", "brass", tip), 16
        )

    def _draw_figures(self, gui: Gui, room: Rect) -> int:
        """Draws the figures of the open entry, or those that carry it. Returns their bottom."""
        editor, top = self.editor, room.top
        if not editor.entries or editor.kind == "special_rules":
            return top
        position, figures = self._review.shown(editor.kind, editor.id)
        if editor.kind in ("weapons", "powers"):
            names = ", ".join(users(editor.draft.document, editor.place))[:200]
            words = _("Used by: {names}", names=names) if names else _("Give it to a figure, under Profiles.")
            top = gui.paragraph(words, room.topleft, room.w, 14, TEXT if names else PINNED) + gui.px(8)
        if not figures:
            return top
        draw_figure_grid(gui, room.move_to(top=top), position, figures)
        return top + room.h

    def _delete(self) -> None:
        """Deletes the open entry, and asks first if others use it."""
        editor, army = self.editor, self.editor.draft.document
        if not (names := users(army, editor.place)):
            editor.delete()
            return
        words = _("It is used by: {names}. They will do without it.", names=", ".join(names))
        if editor.kind == "profiles":
            words += " " + _("A unit that is left with no figure is deleted too.")
        title = _("Delete “{name}”?", name=names_of(army, editor.kind)[editor.id])
        ask_to_delete(self._navigation, title, words, editor.delete)
