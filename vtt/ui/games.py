"""How each game is presented before it is played."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from vtt.wording.language import N_

# The main menu reads this, and opens before any game's rules are loaded.
if TYPE_CHECKING:
    from vtt.engine.position import Position
    from vtt.ui.menus.matches import Match
    from vtt.ui.shell.window import Screen
    from vtt.ui.widgets.gui import Action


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


def _muster(match: Match, agreed: Callable[[Match], object], back: Action) -> Screen:
    from vtt.games.alternating.ui.muster.screen import Muster

    return Muster(match, agreed, back)


BILLINGS: Mapping[str, Billing] = {
    "action-points": Billing(
        N_("Action points"),
        "card",
        N_(
            "A skirmish of 1944. Cards decide who acts. "
            "Teams spend action points, hide, and fire on whoever moves in sight."
        ),
        "first-patrol",
    ),
    "alternating": Billing(
        N_("Alternating activation"),
        "activate",
        N_(
            "Warhammer 40,000 “V8.2”. "
            "Players take turns to activate one unit or group, which moves, shoots and charges in one go."
        ),
        "first-blood",
        lambda position: sorted(set(position.setup.army_points.values())),
        _muster,
    ),
}


def billing_of(position: Position) -> Billing:
    from vtt.games.rulesets import ruleset_of

    return BILLINGS[ruleset_of(position).id]
