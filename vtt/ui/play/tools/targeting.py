"""Choosing the target of an action, with its odds, and confirming it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial

import pygame

from vtt.drawing.labels import Label
from vtt.drawing.overlays import draw_ring
from vtt.drawing.palette import BRASS, INK
from vtt.drawing.pen import Pen
from vtt.drawing.troops import livery_of, marker_footprints
from vtt.engine.orders import Action
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point
from vtt.rulesets.action_points.orders import Command, Spot
from vtt.ui.controls import Button, draw_choice
from vtt.ui.gui import Gui
from vtt.ui.play.actions import ACTIONS
from vtt.ui.play.card import Card
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _


class Targeting(Tool):
    """The offer's targets are lit. The nearest is chosen to begin with, and a click chooses another."""

    def __init__(self, table: Tabletop, team: str) -> None:
        super().__init__(table)
        self.team = team
        self.offer = table.offers(team)[table.mode]
        self.livery = livery_of(self.view.setup, self.view.teams[team].side)
        self.target = next(iter(self.offer.orders), "")
        self.pa: int | None = None

    def prompt(self) -> tuple[str, str]:
        return _(ACTIONS[self.offer.action].question), _("Click a lit target, then confirm")

    def rule(self) -> str:
        raise NotImplementedError

    def title(self) -> str:
        return self.table.seat.names.of(self.target)

    def target_at(self, point: Point) -> str | None:
        return self.table.team_under(point)

    def footprints(self, target: str) -> Collection[Footprint]:
        markers = marker_footprints(self.view)
        team = self.view.under.get(target, target)
        return [markers[target]] if target in markers else self.view.standing[team].values()

    def order(self) -> Action:
        order = self.offer.orders[self.target]
        return replace(order, pa=self.pa) if self.pa and isinstance(order, Spot | Command) else order

    def describe(self, card: Card) -> None:
        """What will happen, and at which odds."""

    def summary(self, target: str) -> str:
        """A few words under a lit target."""
        return ""

    def click(self, point: Point, adding: bool) -> bool:
        target = self.target_at(point) or ""
        team = self.view.teams.get(target)
        if team and team.marker and team.marker in (*self.offer.orders, *self.offer.refused):
            target = team.marker
        if target in self.offer.orders:
            self.target = target
        elif target in self.offer.refused:
            self.table.notice = self.table.tip(self.offer.refused[target])
        else:
            return False
        return True

    def cancel(self) -> bool:
        self.table.choose("move")
        return True

    def lit(self) -> Collection[str]:
        return (self.team, *self.offer.orders)

    def notes(self) -> Mapping[str, Label]:
        notes = {target: self.summary(target) for target in self.offer.orders}
        icon = ACTIONS[self.offer.action].icon
        return {
            self.view.under.get(t, t): Label(words, BRASS, INK, icon=icon)
            for t, words in notes.items()
            if words
        }

    def vital(self) -> Collection[Point]:
        targets = [base for target in self.offer.orders for base in self.footprints(target)]
        return [base.at for base in (*self.view.standing[self.team].values(), *targets)]

    def draw_over(self, pen: Pen) -> None:
        for target in self.offer.orders:
            for footprint in self.footprints(target):
                draw_ring(pen, footprint, BRASS, dashed=target != self.target)

    def card(self, gui: Gui) -> Card | None:
        action = ACTIONS[self.offer.action]
        card = Card(gui, self.title(), action.icon, self.livery, _("Rule {rule}", rule=self.rule()))
        self.describe(card)
        card.buttons(
            Button("confirm", _(action.label), self._confirm, pygame.K_RETURN, style="ink"),
            Button("cancel", _("Cancel"), self.cancel, pygame.K_ESCAPE, style="paper"),
        )
        return card

    def choose_pa(self, card: Card, least: int) -> None:
        options = {pa: _("{pa} PA", pa=pa) for pa in range(least, self.view.teams[self.team].pa + 1)[:6]}
        if len(options) == 1:
            card.note(options[least])
            return
        choose = partial(setattr, self, "pa")
        card.row(
            34, lambda rect: draw_choice(card.gui, rect, "pa", options, self.pa or least, choose, paper=True)
        )

    def _confirm(self) -> None:
        self.table.give(self.order())
