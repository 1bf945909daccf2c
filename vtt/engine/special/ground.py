"""T14: the difficult ground that a team crosses as if it were clear."""

from typing import NamedTuple

from vtt.engine.position import Position
from vtt.engine.special.bearers import DIFFICULT_GROUND, index_of, picks_ground
from vtt.engine.special.lookup import effects_on
from vtt.engine.special.records import Situation


class EasyGround(NamedTuple):
    """The difficult ground that a team ignores: all of it, or else the `pieces` with these ids."""

    everywhere: bool
    pieces: frozenset[str] = frozenset()


_NONE, _ALL = EasyGround(False), EasyGround(True)


def easy_ground(position: Position, situation: Situation) -> EasyGround:
    """What the team ignores. A rule that turns on terrain is judged for each piece, wherever the team is."""
    laid = position.tokens.get(situation.team)
    if not (index_of(position).picks_ground or (laid and any(picks_ground(t.effect or {}) for t in laid))):
        return _ALL if effects_on(position, *DIFFICULT_GROUND, situation) else _NONE
    found: EasyGround | None = position.cache.get(key := (EasyGround, situation.team, situation.figure))
    if found is None:

        def ignored(kind: str, piece: str) -> bool:
            return bool(effects_on(position, *DIFFICULT_GROUND, situation._replace(entered=(kind, piece))))

        difficult = [piece for piece in position.setup.table.pieces if piece.traits.movement == "difficult"]
        pieces = frozenset(piece.id for piece in difficult if ignored(piece.kind, piece.id))
        # A nameless piece stands for the kinds that are not on this table.
        everywhere = len(pieces) == len(difficult) and ignored("", "")
        found = position.cache[key] = _ALL if everywhere else EasyGround(False, pieces)
    return found
