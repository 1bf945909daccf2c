"""The owner's choice of casualties."""

from collections import Counter
from collections.abc import Collection
from functools import partial

import pygame

from vtt.drawing.canvas.palette import BRASS, EXPOSED
from vtt.drawing.table.overlays import draw_cross, draw_ring
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.fire.casualties import Casualties
from vtt.engine.orders import Remove
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.automatic import FromNowOn
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _, localised, ngettext


class ChoosingCasualties(Tool):
    """The tool that picks which figures are removed, starting from the engine's proposal."""

    def __init__(self, table: Tabletop, casualties: Casualties) -> None:
        super().__init__(table)
        self._casualties = casualties
        self._side = casualties.decision(self.view).side
        self.chosen = casualties.proposal(self.view)
        self._from_now_on = FromNowOn(table)

    def outdated(self) -> bool:
        return False

    def prompt(self) -> tuple[str, str]:
        return _("Who falls?"), _("Click a ringed figure to change")

    def click(self, point: Point, adding: bool) -> bool:
        name = self.table.under(point)
        if name not in self._casualties.losses[-1]:
            return False
        if name not in self.chosen:
            self.chosen = [*self.chosen[1:], name]
        return True

    def highlighted(self) -> Collection[str]:
        return (self._casualties.team,)

    def keep_visible(self) -> Collection[Point]:
        return [base.at for base in self.view.standing[self._casualties.team].values()]

    def draw_over(self, pen: Pen) -> None:
        for name in self._casualties.losses[-1]:
            draw_ring(pen, self.view.footprints[name], BRASS, dashed=True)
        self.mark(pen)

    def mark(self, pen: Pen) -> None:
        """Crosses out the chosen figures."""
        for name in self.chosen:
            draw_cross(pen, self.view.poses[name].at, EXPOSED)

    def describe(self, card: Card) -> None:
        """Adds what is lost to the card."""
        self.list_casualties(card, self.chosen)

    def list_casualties(self, card: Card, fallen: Collection[str]) -> None:
        names = self.table.seat.names
        unit = names.of(self._casualties.team)
        card.text(
            ngettext("{unit} lost {count} figure", "{unit} lost {count} figures", len(fallen), unit=unit),
            bold=True,
        )
        kinds = Counter(localised(self.view.figures[name].profile.name) for name in fallen)
        card.text(", ".join(f"{kind} × {count}" if count > 1 else kind for kind, count in kinds.items()))

    def card(self, gui: Gui) -> Card | None:
        card = Card(gui, _("Casualties"), "cross", side_colours_of(self.view.setup, self._side))
        self.describe(card)
        refusal = self.table.seat.session.game.check(Remove(self.chosen))
        tip = self.table.tip(refusal) if refusal else None
        confirm = None if refusal else partial(self._from_now_on.give, Remove(self.chosen))
        card.answers(Button("confirm", _("Confirm"), confirm, pygame.K_RETURN, None, "ink", tip))
        self._from_now_on.add_to(card)
        return card
