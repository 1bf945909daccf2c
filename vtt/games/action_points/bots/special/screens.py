"""T14: pieces such as smoke, which are put down in mid-game and change nothing but sight."""

from collections.abc import Sequence

import numpy as np
import shapely

from vtt.engine.special.pieces import is_placed
from vtt.engine.terrain import Piece
from vtt.geometry.edges import edges_of
from vtt.geometry.points import Flags, Floats, Point
from vtt.geometry.sight.spots import OwnedEdges


def is_screen(piece: Piece) -> bool:
    traits = piece.traits
    plain = (traits.shape, traits.movement, traits.cover) == ("area", "clear", "none")
    return plain and traits.sight != "unless-near" and is_placed(piece)


def screened(screens: Sequence[Piece], at: Point, spots: Floats, margin: float) -> Flags:
    """The spots that the screens hide from `at`. A line may pass `margin` inside one, from rim to rim."""
    hidden = np.zeros(len(spots), dtype=bool)
    for piece in screens:
        waivable, inside = piece.traits.sight == "unless-inside", shapely.intersects_xy(piece.shape, *at)
        core = piece.shape.buffer(-margin) if margin else piece.shape
        if core.is_empty or (inside and waivable):
            continue
        behind = np.full(len(spots), bool(shapely.intersects_xy(core, *at)))
        behind[OwnedEdges([edges_of(core)]).shadows(at, spots)[0]] = True
        hidden |= behind & ~shapely.intersects_xy(piece.shape, spots) if waivable else behind
    return hidden
