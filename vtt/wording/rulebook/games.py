"""Each game's standard rules, and how its terrain table differs."""

from collections.abc import Mapping
from typing import NamedTuple

from vtt.engine.settings import TableRules
from vtt.games.action_points.rules import settings as action_points
from vtt.games.alternating.rules import settings as alternating


class Standard(NamedTuple):
    """`traits` are those of a terrain kind that have an effect in this game."""

    rules: TableRules
    traits: tuple[str, ...]


STANDARDS: Mapping[str, Standard] = {
    "action-points": Standard(action_points.DEFAULT_RULES, ("movement", "sight", "cover")),
    "alternating": Standard(alternating.DEFAULT_RULES, ("movement", "sight", "cover", "infantry_pass")),
}
