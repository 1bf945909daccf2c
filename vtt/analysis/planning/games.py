"""Each game's gunnery."""

from collections.abc import Mapping
from typing import Any

from vtt.analysis.planning.fire_model import Gunnery
from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.games.action_points.analysis.fire_model import SkirmishGunnery
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.alternating.analysis.fire_model import BattleGunnery
from vtt.games.alternating.rules.position import Battle

_GUNNERIES: Mapping[type[Position], type[Gunnery[Any]]] = {Skirmish: SkirmishGunnery, Battle: BattleGunnery}


def gunnery_of(position: P) -> Gunnery[P]:
    return _GUNNERIES[type(position)](position)
