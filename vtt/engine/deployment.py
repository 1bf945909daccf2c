"""T9: placing a unit in its side's zone."""

import math
from collections.abc import Callable, Mapping

import numpy as np
import shapely

from vtt.engine.coherency import require_coherent
from vtt.engine.cover import shelters
from vtt.engine.events import Refusal
from vtt.engine.movement import bystanders, overlapped, pose_at, require_room
from vtt.engine.orders import Places
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint, within
from vtt.geometry.packing import pack
from vtt.geometry.points import Flags, Floats, Point, Pose

_SITES = 400


def undeployed(position: Position, side: str) -> dict[str, list[str]]:
    """The side's units that have figures still to place, with those figures."""
    waiting = {
        unit: [name for name in figures if name not in position.poses]
        for unit, figures in position.survivors.items()
        if position.units[unit].side == side
    }
    return {unit: figures for unit, figures in waiting.items() if figures}


def judge_places(position: Position, unit: str, at: Places) -> dict[str, Footprint]:
    """Raises `Refusal`."""
    side = position.setup.side[position.units[unit].side]
    waiting = undeployed(position, side.id)[unit]
    for name in at:
        if name not in waiting:
            raise Refusal("T11", "not-to-deploy", name=name, unit=unit)
    places = {}
    for name in waiting:
        if name not in at:
            raise Refusal("T9", "not-placed", figure=name)
        places[name] = Footprint(position.figures[name].profile.base, pose_at(at[name], side.forward))
        if not _in_zone(position, name, places[name]):
            raise Refusal("T9", "outside-zone", places[name].at, figure=name)
    require_room(position, places)
    after = position.placed({name: footprint.pose for name, footprint in places.items()})
    for team in dict.fromkeys(position.figures[name].team for name in places):
        require_coherent(position.setup.rules, after.standing[team])
    return places


def places_around(
    position: Position, unit: str, site: Point, facing: float, *, in_cover: bool = False
) -> dict[str, Footprint] | None:
    """A legal deployment of the unit, huddled about `site` with no wall through it."""
    setup = position.setup
    teams: dict[str, dict[str, Footprint]] = {}
    for name in undeployed(position, position.units[unit].side)[unit]:
        figure = position.figures[name]
        teams.setdefault(figure.team, {})[name] = Footprint(figure.profile.base, Pose(*site, facing))
    taken = dict(position.footprints)

    def fits(name: str, spot: Footprint) -> bool:
        solids = position.going(name).solids
        return (
            _in_zone(position, name, spot)
            and solids.fits(spot)
            and not overlapped(spot.shrunk(-spot.base.inner_radius / 4), taken, 0)
            and not solids.hit(Footprint.point(site), spot.at)
            and not (in_cover and not shelters(setup, spot, setup.rules.cover_reach))
        )

    def hopeful(name: str, centres: Floats) -> Flags:
        footprint = Footprint(position.figures[name].profile.base, Pose(0, 0, facing))
        return _hopeful(position, name, footprint, site, centres, taken, in_cover)

    for team, wishes in teams.items():
        radius = max(wish.base.radius for wish in wishes.values())
        search = radius * (2 + 4 * math.sqrt(sum(map(len, teams.values()))))
        link, settled = setup.rules.coherency, list(position.standing.get(team, {}).values())
        gap = min(radius / 2, link / 4)
        places = pack(wishes, fits, search=search, link=link, gap=gap, settled=settled, hopeful=hopeful)
        if places is None:
            return None
        taken |= places
    return {name: taken[name] for wishes in teams.values() for name in wishes}


