"""The dialogs of a game: its menu, standing orders, the curtain and the result."""

from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.palette import BRASS, INK, LINE, SECONDARY
from vtt.drawing.troops import livery_of
from vtt.session.session import StandingOrder
from vtt.ui.controls import Button, columns, draw_button, draw_buttons, draw_choice, draw_switch
from vtt.ui.dialogs import confirm_leaving, foot_of, open_dialog
from vtt.ui.doors import Doors
from vtt.ui.gui import Gui
from vtt.ui.help import draw_help
from vtt.ui.matches import Match
from vtt.ui.play.tabletop import Dialog, Tabletop
from vtt.wording.language import LANGUAGES, _, language, ngettext, spoken
from vtt.wording.log import result_text

_ORDER_ROW = 42


class Menus:
    def __init__(self, table: Tabletop, doors: Doors, match: Match) -> None:
        self._table, self._doors, self._match = table, doors, match

    def draw(self, gui: Gui) -> None:
        match self._table.dialog:
            case "menu":
                self._menu(gui)
            case "help":
                draw_help(gui, self._close)
            case "briefing":
                self._briefing(gui)
            case "standing-orders":
                self._standing_orders(gui)
            case "open-table":
                self._confirm_open_table(gui)
            case "leave":
                confirm_leaving(gui, _("Leave this game?"), self._doors.main_menu, self._close)
            case "result" if not self._table.playback.beat:
                self._result(gui)

    def _open(self, dialog: Dialog) -> None:
        self._table.dialog = dialog

    def _close(self) -> None:
        self._table.dialog = None

    def _close_button(self, gui: Gui, room: Rect) -> None:
        button = Button("close", _("Close"), self._close, pygame.K_ESCAPE, style="brass")
        draw_button(gui, columns(gui, foot_of(gui, room), (3, 1))[1], button)

    def _menu(self, gui: Gui) -> None:
        table, seat = self._table, self._table.seat
        room = open_dialog(gui, _("Menu"), 400, 486)
        leave = partial(self._open, "leave") if seat.decision else self._doors.main_menu
        buttons = [
            Button("close", _("Back to the game"), self._close, pygame.K_ESCAPE, "left", "brass"),
            Button("briefing", _("Briefing"), partial(self._open, "briefing"), icon="flag"),
            Button(
                "standing-orders", _("Standing orders…"), partial(self._open, "standing-orders"), icon="shoot"
            ),
            Button("help", _("How to play"), partial(self._open, "help"), icon="help"),
            Button("main-menu", _("Leave for the main menu"), leave, icon="cross"),
        ]
        for index, button in enumerate(buttons):
            draw_button(gui, Rect(room.left, room.top + gui.px(52 * index), room.w, gui.px(46)), button)
        switches = [
            ("animations", _("Animate moves and dice"), table.playback, "enabled"),
            ("tips", _("Show tips"), table, "tips"),
        ]
        rows = [
            Rect(room.left, room.top + gui.px(270 + 32 * index), room.w, gui.px(30)) for index in range(5)
        ]
        for row, (name, label, owner, setting) in zip(rows, switches, strict=False):
            on = getattr(owner, setting)
            draw_switch(gui, row, name, label, on, partial(setattr, owner, setting, not on))
        flip = (
            partial(setattr, seat, "open_table", False)
            if seat.open_table
            else partial(self._open, "open-table")
        )
        label = _("Open table: show what is under every marker")
        draw_switch(gui, rows[2], "open-table", label, seat.open_table, flip)
        asking = seat.session.asks_minor
        for row, side in zip(rows[3:], seat.view.setup.side, strict=True):
            label = _("{side}: choose my own casualties", side=seat.names.side(side))
            draw_switch(
                gui,
                row,
                f"casualties-{side}",
                label,
                side in asking,
                partial(asking.symmetric_difference_update, [side]),
            )
        draw_choice(
            gui,
            foot_of(gui, room).inflate(0, -gui.px(8)),
            "language",
            LANGUAGES,
            language(),
            self._doors.speak,
        )

    def _confirm_open_table(self, gui: Gui) -> None:
        def lay_open() -> None:
            self._table.seat.open_table = True
            self._close()

        room = open_dialog(gui, _("Show both sides' secrets?"), 440, 110)
        gui.paragraph(
            _("Every marker will be lifted, for both players to see."), room.topleft, room.w, 15, SECONDARY
        )
        keep = Button("close", _("Keep them hidden"), self._close, pygame.K_ESCAPE, style="brass")
        draw_buttons(gui, foot_of(gui, room), [keep, Button("lay-open", _("Show them"), lay_open)])

    def _briefing(self, gui: Gui) -> None:
        setup = self._table.seat.view.setup
        words = spoken(setup.briefing) or _("This scenario has no briefing.")
        height = gui.height_of(words, 15, gui.px(620))
        room = open_dialog(gui, spoken(setup.title), 620, height / gui.scale + 66)
        with gui.scrolling("briefing", Rect(room.topleft, (room.w, room.h - gui.px(60))), height) as top:
            gui.paragraph(words, (room.left, top), room.w, 15)
        self._close_button(gui, room)

    def _standing_orders(self, gui: Gui) -> None:
        seat = self._table.seat
        teams = {side: seat.teams_of(side) for side in seat.view.setup.side}
        height = _ORDER_ROW * (1 + max(map(len, teams.values()))) + 12
        room = open_dialog(gui, _("Standing orders for opportunity fire"), 1000, height + 96)
        note = _("A prompt appears only when one of its watchers is set to ask.")
        gui.text(note, (room.left, room.top + gui.px(6)), 14, SECONDARY, width=room.w)
        page = Rect(room.left, room.top + gui.px(32), room.w, room.h - gui.px(92))
        with gui.scrolling("orders", page, gui.px(height)) as top:
            for column, side in zip(columns(gui, page, (1, 1), 36), teams, strict=True):
                self._side_orders(gui, column.move_to(top=top), side, teams[side])
        self._close_button(gui, room)

    def _side_orders(self, gui: Gui, column: Rect, side: str, teams: dict[str, str]) -> None:
        seat, session = self._table.seat, self._table.seat.session
        options: dict[StandingOrder, str] = {"ask": _("Ask"), "fire": _("Always fire"), "hold": _("Hold")}

        def order_side(order: StandingOrder) -> None:
            session.order_side(side, order)

        rows = [(side, seat.names.side(side), session.side_orders.get(side, "ask"), order_side)]
        rows += [
            (
                name,
                seat.names.of(name),
                session.standing_order(side, team),
                partial(session.team_orders.__setitem__, team),
            )
            for name, team in teams.items()
        ]
        for index, (name, label, current, choose) in enumerate(rows):
            row = Rect(
                column.left, column.top + gui.px(_ORDER_ROW * index + 12 * bool(index)), column.w, gui.px(34)
            )
            words, choice = columns(gui, row, (2, 3))
            ink = SECONDARY if index else livery_of(seat.view.setup, side).text
            gui.text(label, words.midleft, 15 if index else 17, ink, bold=True, width=words.w)
            draw_choice(gui, choice, f"orders-{name}", options, current, choose)
        gui.surface.fill(LINE, Rect(column.left, column.top + gui.px(43), column.w, 1))

    def _result(self, gui: Gui) -> None:
        view, names = self._table.seat.view, self._table.seat.names
        if view.result is None:
            return
        room = open_dialog(gui, spoken(view.setup.title), 620, 356)
        winner = view.result.winner
        livery = livery_of(view.setup, winner) if winner else None
        banner = Rect(room.topleft, (room.w, gui.px(72)))
        gui.plate(banner, livery.banner if livery else BRASS, corner=10)
        ink = livery.glyph if livery else INK
        gui.text(
            result_text(winner, names), banner.center, 32, ink, bold=True, anchor="center", width=banner.w
        )
        why = (
            _("No enemy is left, on turn {turn}.", turn=view.turn)
            if winner
            else _("Nobody is left on the table.")
        )
        why = (
            why
            if view.result.wiped_out
            else ngettext("On points, after {count} turn.", "On points, after {count} turns.", view.turn)
        )
        gui.text(why, (room.centerx, banner.bottom + gui.px(22)), 15, SECONDARY, anchor="center")
        row = Rect(room.left, banner.bottom + gui.px(52), room.w, gui.px(110))
        for cell, side in zip(columns(gui, row, (1, 1)), view.setup.side, strict=True):
            real = [f.id for f in view.figures.values() if f.side == side and not view.units[f.unit].dummy]
            losses = _(
                "Figures lost: {lost} of {total}",
                lost=sum(name in view.lost for name in real),
                total=len(real),
            )
            points = ngettext("{count} point", "{count} points", view.score[side])
            ink = livery_of(view.setup, side).text
            gui.text(
                names.side(side),
                (cell.centerx, cell.top + gui.px(12)),
                18,
                ink,
                bold=True,
                anchor="center",
                width=cell.w,
            )
            gui.text(points, (cell.centerx, cell.top + gui.px(48)), 28, bold=True, anchor="center")
            gui.text(losses, (cell.centerx, cell.top + gui.px(84)), 14, SECONDARY, anchor="center")
        foot = foot_of(gui, room)
        again = [Button("rematch", _("Rematch"), partial(self._rematch, False), icon="turn", style="brass")]
        if any(self._match.players):
            again.append(
                Button("swap", _("Rematch, swapping sides"), partial(self._rematch, True), icon="turn")
            )
        draw_buttons(gui, foot.move(0, -gui.px(54)), again)
        look = Button("close", _("Look at the table"), self._close, pygame.K_ESCAPE, "peek")
        draw_buttons(
            gui, foot, [look, Button("main-menu", _("Main menu"), self._doors.main_menu, icon="menu")]
        )

    def _rematch(self, swap: bool) -> None:
        self._doors.play(self._match.rematch(swap=swap))


