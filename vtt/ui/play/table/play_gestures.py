"""The gestures of a game: a box picks figures, and a click that no tool takes aims at a team."""

from vtt.geometry.points import Point
from vtt.ui.play.table.gestures import Gestures
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import _


class PlayGestures(Gestures[Tool]):
    """The gestures on the play screen's table."""

    def __init__(self, table: Tabletop) -> None:
        super().__init__(table.camera)
        self._table = table

    def _help_rows(self) -> dict[str, str]:
        return {
            **super()._help_rows(),
            _("Shift+drag"): _("Pick several figures"),
            _("Right click"): _("Open a unit’s whole sheet"),
        }

    def _starts_box(self) -> bool:
        return self.shift or self._table.instrument == "box"

    def _boxed(self, tool: Tool, corner: Point, opposite: Point) -> None:
        tool.box(corner, opposite)
        self._table.instrument = None

    def _refuses_drag(self, point: Point) -> bool:
        """Refuses, with a notice, to drag a figure that has no part in the decision."""
        table, seat = self._table, self._table.seat
        team, decision = table.under(point) and table.team_under(point), seat.decision
        if not team or not decision or team in decision.units or table.instrument or seat.session.bot_decides:
            return False
        unit, active = seat.names.of(team), ", ".join(map(seat.names.of, decision.units))
        words = (
            _("{unit} cannot move now. Active: {active}.", unit=unit, active=active)
            if decision.kind == "action"
            else _("{unit} cannot move now.", unit=unit)
        )
        table.notice = table.notice or Tip(words)
        return True

    def _clicked(self, tool: Tool, point: Point, adding: bool) -> None:
        if tool.click(point, adding):
            return
        table, name = self._table, self._table.team_under(point)
        # A move that is planned is not given up for a look at an enemy.
        aimed = name and not tool.has_plan and table.aim_at(name)
        table.select(None if name == table.selected and not aimed else name)

    def _right_clicked(self, tool: Tool, point: Point) -> None:
        if not self._table.instrument and (name := self._table.team_under(point)):
            self._table.open_sheet(name)
        else:
            super()._right_clicked(tool, point)
