"""Choosing the target of one of this game's actions."""

from collections.abc import Collection

from vtt.drawing.canvas.palette import BRASS
from vtt.drawing.table.overlays import draw_halo
from vtt.drawing.table.pen import Pen
from vtt.games.alternating.rules.turn.muster import seats_left, seats_taken
from vtt.games.alternating.ui.actions import LOOKS
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.tool import AlternatingTool
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.targeting import Targeting
from vtt.wording.language import _, ngettext


class ActionTargetTool(Targeting, AlternatingTool):
    """Chooses among the targets offered for an action, on the table or in the roster."""

    def __init__(self, table: AlternatingTabletop, unit: str, action: str) -> None:
        offer = table.offers(unit)[action]
        super().__init__(table, unit, LOOKS[action], offer.orders, offer.refused)

    def click(self, point: Point, adding: bool) -> bool:
        return self.click_unit(self.table.team_under(point) or "")

    def click_unit(self, unit: str) -> bool:
        if unit in self.orders:
            self.aim_at(unit)
        elif unit in self.refused:
            self.table.notice = self.table.tip(self.refused[unit])
        return unit in self.orders or unit in self.refused

    def draw_over(self, pen: Pen) -> None:
        for target in self.orders:
            draw_halo(pen, self.footprints(target), BRASS, dashed=target not in self.aimed_at())

    def highlighted(self) -> Collection[str]:
        return (self.view.status[self.team].embarked_in or self.team,)


class EmbarkTool(ActionTargetTool):
    """A18: chooses the transport to get into."""

    def rule(self) -> str:
        return "A18"

    def describe(self, card: Card) -> None:
        size, seats = seats_taken(self.view, self.team, self.target), seats_left(self.view, self.target)
        words = ngettext(
            "It takes {count} seat of the {seats} left.",
            "It takes {count} seats of the {seats} left.",
            size,
            seats=seats,
        )
        card.text(words)
        card.note(_("This ends its activation."))
