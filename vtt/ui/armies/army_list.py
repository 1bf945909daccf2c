"""The list of armies: the player's own, and the shipped ones."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from vtt.catalogue import GAMES, game_of
from vtt.drawing.canvas.palette import BRASS, PANEL, PINNED, SECONDARY
from vtt.files.armies.drafts import ArmyDraft
from vtt.files.armies.listing import ListedArmy, add_army, all_armies, fresh_name
from vtt.files.documents.forms import FORMAT
from vtt.files.text.problems import BadInput, bad_input
from vtt.files.user.bins import bin_of, move_to_bin
from vtt.files.user.folders import army_folder
from vtt.ui.armies.base_preview import draw_emblem
from vtt.ui.armies.pages import army_pages_of
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.tools.texts import reworded
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_button, draw_buttons
from vtt.ui.widgets.delete_dialog import ask_to_delete
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Gui, Tip
from vtt.ui.widgets.name_dialog import NameDialog
from vtt.ui.widgets.notices import Notice
from vtt.ui.widgets.number_fields import ValueFields
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _, localised

_LIST, _UNIT, _MOST_FIGURES = 460, 52, 14


class ArmyList(Screen):
    """The screen that lists the armies, and shows, copies, renames or deletes the chosen one."""

    def __init__(self, navigation: Navigation, chosen: Path | None = None) -> None:
        self._navigation = navigation
        self._dropdown = Dropdown()
        self._typing = ValueFields(partial(navigation.tell, _("Armies")))
        self._reload(chosen)

    def _reload(self, chosen: Path | None) -> None:
        """Reads the armies again, and chooses the one at that path, or else the first."""
        self._armies = all_armies()
        self._army = next((army for army in self._armies if army.path == chosen), self._armies[0])
        self._just_listed = True

    def draw(self, gui: Gui, now: float) -> None:
        screen, margin = gui.surface.get_rect(), gui.px(24)
        left = screen.move_to(width=gui.px(_LIST))
        gui.surface.fill(PANEL, left)
        self._draw_list(gui, left.inflate(-2 * margin, -2 * margin), now)
        page = Rect(left.topright, (screen.w - left.w, screen.h)).inflate(-3 * margin, -2 * margin)
        foot = page.move_to(height=gui.px(46), bottom=page.bottom)
        self._draw_army(gui, page.move_to(height=page.h - gui.px(60)), self._army)
        draw_buttons(gui, foot, self._buttons(self._army))
        self._dropdown.draw_list(gui)

    def _draw_list(self, gui: Gui, room: Rect, now: float) -> None:
        gui.text(_("Armies"), (room.left, room.top + gui.px(16)), 26, bold=True, width=room.w)
        buttons = [
            Button("new", _("New army"), self._choose_game, icon="plus", style="brass"),
            Button("import", _("Import a roster"), self._navigation.import_roster, icon="folder"),
        ]
        draw_buttons(gui, Rect(room.left, room.top + gui.px(48), room.w, gui.px(44)), buttons)
        rows = Rect(room.left, room.top + gui.px(100), room.w, room.h - gui.px(204))
        if self._just_listed:
            self._just_listed = False
            gui.scroll_to("armies", gui.px(50) * self._armies.index(self._army) - rows.h // 2)
        with gui.scrolling("armies", rows, gui.px(50) * len(self._armies) + gui.px(72)) as top:
            layout = RowLayout(gui, rows.move_to(top=top), self._typing, self._dropdown, now)
            for rank, army in enumerate(self._armies):
                if rank == 0 or army.own != self._armies[rank - 1].own:
                    layout.heading(_("Your armies") if army.own else _("Shipped armies"))
                position, click = army.position, partial(setattr, self, "_army", army)
                note = _(game_of(position).name) if position else _("Cannot be opened")
                emblem = layout.item(f"army-{rank}", army.name, note, click, chosen=army is self._army)
                if army.trouble:
                    gui.icon("warning", emblem.center, 24, PINNED)
                elif position and position.figures:
                    draw_emblem(gui, position, next(iter(position.figures)), emblem)
        where = _("Your armies are files in {folder}", folder=army_folder())
        gui.paragraph(where, (room.left, rows.bottom + gui.px(8)), room.w, 12, SECONDARY)
        back = Button("back", _("Back"), self._navigation.main_menu, pygame.K_ESCAPE, "left")
        draw_button(gui, room.move_to(height=gui.px(46), bottom=room.bottom), back)

    def _draw_army(self, gui: Gui, room: Rect, army: ListedArmy) -> None:
        gui.text(army.name, (room.left, room.top + gui.px(16)), 26, bold=True, width=room.w - gui.px(260))
        if army.position and (game := game_of(army.position)).files().can_be_read_again(army.document):
            tip = Tip(_("Make its rules anew from the texts of its abilities, with your corrections."))
            review = partial(game.screens().open_roster, self._navigation, army.path)
            again = Button("read-again", _("Read its abilities again"), review, icon="reroll", tip=tip)
            draw_button(gui, room.move_to(size=(gui.px(250), gui.px(36)), right=room.right), again, 14)
        position, page = army.position, Rect(room.left, room.top + gui.px(72), room.w, room.h - gui.px(72))
        if position:
            summary = army_pages_of(position).summary(position, position.setup.sides[0].id)
            gui.text(
                f"{_(game_of(position).name)} · {summary}", (room.left, room.top + gui.px(50)), 15, BRASS
            )
        words = army.trouble or localised(army.document.get("description", ""))
        units = army.document.get("units", [])
        height = gui.height_of(words, 15, page.w) + gui.px(14) + gui.px(_UNIT) * len(units)
        with gui.scrolling(f"units-{army.path}", page, height) as top:
            top = gui.paragraph(
                words, (page.left, top), page.w, 15, PINNED if army.trouble else SECONDARY
            ) + gui.px(14)
            for rank, unit in enumerate(units):
                row = Rect(page.left, top + rank * gui.px(_UNIT), page.w - gui.px(12), gui.px(_UNIT - 4))
                if position is None or not row.colliderect(page):
                    continue
                gui.plate(row, PANEL, PANEL)
                x, width = row.left + gui.px(14), round(row.w * 0.4)
                gui.text(
                    localised(unit.get("name") or unit["id"]),
                    (x, row.top + gui.px(15)),
                    15,
                    bold=True,
                    width=width,
                )
                gui.text(
                    army_pages_of(position).caption("units", unit),
                    (x, row.top + gui.px(34)),
                    12,
                    SECONDARY,
                    width=width,
                )
                for index, figure in enumerate(position.survivors.get(unit["id"], [])[:_MOST_FIGURES]):
                    draw_emblem(
                        gui, position, figure, Rect(x + width + index * gui.px(38), row.top, row.h, row.h)
                    )

    def _buttons(self, army: ListedArmy) -> list[Button]:
        readable, navigation = army.position is not None, self._navigation
        fixed = None if army.own else Tip(_("A shipped army stays as it is. Edit a copy."))
        playable = army.position and army.position.units and not army.trouble
        edit = partial(navigation.edit_army, army.path) if readable else None
        return [
            Button("edit", _("Edit") if army.own else _("Edit a copy"), edit, icon="pencil"),
            Button("copy", _("Copy"), self._copy if readable else None, icon="duplicate"),
            Button("rename", _("Rename"), self._rename if army.own and readable else None, tip=fixed),
            Button("delete", _("Delete"), self._delete if army.own else None, icon="bin", tip=fixed),
            Button(
                "play",
                _("Play with this army"),
                partial(navigation.new_game, army.path) if playable else None,
                icon="flag",
                style="brass",
            ),
        ]

    def _choose_game(self) -> None:
        games = [
            Button(f"new-{ruleset}", _(game.name), partial(self._name_new, ruleset), icon=game.icon)
            for ruleset, game in GAMES.items()
        ]
        cancel = Button("cancel", _("Cancel"), self._navigation.dismiss, pygame.K_ESCAPE)
        self._navigation.ask(Notice(_("New army"), _("Which game is it for?"), [cancel, *games]))

    def _name_new(self, ruleset: str) -> None:
        def create(name: str) -> None:
            self._navigation.edit_army(add_army({"format": FORMAT, "ruleset": ruleset, "name": name}))

        self._ask_name(_("New army"), fresh_name(_("My army")), _("Create"), create)

    def _copy(self) -> None:
        army = self._army
        self._attempt(
            lambda: self._reload(add_army({**army.document, "name": fresh_name(army.name)}, army.path))
        )

    def _rename(self) -> None:
        army = self._army

        def rename(name: str) -> None:
            draft = ArmyDraft(army.document, army.path, lambda document: document)
            draft.change({**army.document, "name": reworded(army.document.get("name"), name)})
            if draft.trouble:
                raise bad_input("", draft.trouble)
            self._reload(draft.path)

        self._ask_name(_("Rename"), army.name, _("Rename"), rename)

    def _delete(self) -> None:
        def delete() -> None:
            move_to_bin(self._army.path)
            self._reload(None)

        words = _("Its file is moved to {folder}", folder=bin_of(army_folder()))
        ask_to_delete(self._navigation, _("Delete “{name}”?", name=self._army.name), words, delete)

    def _ask_name(self, title: str, name: str, verb: str, accept: Callable[[str], object]) -> None:
        def named(answer: str) -> None:
            self._attempt(partial(accept, answer))

        words = _("A side that takes this army goes by its name.")
        self._navigation.ask(NameDialog(title, words, name, verb, named, self._navigation.dismiss))

    def _attempt(self, work: Callable[[], object]) -> None:
        """Closes the dialog and does `work`, telling the player if it fails."""
        self._navigation.dismiss()
        try:
            work()
        except BadInput as error:
            self._navigation.tell(_("The army cannot be saved"), str(error))
