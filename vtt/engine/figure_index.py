"""An index of the figures on the table. Most orders move few or none, so positions share it."""

import copy
from collections import deque
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import Generic, Protocol, Self, TypeVar

from vtt.geometry.bases import Base, Box, Footprint, around, box_round, boxes_meet
from vtt.geometry.points import Pose

T = TypeVar("T")


class _Based(Protocol):
    @property
    def base(self) -> Base: ...


class Member(Protocol):
    """What the index needs to know of a figure."""

    @property
    def team(self) -> str: ...

    @property
    def profile(self) -> _Based: ...


class FigureIndex:
    """The bases on the table, by figure (`footprints`) and by team (`standing`)."""

    def __init__(self, figures: Mapping[str, Member], poses: Mapping[str, Pose]) -> None:
        self._figures = figures
        self.footprints = {
            name: Footprint(figure.profile.base, poses[name])
            for name, figure in figures.items()
            if name in poses
        }
        self.standing: dict[str, dict[str, Footprint]] = {}
        for name, footprint in self.footprints.items():
            self.standing.setdefault(figures[name].team, {})[name] = footprint

    @cached_property
    def firsts(self) -> dict[str, str]:
        """The first figure of each team."""
        return {team: next(iter(bases)) for team, bases in self.standing.items()}

    @cached_property
    def boxes(self) -> dict[str, Box]:
        """The bounding box of each team. Most are far apart, and their figures need no measuring."""
        return {team: box_round(bases.values()) for team, bases in self.standing.items()}

    def moved(self, poses: Mapping[str, Pose]) -> Self:
        """The index with those figures moved. They must all be on the table already."""
        boxes, after = self.boxes, copy.copy(self)
        bases = {name: Footprint(self.footprints[name].base, pose) for name, pose in poses.items()}
        teams = {
            team: {name: bases.get(name, base) for name, base in self.standing[team].items()}
            for team in {self._figures[name].team for name in bases}
        }
        after.footprints, after.standing = self.footprints | bases, self.standing | teams
        after.boxes = boxes | {team: box_round(own.values()) for team, own in teams.items()}
        return after

    def placed(self, poses: Mapping[str, Pose]) -> Self:
        """The index with those figures put on the table, or moved on it. Other teams keep their boxes."""
        boxes, after, figures = self.boxes, copy.copy(self), self._figures
        bases = self.footprints | {n: Footprint(figures[n].profile.base, pose) for n, pose in poses.items()}
        after.footprints, after.standing = {name: bases[name] for name in figures if name in bases}, {}
        for name, footprint in after.footprints.items():
            after.standing.setdefault(figures[name].team, {})[name] = footprint
        vars(after).pop("firsts", None)
        changed = {figures[name].team for name in poses}
        after.boxes = {
            team: box_round(own.values()) if team in changed else boxes[team]
            for team, own in after.standing.items()
        }
        return after

    def teams_around(self, places: Collection[Footprint], limit: float = 0) -> list[str]:
        """The teams that may be within `limit` of one of `places`."""
        reach = box_round(places, limit)
        return [team for team, box in self.boxes.items() if boxes_meet(box, reach)]

    def around(self, places: Collection[Footprint], limit: float = 0) -> dict[str, Footprint]:
        """The figures that may be within `limit` of one of `places`."""
        teams = (self.standing[team] for team in self.teams_around(places, limit))
        return around(places, {name: base for team in teams for name, base in team.items()}, limit)


class IdentityCache(Generic[T]):
    """A cache of recent results, keyed by the identity of two objects too large to compare or hash."""

    def __init__(self, most: int = 16) -> None:
        self._kept: deque[tuple[object, object, T]] = deque(maxlen=most)

    def get(self, first: object, second: object, work: Callable[[], T]) -> T:
        """The result kept for those two objects, or else that of `work`, which is then kept."""
        # A copy, since a bot's thread may add to it.
        for one, other, result in self._kept.copy():
            if one is first and other is second:
                return result
        self._kept.appendleft((first, second, result := work()))
        return result
