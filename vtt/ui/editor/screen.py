"""The editor's screen: its tools on the left, the table, and the panel of the tool in hand."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect

from vtt.files.maps.pictures import SUFFIXES, is_picture
from vtt.files.scenarios.drafts import Draft
from vtt.files.text.problems import BadInput
from vtt.ui.editor.bars import draw_bottom_bar, draw_top_bar
from vtt.ui.editor.panel import Panel
from vtt.ui.editor.pointer import Pointer
from vtt.ui.editor.selections.handles import TURN_STEP
from vtt.ui.editor.selections.photo import Photographing, lay_photo
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.table_view import EditorTableView
from vtt.ui.editor.thumbnails import Gallery
from vtt.ui.editor.tools.mission import Mission
from vtt.ui.editor.tools.openings import OpeningTool
from vtt.ui.editor.tools.ready_pieces import ReadyPieces
from vtt.ui.editor.tools.select import Selecting
from vtt.ui.editor.tools.table_settings import TableSettingsTool
from vtt.ui.editor.tools.terrain import Drawing
from vtt.ui.editor.tools.tool import Tool
from vtt.ui.editor.tools.units import Roster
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


class _Slot(NamedTuple):
    label: str
    icon: str
    key: int
    purpose: str


_SLOTS = {
    "select": _Slot(N_("Select"), "pointer", pygame.K_v, N_("Move, turn, reshape, copy or delete.")),
    "draw": _Slot(N_("Draw"), "pencil", pygame.K_d, N_("Draw buildings, walls, roads and ground.")),
    "pieces": _Slot(N_("Pieces"), "cottage", pygame.K_p, N_("Put down ready-made terrain.")),
    "openings": _Slot(N_("Doors"), "door", pygame.K_o, N_("Make doors, windows and breaches.")),
    "units": _Slot(N_("Units"), "group", pygame.K_u, N_("Add units, place them, and set their state.")),
    "mission": _Slot(
        N_("Mission"), "flag", pygame.K_m, N_("Objectives, zones, house rules and the turn limit.")
    ),
    "table": _Slot(N_("Table"), "tabletop", pygame.K_t, N_("The table’s size, scenery and title.")),
    "photo": _Slot(N_("Photo"), "photo", pygame.K_f, N_("Trace over a photo of your real table.")),
}


class TableEditor(Screen):
    def __init__(self, navigation: Navigation, draft: Draft) -> None:
        editor = self.editor = EditorState(navigation, draft)
        self._gallery, self._board, self._pointer = Gallery(), EditorTableView(editor), Pointer(editor.camera)
        self._panel = Panel(partial(setattr, editor, "notice"))
        self._tools: dict[str, Tool] = {
            "select": Selecting(editor),
            "draw": Drawing(editor, self._gallery),
            "pieces": ReadyPieces(editor, self._gallery),
            "openings": OpeningTool(editor),
            "units": Roster(editor),
            "mission": Mission(editor),
            "table": TableSettingsTool(editor),
            "photo": Photographing(editor, partial(self._take, "draw")),
        }
        self._slot = "select" if editor.table.pieces else "draw"

    @property
    def camera(self) -> Camera:
        return self.editor.camera

    @property
    def typing(self) -> bool:
        return self._panel.typing.name is not None

    @property
    def _hand(self) -> Tool:
        return self.editor.errand or self._tools[self._slot]

    def draw(self, gui: Gui, now: float) -> None:
        editor, screen = self.editor, gui.surface.get_rect()
        self._pointer.advance(gui, now)
        top = screen.move_to(height=gui.px(_TOP))
        strip = Rect(0, top.bottom + 1, gui.px(_STRIP), screen.h - top.h)
        panel = strip.move_to(width=gui.px(_PANEL), right=screen.right)
        area = Rect(strip.topright, (panel.left - strip.right, screen.h - strip.top - gui.px(_BOTTOM)))
        on_table = self._pointer.dragging or (gui.hovered is None and area.collidepoint(gui.mouse))
        editor.pointer = editor.camera.viewport.point(gui.mouse) if on_table else None
        editor.pulled_to = editor.pulled_to if self._pointer.dragging else None
        self._board.draw(gui, area, self._hand, zones=self._slot == "mission", overhang=self._slot == "photo")
        draw_bottom_bar(gui, Rect(area.bottomleft, (area.w, gui.px(_BOTTOM))), editor, self._hand.hint())
        self._draw_strip(gui, strip)
        draw_frame(gui, panel)
        self._gallery.busy = False
        selected = type(editor.selection).__name__ if self._slot in ("select", "units") else ""
        page = f"page-{self._slot}-{selected}"
        self._panel.draw(
            gui, panel.inflate(-gui.px(36), -gui.px(24)), page, self._tools[self._slot].fill, now
        )
        draw_top_bar(
            gui,
            top,
            editor,
            self._undo if editor.draft.can_undo or self._hand.half_done else None,
            partial(self._take, "select"),
        )
        self._list_keys(gui)
        self._panel.dropdown.draw_list(gui)
        self.busy = not self._board.painted or self._gallery.busy or self._panel.busy or self._pointer.busy

    def _draw_strip(self, gui: Gui, strip: Rect) -> None:
        draw_frame(gui, strip)
        for index, (name, slot) in enumerate(_SLOTS.items()):
            cell = Rect(
                strip.left + gui.px(4), strip.top + gui.px(8 + 62 * index), strip.w - gui.px(8), gui.px(56)
            )
            button = Button(
                f"tool-{name}",
                _(slot.label),
                partial(self._take, name),
                slot.key,
                slot.icon,
                "brass" if name == self._slot else "bare",
                keyed_tip(_(slot.purpose), slot.key),
            )
            draw_tile(gui, cell, button, 12)

    def intercept(self, event: pygame.Event, now: float) -> bool:
        editor = self.editor
        self._pointer.track_keys(event)
        editor.shift = self._pointer.shift
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            editor.notice = ""
        if event.type == pygame.DROPFILE:
            self._open(Path(event.file))
        if self._pointer.dragging and event.type == pygame.KEYDOWN:
            # No shortcut may change the document under a drag.
            if event.key == pygame.K_ESCAPE:
                self._pointer.let_go()
            return True
        return self._panel.typing.intercept(event)

    def handle(self, event: pygame.Event, gui: Gui) -> None:
        if event.type == pygame.KEYDOWN and not self._panel.dropdown.is_open:
            self._key(event)
        self._pointer.handle(event, self._hand, gui.mouse)

    def _list_keys(self, gui: Gui) -> None:
        gui.list_key(key_name(pygame.K_RETURN), _("Finish the outline"))
        gui.list_key(key_name(pygame.K_BACKSPACE), _("Delete the selection, or the last corner"))
        gui.list_key(_("R, Shift+R"), _("Turn it one way or the other"))
        gui.list_key(chord_name("D"), _("Copy the selection"))

    def _key(self, event: pygame.Event) -> None:
        editor, hand = self.editor, self._hand
        if event.key == pygame.K_ESCAPE and not hand.cancel():
            if editor.errand:
                editor.errand = None
            elif editor.selection and self._slot != "photo":
                editor.select(None)
            else:
                self._take("select")
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            hand.finish()
        elif event.key in (pygame.K_DELETE, pygame.K_BACKSPACE) and not hand.take_back() and editor.selection:
            editor.selection.delete()
        elif event.key == pygame.K_r:
            degrees = -TURN_STEP if event.mod & pygame.KMOD_SHIFT else TURN_STEP
            if not hand.turn(degrees):
                editor.turn(degrees)
        elif (is_chord(event, pygame.K_c) or is_chord(event, pygame.K_d)) and editor.selection:
            editor.selection.copy()

    def _take(self, slot: str) -> None:
        self._pointer.let_go()
        self._hand.cancel()
        self._slot = slot
        self.editor.select(None)

    def _undo(self) -> None:
        if not self._hand.take_back():
            self.editor.travel(back=True)

    def _open(self, path: Path) -> None:
        self._panel.typing.close()
        if is_picture(path) or path.suffix.lower() in SUFFIXES:
            self._take("photo")
            lay_photo(self.editor, path)
            return
        try:
            self.editor.navigation.edit(Draft.open(path))
        except BadInput as error:
            self.editor.navigation.tell(_("This file cannot be opened"), str(error))
