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
from vtt.ui.editor.panel import ScrollingPanel
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.tools.texts import size_text
from vtt.ui.saving.dates import date_of
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.file_dialog import FileDialog
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _, localised

_LIST, _DETAILS, _PAINT_SECONDS = 340, 380, 0.03
_SEEDS, _SIZE_LIMITS = 999_999, (24, 400)


class _ListedTable(NamedTuple):
    """A scenario's file, with its draft or the reason that it cannot be opened."""

    path: Path
    draft: Draft | BadInput


def _open_all(paths: list[Path], opener: Callable[[Path], Draft]) -> list[_ListedTable]:
    def opened(path: Path) -> Draft | BadInput:
        try:
            return opener(path)
        except BadInput as error:
            return error

    return [_ListedTable(path, opened(path)) for path in paths]


def _summary(draft: Draft) -> str:
    setup = draft.position.setup
    return f"{_(game_of(draft.position).name)} · {size_text(setup)}"


class TableChooser(Screen):
    """The screen that lists blank, random and saved tables, with a preview of the chosen one."""

    def __init__(self, navigation: Navigation, *, to_plan: bool) -> None:
        self._navigation, self._to_plan = navigation, to_plan
        self._error = ""
        self._list = ScrollingPanel()
        self._details = ScrollingPanel(partial(setattr, self, "_error"))
        self._groups = {
            "recovered": _open_all(safety_copies(), recovered),
            "own": _open_all(own_scenarios(), Draft.open),
            "shipped": _open_all(list(shipped_scenarios().values()), Draft.open),
        }
        self.ruleset = next(iter(GAMES))
        self._seed = secrets.randbelow(9999) + 1
        self._size: tuple[float, float] = GAMES[self.ruleset].ruleset().table_size
        self._painter: TerrainPainter | None = None
        self._chosen: str | _ListedTable = "blank"
        ready = self._groups["recovered"]
        if to_plan and not ready:
            # There is nothing to plan round on a blank table.
            ready = self._groups["own"] or self._groups["shipped"][1:]
        self._choose(ready[0] if ready else "blank")

    @property
    def typing(self) -> bool:
        return self._details.typing.name is not None

    def _choose(self, choice: str | _ListedTable) -> None:
        self._chosen, self._error = choice, ""
        width, height = self._size
        self._draft: Draft | BadInput
        if isinstance(choice, _ListedTable):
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
            self._groups["own"][:0] = _open_all([Path(event.file)], Draft.open)
            self._choose(self._groups["own"][0])
        return self._details.typing.intercept(event)

    def draw(self, gui: Gui, now: float) -> None:
        screen, margin = gui.surface.get_rect(), gui.px(24)
        left, right = (
            screen.move_to(width=gui.px(_LIST)),
            screen.move_to(width=gui.px(_DETAILS), right=screen.right),
        )
        for panel, rect, page, fill in (
            (self._list, left, "tables", self._fill_list),
            (self._details, right, "terms", self._fill_details),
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
            gui, foot.move_to(width=right.w - 2 * margin, left=right.left + margin), self._open_button(), 17
        )
        self.busy = not painted or self._list.busy or self._details.busy

    def _open_button(self) -> Button:
        """The button that opens the chosen table in the editor or the planner."""
        if self._chosen == "blank":
            label, icon, go = _("Draw this table"), "pencil", self._navigation.edit
        elif self._to_plan:
            label, icon, go = _("Plan on this table"), "sight", self._navigation.plan
        else:
            label, icon, go = _("Edit this table"), "pencil", self._navigation.edit
        start = partial(go, self._draft) if isinstance(self._draft, Draft) else None
        return Button("open", label, start, pygame.K_RETURN, icon, "brass")

    def _draw_preview(self, gui: Gui, room: Rect) -> bool:
        """Draws the chosen table, and returns whether it is fully painted."""
        if isinstance(self._draft, BadInput) or self._painter is None:
            gui.text(_("This scenario cannot be opened"), (room.left, room.top + gui.px(16)), 22, bold=True)
            gui.paragraph(str(self._draft), (room.left, room.top + gui.px(48)), room.w, 14, PINNED)
            return True
        table = self._painter.table
        with gui.clipped(room):
            pen = Pen(gui, Viewport.fitting((table.width, table.height), (*room.topleft, *room.size)))
            return draw_table(pen, self._draft.position.known(()), self._painter, budget=_PAINT_SECONDS)

    def _fill_list(self, layout: RowLayout) -> None:
        def item(name: str, title: str, note: str, icon: str, choice: str | _ListedTable | None) -> None:
            click = self._import if choice is None else partial(self._choose, choice)
            layout.gui.icon(
                icon, layout.item(name, title, note, click, chosen=choice is self._chosen).center, 22, BRASS
            )

        title = _("Plan fields of fire") if self._to_plan else _("Table editor")
        layout.gui.text(title, layout.row(36).midleft, 26, bold=True, width=layout.room.w)
        item("blank", _("Blank table"), _("Draw it, or trace a photo"), "tabletop", "blank")
        item("random", _("Random table"), _("Fair to both sides"), "chance", "random")
        item("import-map", _("Import a map…"), _("From Dungeondraft, or the like"), "photo", None)
        headings = {
            "recovered": _("Recovered work"),
            "own": _("Your scenarios"),
            "shipped": _("Shipped scenarios"),
        }
        for group, entries in self._groups.items():
            if entries:
                layout.heading(headings[group])
            for index, entry in enumerate(entries):
                if isinstance(draft := entry.draft, BadInput):
                    item(f"{group}-{index}", entry.path.name, _("Cannot be opened"), "warning", entry)
                else:
                    note = date_of(entry.path) if group == "recovered" else _summary(draft)
                    item(
                        f"{group}-{index}",
                        localised(draft.position.setup.title),
                        note,
                        game_of(draft.position).icon,
                        entry,
                    )

    def _fill_details(self, layout: RowLayout) -> None:
        if isinstance(self._chosen, str):
            self._fill_new(layout)
            return
        if isinstance(draft := self._draft, Draft):
            layout.title(localised(draft.position.setup.title))
            layout.note(_summary(draft), BRASS)
            layout.note(localised(draft.position.setup.briefing))
        if any(self._chosen is entry for entry in self._groups["recovered"]):
            layout.note(_("Sandtable closed before this was saved. Open it and save it, to keep it."), PINNED)
            layout.buttons(
                Button("forget", _("Throw it away"), partial(self._discard, self._chosen), icon="bin")
            )
        elif isinstance(draft, Draft) and draft.path is None:
            layout.note(_("It opens as a copy, and the original stays as it is."))

    def _fill_new(self, layout: RowLayout) -> None:
        layout.title(_("Random table") if self._chosen == "random" else _("Blank table"))
        layout.heading(_("Game"))
        for name, label in game_names().items():
            choose = partial(self._set_new_table, ruleset=name, size=GAMES[name].ruleset().table_size)
            layout.buttons(
                Button(f"game-{name}", label, choose, style="brass" if name == self.ruleset else "plain")
            )
        layout.heading(_("Size"))
        layout.table_size(
            self._size,
            lambda size: self._set_new_table(size=size),
            _SIZE_LIMITS,
            GAMES[self.ruleset].ruleset().unit,
        )
        if self._chosen == "random":
            layout.heading(_("Layout"))
            layout.number(
                "seed",
                _("Number"),
                self._seed,
                lambda new: self._set_new_table(seed=int(new)),
                (0, _SEEDS),
                whole=True,
            )
            layout.buttons(
                Button(
                    "another",
                    _("Another one"),
                    lambda: self._set_new_table(seed=secrets.randbelow(9999) + 1),
                    pygame.K_SPACE,
                    "chance",
                )
            )
            layout.note(_("The same game, size and number always give the same table."))
        if self._error:
            layout.note(self._error, PINNED)

    def _set_new_table(
        self, ruleset: str = "", size: tuple[float, float] | None = None, seed: int | None = None
    ) -> None:
        """Changes the game, size or seed of a new table, and builds it again."""
        self.ruleset = ruleset or self.ruleset
        self._size = size or self._size
        self._seed = self._seed if seed is None else seed
        self._choose(self._chosen)

    def _discard(self, entry: _ListedTable) -> None:
        """Deletes the safety copy of recovered work."""
        discard(entry.path)
        self._groups["recovered"].remove(entry)
        self._choose("blank")

    def _import(self) -> None:
        self._navigation.ask(
            FileDialog(_("Choose a map"), SUFFIXES, self._navigation.import_map, self._navigation.dismiss)
        )
