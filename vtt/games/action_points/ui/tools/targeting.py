"""Choosing among the targets of an offer, and how many PA to spend on it."""

from dataclasses import replace
from functools import partial

from vtt.engine.orders import Order
from vtt.games.action_points.rules.camouflage.spotting import Spot
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.activation import Command
from vtt.games.action_points.ui.actions import LOOKS
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.targeting import Targeting
from vtt.ui.widgets.controls import draw_choice
from vtt.wording.language import _


class ActionTargetTool(Targeting):
    """Chooses among the targets offered for the selected action."""

    table: ActionPointsTabletop
    view: Skirmish

    def __init__(self, table: ActionPointsTabletop, team: str) -> None:
        self.offer = offer = table.offers(team)[table.mode]
        super().__init__(table, team, LOOKS[offer.action], offer.orders, offer.refused)
        self.pa: int | None = None

    def target_at(self, point: Point) -> str | None:
        """The target under the point. A hidden team that the screen shows is still aimed at by its marker."""
        target = super().target_at(point)
        team = self.view.teams.get(target or "")
        return team.marker if team and team.marker in (*self.orders, *self.refused) else target

    def drawn_as(self, target: str) -> str:
        return self.view.under.get(target, target)

    def order(self) -> Order:
        order = super().order()
        return replace(order, pa=self.pa) if self.pa and isinstance(order, Spot | Command) else order

    def choose_pa(self, card: Card, least: int) -> None:
        """Adds to the card the choice of how many PA to spend."""
        most = max(self.view.teams[self.team].pa, least)
        options = {pa: _("{pa} PA", pa=pa) for pa in range(least, most + 1)[:6]}
        if len(options) == 1:
            card.note(options[least])
            return
        choose = partial(setattr, self, "pa")
        card.row(
            34, lambda rect: draw_choice(card.gui, rect, "pa", options, self.pa or least, choose, paper=True)
        )
