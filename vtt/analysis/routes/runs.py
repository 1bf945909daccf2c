"""A team's run across watched ground: where it is exposed, and its odds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vtt.analysis.formation import MoveSegment
from vtt.analysis.routes.bounds import Bound
from vtt.geometry.bases import Footprint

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
    `glance` has no odds. On the bounds numbered in `spent`, a watcher holds its fire only because it has
    fired already.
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
        """Whether it is better in one way, and worse in none."""
        gains = (self.arrives - other.arrives, other.losses - self.losses, other.wounds - self.wounds)
        unseen = other.risky and not self.risky
        return min(gains) >= -_SAME and (max(gains) > _WORTHWHILE or unseen)
