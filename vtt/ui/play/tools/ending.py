"""Confirming the end of an activation that still has something to do, where it could not be undone."""

from functools import partial

import pygame

from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.orders import End
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _


class ConfirmingEnd(Tool):
    """The tool that asks before an activation ends. The `warning` says what would be lost."""

    def __init__(self, table: Tabletop, warning: str) -> None:
        super().__init__(table)
        self._warning = warning

    def prompt(self) -> tuple[str, str]:
        return _("End the activation?"), _("Confirm on the paper card")

    def cancel(self) -> bool:
        self.table.choose("move")
        return True

    def buttons(self) -> list[Button]:
        """End alone, so that no other button of the bar has the card's keys."""
        return [Button("end", _("End"), partial(self.table.give, End()), pygame.K_SPACE, "end", "chosen")]

    def card(self, gui: Gui) -> Card | None:
        decision = self.table.seat.decision
        card = Card(gui, _("End"), "end", side_colours_of(self.view.setup, decision.side if decision else ""))
        card.text(self._warning)
        card.note(_("It can then be undone only if both players agree."))
        card.confirm_or_cancel(_("End"), partial(self.table.give, End()), self.cancel)
        return card
