"""Each game's gunnery."""

from collections.abc import Mapping
from typing import Any

from vtt.analysis.planning.action_points import SkirmishGunnery
from vtt.analysis.planning.alternating import BattleGunnery
from vtt.analysis.planning.gunnery import Gunnery
from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.alternating.battle import Battle

_GUNNERIES: Mapping[type[Position], type[Gunnery[Any]]] = {Skirmish: SkirmishGunnery, Battle: BattleGunnery}


def gunnery_of(position: P) -> Gunnery[P]:
    return _GUNNERIES[type(position)](position)
