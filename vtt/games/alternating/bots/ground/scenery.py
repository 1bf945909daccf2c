"""The table as the bot sees it now: its grid, under whatever has been put down on it, such as smoke."""

import math
from dataclasses import replace

import numpy as np
import shapely

from vtt.engine.special.pieces import is_placed
from vtt.engine.terrain import Piece
from vtt.games.alternating.bots.ground.spot_grid import grid_of
from vtt.games.alternating.rules.position import BattleSetup
from vtt.geometry.points import Flags, Floats


def is_loose(piece: Piece) -> bool:
    """Whether it was put down in the game, and hinders nobody. The grid is made without such pieces."""
    return is_placed(piece) and piece.traits.movement in ("clear", "road")


class Scenery:
    """Sight and cover on the grid of the `fixed` setup, with some `loose` pieces on top, taken as discs."""

    def __init__(self, fixed: BattleSetup, loose: tuple[Piece, ...] = ()) -> None:
        self.fixed, self.loose, self.grid = fixed, loose, grid_of(fixed)
        self.cover: Floats = self.grid.cover
        for piece in loose:
            if piece.traits.cover != "none":
                self.cover = np.maximum(self.cover, shapely.intersects_xy(piece.shape, self.grid.points))
        self._seen: dict[tuple[int, int], Flags] = {}

    def changed_to(self, setup: BattleSetup, *, supposed: bool = False) -> "Scenery":
        """The scenery of a later setup. A change that is only `supposed` is not worth a new grid."""
        pieces, known = setup.table.pieces, self.fixed.table.piece
        if supposed:
            loose = tuple(piece for piece in pieces if known.get(piece.id) is not piece)
            return self if loose == self.loose else Scenery(self.fixed, loose)
        loose, rest = tuple(filter(is_loose, pieces)), tuple(p for p in pieces if not is_loose(p))
        if rest != self.fixed.table.pieces:
            return scenery_of(setup)
        return self if loose == self.loose else Scenery(self.fixed, loose)

    def seen_from(self, spot: int, level: int = 0) -> Flags:
        """The spots that a trooper on this one, and on that storey, sees past the terrain alone."""
        if (spot, level) not in self._seen:
            seen = self.grid.seen_from(self.fixed, spot, level)
            for piece in self.loose:
                if piece.traits.sight != "none":
                    seen = seen & ~self._hidden_by(piece, self.grid.points[spot])
            self._seen[spot, level] = seen
        return self._seen[spot, level]

    def _hidden_by(self, piece: Piece, eye: Floats) -> Flags:
        middle = np.array(piece.shape.centroid.coords[0])
        radius = float(np.hypot(*(np.array(piece.points) - middle).T).mean())
        # Under base sight, a line may run from rim to rim.
        core = radius - self.fixed.probe((0, 0)).base.radius * (self.fixed.rules.sight == "base")
        lines = self.grid.points - eye
        shares = np.clip(lines @ (middle - eye) / np.maximum((lines**2).sum(axis=1), 1e-9), 0, 1)
        hidden = np.hypot(*(eye + lines * shares[:, None] - middle).T) < core
        if piece.traits.sight != "blocks":
            hidden &= (self.grid.squares(middle) > radius**2) & (math.dist(eye, middle) > radius)
        return np.asarray(hidden)


def scenery_of(setup: BattleSetup) -> Scenery:
    """The scenery of a setup."""
    pieces = setup.table.pieces
    if not (loose := tuple(filter(is_loose, pieces))):
        return Scenery(setup)
    table = replace(setup.table, pieces=tuple(piece for piece in pieces if not is_loose(piece)))
    return Scenery(replace(setup, table=table), loose)
