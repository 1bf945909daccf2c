"""What stands at a spot of the table, and what it does."""

import math

import shapely

from vtt.engine.position import Position
from vtt.engine.special.bearers import index_of
from vtt.engine.terrain import Piece
from vtt.geometry.points import Point
from vtt.wording.heights import heights_words
from vtt.wording.language import N_, _, ngettext
from vtt.wording.lines import objective_name
from vtt.wording.missions import objective_terms
from vtt.wording.names import Names
from vtt.wording.numbers import stated_length
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.special_rules.sentences import rule_text
from vtt.wording.terms import capitalised, term

_SIGHT = {
    "blocks": N_("blocks sight"),
    "unless-inside": N_("seen into and out of, but not through"),
    "unless-near": N_("blocks sight, except for a figure within {reach} of it"),
}


def ground_text(names: Names, point: Point, slack: float) -> str | None:
    """The objective or the terrain at a point, and what it does.

    `names` must be those of a view, since a piece may be a secret. None for plain ground.
    A line, or an objective, counts within `slack`.
    """
    setup, spot = names.position.setup, shapely.Point(point)
    for number, objective in enumerate(setup.objectives, 1):
        if math.dist(objective.at, point) <= 2 * slack:
            if objective.side or objective.at_end:
                return objective_terms(names, number)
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
    piece = max(
        here, key=lambda piece: (piece.is_obstacle, len(_effects(names, piece)), piece.traits.elevation)
    )
    return " · ".join([capitalised(term(piece.kind)), *(_effects(names, piece) or [_("no effect")])])


def _effects(names: Names, piece: Piece) -> list[str]:
    """What a piece does to movement, sight and cover, and by its rules, in a few words each."""
    traits, setup = piece.traits, names.position.setup
    phrasebook = phrasebook_of(names.position)
    effects = filter(None, (phrasebook.movement_effect(piece), _SIGHT.get(traits.screening)))
    words = [_(effect, reach=stated_length(setup, setup.rules.bocage_reach)) for effect in effects]
    words += heights_words(setup, traits)
    if traits.cover != "none":
        words.append(phrasebook.cover(piece))
    if piece.hidden or piece.dummy:
        words.append(_("hidden from the enemy") if piece.hidden else _("a dummy"))
    return words + ([] if piece.dummy else terrain_rules(names.position, piece.kind, piece.id))


def terrain_rules(position: Position, kind: str, piece: str = "") -> list[str]:
    """T14: the special rules of a kind of terrain and of one piece, in words."""
    borne = index_of(position).borne if position.special_rules else {}
    rules = [*borne.get(("kinds", kind), ()), *borne.get(("pieces", piece), ())]
    return [rule_text(position, rule) for rule in rules]
