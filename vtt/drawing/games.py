"""Each game's look."""

from collections.abc import Mapping
from typing import Any

from vtt.drawing.table.markings import Look
from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.games.action_points.drawing import SkirmishLook
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.alternating.drawing import BattleLook
from vtt.games.alternating.rules.position import Battle

_LOOKS: Mapping[type[Position], type[Look[Any]]] = {Skirmish: SkirmishLook, Battle: BattleLook}


def look_of(view: P) -> Look[P]:
    return _LOOKS.get(type(view), Look)(view)
