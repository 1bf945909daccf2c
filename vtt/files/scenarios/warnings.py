"""What is probably a mistake in a scenario, though it can be played."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from vtt.engine.missions.victory import can_score
from vtt.engine.position import Position
from vtt.files.armies.finding import is_army
from vtt.files.special_rules.warnings import rule_warnings
from vtt.files.text.problems import Problem, key_path
from vtt.session.house_rules.sets import HouseRules
from vtt.wording.language import _


def scenario_warnings(document: Mapping[str, Any], position: Position) -> list[str]:
    """The warnings for a scenario's or an army's `document`, and its opening `position`."""
    special = [
        str(Problem(key_path(["special_rules", rule.written_id]), cause))
        for rule, cause in rule_warnings(position, whole_game=not is_army(document))
        # An army may well bring rules that a scenario makes no use of.
        if rule.source != "army" or is_army(document)
    ]
    return _on_scoring(document, position) + special


def variant_warnings(house: HouseRules, bare_table: Position) -> list[str]:
    """The warnings for a variant's special rules, as far as they can be judged on a table with no units."""
    setup = replace(bare_table.setup, rules=house.rules)
    position = replace(bare_table, setup=setup, special_rules=house.special)
    return [
        str(Problem(key_path(["special_rules", rule.written_id]), cause))
        for rule, cause in rule_warnings(position, whole_game=False)
    ]


def _on_scoring(document: Mapping[str, Any], position: Position) -> list[str]:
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
