"""Turning a Universal VTT map into a draft."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from vtt.catalogue import GAMES
from vtt.drawing.canvas.palette import PINNED
from vtt.engine.terrain import MILLIMETRES
from vtt.files.maps.universal_vtt import MapFile, read_map, scenario_of
from vtt.files.maps.unsaved_pictures import UnsavedPictures
from vtt.files.scenarios.drafts import Draft
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import scenario_folder
from vtt.ui.editor.panel import ScrollingPanel
from vtt.ui.editor.rows import RowLayout
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_buttons
from vtt.ui.widgets.dialogs import draw_notice, foot_of, open_dialog
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _


def game_names() -> dict[str, str]:
    """The translated name of each game, by its id."""
    return {name: _(game.name) for name, game in GAMES.items()}


def _causes(error: BadInput) -> str:
    """The first three problems of an error, one to a line."""
    return "\n".join(map(str, error.problems[:3]))


class MapImportDialog(Screen):
    """The dialog that asks for a map's game, scale and doors, and then imports it.

    `opened` is given the draft, and the warnings to show over it. `note` warns of what will be left behind.
    """

    def __init__(
        self,
        navigation: Navigation,
        path: Path,
        ruleset: str,
        opened: Callable[[Draft, str], object],
        note: str = "",
    ) -> None:
        self._navigation, self._path, self._opened, self._note = navigation, path, opened, note
        self._error = ""
        self._shut_doors = False
        self._panel = ScrollingPanel(partial(setattr, self, "_error"))
        self._choose(ruleset)
        self._file: MapFile | None = None
        try:
            self._file = read_map(path)
        except BadInput as error:
            self._error = _causes(error)

    def _choose(self, ruleset: str) -> None:
        """Sets the game, and a square of one inch in that game's unit."""
        self._ruleset = ruleset
        self._square = MILLIMETRES["in"] / MILLIMETRES[GAMES[ruleset].ruleset().unit]

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return self._panel.typing.intercept(event)

    def draw(self, gui: Gui, now: float) -> None:
        if self._file is None:
            close = Button("close", _("Close"), self._navigation.dismiss, pygame.K_ESCAPE, style="brass")
            title = _("“{name}” cannot be imported", name=self._path.stem[:30])
            draw_notice(gui, title, self._error, [close])
            return
        more = sum(
            gui.height_of(words, 13, gui.px(560)) + gui.px(8) for words in (self._note, self._error) if words
        )
        room = open_dialog(gui, _("Import “{name}”", name=self._path.stem[:40]), 560, 385 + more / gui.scale)
        self._panel.draw(gui, room.move_to(height=room.h - gui.px(56)), "import", self._fill, now)
        buttons = [
            Button("cancel", _("Cancel"), self._navigation.dismiss, pygame.K_ESCAPE),
            Button(
                "import",
                _("Import the map"),
                partial(self._import, self._file),
                pygame.K_RETURN,
                "photo",
                "brass",
            ),
        ]
        draw_buttons(gui, foot_of(gui, room), buttons)
        self.busy = self._panel.busy

    def _fill(self, layout: RowLayout) -> None:
        layout.heading(_("Game"))
        layout.choice("game", game_names(), self._ruleset, self._choose)
        layout.heading(_("Scale"))
        resize = partial(setattr, self, "_square")
        layout.length(
            "square", _("One square"), self._square, resize, (0.1, 100), GAMES[self._ruleset].ruleset().unit
        )
        layout.note(_("Most maps have squares of one inch. Larger ones give your units more room."))
        layout.heading(_("Doors"))
        shut = partial(setattr, self, "_shut_doors")
        layout.switch("shut-doors", _("Leave the doors shut to sight"), self._shut_doors, shut)
        layout.note(_("Figures go through a door either way. A window always lets sight through."))
        if self._note:
            layout.note(self._note)
        if self._error:
            layout.note(self._error, PINNED)

    def _import(self, file: MapFile) -> None:
        pictures = UnsavedPictures()
        try:
            keep = partial(pictures.add, called=file.path.name)
            imported = scenario_of(file, self._ruleset, self._square, keep, shut_doors=self._shut_doors)
            draft = Draft(imported.document, scenario_folder(), pictures=pictures)
        except BadInput as error:
            self._error = _causes(error)
            return
        self._navigation.dismiss()
        self._opened(draft, "\n\n".join(imported.warnings))
