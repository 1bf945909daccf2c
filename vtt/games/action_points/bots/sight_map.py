"""Sight, cover and expected hits between a figure and every spot of the table.

Vehicles are taken not to block sight. The engine has the last word on any shot.
"""

import math
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vtt.engine.figure_index import IdentityCache
from vtt.engine.fire.aiming import range_between
from vtt.engine.fire.cover import sheltered
from vtt.engine.special.ground import easy_ground
from vtt.engine.special.pieces import is_placed
from vtt.engine.special.records import Situation
from vtt.engine.terrain import COVERS, Piece
from vtt.games.action_points.bots.special.screens import is_screen, screened
from vtt.games.action_points.bots.spot_graph import SpotGraph
from vtt.games.action_points.bots.team_values import TeamProfile
from vtt.games.action_points.bots.weapon_estimates import Arms, WeaponEstimate
from vtt.games.action_points.rules.forces import Mobility
from vtt.games.action_points.rules.position import Skirmish, SkirmishSetup
from vtt.games.action_points.rules.settings import Speeds
from vtt.geometry.bases import Footprint
from vtt.geometry.edges import edges_of
from vtt.geometry.points import Flags, Floats, Indices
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

    def __init__(self, graph: SpotGraph, setup: SkirmishSetup) -> None:
        self.graph, self._setup = graph, setup
        self._rules = rules = setup.rules
        probes = [graph.probe(graph.at(spot)) for spot in range(len(graph.spots))]
        self._lines = [piece for piece in setup.table.covering if piece.traits.shape == "line"]
        self._levels = np.array([COVERS.index(piece.traits.cover) for piece in self._lines], dtype=np.intp)
        self._spot_sight = SpotSight(setup.sight_blockers, graph.spots, graph.radius)
        self._hedges = OwnedEdges([edges_of(piece.shape) for piece in self._lines])
        self._areas, self._hugged = self._shelter(probes)
        self.hides: Flags = np.array(
            [bool(some) for some in sheltered(setup, probes, rules.camouflage_line_reach)]
        )
        self.clusters = self._clusters()
        self._start_caches(self._sight)
        self.behind = lru_cache(maxsize=16)(self._behind)

    def _start_caches(self, sight: Callable[[Footprint, int], Sight]) -> None:
        self._sight_from = lru_cache(maxsize=1024)(sight)
        self.threat = lru_cache(maxsize=128)(self._threat)
        self._exposure = lru_cache(maxsize=32)(self._exposure_of)
        self.hits_on = lru_cache(maxsize=256)(self._hits_on)

    def _behind(self, screens: tuple[Piece, ...]) -> "SightMap":
        """T14: the map with those `screens` on the table. They only take lines away from this one's sight."""

        def sight(base: Footprint, level: int) -> Sight:
            clear = self._sight_from(base, level)
            margin = self.graph.radius * (self._rules.sight == "base")
            return clear._replace(seen=clear.seen & ~screened(screens, base.at, self.graph.spots, margin))

        other = copy(self)
        other._start_caches(sight)
        other.behind = lru_cache(maxsize=8)(other._behind)
        return other

    def sight_of(self, base: Footprint, level: int = 0) -> Sight:
        """The sight of a figure on that storey, whichever way it faces."""
        return self._sight_from(_unturned(base), level)

    def first_sight(self, profile: TeamProfile) -> Sight:
        """The sight of a team's first figure."""
        return self.sight_of(profile.bases[0], profile.level)

    def _shelter(self, bases: list[Footprint]) -> tuple[Indices, Flags]:
        """The cover of the ground that each stands in, and (base, line) whether it hugs a line."""
        columns = {piece.id: column for column, piece in enumerate(self._lines)}
        areas, hugged = np.zeros(len(bases), dtype=np.intp), np.zeros((len(bases), len(columns)), dtype=bool)
        for row, pieces in enumerate(sheltered(self._setup, bases, self._rules.cover_reach)):
            for piece in pieces:
                if piece.id in columns:
                    hugged[row, columns[piece.id]] = True
                else:
                    areas[row] = max(areas[row], COVERS.index(piece.traits.cover))
        return areas, hugged

    def _clusters(self) -> Indices:
        """For each spot, those that a team gathered on it would fill: the nearest in the same cover."""
        graph = self.graph
        lengths = np.linalg.norm(graph.spots[graph.links] - graph.spots[:, None], axis=2)
        covered = (self._areas > 0) | self._hugged.any(axis=1)
        lengths += 1.9 * graph.spacing * (covered[:, None] & ~covered[graph.links])
        lengths[:, 1:][np.isinf(graph.prices[:, 1:])] = np.inf
        if graph.spacing - 2 * graph.radius > self._rules.coherency:
            lengths[:, 1:] = np.inf
        order = np.argsort(lengths.round(6), axis=1, kind="stable")
        return np.where(
            np.isinf(np.sort(lengths, axis=1)), -1, np.take_along_axis(graph.links, order, axis=1)
        )

    def _sight(self, base: Footprint, level: int) -> Sight:
        spots = self.graph.spots
        stature = self._setup.usual_stature(base, level)
        seen = self._spot_sight.seen_from(self._setup.sight_blockers, base, stature)
        (area,), (hugged,) = self._shelter([base])
        behind, line = self._hedges.shadows(base.at, spots)
        cover, own = self._areas.copy(), np.full(len(spots), area)
        np.maximum.at(cover, behind, self._levels[line] * self._hugged[behind, line])
        np.maximum.at(own, behind, self._levels[line] * hugged[line])
        lengths = range_between(self._rules, self.graph.gaps(base.at), base.base.radius + self.graph.radius)
        return Sight(seen, lengths, cover, own)

    def _hits(
        self, weapons: tuple[WeaponEstimate, ...], armour: int, lengths: Floats, cover: Indices
    ) -> Floats:
        """The hits of one figure at each of `lengths`, with the best of its weapons."""
        best = np.zeros(len(lengths))
        for weapon in weapons:
            if weapon.stats.pierces(armour):
                limits, hits = _bands(weapon.limits, weapon.hits, weapon.range)
                best = np.maximum(best, hits[limits.searchsorted(lengths), cover])
        return best

    def _threat(self, profile: TeamProfile, armour: int) -> ThreatMap:
        """The hits that the team could score on each spot, against that armour."""
        now, turned, unblocked = np.zeros((3, len(self.graph.spots)))
        seen = np.zeros(len(now), dtype=bool)
        for base, weapons in zip(profile.bases, profile.weapons, strict=True):
            sight = self.sight_of(base, profile.level)
            hits = self._hits(weapons, armour, sight.lengths, sight.cover)
            bears = sight.seen
            if weapons and all(weapon.arc is not None for weapon in weapons):
                facing = math.radians(base.pose.facing)
                half = math.radians(max(weapon.arc or 0 for weapon in weapons) / 2)
                ahead = (self.graph.spots - base.at) @ (math.cos(facing), math.sin(facing))
                bears = bears & (ahead >= self.graph.gaps(base.at) * math.cos(half))
            now += hits * bears
            turned += hits * np.maximum(bears, _UNTURNED * sight.seen)
            unblocked += self._hits(
                weapons, armour, sight.lengths - self._rules.speeds.foot.clear, sight.cover
            )
            seen |= sight.seen
        return ThreatMap(now, turned, unblocked, seen)

    def _exposure_of(self, bases: tuple[Footprint, ...], level: int) -> tuple[Floats, Indices]:
        """From each spot, the range to the nearest of those figures in sight, and their least cover."""
        sights = [self.sight_of(base, level) for base in bases]
        lengths = np.min([np.where(sight.seen, sight.lengths, np.inf) for sight in sights], axis=0)
        cover = np.min([np.where(sight.seen, sight.own, len(COVERS) - 1) for sight in sights], axis=0)
        return lengths, cover

    def _hits_on(self, target: TeamProfile, weapons: Arms) -> Floats:
        """The hits on `target` from each spot, if a team with these `weapons` all stood there."""
        lengths, cover = self._exposure(target.bases, target.level)
        hits: Floats = np.sum(
            [
                weapons.count(kind) * self._hits(kind, target.armour, lengths, cover)
                for kind in dict.fromkeys(weapons)
            ],
            axis=0,
        )
        return hits


