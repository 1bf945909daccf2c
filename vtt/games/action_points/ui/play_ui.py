"""The action-points game's part of the play screen."""

from collections.abc import Sequence
from functools import partial

import shapely
from pygame import Rect

from vtt.drawing.canvas.palette import WHITE
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.threats import Threat
from vtt.engine.orders import Order
from vtt.games.action_points.session.commands import SetOpenTable
from vtt.games.action_points.ui.help import TOPICS, topics_under
from vtt.games.action_points.ui.match_options import draw_terms
from vtt.games.action_points.ui.order_previews import preview_order
from vtt.games.action_points.ui.panels import pile_panel, secrecy
from vtt.games.action_points.ui.panels.action_bar import build_bar
from vtt.games.action_points.ui.panels.curtain import draw_curtain
from vtt.games.action_points.ui.panels.sheet_panel import draw_sheet
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.games.action_points.ui.threats import threats_of
from vtt.games.action_points.ui.tips import situation, tip_for
from vtt.games.action_points.ui.tools.choice import tool_for
from vtt.ui.menus.help import Topic
from vtt.ui.menus.match_options import MatchOptions
from vtt.ui.play.panels.action_bar import ActionBar
from vtt.ui.play.panels.banner import draw_secrets_banner
from vtt.ui.play.play_ui import PlayUi, Switch
from vtt.ui.play.playback import AnimatedEvent
from vtt.ui.play.table.order_previews import OrderPreview
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.gui import Action, Gui
from vtt.wording.language import _, ngettext


class ActionPointsPlayUi(PlayUi):
    """Gives the play screen this game's tools, panels and tips."""

    table: ActionPointsTabletop
    tabletop = ActionPointsTabletop
    topics = TOPICS

    @staticmethod
    def draw_terms(terms: MatchOptions) -> None:
        draw_terms(terms)

    def tool(self) -> Tool:
        return tool_for(self.table) or super().tool()

    def actions(self, tool: Tool) -> ActionBar:
        return build_bar(self.table)

    def preview(self, order: Order) -> OrderPreview:
        return preview_order(self.table.seat.view, order)

    def advice(self) -> str | None:
        view, actor = self.table.seat.view, self.table.actor
        return (
            tip_for(situation(self.table), view.rules_of(actor) if actor else view.rules) or super().advice()
        )

    def topics_in_force(self) -> Sequence[Topic]:
        return topics_under(self.table.seat.view.rules)

    def switches(self) -> list[Switch]:
        seat = self.table.seat
        hide = partial(seat.submit, SetOpenTable(False))
        ask = partial(setattr, self.table, "dialog", "open-table")
        label = _("Open table: show what is under every marker")
        return [
            Switch("open-table", label, seat.open_table, hide if seat.open_table else ask),
            *super().switches(),
        ]

    def draw_head(self, gui: Gui, room: Rect) -> int:
        pile_panel.draw_pile(gui, room, self.table)
        return room.top + gui.px(pile_panel.HEIGHT)

    def draw_sheet(self, gui: Gui, room: Rect, subject: str | None) -> int:
        return draw_sheet(gui, room, self.table.view, self.table.seat.names, subject)

    def draw_whole_sheet(self, gui: Gui, room: Rect, subject: str) -> None:
        draw_sheet(gui, room, self.table.view, self.table.seat.names, subject, whole=True)

    def end_warning(self) -> str:
        view, decision = self.table.seat.view, self.table.seat.decision
        if left := max((view.teams[team].pa for team in decision.units), default=0) if decision else 0:
            return ngettext(
                "{count} PA is left, and would be lost.", "{count} PA are left, and would be lost.", left
            )
        return super().end_warning()

    def threats(self, team: str) -> Sequence[Threat]:
        return threats_of(self.table.view, team)

    def draw_strip(self, gui: Gui, cells: list[Rect]) -> None:
        secrecy.draw_secrecy(gui, self.table, cells)

    def draw_effect(self, pen: Pen, animated: AnimatedEvent, progress: float) -> None:
        super().draw_effect(pen, animated, progress)
        if animated.event.kind == "revealed":
            radius = pen.canvas.px(20 + 40 * progress) / pen.viewport.zoom
            pen.outline(
                shapely.Point(animated.event.values["at"]).buffer(radius), WHITE, 4 * (1 - progress) + 1
            )

    def draw_news(self, gui: Gui, pen: Pen) -> None:
        seat = self.table.seat
        if seat.looking:
            draw_secrets_banner(pen, seat)
        else:
            super().draw_news(gui, pen)

    def draw_dialog(self, gui: Gui, dialog: str, close: Action) -> None:
        if dialog == "open-table":
            secrecy.confirm_open_table(gui, self.table, close)

    def draw_curtain(self, gui: Gui, side: str) -> None:
        draw_curtain(gui, self.table, side)
