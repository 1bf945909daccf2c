"""The moves that the engine proposes, for the player to confirm or adjust."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

import pygame

from vtt.analysis.formation import MoveSegment
from vtt.drawing.canvas.palette import BRASS
from vtt.drawing.table.overlays import draw_halo
from vtt.drawing.table.pen import Pen
from vtt.engine.orders import Move
from vtt.games.alternating.analysis.dragging import LimitedFormation
from vtt.games.alternating.rules.melee.charge import ChargeMove
from vtt.games.alternating.rules.melee.flight import Flight
from vtt.games.alternating.rules.movement.paths import planning_clearance
from vtt.games.alternating.rules.movement.proposed_moves import ProposedMove
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.melee import MELEE_STEPS, add_melee_answers
from vtt.games.alternating.ui.tools.moving import AllowanceMoveTool
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.automatic import FromNowOn
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import N_, _


class _CardTexts(NamedTuple):
    """The card's texts for one kind of move. `no_proposal` replaces `requirement` when no move is planned."""

    title: str
    icon: str
    requirement: str
    decline: str
    no_proposal: str


_TOWARDS = N_("Each figure that moves must end nearer to its nearest enemy.")
_CARD_TEXTS = {
    "charge-move": _CardTexts(
        N_("Charge"),
        "charge",
        N_("End within reach of a target, in coherency, and clear of other enemies."),
        N_("Give up"),
        N_("No way in was found with this roll. Drag the figures to try one, or give up."),
    ),
    "pile-in": _CardTexts(
        N_("Pile in"), "strike", _TOWARDS, N_("Stay put"), N_("No figure has room to come nearer.")
    ),
    "consolidation": _CardTexts(
        N_("Consolidate"),
        "move",
        _TOWARDS,
        N_("Stay put"),
        N_("Drag the figures towards the enemy, or stay put."),
    ),
    "flight": _CardTexts(
        N_("Flight"),
        "flee",
        N_("End farther away, and clear of every enemy. Staying put is a failure."),
        N_("Stay put"),
        N_("No way out was found. Drag the figures to try one, or stay put."),
    ),
}


class ProposedMoveTool(AllowanceMoveTool):
    """Confirms or adjusts a charge move, a pile-in, a consolidation or a flight."""

    def __init__(self, table: AlternatingTabletop, manoeuvre: ProposedMove) -> None:
        view, self._manoeuvre, self._texts = table.seat.view, manoeuvre, _CARD_TEXTS[manoeuvre.kind]
        clear = planning_clearance(view) if isinstance(manoeuvre, Flight) else 0
        wide = clear if isinstance(manoeuvre, Flight) and manoeuvre.charger else 0
        column = LimitedFormation(view, [manoeuvre.unit], partial(manoeuvre.allowance, view), wide, clear)
        paths = manoeuvre.proposal(view)
        self._from_now_on = FromNowOn(table)
        super().__init__(table, column, [MoveSegment(paths)] if paths else [])
        self._proposed = self.paths

    @property
    def turns(self) -> bool:
        """Only a vehicle: in a melee, a squad's handles would lie on its enemies."""
        return self.view.units[self._manoeuvre.unit].type == "vehicle"

    def prompt(self) -> tuple[str, str]:
        hint = _("Drag a ghost to adjust it") if self.tracks else _("Drag a figure, and its unit follows")
        return f"{_(self._texts.title)} · {self.name_of(self._manoeuvre.unit)}", hint

    def click(self, point: Point, adding: bool) -> bool:
        """Takes only an `adding` click, so that a stray one on the ground does not send the figures on."""
        return super().click(point, adding) if adding else False

    def confirm(self) -> None:
        self._from_now_on.give(Move(self.paths))

    def _targets(self) -> Collection[str]:
        return self._manoeuvre.targets if isinstance(self._manoeuvre, ChargeMove) else ()

    def draw_marks(self, pen: Pen) -> None:
        for target in self._targets():
            draw_halo(pen, self.view.standing[target].values(), BRASS, dashed=True)

    def card(self, gui: Gui) -> Card | None:
        if self.dragged:
            return None
        texts = self._texts
        card = Card(gui, _(texts.title), texts.icon, self.colours, self.total())
        card.text(_(texts.requirement) if self.tracks else _(texts.no_proposal))
        decline = partial(self._from_now_on.give, Move({}))
        step = self.confirm_button()
        if not self.tracks:
            step = Button("decline", _(texts.decline), decline, pygame.K_RETURN, style="ink")
        else:
            back = Button("cancel", _("Back to the proposal"), self.cancel, style="paper")
            others = [
                Button("decline", _(texts.decline), decline, style="paper"),
                *[back] * (self.paths != self._proposed),
            ]
            card.buttons(*others, height=30)
        if self._manoeuvre.kind in MELEE_STEPS and (self.tracks or self._manoeuvre.kind != "charge-move"):
            add_melee_answers(card, self.table, Move(self.paths), self._from_now_on.give, step)
        else:
            card.answers(step)
        self._from_now_on.add_to(card)
        return card