def draw_curtain(gui: Gui, table: Tabletop, side: str) -> None:
    """Nothing of the game is drawn under it."""
    seat, screen = table.seat, gui.surface.get_rect()
    livery, x, y = livery_of(seat.view.setup, side), screen.centerx, screen.centery
    player, other = seat.names.side(side), seat.names.side(seat.view.setup.opponent(side))
    gui.block(screen)
    gui.surface.fill(livery.deep, Rect(0, y - gui.px(190), screen.w, gui.px(380)))
    gui.icon("curtain", (x, y - gui.px(120)), 64, livery.text)
    gui.text(_("Hand the screen to {side}", side=player), (x, y - gui.px(44)), 32, bold=True, anchor="center")
    deploying = not seat.asked_to_be_alone
    why = (
        _("{side}: please look away during this deployment.", side=other)
        if deploying
        else _("{side}: please look away during this activation.", side=other)
    )
    gui.text(why, (x, y), 17, livery.hatch, anchor="center")
    buttons = [
        Button("lift-curtain", _("Show my secrets"), seat.lift_curtain, pygame.K_RETURN, "peek", "brass")
    ]
    if deploying:
        buttons.append(
            Button("deploy-all", _("Deploy all my units"), partial(table.deploy_all, side), icon="skip")
        )
    else:
        buttons.append(
            Button("cancel", _("Cancel"), partial(setattr, seat, "asked_to_be_alone", False), pygame.K_ESCAPE)
        )
    if deploying and seat.take_back_refusal() is None:
        undo = Button("undo", _("Undo"), table.take_back, pygame.K_z, "undo")
        draw_button(gui, Rect(x - gui.px(90), y + gui.px(214), gui.px(180), gui.px(44)), undo)
    draw_buttons(gui, Rect(x - gui.px(290), y + gui.px(64), gui.px(580), gui.px(54)), buttons, 17)
