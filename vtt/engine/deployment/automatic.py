"""T9: the engine's own places for a unit, around a given spot or wherever seems sensible."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.deployment.places import require_fit, unplaced, wholly_in
from vtt.engine.events import Refusal
from vtt.engine.figure_index import IdentityCache
from vtt.engine.fire.cover import cover_levels, sheltered, shelters
from vtt.engine.movement.paths import overlapped
from vtt.engine.position import Position
from vtt.engine.setup import Setup
from vtt.geometry.bases import Footprint, distance
from vtt.geometry.packing import pack
from vtt.geometry.points import Flags, Floats, Point, Pose, centre, step
from vtt.geometry.sight.lines import Eye, SightBlockers

Teams = dict[str, dict[str, Footprint]]

_SITES = 400
_RING = 7
_COVER_TRIES = 8
_EXPOSED = IdentityCache[dict[tuple[str, tuple[Point, ...]], Flags]](4)


def places_around(
    position: Position,
    unit: str,
    site: Point,
    facing: float,
    *,
    in_cover: bool = False,
    zone: BaseGeometry | None = None,
) -> dict[str, Footprint] | None:
    """Places in `zone`, or else in its side's, huddled about `site` with no wall through them."""
    setup = position.setup
    ground = setup.side[position.units[unit].side].ground if zone is None else zone
    teams: Teams = {}
    for name in unplaced(position, unit):
        figure = position.figures[name]
        teams.setdefault(figure.team, {})[name] = Footprint(figure.profile.base, Pose(*site, facing))
    teams = _formed_up(teams, site, facing)
    # The bases within reach of the search: those already on the table, and then the unit's own.
    taken: dict[str, Footprint] = {}

    def fits(name: str, spot: Footprint) -> bool:
        solids = position.movement_terrain(name).solids
        return (
            wholly_in(position, ground, spot)
            and solids.fits(spot)
            and not overlapped(spot.shrunk(-spot.base.inner_radius / 4), taken, 0)
            and not solids.hit(Footprint.point(site), spot.at)
            and not (in_cover and not shelters(setup, spot, setup.rules.cover_reach))
        )

    def prefilter(name: str, centres: Floats) -> Flags:
        footprint = Footprint(position.figures[name].profile.base, Pose(0, 0, facing))
        return _may_fit(position, name, footprint, site, centres, taken, ground, in_cover)

    for team, wishes in teams.items():
        radius = max(wish.base.radius for wish in wishes.values())
        search = radius * (2 + 4 * math.sqrt(sum(map(len, teams.values()))))
        taken |= position.figure_index.around(wishes.values(), 1.1 * search + radius)
        link, settled = setup.rules.coherency, list(position.standing.get(team, {}).values())
        arrange = partial(pack, wishes, fits, search=search, gap=min(radius / 2, link / 4), hopeful=prefilter)
        # Close together if they can be, or one figure may stray to another piece of cover.
        places = arrange(link=min(link, 1.5 * radius), settled=settled)
        places = places or (None if in_cover else arrange(link=link, settled=settled))
        if places is None:
            return None
        taken |= places
    return {name: taken[name] for wishes in teams.values() for name in wishes}


def _formed_up(teams: Teams, site: Point, facing: float) -> Teams:
    """The teams side by side, each in a ring with room in the middle for its die."""
    rings = {}
    for team, figures in teams.items():
        radius = max(base.base.radius for base in figures.values())
        count = min(len(figures), _RING)
        rings[team] = (1.3 * radius / math.sin(math.pi / count) if count > 1 else 0, radius)
    across = -sum(ring + 1.6 * radius for ring, radius in rings.values())
    formed: Teams = {}
    for team, figures in teams.items():
        ring, radius = rings[team]
        middle = step(site, facing + 90, across + ring + 1.6 * radius)
        across += 2 * (ring + 1.6 * radius)
        turn = 360 / min(len(figures), _RING)
        formed[team] = {
            name: base.moved_to(step(middle, facing + turn * (index + 0.5 * (len(figures) == 2)), ring))
            for index, (name, base) in enumerate(figures.items())
        }
    return formed


