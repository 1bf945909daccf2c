"""A bound is one PA, or one move, of a run: the stretch that watchers get one chance to fire at."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.analysis.routes.hazards import Hazard
from vtt.analysis.routes.planned_bounds import Crossing, PlannedBound, length_of
from vtt.engine.fire.exposure import Span
from vtt.geometry.points import Point

Stretch = tuple[Point, ...]

_SAME = 1e-9


@dataclass(frozen=True)
class Bound:
    """One PA, or one move, of a run: its line on the table, where that is exposed, and its odds.

    Its `path` is that of the team's middle, and is `exposed` wherever any figure is. `strays` are the exposed
    stretches of figures that go round the other side of something. `stopped` and `losses` are for a team that
    has got that far. `turn` counts from 0. T14: `hazards` are the ids of the rules that harm it there.
    """

    number: int
    path: Stretch
    length: float
    exposed: tuple[Stretch, ...]
    exposed_length: float
    strays: tuple[Stretch, ...]
    watchers: tuple[str, ...]
    stopped: float
    losses: float
    crossing: Crossing | None
    turn: int
    hazards: tuple[str, ...] = ()

    @property
    def risky(self) -> bool:
        """Whether the team can come to any harm on it."""
        return bool(self.watchers or self.hazards)

    @classmethod
    def of(
        cls,
        planned: PlannedBound,
        number: int,
        spans: Mapping[str, Sequence[Span]],
        danger: DangerEstimate,
        odds: tuple[float, float] = (0, 0),
        hazards: Sequence[Hazard] = (),
    ) -> Self:
        """The bound that a planned one turns out to be.

        `spans` holds, for each watcher in turn, where it could fire. `odds` are `stopped` and `losses`.
        """
        middle, measured, joined = planned.centre_line.middle, planned.tracks[planned.measured], list[Span]()
        for low, high in sorted(span for own in spans.values() for span in own or [planned.span]):
            if joined and low <= joined[-1][1] + _SAME:
                low, last_high = joined.pop()
                high = max(high, last_high)
            joined.append((low, high))
        fields = {watcher: danger.field(watcher) for watcher in spans if planned.centre_line.strays}
        return cls(
            number,
            tuple(middle.points(*planned.span)),
            length_of(measured.points(*planned.span)),
            tuple(tuple(middle.points(*span)) for span in joined),
            sum(length_of(measured.points(*span)) for span in joined),
            tuple(planned.exposure_of_strays(fields)),
            tuple(spans),
            *odds,
            planned.crossing,
            planned.turn,
            tuple(dict.fromkeys(hazard.rule for hazard in hazards)),
        )
