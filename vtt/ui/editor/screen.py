"""The editor's screen: its tools on the left, the table, and the panel of the chosen tool."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect

from vtt.files.maps.pictures import SUFFIXES, is_picture
from vtt.files.scenarios.drafts import Draft
from vtt.files.text.problems import BadInput
from vtt.ui.editor.bars import draw_bottom_bar, draw_top_bar
from vtt.ui.editor.gestures import EditorGestures
from vtt.ui.editor.panel import ScrollingPanel
from vtt.ui.editor.selections.handles import TURN_STEP
from vtt.ui.editor.selections.photo import PhotoTool, lay_photo
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.table_view import EditorTableView
from vtt.ui.editor.thumbnails import Thumbnails
from vtt.ui.editor.tools.mission import MissionTool
from vtt.ui.editor.tools.openings import OpeningTool
from vtt.ui.editor.tools.ready_pieces import ReadyPiecesTool
from vtt.ui.editor.tools.select import EditorSelectTool
from vtt.ui.editor.tools.table_settings import TableSettingsTool
from vtt.ui.editor.tools.terrain import TerrainTool
from vtt.ui.editor.tools.tool import EditorTool
from vtt.ui.editor.tools.units import UnitsTool
from vtt.ui.play.panels.tool_strip import keyed_tip
from vtt.ui.play.table.camera import Camera
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_tile
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.keys import chord_name, is_chord, key_name
from vtt.ui.widgets.panels import draw_frame
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import N_, _

_TOP, _STRIP, _PANEL, _BOTTOM = 64, 76, 330, 48


class _ToolButton(NamedTuple):
    """A button of the tool strip. Its `label` and `purpose` are yet to be translated."""

    label: str
    icon: str
    key: int
    purpose: str


_TOOL_BUTTONS = {
    "select": _ToolButton(N_("Select"), "pointer", pygame.K_v, N_("Move, turn, reshape, copy or delete.")),
    "draw": _ToolButton(N_("Draw"), "pencil", pygame.K_d, N_("Draw buildings, walls, roads and ground.")),
    "pieces": _ToolButton(N_("Pieces"), "cottage", pygame.K_p, N_("Put down ready-made terrain.")),
    "openings": _ToolButton(N_("Doors"), "door", pygame.K_o, N_("Make doors, windows and breaches.")),
    "units": _ToolButton(N_("Units"), "group", pygame.K_u, N_("Add units, place them, and set their state.")),
    "mission": _ToolButton(
        N_("Mission"), "flag", pygame.K_m, N_("Objectives, zones, house rules and the turn limit.")
    ),
    "table": _ToolButton(N_("Table"), "tabletop", pygame.K_t, N_("The table’s size, scenery and title.")),
    "photo": _ToolButton(N_("Photo"), "photo", pygame.K_f, N_("Trace over a photo of your real table.")),
}


class TableEditor(Screen):
    """The screen on which a table and its scenario are edited."""

    def __init__(self, navigation: Navigation, draft: Draft) -> None:
        editor = self.editor = EditorState(navigation, draft)
        self._thumbnails = Thumbnails()
        self._table_view = EditorTableView(editor)
        self._gestures = EditorGestures(editor.camera)
        self._panel = ScrollingPanel(partial(setattr, editor, "notice"))
        self._tools: dict[str, EditorTool] = {
            "select": EditorSelectTool(editor),
            "draw": TerrainTool(editor, self._thumbnails),
            "pieces": ReadyPiecesTool(editor, self._thumbnails),
            "openings": OpeningTool(editor),
            "units": UnitsTool(editor),
            "mission": MissionTool(editor),
            "table": TableSettingsTool(editor),
            "photo": PhotoTool(editor, partial(self._choose_tool, "draw")),
        }
        self._tool_name = "select" if editor.table.pieces else "draw"

    @property
    def camera(self) -> Camera:
        return self.editor.camera

    @property
    def typing(self) -> bool:
        """Whether a value is being typed in the side panel."""
        return self._panel.typing.name is not None

    @property
    def _active_tool(self) -> EditorTool:
        """The tool that has the mouse: the temporary one, or else that of the strip."""
        return self.editor.temporary_tool or self._tools[self._tool_name]

    def draw(self, gui: Gui, now: float) -> None:
        editor, screen = self.editor, gui.surface.get_rect()
        self._gestures.advance(gui, now)
        top = screen.move_to(height=gui.px(_TOP))
        strip = Rect(0, top.bottom + 1, gui.px(_STRIP), screen.h - top.h)
        panel = strip.move_to(width=gui.px(_PANEL), right=screen.right)
        area = Rect(strip.topright, (panel.left - strip.right, screen.h - strip.top - gui.px(_BOTTOM)))
        on_table = self._gestures.dragging or (gui.hovered is None and area.collidepoint(gui.mouse))
        editor.pointer = editor.camera.viewport.point(gui.mouse) if on_table else None
        if not self._gestures.dragging:
            editor.snapped_to = None
        self._table_view.draw(
            gui,
            area,
            self._active_tool,
            zones=self._tool_name == "mission",
            overhang=self._tool_name == "photo",
        )
        draw_bottom_bar(
            gui, Rect(area.bottomleft, (area.w, gui.px(_BOTTOM))), editor, self._active_tool.hint()
        )
        self._draw_strip(gui, strip)
        draw_frame(gui, panel)
        self._thumbnails.busy = False
        selected = type(editor.selection).__name__ if self._tool_name in ("select", "units") else ""
        page = f"page-{self._tool_name}-{selected}"
        self._panel.draw(
            gui, panel.inflate(-gui.px(36), -gui.px(24)), page, self._tools[self._tool_name].fill, now
        )
        draw_top_bar(
            gui,
            top,
            editor,
            self._undo if editor.draft.can_undo or self._active_tool.half_done else None,
            partial(self._choose_tool, "select"),
        )
        self._list_keys(gui)
        self._panel.dropdown.draw_list(gui)
        self.busy = (
            not self._table_view.painted or self._thumbnails.busy or self._panel.busy or self._gestures.busy
        )

    def _draw_strip(self, gui: Gui, strip: Rect) -> None:
        draw_frame(gui, strip)
        for index, (name, spec) in enumerate(_TOOL_BUTTONS.items()):
            cell = Rect(
                strip.left + gui.px(4), strip.top + gui.px(8 + 62 * index), strip.w - gui.px(8), gui.px(56)
            )
            button = Button(
                f"tool-{name}",
                _(spec.label),
                partial(self._choose_tool, name),
                spec.key,
                spec.icon,
                "brass" if name == self._tool_name else "bare",
                keyed_tip(_(spec.purpose), spec.key),
            )
            draw_tile(gui, cell, button, 12)

    def intercept(self, event: pygame.Event, now: float) -> bool:
        editor = self.editor
        self._gestures.track_keys(event)
        editor.shift = self._gestures.shift
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            editor.notice = ""
        if event.type == pygame.DROPFILE:
            self._open_dropped(Path(event.file))
        if self._gestures.dragging and event.type == pygame.KEYDOWN:
            # No shortcut may change the document under a drag.
            if event.key == pygame.K_ESCAPE:
                self._gestures.let_go()
            return True
        return self._panel.typing.intercept(event)

    def handle(self, event: pygame.Event, gui: Gui) -> None:
        if event.type == pygame.KEYDOWN and not self._panel.dropdown.is_open:
            self._key(event)
        self._gestures.handle(event, self._active_tool, gui.mouse)

    def _list_keys(self, gui: Gui) -> None:
        gui.list_key(key_name(pygame.K_RETURN), _("Finish the outline"))
        gui.list_key(key_name(pygame.K_BACKSPACE), _("Delete the selection, or the last corner"))
        gui.list_key(_("R, Shift+R"), _("Turn it one way or the other"))
        gui.list_key(chord_name("D"), _("Copy the selection"))

    def _key(self, event: pygame.Event) -> None:
        editor, tool = self.editor, self._active_tool
        if event.key == pygame.K_ESCAPE and not tool.cancel():
            if editor.temporary_tool:
                editor.temporary_tool = None
            elif editor.selection and self._tool_name != "photo":
                editor.select(None)
            else:
                self._choose_tool("select")
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            tool.finish()
        elif event.key in (pygame.K_DELETE, pygame.K_BACKSPACE) and not tool.take_back() and editor.selection:
            editor.selection.delete()
        elif event.key == pygame.K_r:
            degrees = -TURN_STEP if event.mod & pygame.KMOD_SHIFT else TURN_STEP
            if not tool.turn(degrees):
                editor.turn(degrees)
        elif (is_chord(event, pygame.K_c) or is_chord(event, pygame.K_d)) and editor.selection:
            editor.selection.copy()

    def _choose_tool(self, name: str) -> None:
        """Changes to a tool of the strip, dropping the selection and whatever was half done."""
        self._gestures.let_go()
        self._active_tool.cancel()
        self._tool_name = name
        self.editor.select(None)

    def _undo(self) -> None:
        """Takes back the tool's last step, or else the last edit."""
        if not self._active_tool.take_back():
            self.editor.undo()

    def _open_dropped(self, path: Path) -> None:
        """Opens a dropped file: a picture as the photo to trace, and anything else as a scenario."""
        self._panel.typing.close()
        if is_picture(path) or path.suffix.lower() in SUFFIXES:
            self._choose_tool("photo")
            lay_photo(self.editor, path)
            return
        try:
            self.editor.navigation.edit(Draft.open(path))
        except BadInput as error:
            self.editor.navigation.tell(_("This file cannot be opened"), str(error))