def _may_fit(
    position: Position,
    figure: str,
    upright: Footprint,
    site: Point,
    centres: Floats,
    taken: Mapping[str, Footprint],
    zone: BaseGeometry,
    in_cover: bool,
) -> Flags:
    """A quick filter: the centres at which a few points of the base pass the tests of the whole base."""
    setup = position.setup
    inner = upright.shrunk(2 * setup.rules.tolerance)
    outline = shapely.get_coordinates(inner.outline())[:-1]
    rim = outline[:: max(len(outline) // 8, 1)]
    left = np.arange(len(centres))
    if in_cover:
        left = left[_near_cover(setup, centres, upright.base.radius)]
    others = np.array([(*other.at, other.base.inner_radius) for other in taken.values()]).reshape(-1, 3)
    apart = np.hypot(centres[left, :1] - others[:, 0], centres[left, 1:] - others[:, 1])
    left = left[(apart >= others[:, 2] + inner.base.inner_radius).all(axis=1)]
    for ground in (zone, setup.table.shape):
        rims = centres[left, None] + rim
        left = left[shapely.contains_xy(ground, rims[..., 0], rims[..., 1]).all(axis=1)]
    kept = np.zeros(len(centres), dtype=bool)
    kept[left] = True
    if len(left):
        box = shapely.multipoints([site, centres[left].min(axis=0), centres[left].max(axis=0)]).bounds
        near = position.movement_terrain(figure).solids.meeting(box, upright.base.radius)
        solids = shapely.STRtree([solid.shape for solid in near])
        ways = np.stack([np.broadcast_to(site, (len(left), 2)), centres[left] + 1e-9], axis=1)
        for shapes in (shapely.linestrings(ways), shapely.polygons(centres[left, None] + rim)):
            kept[left[solids.query(shapes, "intersects")[0]]] = False
    return kept


def _near_cover(setup: Setup, centres: Floats, radius: float) -> Flags:
    """The centres that are in a cover area, or near enough to a cover line for a base of that radius."""
    table, reach = setup.table, setup.rules.cover_reach + setup.rules.tolerance + radius
    box = shapely.box(*(centres.min(axis=0) - reach), *(centres.max(axis=0) + reach))
    near = np.zeros(len(centres), dtype=bool)
    for index in table.cover_index.query(box).tolist():
        piece = table.covering[index]
        if piece.traits.shape == "line":
            near |= shapely.dwithin(piece.shape, shapely.points(centres), reach)
        else:
            near |= shapely.intersects_xy(piece.shape, centres)
    return near


def propose(position: Position, unit: str, zone: BaseGeometry | None = None) -> dict[str, Footprint] | None:
    """Sensible places for a unit: in cover if they can be, towards the objectives, and apart from friends."""
    side = position.setup.side[position.units[unit].side]
    zone = side.ground if zone is None else zone
    sites = sites_for(position, unit, zone)
    reach = position.setup.rules.cover_reach
    on_foot = not any(position.figures[name].profile.vehicle for name in position.survivors[unit])
    # A side that can hide looks for cover anywhere; another takes it only where it would stand anyway.
    cover_sites = sites if side.deploys_in_secret else sites[:_COVER_TRIES]
    cover = sheltered(position.setup, [position.setup.probe(site) for site in cover_sites], reach / 2)
    covered = [(site, True) for site, pieces in zip(cover_sites, cover, strict=True) if on_foot and pieces]
    beside = [(site, False) for site in _beside_companions(position, unit, sites)]
    tries = beside + covered[: 3 * _COVER_TRIES] + [(site, False) for site in sites]
    for site, in_cover in tries:
        if places := places_around(position, unit, site, side.forward, in_cover=in_cover, zone=zone):
            try:
                require_fit(position, places)
            except Refusal:
                continue
            return places
    return None


def sites_for(position: Position, unit: str, zone: BaseGeometry) -> list[Point]:
    """Spots all over `zone` on which to centre the unit, the most sensible first."""
    return _best_first(position, unit, _sites(position, unit, zone) if zone.area else [])


def _beside_companions(position: Position, unit: str, sites: Sequence[Point]) -> list[Point]:
    """The best of `sites` from which the unit's nearest figure would be about a link from one of theirs."""
    bases = [base for team in position.companions(unit) for base in position.standing[team].values()]
    own = [position.figures[name].profile.base for name in position.survivors[unit]]
    spread = own[0].inner_radius * math.sqrt(len(own))
    farthest = spread + position.setup.rules.coherency
    gaps = (min((distance(Footprint.point(site), base) for base in bases), default=0) for site in sites)
    return [site for site, gap in zip(sites, gaps, strict=True) if spread < gap <= farthest][:_COVER_TRIES]


def _sites(position: Position, unit: str, zone: BaseGeometry) -> list[Point]:
    """Spots on which to centre the unit: its figures already placed, or else a grid over `zone`."""
    placed = [position.poses[name].at for name in position.survivors[unit] if name in position.poses]
    left, top, right, bottom = zone.bounds
    spacing = max(math.sqrt(zone.area / _SITES), max(right - left, bottom - top) / _SITES)
    grid = (
        np.mgrid[left + spacing / 2 : right : spacing, top + spacing / 2 : bottom : spacing].reshape(2, -1).T
    )
    inside = [(x, y) for x, y in grid[shapely.contains_xy(zone, grid)].tolist()]
    solids = position.movement_terrain(position.survivors[unit][0]).solids
    middle = zone.representative_point()
    if position.figures[position.survivors[unit][0]].profile.vehicle:
        # It would fit in a building, and never get out.
        walled = shapely.union_all(
            [p.shape for p in position.setup.table.pieces if p.traits.movement == "walled"]
        )
        inside = [site for site in inside if not shapely.intersects_xy(walled, *site)] or inside
    return placed or [
        site for site in [*inside, (middle.x, middle.y)] if solids.fits(position.setup.probe(site))
    ]


def _best_first(position: Position, unit: str, sites: Sequence[Point]) -> list[Point]:
    """The sites, best first: near a goal and in sight of it, in cover, and not crowded."""
    setup, side = position.setup, position.units[unit].side
    goals = [objective.at for objective in setup.objectives] or [
        (setup.table.width / 2, setup.table.height / 2)
    ]
    friends = [position.centre(team) for team in position.teams_of(side)]
    first, *others = (position.figures[name].profile for name in position.survivors[unit])
    # A lone figure on foot is most likely a leader, who belongs among his men, unless that would betray him.
    lone = bool(friends) and not others and not first.vehicle and not setup.side[side].deploys_in_secret
    goal = centre(friends) if lone else goals[len(friends) % len(goals)]
    if not sites:
        return []
    link, exposed = setup.rules.coherency, _exposed(setup, side, tuple(sites))
    blind = _out_of_sight(setup.sight_blockers, goal, tuple(sites))
    places, others_at = np.array(sites), np.reshape(friends, (-1, 2))
    apart = np.hypot(places[:, :1] - others_at[:, 0], places[:, 1:] - others_at[:, 1])
    crowding = np.maximum((1.5 if lone else 3.5) * link - apart, 0).sum(axis=1)
    drawbacks = np.hypot(*(places - goal).T) + 3 * crowding + link * (exposed.astype(int) + blind)
    return [sites[index] for index in np.argsort(drawbacks, kind="stable").tolist()]


def _exposed(setup: Setup, side: str, sites: tuple[Point, ...]) -> Flags:
    """Which sites have no cover from the middle of the enemy's zone. Unit after unit asks the same."""
    known = _EXPOSED.get(setup, None, dict)
    if (side, sites) not in known:
        enemy = setup.side[setup.opponent(side)].ground.centroid
        probes = [setup.probe(site) for site in sites]
        known[side, sites] = cover_levels(setup, [(enemy.x, enemy.y)], probes)[0] == 0
    return known[side, sites]


@lru_cache(maxsize=32)
def _out_of_sight(blockers: SightBlockers, goal: Point, sites: tuple[Point, ...]) -> Flags:
    """Which sites cannot see the goal. Unit after unit asks the same, and a large table is slow to answer."""
    seen: Flags = blockers.sees(
        [Eye("", Footprint.point(goal))], [Eye("", Footprint.point(at)) for at in sites]
    )[0]
    return ~seen
