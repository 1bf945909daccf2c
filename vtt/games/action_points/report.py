"""The activations and the dice of the action-points game."""

from vtt.engine.events import Event
from vtt.engine.position import Position
from vtt.engine.rolls import Die
from vtt.games.action_points.rules.d10 import D10
from vtt.games.action_points.rules.position import Skirmish
from vtt.report.adapter import ReportAdapter, Trial, trial_of_rule, trial_of_test

_DIE = Die(D10, roll_under=True)


class ActionPointsReportAdapter(ReportAdapter):
    """What the battle report needs to know of this game's activations, secrets and tests."""

    activation = "card"
    better_low = frozenset({"accuracy", "effect", "morale", "experience", "spot", "save", "special"})

    def conceals(self, view: Position, side: str) -> bool:
        return isinstance(view, Skirmish) and any(marker.side == side for marker in view.unknown.values())

    def trials(self, roll: Event) -> list[Trial]:
        values = roll.values
        if values["purpose"] == "special":
            return [trial_of_rule(_DIE, values)]
        return [trial_of_test(_DIE, test) for test in values.get("tests", ())]
