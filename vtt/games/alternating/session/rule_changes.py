"""What new rules do to an alternating game under way."""

from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.muster import oversize
from vtt.session.house_rules.checks import ImpossibleRules, RuleChecks
from vtt.wording.language import _, localised


class AlternatingRuleChecks(RuleChecks[Battle]):
    """The checks of house rules in the alternating game."""

    def carried_over(self, before: Battle, after: Battle) -> Battle:
        """The position to go on from, which is `after` unless a unit could never act in it.

        A22: the lists are fixed by now, so a lower cap must not strand a unit. Raises `ImpossibleRules`.
        """
        for unit in after.survivors:
            if _stranded(after, unit) and not _stranded(before, unit):
                cause = _(
                    "{unit} would be over the cap, and could never act. Raise the cap, or waive the limits.",
                    unit=localised(after.units[unit].name),
                )
                raise ImpossibleRules(cause)
        return after


def _stranded(position: Battle, unit: str) -> bool:
    """Whether the unit is over the cap, and so can never be activated."""
    return oversize(position, unit) and not position.rules.allow_oversize
