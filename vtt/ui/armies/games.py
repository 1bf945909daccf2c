"""Each game's pages in the army editor."""

from collections.abc import Mapping

from vtt.engine.position import Position
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.alternating.battle import Battle
from vtt.ui.armies.action_points import SkirmishClerk
from vtt.ui.armies.alternating import BattleClerk
from vtt.ui.armies.clerk import Clerk

_CLERKS: Mapping[type[Position], Clerk] = {Skirmish: SkirmishClerk(), Battle: BattleClerk()}


def clerk_of(position: Position) -> Clerk:
    return _CLERKS[type(position)]
