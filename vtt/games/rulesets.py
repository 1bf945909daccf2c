"""The games that the engine plays."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.game import Ruleset
from vtt.engine.steps import P
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.games.alternating.rules.ruleset import ALTERNATING

RULESETS: Mapping[str, Ruleset[Any]] = {ruleset.id: ruleset for ruleset in (ACTION_POINTS, ALTERNATING)}


def ruleset_of(position: P) -> Ruleset[P]:
    return next(ruleset for ruleset in RULESETS.values() if isinstance(position, ruleset.position))
