"""T14, B22: terrain that is placed, drifts, is found or goes during a game."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import shapely

from vtt.engine.position import Position
from vtt.engine.special.conditions import secret_of, side_of
from vtt.engine.special.records import Token, Until
from vtt.engine.special.vocabulary import MOST_PLACED
from vtt.engine.steps import P, Play
from vtt.engine.terrain import Piece, TerrainKind
from vtt.geometry.points import Point, step

_CORNERS = 20
_PLACED = "placed-"


def round_piece(position: Position, kind: str, traits: TerrainKind, at: Point, radius: float) -> Piece:
    """A round piece with a fresh id. One that is a line is a ring."""
    taken = position.setup.table.piece
    name = next(name for n in range(1, len(taken) + 2) if (name := f"{_PLACED}{kind}-{n}") not in taken)
    angles = (corner * math.tau / _CORNERS for corner in range(_CORNERS + (traits.shape == "line")))
    points = tuple((at[0] + radius * math.cos(angle), at[1] + radius * math.sin(angle)) for angle in angles)
    return Piece(name, kind, traits, points)


def is_placed(piece: Piece) -> bool:
    """Whether the piece was put down during the game."""
    return piece.id.startswith(_PLACED)


def with_pieces(position: P, pieces: Collection[Piece]) -> P:
    """The position with exactly that terrain."""
    table = replace(position.setup.table, pieces=tuple(pieces))
    passing = {name: token for name, token in position.passing.items() if name in table.piece}
    after = replace(position, setup=replace(position.setup, table=table), passing=passing)
    # T13: whoever stood on a floor that has gone comes down.
    return (
        after.placed({name: pose for name, pose in after.poses.items() if name in after.levels})
        if after.levels
        else after
    )


def has_room_for(position: Position, piece: Piece) -> bool:
    """Whether the piece is on the table, within the limit, and no obstacle to where figures stand."""
    pieces = position.setup.table.pieces
    if sum(map(is_placed, pieces)) >= MOST_PLACED or not shapely.intersects(
        position.setup.table.shape, piece.shape
    ):
        return False
    if piece.traits.movement in ("clear", "road"):
        return True
    after = with_pieces(position, (*pieces, piece))
    hits = (after.movement_terrain(name).solids.hit(base) for name, base in after.footprints.items())
    return not any(hit and hit.id == piece.id for hit in hits)


def place(
    play: Play[Any], piece: Piece, until: Until = "game-end", giver: str = "", drift: float = 0, **values: Any
) -> None:
    """Puts a piece on the table, if there is room for it."""
    at = list(piece.shape.centroid.coords[0])
    if not has_room_for(play.position, piece):
        # B14: nothing shows on the table, so only a hidden giver's side hears of it.
        secret = secret_of(play.position, giver) if giver else None
        play.tell("terrain-not-placed", secret, terrain_kind=piece.kind, at=at, **values)
        return
    play.position = with_pieces(play.position, (*play.position.setup.table.pieces, piece))
    if until != "game-end" or drift:
        play.update(passing={**play.position.passing, piece.id: Token(piece.kind, until, giver, drift=drift)})
    play.tell("terrain-placed", terrain=piece.id, terrain_kind=piece.kind, at=at, **values)


def clear(play: Play[Any], pieces: Collection[Piece], **values: Any) -> None:
    """Takes those pieces off the table."""
    for piece in pieces:
        left = [other for other in play.position.setup.table.pieces if other.id != piece.id]
        play.position = with_pieces(play.position, left)
        secret = piece.side if piece.hidden else None
        play.tell("terrain-removed", secret, terrain=piece.id, terrain_kind=piece.kind, **values)


def drift(play: Play[Any]) -> None:
    """Moves each drifting piece down the wind. One that leaves the table goes, and one in the way stays."""
    for name, token in play.position.passing.items():
        if not token.drift:
            continue
        table = play.position.setup.table
        piece = table.piece[name]
        moved = replace(piece, points=tuple(step(point, table.wind, token.drift) for point in piece.points))
        if not moved.shape.intersects(table.shape):
            clear(play, [piece])
        elif has_room_for(with_pieces(play.position, [p for p in table.pieces if p is not piece]), moved):
            play.position = with_pieces(play.position, [moved if p is piece else p for p in table.pieces])
            play.tell("terrain-drifted", terrain=name, terrain_kind=piece.kind, length=token.drift)


def uncover(play: Play[Any], team: str, piece: Piece) -> None:
    """B22: shows a hidden piece that the team has entered, or removes a dummy of the enemy's."""
    if not piece.side or (piece.dummy and piece.side == side_of(play.position, team)):
        return
    pieces = [
        other.as_seen if other.id == piece.id else other
        for other in play.position.setup.table.pieces
        if not (piece.dummy and other.id == piece.id)
    ]
    play.position = with_pieces(play.position, pieces)
    if piece.hidden or piece.dummy:
        at = list(piece.shape.centroid.coords[0])
        play.tell("terrain-found", terrain=piece.id, terrain_kind=piece.kind, at=at, dummy=piece.dummy)
