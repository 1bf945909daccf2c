"""Each game's annalist."""

from collections.abc import Mapping

from vtt.engine.position import Position
from vtt.games.action_points.report import SkirmishAnnalist
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.alternating.report import BattleAnnalist
from vtt.games.alternating.rules.position import Battle
from vtt.report.adapter import Annalist

_ANNALISTS: Mapping[type[Position], type[Annalist]] = {Skirmish: SkirmishAnnalist, Battle: BattleAnnalist}


def annalist_of(position: Position) -> Annalist:
    return _ANNALISTS.get(type(position), Annalist)()
