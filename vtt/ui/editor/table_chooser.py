"""Choosing the table to edit, or to plan on."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect

from vtt.catalogue import GAMES, game_of
from vtt.drawing.canvas.palette import BRASS, PANEL, PINNED
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.picture import draw_table
from vtt.drawing.terrain import TerrainPainter
from vtt.files.maps.universal_vtt import SUFFIXES
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import own_scenarios, shipped_scenarios
from vtt.files.scenarios.random_tables import random_table
from vtt.files.scenarios.safety_copies import discard, recovered, safety_copies
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import scenario_folder
from vtt.ui.editor.map_dialog import game_names
from vtt.ui.editor.panel import Panel
from vtt.ui.editor.rows import Sheet
from vtt.ui.editor.tools.texts import size_text
from vtt.ui.saving.dates import date_of
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.file_dialog import FileDialog
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _, spoken

_LIST, _TERMS, _PAINT_SECONDS = 340, 380, 0.03
_SEEDS, _SIDES = 999_999, (24, 400)


class _Shelved(NamedTuple):
    path: Path
    draft: Draft | BadInput


def _shelved(paths: list[Path], opener: Callable[[Path], Draft]) -> list[_Shelved]:
    def opened(path: Path) -> Draft | BadInput:
        try:
            return opener(path)
        except BadInput as error:
            return error

    return [_Shelved(path, opened(path)) for path in paths]


def _summary(draft: Draft) -> str:
    setup = draft.position.setup
    return f"{_(game_of(draft.position).name)} · {size_text(setup)}"


class TableChooser(Screen):
    def __init__(self, navigation: Navigation, *, to_plan: bool) -> None:
        self._navigation, self._to_plan = navigation, to_plan
        self._trouble = ""
        self._list, self._terms = Panel(), Panel(partial(setattr, self, "_trouble"))
        self._shelves = {
            "recovered": _shelved(safety_copies(), recovered),
            "own": _shelved(own_scenarios(), Draft.open),
            "shipped": _shelved(list(shipped_scenarios().values()), Draft.open),
        }
        self.ruleset, self._seed = next(iter(GAMES)), secrets.randbelow(9999) + 1
        self._size: tuple[float, float] = GAMES[self.ruleset].ruleset().table_size
        self._painter: TerrainPainter | None = None
        self._chosen: str | _Shelved = "blank"
        # There is nothing to plan round on a blank table.
        ready = self._shelves["recovered"] or (self._shelves["own"] or self._shelves["shipped"][1:]) * to_plan
        self._choose(ready[0] if ready else "blank")

    @property
    def typing(self) -> bool:
        return self._terms.typing.name is not None

    def _choose(self, choice: str | _Shelved) -> None:
        self._chosen, self._trouble, (width, height) = choice, "", self._size
        self._draft: Draft | BadInput
        if isinstance(choice, _Shelved):
            self._draft = choice.draft
        elif choice == "random":
            self._draft = Draft(random_table(self.ruleset, width, height, self._seed), scenario_folder())
        else:
            blank = Draft.blank(self.ruleset)
            self._draft = Draft({**blank.document, "table": {"width": width, "height": height}}, blank.folder)
        self._painter = (
            TerrainPainter(self._draft.position.setup.table) if isinstance(self._draft, Draft) else None
        )

    def intercept(self, event: pygame.Event, now: float) -> bool:
        if event.type == pygame.DROPFILE:
            self._shelves["own"][:0] = _shelved([Path(event.file)], Draft.open)
            self._choose(self._shelves["own"][0])
        return self._terms.typing.intercept(event)

    def draw(self, gui: Gui, now: float) -> None:
        screen, margin = gui.surface.get_rect(), gui.px(24)
        left, right = (
            screen.move_to(width=gui.px(_LIST)),
            screen.move_to(width=gui.px(_TERMS), right=screen.right),
        )
        for panel, rect, page, fill in (
            (self._list, left, "tables", self._fill_list),
            (self._terms, right, "terms", self._fill_terms),
        ):
            gui.surface.fill(PANEL, rect)
            room = rect.inflate(-2 * margin, -2 * margin)
            panel.draw(gui, room.move_to(height=room.h - gui.px(66)), page, fill, now)
        painted = self._draw_preview(
            gui, Rect(left.topright, (right.left - left.right, screen.h)).inflate(-2 * margin, -2 * margin)
        )
        foot = Rect(margin, screen.bottom - margin - gui.px(54), left.w - 2 * margin, gui.px(54))
        draw_button(gui, foot, Button("back", _("Back"), self._navigation.main_menu, pygame.K_ESCAPE, "left"))
        draw_button(
            gui, foot.move_to(width=right.w - 2 * margin, left=right.left + margin), self._way_in(), 17
        )
        self.busy = not painted or self._list.busy or self._terms.busy

    def _way_in(self) -> Button:
        if self._chosen == "blank":
            label, icon, door = _("Draw this table"), "pencil", self._navigation.edit
        elif self._to_plan:
            label, icon, door = _("Plan on this table"), "sight", self._navigation.plan
        else:
            label, icon, door = _("Edit this table"), "pencil", self._navigation.edit
        start = partial(door, self._draft) if isinstance(self._draft, Draft) else None
        return Button("open", label, start, pygame.K_RETURN, icon, "brass")

    def _draw_preview(self, gui: Gui, room: Rect) -> bool:
        if isinstance(self._draft, BadInput) or self._painter is None:
            gui.text(_("This scenario cannot be opened"), (room.left, room.top + gui.px(16)), 22, bold=True)
            gui.paragraph(str(self._draft), (room.left, room.top + gui.px(48)), room.w, 14, PINNED)
            return True
        table = self._painter.table
        with gui.clipped(room):
            pen = Pen(gui, Viewport.fitting((table.width, table.height), (*room.topleft, *room.size)))
            return draw_table(pen, self._draft.position.known(()), self._painter, budget=_PAINT_SECONDS)

    def _fill_list(self, sheet: Sheet) -> None:
        def item(name: str, title: str, note: str, icon: str, choice: str | _Shelved | None) -> None:
            click = self._import if choice is None else partial(self._choose, choice)
            sheet.gui.icon(
                icon, sheet.item(name, title, note, click, chosen=choice is self._chosen).center, 22, BRASS
            )

        title = _("Plan fields of fire") if self._to_plan else _("Table editor")
        sheet.gui.text(title, sheet.row(36).midleft, 26, bold=True, width=sheet.room.w)
        item("blank", _("Blank table"), _("Draw it, or trace a photo"), "tabletop", "blank")
        item("random", _("Random table"), _("Fair to both sides"), "chance", "random")
        item("import-map", _("Import a map…"), _("From Dungeondraft, or the like"), "photo", None)
        headings = {
            "recovered": _("Recovered work"),
            "own": _("Your scenarios"),
            "shipped": _("Shipped scenarios"),
        }
        for shelf, entries in self._shelves.items():
            if entries:
                sheet.heading(headings[shelf])
            for index, entry in enumerate(entries):
                if isinstance(draft := entry.draft, BadInput):
                    item(f"{shelf}-{index}", entry.path.name, _("Cannot be opened"), "warning", entry)
                else:
                    note = date_of(entry.path) if shelf == "recovered" else _summary(draft)
                    item(
                        f"{shelf}-{index}",
                        spoken(draft.position.setup.title),
                        note,
                        game_of(draft.position).icon,
                        entry,
                    )

    def _fill_terms(self, sheet: Sheet) -> None:
        if isinstance(self._chosen, str):
            self._fill_new(sheet)
            return
        if isinstance(draft := self._draft, Draft):
            sheet.title(spoken(draft.position.setup.title))
            sheet.note(_summary(draft), BRASS)
            sheet.note(spoken(draft.position.setup.briefing))
        if any(self._chosen is entry for entry in self._shelves["recovered"]):
            sheet.note(_("Sandtable closed before this was saved. Open it and save it, to keep it."), PINNED)
            sheet.buttons(
                Button("forget", _("Throw it away"), partial(self._forget, self._chosen), icon="bin")
            )
        elif isinstance(draft, Draft) and draft.path is None:
            sheet.note(_("It opens as a copy, and the original stays as it is."))

    def _fill_new(self, sheet: Sheet) -> None:
        sheet.title(_("Random table") if self._chosen == "random" else _("Blank table"))
        sheet.heading(_("Game"))
        for name, label in game_names().items():
            agree = partial(self._agree, ruleset=name, size=GAMES[name].ruleset().table_size)
            sheet.buttons(
                Button(f"game-{name}", label, agree, style="brass" if name == self.ruleset else "plain")
            )
        sheet.heading(_("Size"))
        sheet.table_size(
            self._size, lambda size: self._agree(size=size), _SIDES, GAMES[self.ruleset].ruleset().unit
        )
        if self._chosen == "random":
            sheet.heading(_("Layout"))
            sheet.number(
                "seed",
                _("Number"),
                self._seed,
                lambda new: self._agree(seed=int(new)),
                (0, _SEEDS),
                whole=True,
            )
            sheet.buttons(
                Button(
                    "another",
                    _("Another one"),
                    lambda: self._agree(seed=secrets.randbelow(9999) + 1),
                    pygame.K_SPACE,
                    "chance",
                )
            )
            sheet.note(_("The same game, size and number always give the same table."))
        if self._trouble:
            sheet.note(self._trouble, PINNED)

    def _agree(
        self, ruleset: str = "", size: tuple[float, float] | None = None, seed: int | None = None
    ) -> None:
        self.ruleset, self._size = ruleset or self.ruleset, size or self._size
        self._seed = self._seed if seed is None else seed
        self._choose(self._chosen)

    def _forget(self, entry: _Shelved) -> None:
        discard(entry.path)
        self._shelves["recovered"].remove(entry)
        self._choose("blank")

    def _import(self) -> None:
        self._navigation.ask(
            FileDialog(_("Choose a map"), SUFFIXES, self._navigation.import_map, self._navigation.dismiss)
        )
