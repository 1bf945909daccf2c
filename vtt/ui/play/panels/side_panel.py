"""The panel on the right: the game's own head and a unit's sheet, or else the armies; and the log."""

from functools import partial

from pygame import Rect

from vtt.drawing.canvas.palette import LINE, PANEL
from vtt.ui.play.panels.log_panel import LogPanel
from vtt.ui.play.play_ui import PlayUi
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.controls import Button, draw_button, draw_choice
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import _

WIDTH = 348
_TABS = 28
# With less room than this, above a tall card, the sheet gives way to the log and its dice.
_LEAST_SHEET = 240


class SidePanel:
    """The panel's parts, one under another. In a game with a roster, two tabs choose the upper ones."""

    def __init__(self, play_ui: PlayUi) -> None:
        self._play_ui, self._table = play_ui, play_ui.table
        self._log = LogPanel(self._table)
        # The tab that is open, and what play last called for. A player's choice stands until that changes.
        self._tab = "unit"
        self._called_for: object = None

    def draw(self, gui: Gui, panel: Rect, tool: Tool, floor: int) -> None:
        """Draws the panel, with its contents above `floor`, where the card begins."""
        gui.surface.fill(PANEL, panel)
        gui.surface.fill(LINE, Rect(panel.topleft, (1, panel.h)))
        gui.block(panel)
        room = panel.inflate(-2 * gui.px(20), -2 * gui.px(10))
        room.h = min(room.h, floor - gui.px(6) - room.top)
        with gui.clipped(panel.move_to(height=max(floor - panel.top - gui.px(4), 0))):
            if self._play_ui.has_roster:
                room = self._draw_tabs(gui, room, tool)
            if self._tab == "armies":
                room = _below(gui, room, self._play_ui.draw_roster(gui, room, tool))
            else:
                room = self._draw_unit(gui, room, tool)
            self._log.draw(gui, room)

    def _draw_tabs(self, gui: Gui, room: Rect, tool: Tool) -> Rect:
        """Draws the two tabs, and returns the room under them."""
        table, seat = self._table, self._table.seat
        choosing = not seat.decision or seat.decision.kind == "activation" or seat.session.bot_decides
        usual = "armies" if choosing and not tool.has_list else "unit"
        if not table.playback.current and self._called_for != (usual, table.selected):
            self._called_for = usual, table.selected
            # A click in the roster must not take the roster from under the pointer.
            if not (gui.hovered or "").startswith("roster-"):
                self._tab = "unit" if table.selected else usual
        row = Rect(room.left, room.top - gui.px(5), room.w, gui.px(_TABS - 2))
        tabs = {"armies": _("Armies"), "unit": _("Unit")}
        draw_choice(gui, row, "tab", tabs, self._tab, partial(setattr, self, "_tab"))
        return Rect(room.left, room.top + gui.px(_TABS - 4), room.w, room.h - gui.px(_TABS - 4))

    def _draw_unit(self, gui: Gui, room: Rect, tool: Tool) -> Rect:
        """Draws the head and the sheet, and returns the room that is left."""
        if bottom := tool.draw_list(gui, room) or self._play_ui.draw_head(gui, room):
            room = _below(gui, room, bottom)
        if not tool.shows_sheet or room.h < gui.px(_LEAST_SHEET):
            return room
        subject = self._subject(tool)
        bottom = self._play_ui.draw_sheet(gui, room, subject)
        if subject:
            tip = Tip(_("Open the whole sheet. A right click on a unit does it too."))
            whole = Button(
                "whole-sheet", "", partial(self._table.open_sheet, subject), None, "sheet", "bare", tip
            )
            draw_button(
                gui, Rect(room.right - gui.px(14), room.top - gui.px(3), gui.px(28), gui.px(26)), whole
            )
        return _below(gui, room, bottom)

    def _subject(self, tool: Tool) -> str | None:
        """The team or marker whose sheet is shown."""
        table, view = self._table, self._table.view
        active = [team for unit in view.active for team in view.teams_in(unit) or [unit]]
        chosen = [] if table.playback.current else [table.selected, tool.subject()]
        return next(filter(None, [*chosen, *active]), None)


def _below(gui: Gui, room: Rect, bottom: int) -> Rect:
    """Rules off what ends at `bottom`, and returns the rest of `room`."""
    gui.surface.fill(LINE, Rect(room.left, bottom + gui.px(6), room.w, 1))
    return Rect(room.left, bottom + gui.px(12), room.w, room.bottom - bottom - gui.px(12))
