"""T7: cover."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.engine.figure_index import IdentityCache
from vtt.engine.setup import Setup
from vtt.engine.terrain import COVERS, Piece, Table
from vtt.geometry.bases import Footprint
from vtt.geometry.edges import edges_of, touching
from vtt.geometry.points import Point

_edges = lru_cache(maxsize=512)(edges_of)
# A team is shot at many times where it stands, so answers about so few bases are remembered.
_FEW_BASES, _REMEMBERED = 24, 512
_SHELTERED = IdentityCache[dict[Hashable, list[list[Piece]]]](4)


def shelters(setup: Setup, footprint: Footprint, reach: float) -> list[Piece]:
    """The cover areas that hold the base's centre, and the cover lines within `reach` of it."""
    return sheltered(setup, [footprint], reach)[0]


def sheltered(setup: Setup, footprints: Sequence[Footprint], reach: float) -> list[list[Piece]]:
    """`shelters`, for many bases at once."""
    margin = reach + setup.rules.tolerance
    if len(footprints) > _FEW_BASES:
        return _sheltered(setup.table, footprints, margin)
    known, key = _SHELTERED.get(setup.table, None, dict), (margin, *footprints)
    if (found := known.get(key)) is None:
        if len(known) >= _REMEMBERED:
            known.clear()
        found = known[key] = _sheltered(setup.table, footprints, margin)
    return found


def _sheltered(table: Table, footprints: Sequence[Footprint], margin: float) -> list[list[Piece]]:
    found = [list[Piece]() for _ in footprints]
    if footprints:
        reaches = [margin + footprint.base.rounding for footprint in footprints]
        close = table.cover_index.query([footprint.core() for footprint in footprints], "dwithin", reaches)
        for rank, index in sorted(close.T.tolist()):
            piece = table.covering[index]
            at = footprints[rank].at
            if piece.traits.shape == "line" or shapely.intersects_xy(table.extent[piece.id], *at):
                found[rank].append(piece)
    return found


def cover_levels(setup: Setup, origins: Sequence[Point], targets: Sequence[Footprint]) -> NDArray[np.int_]:
    """The cover against a shot, by (origin, target), as an index into `COVERS`."""
    starts = np.array(origins, dtype=float).reshape(-1, 2)
    levels = np.zeros((len(origins), len(targets)), dtype=int)
    columns: dict[str, tuple[Piece, list[int]]] = {}
    for column, pieces in enumerate(sheltered(setup, targets, setup.rules.cover_reach)):
        for piece in pieces:
            columns.setdefault(piece.id, (piece, []))[1].append(column)
    for piece, under in columns.values():
        given = np.full((len(origins), len(under)), COVERS.index(piece.traits.cover))
        if piece.traits.shape == "line":
            ends = np.tile([targets[column].at for column in under], (len(origins), 1))
            crossed = touching(np.repeat(starts, len(under), axis=0), ends, _edges(piece.shape))
            given *= crossed.any(axis=1).reshape(given.shape)
        levels[:, under] = np.maximum(levels[:, under], given)
    return levels
