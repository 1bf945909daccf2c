"""Each game's part of the editor."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.position import Position
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.alternating.battle import Battle
from vtt.ui.editor.action_points import SkirmishQuartermaster
from vtt.ui.editor.alternating import BattleQuartermaster
from vtt.ui.editor.bench import Bench
from vtt.ui.editor.quartermaster import Quartermaster

_QUARTERMASTERS: Mapping[type[Position], type[Quartermaster[Any]]] = {
    Skirmish: SkirmishQuartermaster,
    Battle: BattleQuartermaster,
}


def quartermaster_of(bench: Bench, position: Position | None = None) -> Quartermaster[Any]:
    """`position` is for units that are not the draft's own."""
    position = position or bench.position
    return _QUARTERMASTERS.get(type(position), Quartermaster)(bench, position)
