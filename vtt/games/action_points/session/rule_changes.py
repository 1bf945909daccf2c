"""What new rules do to an action-points game under way."""

from dataclasses import replace

from vtt.games.action_points.rules.position import END_OF_TURN, Skirmish
from vtt.session.house_rules.errors import Impossible
from vtt.wording.games import names_for
from vtt.wording.language import _


def carried_over(before: Skirmish, after: Skirmish) -> Skirmish:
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
    hit = view.setup.goings["foot"].solids.hit(view.setup.probe(view.unknown[marker].at))
    return hit.id if hit else None
