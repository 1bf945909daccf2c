"""The command points that a roster leaves its army for the game."""

import math
import re

from vtt.games.alternating.files.abilities.records import Entry
from vtt.games.alternating.files.rosters.remarks import Remarks
from vtt.games.alternating.files.rosters.tree import Roster
from vtt.games.alternating.rules.special.command_points import COMMAND_POINTS
from vtt.wording.language import _

# Of the 9th edition: the most army points of each size of battle, and its command points.
_SIZES = ((500, 3), (1000, 6), (2000, 12), (math.inf, 18))
_BATTLE_FORGED = 3


def command_rule(roster: Roster, points: float, remarks: Remarks, *, ninth: bool) -> Entry | None:
    """The special rule that gives the army its points, and its re-roll. None if it has none."""
    costs = [
        each.command_points for force in roster.forces for top in force.selections for each in top.walk()
    ]
    total = sum(costs)
    if not any(cost > 0 for cost in costs) and not all(
        "unbound" in force.name.lower() for force in roster.forces
    ):
        named = sum(
            int(found[1]) for force in roster.forces if (found := re.search(r"\+(\d\d?) ?CP", force.name))
        )
        total += (
            next(given for most, given in _SIZES if (roster.limit or points) <= most)
            if ninth
            else _BATTLE_FORGED + named
        )
        remarks.add(
            "guess",
            _(
                "The roster does not add up its command points. They are taken as {count}.",
                count=max(int(total), 0),
            ),
        )
    if total < 1:
        return None
    remarks.add("prose", _("Command points: {count}. Each buys the re-roll of one die.", count=int(total)))
    effects: list[Entry] = [
        {"on": "game-start", "counter": {"name": COMMAND_POINTS, "add": min(int(total), 99)}}
    ]
    effects += [{"on": "turn-start", "counter": {"name": COMMAND_POINTS, "add": 1}}] * ninth
    return {"name": _("Command points"), "everyone": True, "effects": [*effects, {"allow": "command-reroll"}]}
