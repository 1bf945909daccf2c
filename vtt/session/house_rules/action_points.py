"""What new rules do to an action-points game under way."""

from dataclasses import replace

from vtt.rulesets.action_points.skirmish import END_OF_TURN, Skirmish


def carried_over(before: Skirmish, after: Skirmish) -> Skirmish:
    """B2: the end-of-turn card joins or leaves this turn's pile."""
    if before.rules.end_of_turn_card == after.rules.end_of_turn_card:
        return after
    units = [card for card in after.pile if card != END_OF_TURN]
    return replace(after, pile=(*units, *[END_OF_TURN] * after.rules.end_of_turn_card))
