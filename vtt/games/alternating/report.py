"""The activations and the dice of the alternating game."""

from vtt.engine.events import Event
from vtt.engine.rolls import TotalTest
from vtt.games.alternating.rules.d6 import HIGH, LOW
from vtt.report.adapter import ReportAdapter, Trial, trial_of_rule, trial_of_test


class AlternatingReportAdapter(ReportAdapter):
    """Reads this game's events for the battle report."""

    activation = "activated"
    better_low = frozenset({"morale", "flee"})

    def chosen(self, activation: Event) -> bool:
        return not activation.values.get("forced")

    def trials(self, roll: Event) -> list[Trial]:
        values = roll.values
        if values.get("purpose") == "special":
            return [trial_of_rule(HIGH, values)]
        if "needs" in values:
            return [trial_of_test(HIGH, values)]
        if "chance" in values:
            return [Trial(1, values["chance"], values["passed"])]
        dice = len(values["dice"])
        if "leadership" in values:
            test = TotalTest(LOW, dice, values["leadership"], values["losses"])
        elif "at_most" in values:
            test = TotalTest(LOW, dice, values["at_most"])
        elif "at_least" in values:
            test = TotalTest(HIGH, dice, values["at_least"])
        else:
            return []
        return [Trial(1, test.chance, test.passes(values["total"]))]
