"""Each game's look."""

from collections.abc import Mapping
from typing import Any

from vtt.drawing.action_points import SkirmishLook
from vtt.drawing.alternating import BattleLook
from vtt.drawing.look import Look
from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.alternating.battle import Battle

_LOOKS: Mapping[type[Position], type[Look[Any]]] = {Skirmish: SkirmishLook, Battle: BattleLook}


def look_of(view: P) -> Look[P]:
    return _LOOKS.get(type(view), Look)(view)
