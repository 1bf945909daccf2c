"""Each game's scorer."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.games.action_points.playtest import SkirmishScorer
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.alternating.playtest import BattleScorer
from vtt.games.alternating.rules.position import Battle
from vtt.playtest.scorer import Scorer

_SCORERS: Mapping[type[Position], type[Scorer[Any]]] = {Skirmish: SkirmishScorer, Battle: BattleScorer}


def scorer_for(start: P) -> Scorer[P]:
    return _SCORERS[type(start)](start)
