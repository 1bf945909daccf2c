"""What a referee lays on the table: a round template, and terrain."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from vtt.engine.events import Refusal
from vtt.engine.game import Game
from vtt.engine.position import Position
from vtt.engine.referee.interventions import Intervention, without_hidden
from vtt.engine.special.pieces import is_placed, round_piece, with_pieces
from vtt.engine.special.records import Token
from vtt.engine.special.vocabulary import MOST_PLACED
from vtt.engine.steps import Play
from vtt.engine.terrain import KINDS, Piece, TerrainKind
from vtt.geometry.bases import Footprint, within
from vtt.geometry.points import Point, step

LEAST_RADIUS, MOST_RADIUS = 0.5, 50


def _require_circle(position: Position, at: Point, radius: float) -> None:
    table = position.setup.table
    if not LEAST_RADIUS <= radius <= MOST_RADIUS:
        raise Refusal(None, "no-such-value")
    if not (0 <= at[0] <= table.width and 0 <= at[1] <= table.height):
        raise Refusal(None, "not-on-table")


def under_template(position: Position, at: Point, radius: float) -> dict[str, list[str]]:
    """The figures with any part of their base under a round template, by team."""
    middle, reach = Footprint.point(at), radius + position.setup.rules.tolerance
    under: dict[str, list[str]] = {}
    for name, base in position.footprints.items():
        if within(base, middle, reach):
            under.setdefault(position.figures[name].team, []).append(name)
    return under


@dataclass(frozen=True)
class LayTemplate(Intervention):
    """Logs who is under a round template, leaving out hidden teams. It changes nothing."""

    touches_table = False
    at: Point
    radius: float

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        _require_circle(play.position, self.at, self.radius)
        under = under_template(without_hidden(play.position), self.at, self.radius)
        play.tell("referee-template", at=list(self.at), radius=self.radius, under=under)


def kinds_to_place(position: Position) -> Mapping[str, TerrainKind]:
    """The kinds of terrain that can be put down. Those that are entered by doors would have none."""
    kinds = {piece.kind: piece.traits for piece in position.setup.table.pieces[::-1]}
    kinds |= {name: kind for rule in position.special_rules for name, kind in rule.kinds.items()}
    kinds = {"smoke": KINDS["smoke"], **kinds, **KINDS}
    return {name: kind for name, kind in kinds.items() if kind.movement != "walled"}


def _relay(play: Play[Any], pieces: list[Piece], at: Point) -> bool:
    """Gives the table that terrain, unless a figure could then not stand where it is. Raises `Refusal`.

    If that is a hidden one, which a refusal would give away, the attempt is logged.
    """
    before: Position = play.position
    after = with_pieces(before, pieces)
    stuck = [
        name
        for name, base in after.footprints.items()
        if after.movement_terrain(name).solids.hit(base)
        and not before.movement_terrain(name).solids.hit(base)
    ]
    for name in stuck:
        if not before.hidden(before.figures[name].team):
            raise Refusal(None, "terrain-on-figure", at, figure=name)
    if stuck:
        play.tell("referee-terrain-blocked")
    else:
        play.position = after
    return not stuck


@dataclass(frozen=True)
class PlaceTerrain(Intervention):
    """Puts down a disc of terrain about `at`, for good or `for_the_turn`.

    A kind that is a line runs `radius` each way, along the `heading`.
    """

    kind: str
    at: Point
    radius: float
    heading: float = 0
    for_the_turn: bool = False

    def piece(self, position: Position) -> Piece:
        """The piece that it would put down."""
        piece = round_piece(position, self.kind, kinds_to_place(position)[self.kind], self.at, self.radius)
        if piece.traits.shape == "line":
            return replace(
                piece, points=tuple(step(self.at, self.heading + by, self.radius) for by in (180, 0))
            )
        return piece

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        position: Position = play.position
        pieces = position.setup.table.pieces
        _require_circle(position, self.at, self.radius)
        if self.kind not in kinds_to_place(position):
            raise Refusal(None, "no-such-value")
        if sum(map(is_placed, pieces)) >= MOST_PLACED:
            raise Refusal(None, "too-much-terrain", most=MOST_PLACED)
        piece = self.piece(position)
        if _relay(play, [*pieces, piece], self.at):
            if self.for_the_turn:
                play.update(passing={**position.passing, piece.id: Token(piece.kind, "turn-end")})
            values: dict[str, Any] = {
                "terrain_kind": piece.kind,
                "at": list(self.at),
                "for_the_turn": self.for_the_turn,
            }
            play.tell("referee-terrain-placed", terrain=piece.id, **values)


@dataclass(frozen=True)
class RemoveTerrain(Intervention):
    """Takes a piece off the table, whether it was there from the start or not."""

    terrain: str

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        table = play.position.setup.table
        if (piece := table.piece.get(self.terrain)) is None:
            raise Refusal(None, "no-such-value")
        if _relay(play, [other for other in table.pieces if other is not piece], piece.points[0]):
            play.tell("referee-terrain-removed", terrain=piece.id, terrain_kind=piece.kind)
