"""T2: sweeping figures along their paths, and where they may stand."""

import math
from collections.abc import Collection, Mapping, Sequence

from vtt.engine.events import Refusal
from vtt.engine.orders import Paths, Place
from vtt.engine.position import Position
from vtt.engine.settings import LONGEST
from vtt.geometry.bases import Footprint, overlap
from vtt.geometry.points import Pose
from vtt.geometry.sweeps import Solid, Solids
from vtt.geometry.tracks import Track

Tracks = Mapping[str, Track]


def pose_at(place: Place, facing: float) -> Pose:
    """The pose that an order's place gives. With no facing of its own, it has `facing`."""
    if len(place) not in (2, 3) or not all(math.isfinite(number) for number in place):
        raise Refusal(None, "not-a-place", name=str(list(place)))
    x, y = (min(max(float(number), -LONGEST), 2 * LONGEST) for number in place[:2])
    return Pose(x, y, float(place[2]) % 360 if len(place) == 3 else facing)


def solids_for(position: Position, figure: str, berth: float = 0.0) -> Solids:
    """The terrain that stops the figure, and enemy bases grown by `berth`."""
    return position.movement_terrain(figure).solids.plus(_enemy_bases(position, figure, berth))


def _enemy_bases(
    position: Position, figure: str, berth: float, way: Collection[Footprint] = ()
) -> list[Solid]:
    side = position.figures[figure].side
    enemies = position.enemies_around(side, way, berth) if way else position.enemies_of(side)
    abreast = position.level_with(figure, enemies)
    return [
        Solid(name, enemy.core(), enemy.base.rounding + berth * (name in abreast))
        for name, enemy in enemies.items()
    ]


def solids_on_the_way(
    position: Position, figure: str, berth: float = 0.0, way: Collection[Footprint] = ()
) -> Solids:
    """What the figure may not pass through, given flight and waivers.

    If the `way` is known, enemies far from it are left out.
    """
    solids, _, flies = position.movement_terrain(figure)
    if flies or "through-terrain" in position.waived:
        solids = Solids((), solids.size, solids.tolerance)
    if flies or "through-enemy" in position.waived:
        return solids
    return solids.plus(_enemy_bases(position, figure, berth, way))


def figures_of(position: Position, teams: str | Sequence[str]) -> dict[str, Footprint]:
    """The bases of one team, or of several that move as one."""
    names = [teams] if isinstance(teams, str) else teams
    return {name: footprint for team in names for name, footprint in position.standing[team].items()}


def trace(position: Position, teams: str | Sequence[str], paths: Paths) -> dict[str, Track]:
    """A track for every figure of the teams, those left out standing still. Raises `Refusal`."""
    tracks, kinds, figures = {}, dict[int, Solids](), figures_of(position, teams)
    way = [
        Footprint(base, pose_at(at, 0))
        for n, (base, pose) in figures.items()
        for at in (pose, *paths.get(n, ()))
    ]
    for name, footprint in figures.items():
        poses = [footprint.pose]
        if paths.get(name):
            _require_on_its_floor(position, name, paths[name])
            kind = id(position.movement_terrain(name))
            solids = kinds[kind] = kinds.get(kind) or solids_on_the_way(position, name, way=way)
            for place in paths[name]:
                start = Footprint(footprint.base, poses[-1])
                poses += _stretch(position, solids, name, start, pose_at(place, start.pose.facing))
        tracks[name] = position.movement_terrain(name).ground.track(poses)
    ends = at_share(position, tracks, 1)
    if "through-terrain" in position.waived or any(position.movement_terrain(name).flies for name in tracks):
        require_room(position, ends, "T2")
    require_clear_of_bases(position, ends)
    return tracks


def _require_on_its_floor(position: Position, name: str, path: Sequence[Place]) -> None:
    """T13: refuses a path on which a figure that is upstairs would leave its floor."""
    base, pose = position.footprints[name]
    for place in path if (level := position.level(name)) else ():
        if position.setup.top_floor(there := Footprint(base, pose_at(place, pose.facing))) < level:
            raise Refusal("T13", "come-down-first", there.at, figure=name)


