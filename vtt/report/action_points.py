"""The activations and the dice of the action-points game."""

from collections.abc import Mapping
from typing import ClassVar

from vtt.engine.events import Event
from vtt.report.annalist import Annalist, Trial
from vtt.rulesets.action_points.d10 import D10
from vtt.wording.language import N_


class SkirmishAnnalist(Annalist):
    activation = "card"
    purposes: ClassVar[Mapping[str, str]] = {
        "pa": N_("Action points"),
        "accuracy": N_("Accuracy"),
        "effect": N_("Effect of hits"),
        "morale": N_("Morale"),
        "experience": N_("Experience"),
        "spot": N_("Spotting"),
    }
    better_low = frozenset({"accuracy", "morale", "experience", "spot"})

    def trials(self, roll: Event) -> list[Trial]:
        tests = roll.values.get("tests", ())
        return [Trial(len(test["dice"]), test["needs"] / D10, test["passes"]) for test in tests]
