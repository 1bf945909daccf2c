"""The dialog that sets who fires, holds or asks."""

from functools import partial

from pygame import Rect

from vtt.drawing.canvas.palette import LINE, SECONDARY
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.position import Position
from vtt.session.answers import StandingOrder
from vtt.session.commands import SetSideOrder, SetTeamOrders
from vtt.session.hot_seat import HotSeat
from vtt.ui.widgets.controls import columns, draw_choice
from vtt.ui.widgets.dialogs import draw_close, open_dialog
from vtt.ui.widgets.gui import Action, Gui
from vtt.wording.language import _

_ORDER_ROW = 42


def draw_standing_orders(gui: Gui, seat: HotSeat[Position], title: str, close: Action) -> None:
    teams = {side: seat.teams_of(side) for side in seat.view.setup.side}
    height = _ORDER_ROW * (1 + max(map(len, teams.values()))) + 12
    room = open_dialog(gui, title, 1000, height + 96)
    note = _("A prompt appears only when one of its watchers is set to ask.")
    gui.text(note, (room.left, room.top + gui.px(6)), 14, SECONDARY, width=room.w)
    page = Rect(room.left, room.top + gui.px(32), room.w, room.h - gui.px(92))
    with gui.scrolling("orders", page, gui.px(height)) as top:
        for column, side in zip(columns(gui, page, (1, 1), 36), teams, strict=True):
            if side in seat.bots:
                words = _("{side} decides for itself.", side=seat.names.side(side))
                gui.paragraph(words, (column.left, top + gui.px(8)), column.w, 15, SECONDARY)
            else:
                _side_orders(gui, seat, column.move_to(top=top), side, teams[side])
    draw_close(gui, room, close)


def _side_orders(gui: Gui, seat: HotSeat[Position], column: Rect, side: str, teams: dict[str, str]) -> None:
    session = seat.session
    options: dict[StandingOrder, str] = {"ask": _("Ask"), "fire": _("Always fire"), "hold": _("Hold")}

    def order_side(order: StandingOrder) -> None:
        seat.submit(SetSideOrder(side, order))

    def order_team(team: str, order: StandingOrder) -> None:
        seat.submit(SetTeamOrders({team: order}))

    rows = [(side, seat.names.side(side), session.side_orders.get(side, "ask"), order_side)]
    rows += [
        (name, seat.names.of(name), session.standing_order(side, team), partial(order_team, team))
        for name, team in teams.items()
    ]
    for index, (name, label, current, choose) in enumerate(rows):
        row = Rect(
            column.left, column.top + gui.px(_ORDER_ROW * index + 12 * bool(index)), column.w, gui.px(34)
        )
        words, choice = columns(gui, row, (1, 2))
        ink = SECONDARY if index else side_colours_of(seat.view.setup, side).text
        gui.text(label, words.midleft, 15 if index else 17, ink, bold=True, width=words.w)
        draw_choice(gui, choice, f"orders-{name}", options, current, choose)
    gui.surface.fill(LINE, Rect(column.left, column.top + gui.px(43), column.w, 1))
