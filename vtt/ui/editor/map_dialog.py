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
from vtt.ui.editor.panel import Panel
from vtt.ui.editor.rows import Sheet
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_buttons
from vtt.ui.widgets.dialogs import draw_notice, foot_of, open_dialog
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _


def game_names() -> dict[str, str]:
    return {name: _(game.name) for name, game in GAMES.items()}


def _causes(error: BadInput) -> str:
    return "\n".join(map(str, error.problems[:3]))


class MapImportDialog(Screen):
    """`opened` is given the draft, and the warnings to show over it. `note` is about what will be left."""

    def __init__(
        self,
        navigation: Navigation,
        path: Path,
        ruleset: str,
        opened: Callable[[Draft, str], object],
        note: str = "",
    ) -> None:
        self._navigation, self._path, self._opened, self._note = navigation, path, opened, note
        self._trouble = ""
        self._shut_doors = False
        self._panel = Panel(partial(setattr, self, "_trouble"))
        self._choose(ruleset)
        self._file: MapFile | None = None
        try:
            self._file = read_map(path)
        except BadInput as error:
            self._trouble = _causes(error)

    def _choose(self, ruleset: str) -> None:
        self._ruleset = ruleset
        self._square = MILLIMETRES["in"] / MILLIMETRES[GAMES[ruleset].ruleset().unit]

    def intercept(self, event: pygame.Event, now: float) -> bool:
        return self._panel.typing.intercept(event)

    def draw(self, gui: Gui, now: float) -> None:
        if self._file is None:
            close = Button("close", _("Close"), self._navigation.dismiss, pygame.K_ESCAPE, style="brass")
            title = _("“{name}” cannot be imported", name=self._path.stem[:30])
            draw_notice(gui, title, self._trouble, [close])
            return
        more = sum(
            gui.height_of(words, 13, gui.px(560)) + gui.px(8)
            for words in (self._note, self._trouble)
            if words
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

    def _fill(self, sheet: Sheet) -> None:
        sheet.heading(_("Game"))
        sheet.choice("game", game_names(), self._ruleset, self._choose)
        sheet.heading(_("Scale"))
        resize = partial(setattr, self, "_square")
        sheet.length(
            "square", _("One square"), self._square, resize, (0.1, 100), GAMES[self._ruleset].ruleset().unit
        )
        sheet.note(_("Most maps have squares of one inch. Larger ones give your units more room."))
        sheet.heading(_("Doors"))
        shut = partial(setattr, self, "_shut_doors")
        sheet.switch("shut-doors", _("Leave the doors shut to sight"), self._shut_doors, shut)
        sheet.note(_("Figures go through a door either way. A window always lets sight through."))
        if self._note:
            sheet.note(self._note)
        if self._trouble:
            sheet.note(self._trouble, PINNED)

    def _import(self, file: MapFile) -> None:
        pictures = UnsavedPictures()
        try:
            keep = partial(pictures.add, called=file.path.name)
            imported = scenario_of(file, self._ruleset, self._square, keep, shut_doors=self._shut_doors)
            draft = Draft(imported.document, scenario_folder(), pictures=pictures)
        except BadInput as error:
            self._trouble = _causes(error)
            return
        self._navigation.dismiss()
        self._opened(draft, "\n\n".join(imported.warnings))
