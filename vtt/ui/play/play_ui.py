"""The hooks by which a game adds its tools and panels to the play screen."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

from pygame import Rect

from vtt.catalogue import game_of
from vtt.drawing.canvas.palette import PAPER, PAPER_TEXT
from vtt.drawing.table.labels import Label, label_beside
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.threats import Threat
from vtt.engine.fire.casualties import Casualties
from vtt.engine.orders import Order
from vtt.engine.position import Position
from vtt.session.commands import SetAutomatic
from vtt.session.hot_seat import HotSeat
from vtt.ui.menus.help import Topic
from vtt.ui.menus.match_options import MatchOptions
from vtt.ui.play.panels.action_bar import ActionBar
from vtt.ui.play.panels.card import Card
from vtt.ui.play.playback import AnimatedEvent
from vtt.ui.play.table.effects import draw_effect
from vtt.ui.play.table.order_previews import OrderPreview, preview_of
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tips import TIPS
from vtt.ui.play.tools.casualties import ChoosingCasualties
from vtt.ui.play.tools.deploying import Deploying
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.gui import Action, Gui
from vtt.wording.language import N_, _


class Switch(NamedTuple):
    """An on-off option in the game's menu."""

    name: str
    label: str
    on: bool
    flip: Action


class PlayUi:
    """A game's parts of the play screen. The base class only deploys units and chooses casualties.

    It knows the game's tools and panels, and they know only its `tabletop`.
    """

    tabletop: ClassVar[type[Tabletop]] = Tabletop
    has_roster: ClassVar[bool] = False
    topics: ClassVar[Sequence[Topic]] = ()
    standing_orders: ClassVar[str] = N_("Standing orders for opportunity fire")

    def __init__(self, seat: HotSeat[Any]) -> None:
        self.table = self.tabletop(seat)

    @staticmethod
    def draw_terms(terms: MatchOptions) -> None:
        """Adds the game's options to the new-game screen."""

    def tool(self) -> Tool:
        """A new tool for the pending decision. It is asked again when that, the mode or the actor changes."""
        table = self.table
        decision, question = table.seat.decision, table.seat.session.game.question
        if isinstance(question, Casualties):
            return ChoosingCasualties(table, question)
        return Deploying(table, decision.side) if decision and decision.kind == "deployment" else Tool(table)

    def actions(self, tool: Tool) -> ActionBar:
        """The bottom bar, while a decision is pending and its tool has no buttons of its own."""
        return ActionBar([])

    def preview(self, order: Order) -> OrderPreview:
        """What to draw on the table for a legal order that has not been given yet."""
        return preview_of(self.table.seat.view, order)

    def advice(self) -> str | None:
        """The message for the tip strip."""
        decision = self.table.seat.decision
        return TIPS.get(decision.kind) if decision else None

    def topics_in_force(self) -> Sequence[Topic]:
        """The game's `topics`, as its house rules have changed them."""
        return self.topics

    def switches(self) -> list[Switch]:
        """The game's own options in the menu."""
        seat, automatic = self.table.seat, self.table.seat.session.automatic
        return [
            Switch(
                f"casualties-{side}",
                _("{side}: choose my own casualties", side=seat.names.side(side)),
                (side, "casualties") not in automatic,
                partial(
                    seat.submit, SetAutomatic(side, ["casualties"], (side, "casualties") not in automatic)
                ),
            )
            for side in seat.view.setup.side
            if side not in seat.bots
        ]

    def end_warning(self) -> str:
        """What would be lost or set off by ending the activation now."""
        return _("What it has not done yet is lost.")

    def threats(self, team: str) -> Sequence[Threat]:
        """How far a team can move, charge and shoot."""
        return ()

    def draw_roster(self, gui: Gui, room: Rect, tool: Tool) -> int:
        """Draws both armies' units, in a game that `has_roster`, and returns the bottom."""
        return room.top

    def draw_head(self, gui: Gui, room: Rect) -> int | None:
        """Draws the top of the side panel. Returns its bottom, or None to leave the room to the sheet."""
        return None

    def draw_sheet(self, gui: Gui, room: Rect, subject: str | None) -> int:
        """Draws the unit sheet of `subject`, and returns its bottom. The log takes the rest."""
        return room.top

    def draw_whole_sheet(self, gui: Gui, room: Rect, subject: str) -> None:
        """Draws all of a sheet, in a dialog."""

    def draw_strip(self, gui: Gui, cells: list[Rect]) -> None:
        """Draws the game's buttons at the foot of the tool strip."""

    def add_to_card(self, card: Card, tool: Tool) -> None:
        """Adds the game's own rows under those of any tool's card."""

    def draw_on_ground(self, pen: Pen) -> None:
        """Draws what lies under the bases, whatever the tool."""

    def draw_effect(self, pen: Pen, animated: AnimatedEvent, progress: float) -> None:
        draw_effect(pen, animated, progress)

    def draw_news(self, gui: Gui, pen: Pen) -> None:
        """Draws the table's `news` at its top edge."""
        if self.table.news:
            label_beside(pen, Rect(pen.frame.midtop, (1, 1)), [Label(self.table.news, PAPER, PAPER_TEXT)])

    def draw_dialog(self, gui: Gui, dialog: str, close: Action) -> None:
        """Draws one of the game's own dialogs, by its name."""

    def draw_curtain(self, gui: Gui, side: str) -> None:
        """Draws the screen that hides the table until `side` is ready, in a game with secrets."""


def play_ui_of(position: Position) -> type[PlayUi]:
    """The play screen's parts for the position's game."""
    return game_of(position).play_ui()
