"""Each game's scout."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from vtt.analysis.action_points.scouting import SkirmishScout
from vtt.analysis.alternating.scouting import BattleScout
from vtt.analysis.scouting import Scout
from vtt.engine.position import Position
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.alternating.battle import Battle

SCOUTS: Mapping[type[Position], Callable[[Any, str, Collection[str] | None, bool], Scout]] = {
    Skirmish: SkirmishScout,
    Battle: BattleScout,
}


def scout_for(
    view: Position, team: str, *, watchers: Collection[str] | None = None, planning: bool = False
) -> Scout:
    """`watchers` limits the enemy teams that are counted."""
    return SCOUTS[type(view)](view, team, watchers, planning)
