"""Choosing the target of an action, with its odds, and confirming it."""

from collections.abc import Collection, Mapping
from typing import Self

from vtt.drawing.canvas.palette import BRASS, INK
from vtt.drawing.table.labels import Label
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.overlays import draw_ring
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import marker_footprints
from vtt.engine.events import Refusal
from vtt.engine.orders import Order
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point
from vtt.ui.play.actions import ActionLook
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _


class Targeting(Tool):
    """The tool that picks one of the targets of `orders`: to begin with, the one last aimed at."""

    def __init__(
        self,
        table: Tabletop,
        team: str,
        action: ActionLook,
        orders: Mapping[str, Order],
        refused: Mapping[str, Refusal],
    ) -> None:
        super().__init__(table)
        self.team, self.action = team, action
        self.orders, self.refused = orders, refused
        self.colours = side_colours_of(self.view.setup, markings_of(self.view).side_of(team))
        self.remembered = last if (last := table.targets.get(team)) in orders else None
        self.target = self.remembered or next(iter(orders), "")
        self._grabbed: Point | None = None

    def prompt(self) -> tuple[str, str]:
        return _(self.action.question), _("Click a lit target, then confirm")

    def rule(self) -> str:
        """The id of the rule that the card cites."""
        raise NotImplementedError

    def title(self) -> str:
        return self.table.seat.names.of(self.target)

    def target_at(self, point: Point) -> str | None:
        return self.table.team_under(point)

    def drawn_as(self, target: str) -> str:
        """The team or the marker that stands for it on the table."""
        return target

    def footprints(self, target: str) -> Collection[Footprint]:
        markers = marker_footprints(self.view)
        if target in markers:
            return [markers[target]]
        return self.view.standing.get(self.drawn_as(target), {}).values()

    def order(self) -> Order:
        return self.orders[self.target]

    def describe(self, card: Card) -> None:
        """Adds to the card what will happen, and at which odds."""

    def summary(self, target: str) -> str:
        """A few words to show under a possible target."""
        return ""

    def click(self, point: Point, adding: bool) -> bool:
        target = self.target_at(point) or ""
        if target in self.orders:
            self.aim_at(target)
        elif target in self.refused:
            self.table.notice = self.table.tip(self.refused[target])
        else:
            return False
        return True

    def aim_at(self, target: str) -> None:
        self.target = self.table.targets[self.team] = target
        if self.table.selected:
            self.table.select(self.drawn_as(target))

    def aimed_at(self) -> Collection[str]:
        return (self.target,)

    def grab(self, point: Point) -> bool:
        own = self.table.team_under(point) == self.team == self.table.actor
        self._grabbed = point if own and not self.table.offers(self.team)["move"].refusal else None
        return self._grabbed is not None

    def drag(self, point: Point) -> None:
        """Gives way to the move that a drag of the team begins."""
        if self._grabbed:
            self.carried = self._grabbed
            self.table.choose("move")

    def resume(self, earlier: Self, overruled: Refusal) -> None:
        """Clicks the refused target again."""
        for target in (name for name, refusal in earlier.refused.items() if refusal is overruled):
            for footprint in list(self.footprints(target))[:1]:
                self.click(footprint.at, False)

    def cancel(self) -> bool:
        self.table.choose("move")
        return True

    def highlighted(self) -> Collection[str]:
        return (self.team, *self.orders)

    def notes(self) -> Mapping[str, Label]:
        notes = {target: self.summary(target) for target in self.orders}
        icon = self.action.icon
        return {self.drawn_as(t): Label(words, BRASS, INK, icon=icon) for t, words in notes.items() if words}

    def keep_visible(self) -> Collection[Point]:
        targets = [base for target in self.orders for base in self.footprints(target)]
        return [base.at for base in (*self.view.standing.get(self.team, {}).values(), *targets)]

    def draw_over(self, pen: Pen) -> None:
        for target in self.orders:
            for footprint in self.footprints(target):
                draw_ring(pen, footprint, BRASS, dashed=target != self.target)

    def card(self, gui: Gui) -> Card | None:
        action = self.action
        card = Card(gui, self.title(), action.icon, self.colours, _("Rule {rule}", rule=self.rule()))
        self.describe(card)
        self.finish_card(card)
        return card

    def finish_card(self, card: Card) -> None:
        """Adds the card's last rows: its buttons."""
        card.confirm_or_cancel(_(self.action.label), self._confirm, self.cancel)

    def _confirm(self) -> None:
        self.table.give(self.order())
