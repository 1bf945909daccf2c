"""The places where guns may stand, and the harm that each gun would do from each of them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.defence.briefs import Post
from vtt.analysis.planning.fire_model import Threat, fire_model_of
from vtt.analysis.routes.cover_map import CoverMap
from vtt.engine.movement.paths import overlapped
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Floats, Indices, Point, Pose, bearing, centre, step
from vtt.geometry.sight.lines import Eye
from vtt.geometry.sight.spots import SpotSight

_FACINGS = 24
# About how many spots of a plain grid a zone gets.
_GRID_SPOTS = 260


class _Weapon(NamedTuple):
    """A figure's weapon: its `harm` at one chance, by (within `close` or beyond it, cover)."""

    range: float
    arc: float
    close: float
    harm: tuple[tuple[float, ...], ...]


class Armament(NamedTuple):
    """A unit's weapons, each with how many figures fire it, and its widest `figure`."""

    weapons: tuple[tuple[_Weapon, int], ...]
    figure: str

    @property
    def facings(self) -> Floats:
        """The facings that are worth trying."""
        turns = _FACINGS if any(weapon.arc < 360 for weapon, _ in self.weapons) else 1
        return np.linspace(0, 360, turns, endpoint=False, dtype=np.float32)


def armament_of(position: Position, unit: str, target: str, per_loss: float) -> Armament:
    """The unit's best weapons against the team `target`. Each loss that they deal is so much harm."""
    position = position.placed(dict.fromkeys(position.survivors[unit], Pose(-99, -99)))
    teams, best = position.teams_in(unit), dict[str, Threat]()
    fire_model = fire_model_of(fire_model_of(position).on_watch(teams))
    threats = (threat for team in teams for threat in fire_model.threats(team, target))
    for threat in sorted(threats, key=lambda threat: threat.gun.range**2 * np.sum(threat.losses)):
        best[threat.gun.eye.id] = threat
    weapons = Counter(
        _Weapon(t.gun.range, t.gun.arc or 360, t.close, tuple(map(tuple, np.multiply(t.losses, per_loss))))
        for t in best.values()
    )
    widest = max(position.survivors[unit], key=lambda name: position.figures[name].profile.base.radius)
    return Armament(tuple(weapons.items()), widest)


def likely_spots(position: Position, zone: BaseGeometry) -> list[Point]:
    """Spots in the zone: on its floors, at its openings, along its bocage, and on a grid."""
    radius = position.setup.probe((0, 0)).base.radius
    side = max(math.sqrt(zone.area / _GRID_SPOTS), radius)
    left, top, right, bottom = zone.bounds
    axes = (
        np.arange(low + min(side, high - low) / 2, high, side) for low, high in ((left, right), (top, bottom))
    )
    grid = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
    spots = [*_beside_terrain(position, radius, side), *((x, y) for x, y in grid.tolist())]
    inside = shapely.intersects_xy(zone, np.reshape(spots, (-1, 2)))
    # Any first few are then spread over the whole zone.
    return [spots[index] for index in np.random.default_rng(0).permutation(np.flatnonzero(inside))]


def _beside_terrain(position: Position, radius: float, side: float) -> Iterator[Point]:
    for piece in position.setup.table.pieces:
        if piece.traits.storeys > 1 and not piece.floor.is_empty:
            yield piece.floor.centroid.x, piece.floor.centroid.y
        ends = [opening.points for opening in piece.openings]
        if piece.traits.sight == "unless-near":
            line = shapely.get_coordinates(piece.shape.segmentize(2 * side)).tolist()
            ends += pairwise(line)
        for first, second in ends:
            for turn in (-90, 90):
                yield step(centre([first, second]), bearing(first, second) + turn, 1.15 * radius)


class Sites:
    """Sites, each a spot and a storey, and what they see of the `nodes` that the team `target` may cross."""

    def __init__(self, position: Position, target: str, nodes: Floats) -> None:
        self._position, self._nodes = position, nodes
        radius = max(footprint.base.radius for footprint in position.standing[target].values())
        self._sight = SpotSight(position.sight_blockers, nodes, radius)
        self._cover = CoverMap(position.setup, radius).at(nodes)
        # T4: between bases, a range reaches both their radii farther.
        self._reach = 2 * radius * (position.setup.rules.sight == "base")
        self._others = {
            n: base for n, base in position.footprints.items() if position.figures[n].team != target
        }
        self.spots: Floats = np.zeros((0, 2), dtype=np.float32)
        self.levels: list[int] = []
        # By (site, node): the target's cover, or -1 where it is out of sight.
        self._covers = np.zeros((0, len(nodes)), dtype=np.int8)

    def add(self, spots: Sequence[Point]) -> None:
        """Adds a site on each storey of each spot."""
        position, setup, rows, added = self._position, self._position.setup, [], []
        for at in spots:
            base = setup.probe(at)
            cover = self._cover(np.array(at))
            for level in range(setup.top_floor(base) + 1):
                stature = setup.usual_stature(base, level)
                seen = self._sight.centres_seen_from(position.sight_blockers, Eye("", base, stature=stature))
                rows.append(np.where(seen, cover, -1).astype(np.int8))
                added.append(at)
                self.levels.append(level)
        self._covers = np.vstack([self._covers, *rows])
        self.spots = np.vstack([self.spots, np.reshape(added, (-1, 2))])

    def holds(self, armament: Armament, at: Point, level: int = 0) -> bool:
        """Whether the unit's widest figure can stand there."""
        position, figure = self._position, armament.figure
        place = Footprint(position.figures[figure].profile.base, Pose(*at))
        upstairs = not level or (position.climbs(figure) and position.setup.top_floor(place) >= level)
        fits = position.movement_terrain(figure).solids.fits(place)
        return upstairs and fits and not overlapped(place, self._others, 0)

    def post(self, site: int, facing: float) -> Post:
        x, y = self.spots[site].tolist()
        return Post((x, y), self.levels[site], facing)

    def harms(self, armament: Armament, sites: Indices, nodes: Indices, facings: Floats) -> Floats:
        """The harm of one chance to fire, by (site, facing, node)."""
        offsets = (self._nodes[nodes] - self.spots[sites, None]).astype(np.float32)
        lengths, covers = (
            np.hypot(offsets[..., 0], offsets[..., 1]) - self._reach,
            self._covers[sites][:, nodes],
        )
        harms = np.zeros((len(sites), len(facings), len(nodes)), dtype=np.float32)
        headings = np.stack([np.cos(np.radians(facings)), np.sin(np.radians(facings))], axis=1)
        ahead = headings @ (offsets / (lengths + self._reach + 1e-6)[..., None]).transpose(0, 2, 1)
        for weapon, count in armament.weapons:
            harm = (
                count * np.array(weapon.harm, dtype=np.float32)[(lengths > weapon.close).astype(int), covers]
            )
            harm *= (covers >= 0) & (lengths <= weapon.range)
            harms += harm[:, None] * (ahead >= math.cos(math.radians(weapon.arc / 2)) - 1e-4)
        return np.asarray(harms)
