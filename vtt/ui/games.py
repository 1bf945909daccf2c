"""How each game is presented before it is played."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from vtt.engine.position import Position
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.alternating.battle import Battle
from vtt.ui.gui import Action
from vtt.ui.matches import Match
from vtt.ui.muster.alternating.screen import Muster
from vtt.ui.window import Screen
from vtt.wording.language import N_


class Billing(NamedTuple):
    """`lesson` is the shipped scenario that teaches it. `points` are a scenario's agreed limits.

    A `muster` screen is given the match, what to do with it once mustered, and the way back.
    """

    name: str
    icon: str
    pitch: str
    lesson: str
    points: Callable[[Any], list[int]] = lambda position: []
    muster: Callable[[Match, Callable[[Match], object], Action], Screen] | None = None


BILLINGS: Mapping[type[Position], Billing] = {
    Skirmish: Billing(
        N_("Action points"),
        "card",
        N_("Cards decide who acts. Teams spend action points, hide, and fire on whoever moves in sight."),
        "first-patrol",
    ),
    Battle: Billing(
        N_("Alternating activation"),
        "activate",
        N_("Players take turns to activate one unit or group, which moves, shoots and charges in one go."),
        "first-blood",
        lambda position: sorted(set(position.setup.army_points.values())),
        Muster,
    ),
}


def billing_of(position: Position) -> Billing:
    return BILLINGS[type(position)]
