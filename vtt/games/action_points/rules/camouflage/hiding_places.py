"""T9, B14: places for a hidden team, chosen so that its marker's spot says nothing of what is under it."""

import math
from collections.abc import Iterable, Iterator, Sequence

from vtt.engine.deployment.automatic import sites_for
from vtt.engine.deployment.places import unplaced, wholly_in
from vtt.engine.fire.cover import shelters
from vtt.engine.movement.coherency import incoherence
from vtt.engine.movement.paths import overlapped, poses_of
from vtt.games.action_points.rules.position import Skirmish
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, centre, step

Places = dict[str, Footprint]

_MOST_SPOTS = 60
_SPACING = 2.3
# From a rank square to the facing, the smallest first.
_ANGLES = sorted(range(-75, 91, 15), key=abs)


def hidden_places(view: Skirmish, unit: str) -> Places | None:
    """The engine's own places in cover for the unit's teams. None if one of them has none."""
    side, found = view.setup.side[view.units[unit].side], Places()
    for figures in _by_team(view, unplaced(view, unit)):
        places = first_hiding_places(view, figures, sites_for(view, unit, side.ground), side.forward)
        if places is None:
            return None
        found |= places
        view = view.placed(poses_of(places))
    return found


def hiding_teams(view: Skirmish, side: str) -> list[list[str]]:
    """The figures of one team of each size among those of the side that may hide, the largest first."""
    units = (unit for unit in view.survivors if view.units[unit].side == side)
    figures = [name for unit in units if view.units[unit].may_camouflage for name in view.survivors[unit]]
    sizes = {_size(view, team): team for team in _by_team(view, figures)}
    return [sizes[size] for size in sorted(sizes, reverse=True)]


def first_hiding_places(
    view: Skirmish, figures: list[str], spots: Sequence[Point], facing: float
) -> Places | None:
    """A team's places in cover, with its marker on the first of `spots` that would hide any team of its side.

    If no spot would, the teams larger than this one are left out of account in turn.
    """
    reach = view.rules.camouflage_line_reach
    spots = [spot for spot in spots if shelters(view.setup, view.setup.probe(spot), reach)][:_MOST_SPOTS]
    teams = hiding_teams(view, view.figures[figures[0]].side)
    larger = sum(_size(view, team) > _size(view, figures) for team in teams)
    for left_out in range(larger + 1):
        for spot in spots:
            if all(_hidden_at(view, team, spot, facing) for team in teams[left_out:]):
                return _hidden_at(view, figures, spot, facing)
    return None


def _by_team(view: Skirmish, figures: Iterable[str]) -> list[list[str]]:
    teams: dict[str, list[str]] = {}
    for name in figures:
        teams.setdefault(view.figures[name].team, []).append(name)
    return list(teams.values())


def _size(view: Skirmish, figures: Sequence[str]) -> tuple[float, tuple[float, ...]]:
    """The ground that the team takes up, and the radius of each base."""
    radii = tuple(view.figures[name].profile.base.radius for name in figures)
    return sum(radius**2 for radius in radii), radii


def _hidden_at(view: Skirmish, figures: Sequence[str], spot: Point, facing: float) -> Places | None:
    """Legal places in cover whose centre is exactly `spot`."""
    zone = view.setup.side[view.figures[figures[0]].side].ground
    bases = [view.figures[name].profile.base for name in figures]

    def hides(name: str, place: Footprint) -> bool:
        solids = view.movement_terrain(name).solids
        return (
            solids.fits(place)
            and not solids.hit(Footprint.point(spot), place.at)
            and wholly_in(view, zone, place)
            and not overlapped(place, view.figure_index.around([place]), 0)
            and bool(shelters(view.setup, place, view.rules.camouflage_line_reach))
        )

    for points in _formations(len(figures), _SPACING * max(base.radius for base in bases), spot, facing):
        places = {
            name: Footprint(base, Pose(*point, facing))
            for name, base, point in zip(figures, bases, points, strict=True)
        }
        if all(hides(*place) for place in places.items()) and not incoherence(view.rules, places):
            return places
    return None


def _formations(count: int, spacing: float, middle: Point, facing: float) -> Iterator[list[Point]]:
    """A block, then two ranks, then a line, each at every angle and centred on `middle`."""
    for ranks in dict.fromkeys((math.isqrt(count), min(count // 2, 2) or 1, 1)):
        grid = [(index // ranks * spacing, index % ranks * spacing) for index in range(count)]
        along, across = centre(grid)
        for turn in _ANGLES if count > 1 else (0,):
            angle = facing + 90 + turn
            yield [step(step(middle, angle, x - along), angle + 90, y - across) for x, y in grid]
