"""The activations and the dice of the alternating game."""

from itertools import product

from vtt.engine.events import Event
from vtt.games.alternating.rules.amounts import D6
from vtt.games.alternating.rules.d6 import chance
from vtt.report.adapter import ReportAdapter, Trial


class AlternatingReportAdapter(ReportAdapter):
    activation = "activated"
    better_low = frozenset({"morale", "flee"})

    def chosen(self, activation: Event) -> bool:
        return not activation.values.get("forced")

    def trials(self, roll: Event) -> list[Trial]:
        values = roll.values
        dice = len(values["dice"])
        if "needs" in values:
            # Unlike other tests, leaving a wreck may be passed on a 1.
            return [Trial(dice, chance(values["needs"]) if values["needs"] > 1 else 1, values["passes"])]
        if "leadership" in values:
            least, most = 0, values["leadership"] - values["losses"]
        elif "at_least" in values or "at_most" in values:
            least, most = values.get("at_least", 0), values.get("at_most", dice * D6)
        else:
            return []
        ways = sum(least <= sum(faces) <= most for faces in product(range(1, D6 + 1), repeat=dice))
        return [Trial(1, ways / D6**dice, least <= values["total"] <= most)]
