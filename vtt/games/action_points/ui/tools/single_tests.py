"""The actions that come down to one test: rallying, and hiding."""

from collections.abc import Collection
from functools import partial

from vtt.drawing.table.side_colours import side_colours_of
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.ui.actions import LOOKS, TESTS
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.tool import Roll, Tool
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _
from vtt.wording.numbers import percent

# Each action's rule, and the purpose of its roll.
_ROLLS = {"hide": ("B14", "experience"), "rally": ("B13", "morale")}


class SingleTestTool(Tool):
    """Confirms the selected action, with the odds of its test."""

    table: ActionPointsTabletop
    view: Skirmish

    def __init__(self, table: ActionPointsTabletop, team: str) -> None:
        super().__init__(table)
        self._team, self._action = team, table.mode
        self._order = next(iter(table.offers(team)[table.mode].orders.values()))

    def prompt(self) -> tuple[str, str]:
        return _(LOOKS[self._action].question), _("Confirm on the paper card")

    def cancel(self) -> bool:
        self.table.choose("move")
        return True

    def highlighted(self) -> Collection[str]:
        return (self._team,)

    def keep_visible(self) -> Collection[Point]:
        return [base.at for base in self.view.standing[self._team].values()]

    def rolls(self) -> list[Roll]:
        return [Roll([self._team], _ROLLS[self._action][1])]

    def card(self, gui: Gui) -> Card | None:
        view, look, test = self.view, LOOKS[self._action], TESTS[self._action](self.view, self._team)
        colours, note = side_colours_of(view.setup, view.teams[self._team].side), _ROLLS[self._action][0]
        card = Card(
            gui, self.table.seat.names.of(self._team), look.icon, colours, _("Rule {rule}", rule=note)
        )
        card.text(_(look.purpose))
        odds = _("It passes on {needs} or less: {chance}", needs=test.needs, chance=percent(test.chance))
        card.text(odds, 15, bold=True)
        card.confirm_or_cancel(_(look.label), partial(self.table.give, self._order), self.cancel)
        return card
