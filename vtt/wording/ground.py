"""What stands at a spot of the table, and what it does."""

import math

import shapely

from vtt.engine.terrain import Piece
from vtt.geometry.points import Point
from vtt.wording.language import N_, _, ngettext
from vtt.wording.lines import objective_name
from vtt.wording.names import Names
from vtt.wording.numbers import stated_length
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.terms import capitalised, term

_SIGHT = {
    "blocks": N_("blocks sight"),
    "unless-inside": N_("seen into and out of, but not through"),
    "unless-near": N_("blocks sight, except for a figure within {reach} of it"),
}


def ground_text(names: Names, point: Point, slack: float) -> str | None:
    """The objective or the terrain at a point, and what it does.

    None for plain ground. A line, or an objective, counts within `slack`.
    """
    setup, spot = names.position.setup, shapely.Point(point)
    for number, objective in enumerate(setup.objectives, 1):
        if math.dist(objective.at, point) <= 2 * slack:
            return ngettext(
                "{objective}: {count} point a turn, for the side with more figures within {reach}",
                "{objective}: {count} points a turn, for the side with more figures within {reach}",
                objective.points,
                objective=objective_name(names, number),
                reach=stated_length(setup, setup.rules.objective_reach),
            )
    here = [
        piece
        for piece in setup.table.pieces
        if setup.table.extent[piece.id].dwithin(spot, slack if piece.traits.shape == "line" else 0)
    ]
    if not here:
        return None
    piece = max(here, key=lambda piece: (piece.is_obstacle, len(_effects(names, piece))))
    return " · ".join([capitalised(term(piece.kind)), *(_effects(names, piece) or [_("no effect")])])


def _effects(names: Names, piece: Piece) -> list[str]:
    """What a piece does to movement, sight and cover, in a few words each."""
    traits, setup = piece.traits, names.position.setup
    phrasebook = phrasebook_of(names.position)
    effects = filter(None, (phrasebook.movement_effect(piece), _SIGHT.get(traits.sight)))
    words = [_(effect, reach=stated_length(setup, setup.rules.bocage_reach)) for effect in effects]
    if traits.cover != "none":
        words.append(phrasebook.cover(piece))
    return words
