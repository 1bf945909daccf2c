"""T15: confirming that a team leaves by its side's exit."""

from functools import partial

import pygame

from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.missions.exits import exit_of
from vtt.engine.orders import Leave
from vtt.engine.special.bearers import members, unit_of
from vtt.ui.play.actions import ActionLook
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.tool import TeamTool
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import N_, _
from vtt.wording.missions import victory_points_text

EXIT_LOOK = ActionLook(
    N_("Exit"),
    "exit",
    pygame.K_q,
    N_("Leave the table by your side’s exit, and score."),
    N_("Leave the table?"),
)


class LeaveTool(TeamTool):
    """The tool that says what leaving will score, and asks to confirm it."""

    def prompt(self) -> tuple[str, str]:
        return _(EXIT_LOOK.question), _("Confirm on the paper card")

    def card(self, gui: Gui) -> Card | None:
        view, names, unit = self.view, self.table.seat.names, unit_of(self.view, self.team)
        colours = side_colours_of(view.setup, view.owners[self.team])
        card = Card(gui, names.of(self.team), EXIT_LOOK.icon, colours, _("Rule {rule}", rule="T15"))
        points = victory_points_text(exit_of(view, self.team).points)
        whole = len(members(view, self.team)) == len(view.survivors[unit])
        card.text(
            _("It scores {points}, and takes no further part.", points=points)
            if whole
            else _("Its unit scores {points} once its other teams have left too.", points=points),
            bold=True,
        )
        if riders := view.passengers(unit):
            card.text(
                _("They leave with it, and score too: {units}.", units=", ".join(map(names.of, riders)))
            )
        card.note(_("Enemies who are watching may fire first."))
        card.confirm_or_cancel(
            _(EXIT_LOOK.label), partial(self.table.give, Leave(unit=self.team)), self.cancel
        )
        return card
