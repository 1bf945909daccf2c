"""A team's run across watched ground: where it is exposed, and its odds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vtt.analysis.formation import MoveSegment
from vtt.analysis.routes.bounds import Bound
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point

Turns = tuple[tuple[MoveSegment, ...], ...]

_SAME = 1e-9
# A gain too small to show in the odds is not worth another way.
_WORTHWHILE = 0.005


@dataclass(frozen=True)
class Run:
    """A move across watched ground, cut into bounds, with its odds.

    The odds are those if every watcher fires at each chance, and a failed climb is tried again. `climbs` is
    the chance that no climb fails. The `markers` can see the way, and are not counted. `turns` holds the
    `segments` as they would be played, an activation at a time, if they are `playable`. One that is only a
    `glance` has rough odds. On the bounds numbered in `spent`, a watcher holds its fire only because it has
    fired already. The `waypoints` give the same run again, if it was made from any.
    """

    bounds: tuple[Bound, ...]
    segments: tuple[MoveSegment, ...]
    arrives: float = 1.0
    losses: float = 0.0
    wounds: float = 0.0
    climbs: float = 1.0
    markers: Mapping[str, Footprint] = field(default_factory=dict, hash=False)
    turns: Turns = ()
    playable: bool = True
    glance: bool = False
    spent: tuple[int, ...] = ()
    waypoints: tuple[Point, ...] = ()

    @property
    def length(self) -> float:
        return sum(bound.length for bound in self.bounds)

    @property
    def exposed_length(self) -> float:
        return sum(bound.exposed_length for bound in self.bounds)

    @property
    def watchers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(watcher for bound in self.bounds for watcher in bound.watchers))

    @property
    def hazards(self) -> tuple[str, ...]:
        """T14: the ids of the rules that harm the team on its way."""
        return tuple(dict.fromkeys(rule for bound in self.bounds for rule in bound.hazards))

    @property
    def risky(self) -> bool:
        """Whether the team can come to any harm on it."""
        return any(bound.risky for bound in self.bounds)

    def safer_than(self, other: "Run") -> bool:
        """Whether it is likelier to arrive; or as likely, with fewer losses."""
        gain = self.arrives - other.arrives
        if gain < -_SAME or gain > _WORTHWHILE:
            return gain > 0
        saved = (other.losses - self.losses, other.wounds - self.wounds)
        return min(saved) >= -_SAME and (max(saved) > _WORTHWHILE or (other.risky and not self.risky))
