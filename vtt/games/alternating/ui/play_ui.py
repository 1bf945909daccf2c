"""The alternating game's part of the play screen."""

from collections.abc import Sequence
from functools import partial

import pygame
import shapely
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, EXPOSED, WHITE
from vtt.drawing.table.overlays import draw_ring
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.threats import Threat
from vtt.engine.orders import Order
from vtt.engine.referee.rulings import PauseAfterRolls
from vtt.games.alternating.rules.melee.fight import units_to_fight
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.special.command_points import can_buy_reroll, reroll_rules
from vtt.games.alternating.ui import help
from vtt.games.alternating.ui.automatic import draw_automatic
from vtt.games.alternating.ui.order_previews import preview_order
from vtt.games.alternating.ui.panels import roster
from vtt.games.alternating.ui.panels.action_bar import build_bar
from vtt.games.alternating.ui.panels.chain_panel import draw_chain
from vtt.games.alternating.ui.panels.sheet_panel import draw_sheet, draw_unit_sheet
from vtt.games.alternating.ui.reminders import add_reminders
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.threats import threats_of
from vtt.games.alternating.ui.tools.activating import ActivateTool
from vtt.games.alternating.ui.tools.choice import tool_for
from vtt.games.alternating.ui.watched_ground import WatchedGround
from vtt.session.hot_seat import HotSeat
from vtt.ui.play.panels.action_bar import ActionBar
from vtt.ui.play.panels.card import Card
from vtt.ui.play.play_ui import PlayUi, Switch
from vtt.ui.play.playback import AnimatedEvent
from vtt.ui.play.referee.rows import switch
from vtt.ui.play.table.order_previews import OrderPreview
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.controls import Button, draw_tile
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.wording.language import N_, _


class AlternatingPlayUi(PlayUi):
    """Gives the play screen this game's tools, panels and tips."""

    table: AlternatingTabletop
    tabletop = AlternatingTabletop
    has_roster = True
    topics = help.TOPICS
    standing_orders = N_("Standing orders on alert, and against a charge")

    def __init__(self, seat: HotSeat[Battle]) -> None:
        super().__init__(seat)
        self._watched = WatchedGround()

    def tool(self) -> Tool:
        return tool_for(self.table) or super().tool()

    def actions(self, tool: Tool) -> ActionBar:
        return build_bar(self.table)

    def preview(self, order: Order) -> OrderPreview:
        return preview_order(self.table.seat.view, self.table.seat.session.game.question, order)

    def advice(self) -> str | None:
        return help.advice(self.table) or super().advice()

    def switches(self) -> list[Switch]:
        """None: the minor choices have a dialog of their own."""
        return []

    def end_warning(self) -> str:
        if units_to_fight(self.table.seat.view):
            return _("The melee is fought first.")
        return super().end_warning()

    def threats(self, team: str) -> Sequence[Threat]:
        return threats_of(self.table.view, team)

    def draw_roster(self, gui: Gui, room: Rect, tool: Tool) -> int:
        table = self.table

        def click(unit: str) -> None:
            if tool.click_unit(unit) or (not tool.has_plan and table.aim_at(unit)):
                return
            table.select(None if unit == table.selected else unit)
            if unit in table.view.active:
                table.act_with(unit)
            if unit in table.view.standing:
                table.camera.show(table.view.centre(unit))

        chosen, joinable = (tool.chosen, tool.joinable) if isinstance(tool, ActivateTool) else ([], [])
        return roster.draw_rosters(gui, room, table, chosen, joinable, click)

    def draw_head(self, gui: Gui, room: Rect) -> int:
        return draw_chain(gui, room, self.table)

    def draw_sheet(self, gui: Gui, room: Rect, subject: str | None) -> int:
        view = self.table.view
        unit = view.figures[subject].unit if subject and subject in view.figures else subject
        return draw_sheet(gui, room, view, self.table.seat.names, unit)

    def draw_whole_sheet(self, gui: Gui, room: Rect, subject: str) -> None:
        draw_unit_sheet(gui, room, self.table.view, self.table.seat.names, subject)

    def draw_strip(self, gui: Gui, cells: list[Rect]) -> None:
        table = self.table
        toggle = partial(setattr, table, "shows_alerts", not table.shows_alerts)
        watched = Tip(_("Show the ground that the units on alert can fire on."))
        minor = Tip(_("Leave casualties, pile-ins and other minor choices to the engine."))
        buttons = [
            Button(
                "watched",
                _("Watched"),
                toggle,
                pygame.K_w,
                "alert",
                "chosen" if table.shows_alerts else "bare",
                watched,
            ),
            Button(
                "automatic",
                _("Auto"),
                partial(setattr, table, "dialog", "automatic"),
                None,
                "skip",
                "bare",
                minor,
            ),
        ]
        for cell, button in zip(cells, buttons, strict=False):
            draw_tile(gui, cell, button, 12)

    def add_to_card(self, card: Card, tool: Tool) -> None:
        seat = self.table.seat
        add_reminders(card, tool, seat.view)
        rollers = [unit for roll in tool.rolls() for unit in roll.teams if reroll_rules(seat.view, unit)]
        if any(
            seat.view.units[unit].side not in seat.bots and can_buy_reroll(seat.view, unit)
            for unit in rollers
        ):
            pauses = seat.session.game.dice.paid_rerolls
            flip = partial(self.table.adjust, PauseAfterRolls(not pauses, paid=True))
            switch(card, "command-reroll", _("Offer a re-roll for 1 CP after each roll"), pauses, flip)

    def draw_on_ground(self, pen: Pen) -> None:
        if self.table.shows_alerts:
            self._watched.draw(pen, self.table.view, still=not self.table.playback.current)

    def draw_effect(self, pen: Pen, animated: AnimatedEvent, progress: float) -> None:
        super().draw_effect(pen, animated, progress)
        kind, values, view = animated.event.kind, animated.event.values, animated.view
        targets = [t for t in values.get("targets") or [values.get("target")] if t in view.standing]
        if kind in ("charges", "strikes", "casts") and values["unit"] in view.standing:
            for target in targets:
                way = shapely.LineString([view.centre(values["unit"]), view.centre(target)])
                tip = way.interpolate(min(progress * 1.5, 1), normalized=True)
                pen.line(
                    [view.centre(values["unit"]), (tip.x, tip.y)],
                    BRASS if kind == "casts" else EXPOSED,
                    4,
                    casing=WHITE,
                )
        ringed = {
            "wounded": [values.get("figure", "")],
            "arrives": view.standing.get(values.get("unit", ""), ()),
        }
        for figure in (name for name in ringed.get(kind, ()) if name in view.footprints):
            ripple = view.footprints[figure].shrunk(-pen.canvas.px(14) * progress / pen.viewport.zoom)
            draw_ring(pen, ripple, EXPOSED if kind == "wounded" else WHITE)

    def draw_dialog(self, gui: Gui, dialog: str, close: Action) -> None:
        if dialog == "automatic":
            draw_automatic(gui, self.table, close)
