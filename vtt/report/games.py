"""Each game's annalist."""

from collections.abc import Mapping

from vtt.engine.position import Position
from vtt.report.action_points import SkirmishAnnalist
from vtt.report.alternating import BattleAnnalist
from vtt.report.annalist import Annalist
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.alternating.battle import Battle

_ANNALISTS: Mapping[type[Position], type[Annalist]] = {Skirmish: SkirmishAnnalist, Battle: BattleAnnalist}


def annalist_of(position: Position) -> Annalist:
    return _ANNALISTS.get(type(position), Annalist)()
