"""What new rules do to an action-points game under way."""

from dataclasses import replace

from vtt.games.action_points.rules.position import END_OF_TURN, Skirmish
from vtt.games.action_points.rules.settings import Rules
from vtt.session.house_rules.checks import ImpossibleRules, RuleChecks
from vtt.wording.language import _
from vtt.wording.phrasebook import names_for


class ActionPointsRuleChecks(RuleChecks[Skirmish]):
    """The checks of house rules in the action-points game."""

    def contradiction(self, rules: Rules) -> str | None:
        if rules.always_passes < rules.always_fails:
            return None
        return _(
            "Automatic success ({success}) must be below automatic failure ({failure}): no face can do both.",
            success=rules.always_passes,
            failure=rules.always_fails,
        )

    def carried_over(self, before: Skirmish, after: Skirmish) -> Skirmish:
        """The position to go on from. B2: the end-of-turn card joins or leaves this turn's pile.

        Raises `ImpossibleRules` if a marker would be left in an obstacle.
        """
        for marker in after.unknown:
            if (piece := _obstacle_under(after, marker)) and not _obstacle_under(before, marker):
                names = names_for(after)
                cause = _(
                    "{figure} would be left standing in an obstacle: {terrain}.",
                    figure=names.of(marker),
                    terrain=names.terrain(piece),
                )
                raise ImpossibleRules(cause)
        if before.rules.end_of_turn_card == after.rules.end_of_turn_card:
            return after
        pile = [card for card in after.pile if card != END_OF_TURN]
        if after.rules.end_of_turn_card:
            pile.append(END_OF_TURN)
        return replace(after, pile=tuple(pile))


def _obstacle_under(view: Skirmish, marker: str) -> str | None:
    """The obstacle that a marker stands in, if any. Whatever is under it, it counts as one figure on foot."""
    hit = view.setup.movement_terrains["foot"].solids.hit(view.setup.probe(view.unknown[marker].at))
    return hit.id if hit else None
