"""Each game's fittings."""

from collections.abc import Mapping

from vtt.engine.position import Position
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.alternating.battle import Battle
from vtt.ui.play.action_points.fittings import SkirmishFittings
from vtt.ui.play.alternating.fittings import BattleFittings
from vtt.ui.play.fittings import Fittings

_FITTINGS: Mapping[type[Position], type[Fittings]] = {Skirmish: SkirmishFittings, Battle: BattleFittings}


def fittings_of(position: Position) -> type[Fittings]:
    return _FITTINGS.get(type(position), Fittings)
