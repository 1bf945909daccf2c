"""The owner's choice of casualties."""

from collections.abc import Collection
from functools import partial

import pygame

from vtt.drawing.liveries import livery_of
from vtt.drawing.overlays import draw_cross, draw_ring
from vtt.drawing.palette import BRASS, EXPOSED
from vtt.drawing.pen import Pen
from vtt.engine.casualties import Casualties
from vtt.engine.orders import Remove
from vtt.geometry.points import Point
from vtt.ui.controls import Button, draw_switch
from vtt.ui.gui import Gui
from vtt.ui.play.card import Card
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _, ngettext


class ChoosingCasualties(Tool):
    def __init__(self, table: Tabletop, casualties: Casualties) -> None:
        super().__init__(table)
        self._casualties = casualties
        self._side = casualties.decision(self.view).side
        self._chosen = casualties.proposal(self.view)
        self._from_now_on = False

    def outdated(self) -> bool:
        return False

    def prompt(self) -> tuple[str, str]:
        return _("Who falls?"), _("Click a ringed figure to change")

    def click(self, point: Point, adding: bool) -> bool:
        name = self.table.under(point)
        if name not in self._casualties.losses[-1]:
            return False
        if name not in self._chosen:
            self._chosen = [*self._chosen[1:], name]
        return True

    def lit(self) -> Collection[str]:
        return (self._casualties.team,)

    def vital(self) -> Collection[Point]:
        return [base.at for base in self.view.standing[self._casualties.team].values()]

    def draw_over(self, pen: Pen) -> None:
        for name in self._casualties.losses[-1]:
            draw_ring(pen, self.view.footprints[name], BRASS, dashed=True)
        for name in self._chosen:
            draw_cross(pen, self.view.poses[name].at, EXPOSED)

    def card(self, gui: Gui) -> Card | None:
        names, count = self.table.seat.names, len(self._chosen)
        card = Card(gui, _("Casualties"), "cross", livery_of(self.view.setup, self._side))
        unit = names.of(self._casualties.team)
        card.text(
            ngettext("{unit} lost {count} figure", "{unit} lost {count} figures", count, unit=unit),
            bold=True,
        )
        card.text(", ".join(map(names.of, self._chosen)))
        refusal = self.table.seat.session.game.check(Remove(self._chosen))
        tip = self.table.tip(refusal) if refusal else None
        card.buttons(
            Button(
                "confirm", _("Confirm"), None if refusal else self._confirm, pygame.K_RETURN, None, "ink", tip
            )
        )
        toggle = partial(setattr, self, "_from_now_on", not self._from_now_on)
        label = _("From now on, choose for me")
        card.row(
            22, lambda row: draw_switch(gui, row, "from-now-on", label, self._from_now_on, toggle, paper=True)
        )
        return card

    def _confirm(self) -> None:
        if self._from_now_on:
            self.table.seat.session.asks_minor.discard(self._side)
        self.table.give(Remove(self._chosen))
