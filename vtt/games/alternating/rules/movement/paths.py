"""A25: judging the paths of any kind of move."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import shapely

from vtt.engine.events import Refusal
from vtt.engine.movement.clearances import require_clear
from vtt.engine.movement.paths import Tracks, at_share, figures_of, poses_of, trace
from vtt.engine.orders import Paths
from vtt.engine.special.lookup import effects_on
from vtt.engine.special.occasions import moved_through
from vtt.engine.special.records import Situation, naming
from vtt.engine.steps import Play
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.sweeps import Solid, Solids
from vtt.geometry.tracks import Track


def enemy_clearance(position: Battle) -> float:
    """How far from an enemy a swept base must keep, so as never to be within 1" of it."""
    return position.rules.engagement + 2 * position.rules.tolerance


def planning_clearance(position: Battle) -> float:
    """The clearance for proposing a path: a little wider, so that rounding cannot make it illegal."""
    return enemy_clearance(position) + 8 * position.rules.tolerance


def cost_of(position: Battle, figure: str, track: Track) -> float:
    """What the track costs the figure in inches of Move, low obstacles included."""
    obstacle_cost = position.rules.low_obstacle_cost
    if not obstacle_cost or not track.length or position.movement_terrain(figure).flies:
        return track.cost
    way = shapely.LineString([pose.at for pose in track.poses])
    low = (piece.barrier for piece in position.setup.table.pieces if piece.traits.movement == "low")
    return track.cost + obstacle_cost * sum(
        int(shapely.get_num_geometries(way & line)) for line in low if way.intersects(line)
    )


def judge_paths(
    position: Battle, units: Sequence[str], paths: Paths, allowance: Callable[[str], float], rule: str
) -> dict[str, Track]:
    """A track for every figure of the units. One that is too long is refused under `rule`."""
    figures = figures_of(position, units)
    for name in paths:
        if name not in figures:
            raise Refusal("T11", "not-its-figure", name=name, unit=units[0])
    tracks = trace(position, units, paths)
    for name, track in tracks.items():
        cost, most = cost_of(position, name, track), allowance(name) if position.profile(name).move else 0
        if cost - track.last_cost(position.rules.tolerance) > most + 1e-9:
            position.forbid(
                Refusal(rule, "beyond-move", track.at(most / cost).at, figure=name, distance=cost, limit=most)
            )
    return tracks


def movers(tracks: Tracks) -> list[str]:
    """The figures whose tracks go anywhere."""
    return [name for name, track in tracks.items() if track.length]


def arrived(position: Battle, tracks: Tracks, share: float = 1.0) -> Battle:
    """The position with the figures at that share of their tracks."""
    return position.placed(poses_of(at_share(position, tracks, share)))


def require_clear_paths(position: Battle, tracks: Tracks) -> None:
    """Forbids coming within 1" of an enemy, even on the way.

    Only a charge, a pile-in or a consolidation may.
    """
    rules = position.rules
    require_clear(position, at_share(position, tracks, 1), rules.engagement, "A25")
    ways = [position.base_at(name, pose) for name, track in tracks.items() for pose in track.poses]
    enemies = position.enemies_around(
        position.figures[next(iter(tracks))].side, ways, enemy_clearance(position)
    )
    size = (position.setup.table.width, position.setup.table.height)
    by_level: dict[int, Solids] = {}
    for name in movers(tracks):
        if position.movement_terrain(name).flies:
            continue
        if (solids := by_level.get(position.level(name))) is None:
            abreast = position.level_with(name, enemies).items()
            grown = [
                Solid(other, base.core(), base.base.rounding + enemy_clearance(position))
                for other, base in abreast
            ]
            solids = by_level[position.level(name)] = Solids(grown, size, rules.tolerance)
        for start, end in pairwise(tracks[name].poses):
            base = position.base_at(name, start)
            if start.at != end.at and (hit := solids.hit(base, end.at)):
                values = {"figure": name, "other": hit.id, "limit": rules.engagement}
                position.forbid(Refusal("A25", "passes-too-near", solids.last_clear(base, end.at), **values))


def walk(play: Play[Battle], tracks: Tracks, start: float = 0.0, end: float = 1.0) -> None:
    """Takes the survivors from one share of their move to another."""
    before, play.position = play.position, arrived(play.position, tracks, end)
    paths = {
        name: [list(point) for point in track.points(start, end)]
        for name, track in tracks.items()
        if name in before.poses and track.length
    }
    if paths and end > start:
        play.tell("moved", unit=before.figures[next(iter(paths))].unit, paths=paths)
        ways = {name: tracks[name].points(start, end) for name in paths}
        for unit in dict.fromkeys(before.figures[name].unit for name in paths):
            flown = [name for name in before.standing[unit] if before.movement_terrain(name).flies]
            # A flyer touches the ground only where it lands.
            own = {
                name: [way[-1]] * 2 if name in flown else way
                for name, way in ways.items()
                if end == 1 or name not in flown
            }
            moved_through(play, before, unit, own)


def start_move(play: Play[Battle], tracks: Tracks, gait: str) -> None:
    """Tells of the move, and counts it against the speed at which passengers may disembark (A18)."""
    figures = play.position.figures
    for unit in dict.fromkeys(figures[name].unit for name in movers(tracks)):
        length = max(track.length for name, track in tracks.items() if figures[name].unit == unit)
        play.position = play.position.with_status(
            unit, travelled=play.position.status[unit].travelled + length
        )
        effects = (
            effects_on(play.position, "characteristic", "move", Situation(unit)) if gait == "move" else ()
        )
        play.tell("advances", unit=unit, length=length, gait=gait, **naming(effects))
