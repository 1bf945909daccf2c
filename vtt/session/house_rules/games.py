"""What each game does when its rules change in play."""

from collections.abc import Callable, Mapping
from typing import Any

from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.session import rule_changes as action_points
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.session import rule_changes as alternating

_CARRIERS: Mapping[type[Position], Callable[[Any, Any], Any]] = {
    Skirmish: action_points.carried_over,
    Battle: alternating.carried_over,
}


def carried_over(before: P, after: P) -> P:
    """`after` is `before` under new rules. Raises `Impossible`."""
    carrier = _CARRIERS.get(type(after))
    position: P = carrier(before, after) if carrier else after
    return position
