"""Sight, cover and expected hits between a figure and every spot of the table.

Vehicles are taken not to block sight. The engine has the last word on any shot.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vtt.engine.fire.aiming import range_between
from vtt.engine.fire.cover import sheltered
from vtt.engine.terrain import COVERS
from vtt.games.action_points.bots.spot_graph import Indices, SpotGraph
from vtt.games.action_points.bots.team_values import Arm, Troop
from vtt.games.action_points.rules.forces import Mobility
from vtt.games.action_points.rules.position import Skirmish, SkirmishSetup
from vtt.geometry.bases import Footprint
from vtt.geometry.edges import edges_of
from vtt.geometry.points import Flags, Floats
from vtt.geometry.sight.spots import OwnedEdges, SpotSight

# In radii, between spots: bases that fill them stand a little apart.
_SPACING = 2.24
# How much of a weapon's threat is left outside its arc, where it must first be turned.
_UNTURNED = 0.6


class Sight(NamedTuple):
    """Sight and range between a figure and each spot, with the spot's `cover` and the figure's `own`."""

    seen: Flags
    lengths: Floats
    cover: Indices
    own: Indices


class ThreatMap(NamedTuple):
    """The hits of one volley on each spot: `as_it_stands`, once it has `turned`, and after a move."""

    as_it_stands: Floats
    turned: Floats
    unblocked: Floats
    seen: Flags


class SightMap:
    """Caches sight, cover and hits for the spots of one graph.

    `hides` says on which spots a figure can be camouflaged.
    """

    def __init__(self, board: SpotGraph) -> None:
        self.board, setup = board, board.setup
        self._rules = rules = setup.rules
        probes = [board.probe(board.at(spot)) for spot in range(len(board.spots))]
        self._lines = [piece for piece in setup.table.covering if piece.traits.shape == "line"]
        self._levels = np.array([COVERS.index(piece.traits.cover) for piece in self._lines], dtype=np.intp)
        self._spot_sight = SpotSight(setup.screen, board.spots, board.radius)
        self._hedges = OwnedEdges([edges_of(piece.shape) for piece in self._lines])
        self._areas, self._hugged = self._shelter(probes)
        self.hides: Flags = np.array(
            [bool(some) for some in sheltered(setup, probes, rules.camouflage_line_reach)]
        )
        self.huddles = self._huddles()
        self.sight = lru_cache(maxsize=1024)(self._sight)
        self.menace = lru_cache(maxsize=128)(self._menace)
        self.hits_on = lru_cache(maxsize=256)(self._hits_on)

    def _shelter(self, bases: list[Footprint]) -> tuple[Indices, Flags]:
        """The cover of the ground that each stands in, and (base, line) whether it hugs a line."""
        columns = {piece.id: column for column, piece in enumerate(self._lines)}
        areas, hugged = np.zeros(len(bases), dtype=np.intp), np.zeros((len(bases), len(columns)), dtype=bool)
        for row, pieces in enumerate(sheltered(self.board.setup, bases, self._rules.cover_reach)):
            for piece in pieces:
                if piece.id in columns:
                    hugged[row, columns[piece.id]] = True
                else:
                    areas[row] = max(areas[row], COVERS.index(piece.traits.cover))
        return areas, hugged

    def _huddles(self) -> Indices:
        """For each spot, those that a team gathered on it would fill: the nearest in the same cover."""
        board = self.board
        lengths = np.linalg.norm(board.spots[board.links] - board.spots[:, None], axis=2)
        covered = (self._areas > 0) | self._hugged.any(axis=1)
        lengths += 1.9 * board.spacing * (covered[:, None] & ~covered[board.links])
        lengths[:, 1:][np.isinf(board.prices[:, 1:])] = np.inf
        if board.spacing - 2 * board.radius > self._rules.coherency:
            lengths[:, 1:] = np.inf
        order = np.argsort(lengths.round(6), axis=1, kind="stable")
        return np.where(
            np.isinf(np.sort(lengths, axis=1)), -1, np.take_along_axis(board.links, order, axis=1)
        )

    def _sight(self, base: Footprint) -> Sight:
        spots = self.board.spots
        seen = self._spot_sight.seen_from(self.board.setup.screen, base)
        (area,), (hugged,) = self._shelter([base])
        behind, line = self._hedges.shadows(base.at, spots)
        cover, own = self._areas.copy(), np.full(len(spots), area)
        np.maximum.at(cover, behind, self._levels[line] * self._hugged[behind, line])
        np.maximum.at(own, behind, self._levels[line] * hugged[line])
        lengths = range_between(self._rules, self.board.gaps(base.at), base.base.radius + self.board.radius)
        return Sight(seen, lengths, cover, own)

    def _hits(self, arms: tuple[Arm, ...], armour: int, lengths: Floats, cover: Indices) -> Floats:
        """The hits of one figure at each of `lengths`, with the best of its weapons."""
        best = np.zeros(len(lengths))
        for arm in arms:
            if arm.weapon.pierces(armour):
                hits = np.array(arm.hits)[(lengths > arm.short_range).astype(np.intp), cover]
                best = np.maximum(best, (lengths <= arm.range) * hits)
        return best

    def _menace(self, troop: Troop, armour: int) -> ThreatMap:
        """The hits that the team could score on each spot, against that armour."""
        now, turned, unblocked = np.zeros((3, len(self.board.spots)))
        seen = np.zeros(len(now), dtype=bool)
        for base, arms in zip(troop.bases, troop.arms, strict=True):
            sight = self.sight(_unturned(base))
            hits = self._hits(arms, armour, sight.lengths, sight.cover)
            bears = sight.seen
            if arms and all(arm.arc is not None for arm in arms):
                facing, half = (
                    math.radians(base.pose.facing),
                    math.radians(max(arm.arc or 0 for arm in arms) / 2),
                )
                ahead = (self.board.spots - base.at) @ (math.cos(facing), math.sin(facing))
                bears = bears & (ahead >= self.board.gaps(base.at) * math.cos(half))
            now += hits * bears
            turned += hits * np.maximum(bears, _UNTURNED * sight.seen)
            unblocked += self._hits(arms, armour, sight.lengths - self._rules.speeds.foot.clear, sight.cover)
            seen |= sight.seen
        return ThreatMap(now, turned, unblocked, seen)

    def _hits_on(self, target: Troop, arms: tuple[tuple[Arm, ...], ...]) -> Floats:
        """The hits on `target` from each spot, if a team with these `weapons` all stood there."""
        sights = [self.sight(_unturned(base)) for base in target.bases]
        lengths = np.min([np.where(sight.seen, sight.lengths, np.inf) for sight in sights], axis=0)
        cover = np.min([np.where(sight.seen, sight.own, len(COVERS) - 1) for sight in sights], axis=0)
        hits: Floats = np.sum(
            [
                arms.count(kind) * self._hits(kind, target.armour, lengths, cover)
                for kind in dict.fromkeys(arms)
            ],
            axis=0,
        )
        return hits


def _unturned(base: Footprint) -> Footprint:
    return Footprint(base.base, base.pose._replace(facing=0.0))


@dataclass(frozen=True)
class _Same:
    """A setup as a key. A thread's private copy is another key, so no geometry is shared."""

    setup: SkirmishSetup

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.setup is self.setup

    def __hash__(self) -> int:
        return hash(self.setup.screen)


@lru_cache(maxsize=12)
def _sight_map(same: _Same, mobility: Mobility, radius: float, spacing: float) -> SightMap:
    return SightMap(SpotGraph(same.setup, mobility, radius, spacing))


def sight_map_for(view: Skirmish, figures: list[str]) -> SightMap:
    """The map for the largest and the least nimble of `figures`. A lone hull needs only its width to pass."""
    profiles = [view.figures[name].profile for name in figures]
    mobility = max((profile.mobility for profile in profiles), key=("foot", "tracked", "wheeled").index)
    base = max((profile.base for profile in profiles), key=lambda base: base.radius)
    if len(figures) == 1 and base.shape != "round":
        return _sight_map(_Same(view.setup), mobility, 1.15 * base.inner_radius, 1.6 * base.inner_radius)
    return _sight_map(_Same(view.setup), mobility, base.radius, _SPACING * base.radius)