@lru_cache(maxsize=1024)
def _bands(
    limits: tuple[float, ...], hits: tuple[tuple[float, ...], ...], reach: float
) -> tuple[Floats, Floats]:
    """A weapon's bands of range and their hits, with a last band of no hits beyond its `reach`."""
    ends = [min(limit, reach) for limit in limits]
    return np.array([*ends, reach]), np.array([*hits, [0] * len(COVERS)])


@lru_cache(maxsize=1024)
def _unturned(base: Footprint) -> Footprint:
    return Footprint(base.base, base.pose._replace(facing=0.0))


class _SetupKey:
    """A setup with only some of its `pieces`, as a key.

    It goes by identity: a thread's private copy is another key, so no geometry is shared.
    """

    def __init__(self, setup: SkirmishSetup, pieces: list[Piece]) -> None:
        table = setup.table
        whole = len(pieces) == len(table.pieces)
        self.setup = setup if whole else replace(setup, table=replace(table, pieces=tuple(pieces)))
        parts = (*setup.sides, setup.rules, setup.objectives, *pieces)
        self._parts = (table.width, table.height, *map(id, parts))
        self._hash = hash(self._parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SetupKey) and other._parts == self._parts

    def __hash__(self) -> int:
        return self._hash


class _Layers(NamedTuple):
    """A setup for walking on, the same for looking over, and the `screens` that it has besides.

    T14: so a piece that is put down in mid-game has only what it changes worked out again.
    """

    ground: _SetupKey
    view: _SetupKey
    screens: tuple[Piece, ...]


