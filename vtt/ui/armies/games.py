"""Each game's pages in the army editor."""

from collections.abc import Mapping

from vtt.engine.position import Position
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.ui.army_pages import SkirmishClerk
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.ui.army_pages import BattleClerk
from vtt.ui.armies.pages import Clerk

_CLERKS: Mapping[type[Position], Clerk] = {Skirmish: SkirmishClerk(), Battle: BattleClerk()}


def clerk_of(position: Position) -> Clerk:
    return _CLERKS[type(position)]
