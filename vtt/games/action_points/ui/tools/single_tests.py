"""The actions that come down to one test: rallying, and hiding."""

from functools import partial

from vtt.drawing.table.side_colours import side_colours_of
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.ui.actions import LOOKS, TESTS
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.tool import Roll, TeamTool
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _
from vtt.wording.numbers import percent

# Each action's rule, and the purpose of its roll.
_ROLLS = {"hide": ("B14", "experience"), "rally": ("B13", "morale")}


class SingleTestTool(TeamTool):
    """Confirms the selected action, with the odds of its test."""

    table: ActionPointsTabletop
    view: Skirmish

    def __init__(self, table: ActionPointsTabletop, team: str) -> None:
        super().__init__(table, team)
        self._action = table.mode
        self._order = next(iter(table.offers(team)[table.mode].orders.values()))

    def prompt(self) -> tuple[str, str]:
        return _(LOOKS[self._action].question), _("Confirm on the paper card")

    def rolls(self) -> list[Roll]:
        return [Roll([self.team], _ROLLS[self._action][1])]

    def card(self, gui: Gui) -> Card | None:
        view, look, test = self.view, LOOKS[self._action], TESTS[self._action](self.view, self.team)
        colours, note = side_colours_of(view.setup, view.teams[self.team].side), _ROLLS[self._action][0]
        card = Card(gui, self.table.seat.names.of(self.team), look.icon, colours, _("Rule {rule}", rule=note))
        card.text(_(look.purpose))
        odds = _("It passes on {needs} or less: {chance}", needs=test.needs, chance=percent(test.chance))
        card.text(odds, 15, bold=True)
        card.confirm_or_cancel(_(look.label), partial(self.table.give, self._order), self.cancel)
        return card
