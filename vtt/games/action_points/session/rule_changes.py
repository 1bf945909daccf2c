"""What new rules do to an action-points game under way."""

from dataclasses import replace

from vtt.games.action_points.rules.position import END_OF_TURN, Skirmish
from vtt.games.action_points.rules.settings import Rules
from vtt.session.house_rules.checks import Impossible, RuleChecks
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
        """B2: the end-of-turn card joins or leaves this turn's pile. Raises `Impossible`."""
        for marker in after.unknown:
            if (piece := _in_the_way(after, marker)) and not _in_the_way(before, marker):
                names = names_for(after)
                cause = _(
                    "{figure} would be left standing in an obstacle: {terrain}.",
                    figure=names.of(marker),
                    terrain=names.terrain(piece),
                )
                raise Impossible(cause)
        if before.rules.end_of_turn_card == after.rules.end_of_turn_card:
            return after
        units = [card for card in after.pile if card != END_OF_TURN]
        return replace(after, pile=(*units, *[END_OF_TURN] * after.rules.end_of_turn_card))


def _in_the_way(view: Skirmish, marker: str) -> str | None:
    """Whatever is under it, a marker is judged as one figure on foot."""
    hit = view.setup.movement_terrains["foot"].solids.hit(view.setup.probe(view.unknown[marker].at))
    return hit.id if hit else None
