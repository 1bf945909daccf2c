"""Each game's fittings."""

from collections.abc import Mapping

from vtt.engine.position import Position
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.ui.play_ui import SkirmishFittings
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.ui.play_ui import BattleFittings
from vtt.ui.play.play_ui import Fittings

_FITTINGS: Mapping[type[Position], type[Fittings]] = {Skirmish: SkirmishFittings, Battle: BattleFittings}


def fittings_of(position: Position) -> type[Fittings]:
    return _FITTINGS.get(type(position), Fittings)
