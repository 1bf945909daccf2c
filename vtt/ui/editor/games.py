"""Each game's part of the editor."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.position import Position
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.ui.unit_states import SkirmishQuartermaster
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.ui.unit_states import BattleQuartermaster
from vtt.ui.editor.state import Bench
from vtt.ui.editor.unit_states import Quartermaster

_QUARTERMASTERS: Mapping[type[Position], type[Quartermaster[Any]]] = {
    Skirmish: SkirmishQuartermaster,
    Battle: BattleQuartermaster,
}


def quartermaster_of(bench: Bench, position: Position | None = None) -> Quartermaster[Any]:
    """`position` is for units that are not the draft's own."""
    position = position or bench.position
    return _QUARTERMASTERS.get(type(position), Quartermaster)(bench, position)
