"""Each game's reporter."""

from collections.abc import Mapping
from typing import Any

from vtt.cli.protocol_adapter import Reporter
from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.games.action_points.cli import SkirmishReporter
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.alternating.cli import BattleReporter
from vtt.games.alternating.rules.position import Battle

_REPORTERS: Mapping[type[Position], type[Reporter[Any]]] = {
    Skirmish: SkirmishReporter,
    Battle: BattleReporter,
}


def reporter_of(position: P) -> Reporter[P]:
    return _REPORTERS.get(type(position), Reporter)(position)