_LAYERS = IdentityCache[_Layers]()


def _layers(setup: SkirmishSetup) -> _Layers:
    pieces = setup.table.pieces
    ground = [piece for piece in pieces if not is_placed(piece) or piece.traits.movement != "clear"]
    screens = tuple(piece for piece in pieces if is_screen(piece) and piece.traits.sight != "none")
    return _Layers(
        _SetupKey(setup, ground), _SetupKey(setup, [p for p in pieces if not is_screen(p)]), screens
    )


@lru_cache(maxsize=12)
def _graph(
    ground: _SetupKey, mobility: Mobility, speeds: Speeds, radius: float, spacing: float, easy: frozenset[str]
) -> SpotGraph:
    return SpotGraph(ground.setup, mobility, speeds, radius, spacing, easy)


@lru_cache(maxsize=12)
def _sight_map(graph: SpotGraph, view: _SetupKey) -> SightMap:
    return SightMap(graph, view.setup)


def sight_map_for(view: Skirmish, figures: list[str]) -> SightMap:
    """The map for the largest and the least nimble of `figures`. A lone hull needs only its width to pass."""
    profiles = [view.figures[name].profile for name in figures]
    mobility = max((profile.mobility for profile in profiles), key=("foot", "tracked", "wheeled").index)
    base = max((profile.base for profile in profiles), key=lambda base: base.radius)
    radius, spacing = base.radius, _SPACING * base.radius
    if len(figures) == 1 and base.shape != "round":
        radius, spacing = 1.15 * base.inner_radius, 1.6 * base.inner_radius
    speeds = getattr(view.rules.speeds, mobility)
    easy = frozenset[str]()
    if view.has_special_rules:
        grounds = (easy_ground(view, Situation(view.figures[name].team, figure=name)) for name in figures)
        if partial := [ground.pieces for ground in grounds if not ground.everywhere]:
            easy = frozenset.intersection(*partial)
        else:
            speeds = replace(speeds, difficult=speeds.clear)
    layers = _LAYERS.get(view.setup, None, lambda: _layers(view.setup))
    sight_map = _sight_map(_graph(layers.ground, mobility, speeds, radius, spacing, easy), layers.view)
    return sight_map.behind(layers.screens) if layers.screens else sight_map
