"""Each game's scout."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from vtt.analysis.routes.evaluator import Scout
from vtt.engine.position import Position
from vtt.games.action_points.analysis.route_evaluator import SkirmishScout
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.alternating.analysis.route_evaluator import BattleScout
from vtt.games.alternating.rules.position import Battle

SCOUTS: Mapping[type[Position], Callable[[Any, str, Collection[str] | None, bool], Scout]] = {
    Skirmish: SkirmishScout,
    Battle: BattleScout,
}


def scout_for(
    view: Position, team: str, *, watchers: Collection[str] | None = None, planning: bool = False
) -> Scout:
    """`watchers` limits the enemy teams that are counted."""
    return SCOUTS[type(view)](view, team, watchers, planning)
