"""T13: changing storey, out of a unit's Move."""

from vtt.engine.movement.storeys import levels_after
from vtt.games.alternating.rules.movement.climbing import climb_costs
from vtt.games.alternating.rules.position import Battle
from vtt.ui.play.tools.storeys import StoreyTool
from vtt.wording.language import _
from vtt.wording.numbers import stated_length


class UnitStoreyTool(StoreyTool):
    """Takes a unit up or down."""

    view: Battle

    def price_text(self, level: int) -> str:
        cost = max(climb_costs(self.view, levels_after(self.view, self.team, level)).values())
        return _("{length} of Move", length=stated_length(self.view.setup, cost)) if cost else _("No cost")