def _stretch(position: Position, solids: Solids, name: str, start: Footprint, end: Pose) -> list[Pose]:
    """The poses of one straight stretch of a path. Raises `Refusal`.

    Turning is free, so the base may turn on the spot before the stretch or after it.
    """
    turned = Footprint(start.base, Pose(*start.at, end.facing))
    if solids.passes(turned, end.at):
        return [end] if turned == start else [turned.pose, end]
    if turned != start and solids.passes(start, end.at) and solids.fits(Footprint(start.base, end)):
        return [end]
    fault = solids.last_clear(turned, end.at)
    if hit := solids.hit(turned, end.at):
        if hit.id in position.figures:
            position.forbid(Refusal("T2", "through-enemy", fault, figure=name, other=hit.id))
        position.forbid(Refusal("T2", "through-terrain", fault, figure=name, terrain=hit.id))
    raise Refusal("T2", "off-table", fault, figure=name)


def at_share(position: Position, tracks: Tracks, share: float) -> dict[str, Footprint]:
    """Where the survivors stand at `share` of the move."""
    return {
        name: Footprint(position.footprints[name].base, track.at(share))
        for name, track in tracks.items()
        if name in position.poses
    }


def poses_of(footprints: Mapping[str, Footprint]) -> dict[str, Pose]:
    return {name: footprint.pose for name, footprint in footprints.items()}


def bystanders(position: Position, movers: Collection[str]) -> dict[str, Footprint]:
    """The bases on the table other than those of the `movers`."""
    return {name: footprint for name, footprint in position.footprints.items() if name not in movers}


def overlapped(footprint: Footprint, others: Mapping[str, Footprint], tolerance: float) -> str | None:
    """The first of `others` that the base overlaps, if any."""
    return next((name for name, other in others.items() if overlap(footprint, other, tolerance)), None)


def require_clear_of_bases(position: Position, places: Mapping[str, Footprint], rule: str = "T2") -> None:
    """Raises `Refusal` if one of the places overlaps another, or any other base."""
    others = position.figure_index.around(places.values())
    others = {name: footprint for name, footprint in others.items() if name not in places}
    for name, footprint in places.items():
        if other := overlapped(footprint, others, position.setup.rules.tolerance):
            raise Refusal(rule, "on-a-base", footprint.at, figure=name, other=other)
        others[name] = footprint


def require_room(position: Position, places: Mapping[str, Footprint], rule: str = "T12") -> None:
    """Raises `Refusal` unless figures may be put down there."""
    for name, footprint in places.items():
        solids = position.ground_terrain(name).solids
        if not solids.on_table(footprint):
            raise Refusal(rule, "off-table", footprint.at, figure=name)
        position.require_way_in(name, footprint)
        if hit := solids.hit(footprint):
            raise Refusal(rule, "on-terrain", footprint.at, figure=name, terrain=hit.id)
    require_clear_of_bases(position, places, rule)


def backed_up(position: Position, tracks: Tracks, share: float) -> dict[str, Footprint]:
    """T8: where a move stopped at `share` leaves its figures. One on another base backs up its path."""
    tolerance = position.setup.rules.tolerance
    places = at_share(position, tracks, share)
    # Those that can still back up. Even at share 0, a base may have a turn on the spot to undo.
    shares = dict.fromkeys(places, share)
    others = bystanders(position, places)

    def crowded(name: str) -> bool:
        team = {other: footprint for other, footprint in places.items() if other != name}
        return name in shares and overlapped(places[name], others | team, tolerance) is not None

    # Backing up can crowd the figure behind, but the starting places were all clear.
    while name := next((name for name in places if crowded(name)), None):
        base, track = places[name].base, tracks[name]
        while crowded(name):
            shares[name] -= base.inner_radius / 25 / max(track.length, 1e-9)
            places[name] = Footprint(base, track.at(shares[name]) if shares[name] > 0 else track.poses[0])
            if shares[name] <= 0:
                del shares[name]
    return places


def first_contact(position: Position, tracks: Tracks, span: Sequence[float], solids: Solids) -> float | None:
    """The earliest share in `span` at which a figure runs into one of `solids`."""
    contacts = []
    for name in at_share(position, tracks, 0):
        base, track = position.footprints[name].base, tracks[name]
        # The last, of no length, is for a turn on the spot at the very end.
        for low, high in [*track.stretches(*span), (span[1], span[1])]:
            if (part := solids.contact(Footprint(base, track.at(low)), track.at(high).at)) is not None:
                contacts.append(low + (high - low) * part)
                break
    return min(contacts, default=None)