def _hopeful(
    position: Position,
    figure: str,
    upright: Footprint,
    site: Point,
    centres: Floats,
    taken: Mapping[str, Footprint],
    in_cover: bool,
) -> Flags:
    """The centres at which a few points of the base pass the tests that the whole base must pass."""
    setup = position.setup
    inner = upright.shrunk(2 * setup.rules.tolerance)
    outline = shapely.get_coordinates(inner.outline())[:-1]
    rims = centres[:, None] + outline[:: max(len(outline) // 8, 1)]
    kept = np.ones(len(centres), dtype=bool)
    for ground in (setup.side[position.figures[figure].side].ground, setup.table.shape):
        kept &= shapely.contains_xy(ground, rims[..., 0], rims[..., 1]).all(axis=1)
    for other in taken.values():
        kept &= np.hypot(*(centres - other.at).T) >= other.base.inner_radius + inner.base.inner_radius
    left = np.flatnonzero(kept)
    if len(left):
        solids = shapely.STRtree([solid.shape for solid in position.going(figure).solids.solids])
        ways = np.stack([np.broadcast_to(site, (len(left), 2)), centres[left] + 1e-9], axis=1)
        for shapes in (shapely.linestrings(ways), shapely.polygons(rims[left])):
            kept[left[solids.query(shapes, "intersects")[0]]] = False
    if in_cover:
        reach = setup.rules.cover_reach + setup.rules.tolerance + upright.base.radius
        near = setup.table.cover_index.query(shapely.points(centres), "dwithin", reach)[0]
        kept &= np.isin(np.arange(len(centres)), near)
    return kept


def propose(position: Position, unit: str) -> dict[str, Footprint] | None:
    """A sensible deployment: in cover if it can be, towards the objectives, and apart from friends."""
    side = position.setup.side[position.units[unit].side]
    sites = sorted(_sites(position, unit), key=_drawback(position, unit))
    reach = position.setup.rules.cover_reach
    on_foot = not any(position.figures[name].profile.vehicle for name in position.survivors[unit])
    sheltered = [site for site in sites if shelters(position.setup, position.setup.probe(site), reach / 2)]
    tries = [(site, True) for site in sheltered[:12] if on_foot] + [(site, False) for site in sites]
    for site, in_cover in tries:
        if places := places_around(position, unit, site, side.forward, in_cover=in_cover):
            try:
                return judge_places(position, unit, {name: place.pose for name, place in places.items()})
            except Refusal:
                continue
    return None


def _sites(position: Position, unit: str) -> list[Point]:
    placed = [position.poses[name].at for name in position.survivors[unit] if name in position.poses]
    zone = position.setup.side[position.units[unit].side].ground
    left, top, right, bottom = zone.bounds
    stride = max(math.sqrt(zone.area / _SITES), max(right - left, bottom - top) / _SITES)
    grid = np.mgrid[left + stride / 2 : right : stride, top + stride / 2 : bottom : stride].reshape(2, -1).T
    inside = [(x, y) for x, y in grid[shapely.contains_xy(zone, grid)].tolist()]
    solids = position.going(position.survivors[unit][0]).solids
    middle = zone.representative_point()
    return placed or [
        site for site in [*inside, (middle.x, middle.y)] if solids.fits(position.setup.probe(site))
    ]


def _drawback(position: Position, unit: str) -> Callable[[Point], float]:
    setup, side = position.setup, position.units[unit].side
    goals = [objective.at for objective in setup.objectives] or [
        (setup.table.width / 2, setup.table.height / 2)
    ]
    friends = [position.centre(team) for team in position.teams_of(side)]
    goal = goals[len(friends) % len(goals)]
    elbow_room = 3.5 * setup.rules.coherency

    def drawback(site: Point) -> float:
        return math.dist(site, goal) + 3 * sum(max(elbow_room - math.dist(site, at), 0) for at in friends)

    return drawback


def _in_zone(position: Position, figure: str, footprint: Footprint) -> bool:
    zone = position.setup.side[position.figures[figure].side].ground
    inner = footprint.shrunk(position.setup.rules.tolerance)
    return zone.covers(inner.core()) and zone.boundary.distance(inner.core()) >= inner.base.rounding


def eased_off(position: Position, places: Mapping[str, Footprint]) -> dict[str, Footprint]:
    """Moves whichever of `places` met a hidden enemy to the nearest room. One with none is left out."""
    tolerance = position.setup.rules.tolerance
    taken = bystanders(position, places)

    def meets_hidden(name: str, place: Footprint) -> bool:
        enemies = position.enemies_of(position.figures[name].side).items()
        hidden = (base for other, base in enemies if position.hidden(position.figures[other].team))
        return any(within(place, base, tolerance) for base in hidden)

    clear = {name: place for name, place in places.items() if not meets_hidden(name, place)}

    def fits(name: str, spot: Footprint) -> bool:
        free = not any(within(spot, other, 4 * tolerance) for other in (taken | clear).values())
        return free and position.going(name).solids.passes(places[name], spot.at)

    for name, place in places.items():
        if name not in clear:
            clear |= pack({name: place}, fits, search=12 * place.base.radius, link=0, gap=0) or {}
    return clear
