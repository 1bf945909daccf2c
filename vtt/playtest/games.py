"""Each game's scorer."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.playtest.action_points import SkirmishScorer
from vtt.playtest.alternating import BattleScorer
from vtt.playtest.scorer import Scorer
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.alternating.battle import Battle

_SCORERS: Mapping[type[Position], type[Scorer[Any]]] = {Skirmish: SkirmishScorer, Battle: BattleScorer}


def scorer_for(start: P) -> Scorer[P]:
    return _SCORERS[type(start)](start)
