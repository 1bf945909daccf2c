"""What is probably a mistake in a scenario, though it can be played."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.position import Position
from vtt.engine.victory import can_score
from vtt.files.armies.finding import is_army
from vtt.wording.language import _


def scenario_warnings(document: Mapping[str, Any], position: Position) -> list[str]:
    """The warnings for a scenario's `document` and its opening `position`. An army has none."""
    # Until a table has units, only its own key says whether they will be worth anything.
    kills_to_come = not position.units and document.get("kill_points")
    if is_army(document) or kills_to_come or can_score(position):
        return []
    return [
        _(
            "Nobody can score (T10), so the only way to win is to wipe out the enemy. "
            "Add an objective that is worth points, or give points for a kill."
        )
    ]
