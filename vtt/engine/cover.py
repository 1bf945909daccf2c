"""T7: cover."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.engine.setup import Setup
from vtt.engine.terrain import COVERS, Piece
from vtt.geometry.bases import Footprint
from vtt.geometry.edges import edges_of, touching
from vtt.geometry.points import Point


def shelters(setup: Setup, footprint: Footprint, reach: float) -> list[Piece]:
    """The cover areas that hold the base's centre, and the cover lines within `reach` of it."""
    table, reach = setup.table, reach + setup.rules.tolerance
    close = table.cover_index.query(footprint.core(), "dwithin", reach + footprint.base.rounding)
    pieces = (table.covering[index] for index in sorted(close))
    return [
        piece
        for piece in pieces
        if piece.traits.shape == "line" or shapely.intersects_xy(table.extent[piece.id], *footprint.at)
    ]


def cover_levels(setup: Setup, origins: Sequence[Point], targets: Sequence[Footprint]) -> NDArray[np.int_]:
    """(origin, target): the target's cover against a shot from there, as an index into `COVERS`."""
    starts = np.array(origins, dtype=float)
    levels = np.zeros((len(origins), len(targets)), dtype=int)
    for column, target in enumerate(targets):
        for piece in shelters(setup, target, setup.rules.cover_reach):
            given = np.full(len(origins), COVERS.index(piece.traits.cover))
            if piece.traits.shape == "line":
                given *= touching(starts, np.tile(target.at, (len(origins), 1)), edges_of(piece.shape)).any(
                    axis=1
                )
            levels[:, column] = np.maximum(levels[:, column], given)
    return levels
