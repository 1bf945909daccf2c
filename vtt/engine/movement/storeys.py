"""T13: going up and down. Each game says what that costs."""

from collections.abc import Mapping

from vtt.engine.events import Refusal
from vtt.engine.orders import Climb
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint, within

# The name of the offer of a climb.
STOREYS = "storeys"


def highest_storey(position: Position, team: str) -> int:
    """The highest floor above any figure of the team that can go upstairs; 0 if there is none."""
    figures = position.standing.get(team, {}) if position.setup.table.floors else {}
    return max(
        (position.setup.top_floor(base) for name, base in figures.items() if position.climbs(name)), default=0
    )


def storeys_in_reach(position: Position, team: str) -> list[int]:
    """The storeys that the team could be ordered to: none, unless one of its figures has a floor above it."""
    top = highest_storey(position, team)
    return [level for level in range(top + 1) if top and levels_after(position, team, level)]


def climb_orders(position: Position, team: str) -> dict[str, Climb]:
    """An order for each of the `storeys_in_reach`, by its number."""
    return {str(level): Climb(level, unit=team) for level in storeys_in_reach(position, team)}


def levels_after(position: Position, team: str, level: int) -> dict[str, int]:
    """The new storey of each figure that a climb would move: as near to `level` as its floor goes."""
    figures = position.standing[team].items()
    ends = {
        name: min(level, position.setup.top_floor(base)) for name, base in figures if position.climbs(name)
    }
    return {name: end for name, end in ends.items() if end != position.level(name)}


def judge_storeys(position: Position, team: str, level: int) -> dict[str, int]:
    """`levels_after`, if the team can stand like that. Raises `Refusal`."""
    figures = position.standing[team]
    if not any(map(position.climbs, figures)):
        raise Refusal("T13", "cannot-go-upstairs", unit=team)
    if not (top := highest_storey(position, team)):
        raise Refusal("T13", "no-floor", position.centre(team), unit=team)
    if not 0 <= level <= top:
        raise Refusal("T13", "no-such-storey", position.centre(team), level=level, top=top)
    if not (levels := levels_after(position, team, level)):
        raise Refusal("T13", "on-that-storey", unit=team)
    require_linked(position, position.at_levels(levels), figures)
    return levels


def require_downstairs(position: Position, team: str) -> None:
    """Refuses a team that has a figure upstairs."""
    for name in filter(position.level, position.standing.get(team, ())):
        raise Refusal("T13", "come-down-first", position.poses[name].at, figure=name)


def require_linked(before: Position, after: Position, places: Mapping[str, Footprint]) -> None:
    """T3: forbids a team to end in more groups than it was in, where a link spans one storey at most."""
    if len({after.level(name) for name in places}) < 2:
        return
    if _groups(after, places) > _groups(before, {name: before.footprints[name] for name in places}):
        name = min(places, key=after.level)
        before.forbid(Refusal("T13", "storeys-apart", places[name].at, figure=name))


def _groups(position: Position, places: Mapping[str, Footprint]) -> int:
    reach, left, count = position.setup.rules.coherency + position.setup.rules.tolerance, set(places), 0
    while left:
        group, count = [left.pop()], count + 1
        for name in group:
            near = (other for other in left if abs(position.level(other) - position.level(name)) <= 1)
            linked = [other for other in near if within(places[name], places[other], reach)]
            left.difference_update(linked)
            group += linked
    return count
