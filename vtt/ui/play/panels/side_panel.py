"""The panel on the right: the game's own head, a unit's sheet, and the log."""

from pygame import Rect

from vtt.drawing.canvas.palette import LINE, PANEL
from vtt.ui.play.panels.log_panel import LogPanel
from vtt.ui.play.play_ui import PlayUi
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.gui import Gui

WIDTH = 348
# With less room than this, above a tall card, the sheet gives way to the log and its dice.
_LEAST_SHEET = 260


class SidePanel:
    """The panel's three parts, one under another."""

    def __init__(self, play_ui: PlayUi) -> None:
        self._play_ui, self._table = play_ui, play_ui.table
        self._log = LogPanel(self._table)

    def draw(self, gui: Gui, panel: Rect, tool: Tool, card: Rect | None) -> None:
        """Draws the panel, clear of a paper `card` that is docked on it."""
        gui.surface.fill(PANEL, panel)
        gui.surface.fill(LINE, Rect(panel.topleft, (1, panel.h)))
        gui.block(panel)
        room = panel.inflate(-2 * gui.px(20), -2 * gui.px(10))
        if card and panel.contains(card):
            room.h = card.top - gui.px(6) - room.top
        if bottom := tool.draw_list(gui, room) or self._play_ui.draw_head(gui, room):
            room = _below(gui, room, bottom)
        if tool.shows_sheet and room.h >= gui.px(_LEAST_SHEET):
            room = _below(gui, room, self._play_ui.draw_sheet(gui, room, self._subject(tool)))
        self._log.draw(gui, room)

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
