"""T13: choosing a storey to go to."""

from abc import ABC, abstractmethod
from functools import cache, partial

import pygame

from vtt.drawing.table.fields import GroundOverlay, team_field
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.movement.storeys import levels_after, storeys_in_reach
from vtt.engine.orders import Climb
from vtt.engine.position import Position
from vtt.ui.play.actions import ActionLook
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import TeamTool
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui
from vtt.wording.heights import storey_name
from vtt.wording.language import N_, _

STOREYS_LOOK = ActionLook(
    N_("Storey"),
    "storeys",
    pygame.K_u,
    N_("Go up or down, in a building or a ruin that has storeys."),
    N_("To which storey?"),
)


class StoreyTool(TeamTool, ABC):
    """The tool with a button for each storey. The table shows the field of fire from the one pointed at."""

    def __init__(self, table: Tabletop, team: str) -> None:
        super().__init__(table, team)
        self._levels = storeys_in_reach(self.view, team)
        check = table.seat.session.game.check
        self._refusals = {level: check(Climb(level, unit=team)) for level in self._levels}
        # The highest that it can get to, since that is what it came in for.
        self._usual = self._shown = max(level for level in self._levels if not self._refusals[level])
        self._field = cache(lambda level: team_field(self._after(level), team))

    @abstractmethod
    def price_text(self, level: int) -> str:
        """What it costs to get to that storey."""

    def _after(self, level: int) -> Position:
        return self.view.at_levels(levels_after(self.view, self.team, level))

    def prompt(self) -> tuple[str, str]:
        return _(STOREYS_LOOK.question), _("Point at one to see its field of fire")

    def overlay(self) -> GroundOverlay | None:
        return self._field(self._shown)

    def card(self, gui: Gui) -> Card | None:
        view, names = self.view, self.table.seat.names
        colours = side_colours_of(view.setup, view.owners[self.team])
        card = Card(gui, names.of(self.team), STOREYS_LOOK.icon, colours, _("Rule {rule}", rule="T13"))
        self._shown = next((level for level in self._levels if gui.hovered == f"storey-{level}"), self._usual)
        card.text(
            _("The table shows its field of fire from: {storey}", storey=storey_name(self._shown)), bold=True
        )
        after = self._after(self._shown)
        if any(after.level(name) != self._shown for name in view.standing[self.team]):
            card.warning(_("A figure that is not wholly under that floor stops below it."))
        card.note(_("It counts as moving, so enemies who are watching may fire."))
        for level in reversed(self._levels):
            refusal = self._refusals[level]
            go = None if refusal else partial(self.table.give, Climb(level, unit=self.team))
            tip = self.table.tip(refusal) if refusal else None
            key = pygame.K_RETURN if level == self._usual else None
            label = f"{storey_name(level)} · {self.price_text(level)}"
            card.buttons(Button(f"storey-{level}", label, go, key, None, "ink", tip), height=38)
        card.buttons(Button("cancel", _("Cancel"), self.cancel, pygame.K_ESCAPE, style="paper"), height=38)
        return card
