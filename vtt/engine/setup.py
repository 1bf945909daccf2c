"""What a scenario fixes for the whole game: the table, the sides, the objectives and the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Literal, Self

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.settings import TableRules
from vtt.engine.terrain import MILLIMETRES, Piece, Table
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Point, Pose
from vtt.geometry.sight.blockers import Blocker
from vtt.geometry.sight.lines import SightBlockers
from vtt.geometry.sight.relief import Tier

# One wording, or one for each language code.
Text = str | Mapping[str, str]
Edge = Literal["left", "right", "top", "bottom"]

TOWARDS: Mapping[Edge, float] = {"right": 0.0, "bottom": 90.0, "left": 180.0, "top": 270.0}
PROBE_MILLIMETRES = 25


@dataclass(frozen=True, kw_only=True)
class Exit:
    """T15: the `edge` by which a side's units may leave, and the `points` that each then scores."""

    edge: Edge
    points: int = 1


@dataclass(frozen=True, kw_only=True)
class Mission:
    """T15: the points of each bonus, and how the game may end. With 0, each is left out.

    It ends once a side has `sudden_death` points. After its last turn it goes on for up to `extra_turns`,
    each time that a D6 shows `extra_turn_on` or more.
    """

    first_kill: int = 0
    commander: int = 0
    enemy_zone: int = 0
    sudden_death: int = 0
    extra_turns: int = 0
    extra_turn_on: int = 4


@dataclass(frozen=True, kw_only=True)
class Side:
    """One of the two sides, with its table edge and its deployment zone."""

    id: str
    name: Text
    edge: Edge
    zone: tuple[Point, ...]
    deploys_in_secret: bool = False
    exit: Exit | None = None
    # No rule reads these: its army's "#RRGGBB", and by profile a picture's file in base64.
    colour: str = ""
    tokens: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)

    @cached_property
    def ground(self) -> BaseGeometry:
        """Its deployment zone, as a polygon."""
        return shapely.Polygon(self.zone)

    @property
    def forward(self) -> float:
        """The facing that looks away from its own edge."""
        return (TOWARDS[self.edge] + 180) % 360


@dataclass(frozen=True, kw_only=True)
class Objective:
    """A spot that scores `points` at the end of each turn, for the side that holds it.

    T15: it may score for one `side` only, which the other can still deny, or only `at_end` of the game.
    """

    at: Point
    points: int = 1
    name: Text = ""
    side: str = ""
    at_end: bool = False


@dataclass(frozen=True, kw_only=True)
class Setup:
    """The parts of a scenario that play does not change."""

    # The id of its game.
    game: ClassVar[str]
    # Whether a move is paid, and fired on, one PA at a time; or else as a whole.
    moves_by_pa: ClassVar[bool] = False

    title: Text
    place: Text = ""
    briefing: Text = ""
    teaching: bool = False
    turns: int
    table: Table
    sides: tuple[Side, Side]
    objectives: tuple[Objective, ...] = ()
    mission: Mission = Mission()
    rules: TableRules

    @cached_property
    def side(self) -> Mapping[str, Side]:
        """The sides, by id."""
        return {side.id: side for side in self.sides}

    def opponent(self, side: str) -> str:
        first, second = self.sides
        return second.id if side == first.id else first.id

    @property
    def most_turns(self) -> int:
        """T15: the last turn that the game could reach."""
        return self.turns + self.mission.extra_turns

    @cached_property
    def laid_pieces(self) -> tuple[Piece, ...]:
        """B22: the pieces that one side has laid, and knows more of than the other."""
        return tuple(piece for piece in self.table.pieces if piece.side)

    def known(self, sides: frozenset[str]) -> Self:
        """B22: the setup as those sides know its terrain."""
        secrets = frozenset(piece.side for piece in self.laid_pieces) - sides
        if secrets and secrets not in self._views:
            seen = (
                piece.as_seen if piece.side in secrets else piece
                for piece in self.table.pieces
                if not (piece.hidden and piece.side in secrets)
            )
            view = self._views[secrets] = replace(self, table=replace(self.table, pieces=tuple(seen)))
            # No secret piece blocks sight, so what has been worked out about sight still holds.
            vars(view)["sight_blockers"] = self.sight_blockers
        return self._views[secrets] if secrets else self

    @cached_property
    def _views(self) -> dict[frozenset[str], Self]:
        return {}

    def probe(self, at: Point) -> Footprint:
        """A trooper's base, for asking about a spot where no figure is known to stand."""
        return Footprint(Base.round(PROBE_MILLIMETRES / MILLIMETRES[self.table.unit]), Pose(*at))

    @cached_property
    def sight_blockers(self) -> SightBlockers:
        """T6, T13: the terrain that blocks sight."""
        table, rules = self.table, self.rules
        blockers = [self._blocker(piece) for piece in table.pieces if piece.traits.screening != "none"]
        blockers += [
            Blocker(piece.id, piece.shape, tiers=(Tier(piece.traits.elevation, piece.shape),), ground=True)
            for piece in table.pieces
            if piece.traits.elevation
        ]
        standing = [blocker for blocker in blockers if not blocker.shape.is_empty]
        relief = table.relief if table.has_heights else None
        return SightBlockers(
            standing, rules.sight, rules.tolerance, relief, self.probe((0, 0)).base.usual_height
        )

    def _blocker(self, piece: Piece) -> Blocker:
        traits, ground = piece.traits, self.table.extent[piece.id]
        shape = piece.walls if piece.is_obstacle else ground
        body = shape if traits.shape == "line" else ground
        return Blocker(
            piece.id,
            shape,
            waived_inside=traits.sight == "unless-inside",
            waived_within=self.rules.bocage_reach + self.rules.tolerance
            if traits.sight == "unless-near"
            else None,
            tiers=() if traits.height is None else self.table.relief.standing(body, traits.height),
            depth=traits.sight_depth if traits.sight == "unless-inside" and shape.area else None,
        )

    def usual_stature(self, place: Footprint, level: int) -> float:
        """T13: an `Eye`'s stature for a figure of usual height on that storey. On the ground it is 0."""
        return level and place.base.usual_height + level * self.rules.storey_height

    def top_floor(self, place: Footprint) -> int:
        """T13: the highest storey that would hold the whole base; 0 if there is only the ground."""
        reach = place.base.rounding - self.rules.tolerance
        core = (place if place.base.rounding else place.shrunk(self.rules.tolerance)).core()
        holds = (
            floor.covers(core) and (reach <= 0 or not shapely.dwithin(floor.boundary, core, reach))
            for floor in self.table.floors
        )
        return sum(holds)
