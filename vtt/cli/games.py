"""Each game's reporter."""

from collections.abc import Mapping
from typing import Any

from vtt.cli.action_points import SkirmishReporter
from vtt.cli.alternating import BattleReporter
from vtt.cli.reporter import Reporter
from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.alternating.battle import Battle

_REPORTERS: Mapping[type[Position], type[Reporter[Any]]] = {
    Skirmish: SkirmishReporter,
    Battle: BattleReporter,
}


def reporter_of(position: P) -> Reporter[P]:
    return _REPORTERS.get(type(position), Reporter)(position)
