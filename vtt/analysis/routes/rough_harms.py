"""The harm of fire along a drag, which has no time to ask about every place."""

import numpy as np

from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.analysis.routes.planned_bounds import PlannedBound
from vtt.engine.fire.exposure import Span
from vtt.geometry.points import Point


class RoughHarms:
    """Remembers each watcher's harm by squares of side `cell`. It looks at a new one only if it `may_ask`."""

    def __init__(self, danger: DangerEstimate, cell: float) -> None:
        self._danger, self._cell = danger, cell
        self._known: dict[str, dict[Point, float]] = {}
        self.may_ask = True

    def harm(self, watcher: str, planned: PlannedBound, span: Span) -> float:
        """The watcher's harm where a span begins; or, failing that, where it was last looked at."""
        share = span[0] + 0.1 * (span[1] - span[0])
        x, y = planned.centre_line.middle.at(share).at
        known = self._known.setdefault(watcher, {})
        if (cell := (x // self._cell, y // self._cell)) not in known and self.may_ask:
            places, self.may_ask = planned.places(np.array([share, sum(span) / 2])).reshape(-1, 2), False
            known[cell] = float(self._danger.from_watcher(watcher, places).harm.max())
        return known.get(cell, next(reversed(known.values()), 0))
