"""Where each side's points came from, and what else can score."""

from pygame import Rect

from vtt.drawing.canvas.palette import RAISED, SECONDARY, TEXT
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.position import Position
from vtt.session.hot_seat import HotSeat
from vtt.ui.widgets.controls import columns, draw_heading
from vtt.ui.widgets.dialogs import draw_close, open_dialog
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.wording.language import _, ngettext
from vtt.wording.missions import mission_terms, score_lines, victory_points_text

_LINE, _WIDTH = 21, 760


def draw_score(gui: Gui, seat: HotSeat[Position], close: Action) -> None:
    """Draws the dialog that a click on the score opens."""
    view = seat.view
    terms = "\n".join(mission_terms(view, seat.names))
    height = gui.height_of(terms, 14, gui.px(_WIDTH))
    room = open_dialog(gui, _("Score"), _WIDTH, 310 + height / gui.scale)
    row = room.move_to(height=gui.px(210))
    for cell, side in zip(columns(gui, row, (1, 1)), view.setup.side, strict=True):
        gui.plate(cell, RAISED, corner=10)
        head = cell.inflate(-gui.px(28), 0).move_to(height=gui.px(44))
        total = gui.text(
            victory_points_text(view.score[side]), head.midright, 18, bold=True, anchor="midright"
        )
        ink = side_colours_of(view.setup, side).text
        gui.text(seat.names.side(side), head.midleft, 18, ink, bold=True, width=total.left - head.left)
        draw_points(gui, Rect(head.bottomleft, (head.w, cell.h - head.h - gui.px(10))), seat, side)
    draw_heading(gui, _("Mission"), (room.left, row.bottom + gui.px(22)))
    page = Rect(room.left, row.bottom + gui.px(38), room.w, room.bottom - row.bottom - gui.px(94))
    with gui.scrolling("mission", page, height, showing=terms) as top:
        gui.paragraph(terms, (page.left, top), page.w, 14, SECONDARY)
    draw_close(gui, room, close)


def draw_points(gui: Gui, room: Rect, seat: HotSeat[Position], side: str) -> None:
    """Draws a line for each source of a side's points."""
    known = filter(None, (event.known(seat.sides) for event in seat.session.log))
    lines = score_lines(known, seat.view.score, seat.names)[side]
    if not lines:
        gui.text(_("No points yet."), (room.left, room.top + gui.px(10)), 14, SECONDARY)
    with gui.scrolling(f"points-{side}", room, gui.px(_LINE) * len(lines)) as top:
        for index, line in enumerate(lines):
            row = Rect(room.left, top + index * gui.px(_LINE), room.w, gui.px(_LINE))
            turns = ", ".join(map(str, line.turns))
            when = ngettext("turn {turns}", "turns {turns}", len(line.turns), turns=turns) if turns else ""
            words = " · ".join(filter(None, [line.source, when]))
            gui.add(Hotspot(f"points-{side}-{index}", row.copy(), tip=Tip(words)))
            gui.text(f"{line.points:+}", row.midright, 14, TEXT, bold=True, anchor="midright")
            gui.text(words, row.midleft, 13, SECONDARY, width=row.w - gui.px(34))
