"""Several orders confirmed at once: a move, a crossing, and a move again."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from vtt.engine.orders import End, Move, Order
from vtt.engine.position import Position
from vtt.geometry.points import Pose


@dataclass(frozen=True)
class PlannedOrder:
    """A later order of a plan, which makes sense only if its figures stand at `start`.

    What was `waived` for the plan's first order is waived for it too. While it is still to come, the minor
    decisions of the kinds in `settles` take the engine's proposal, whichever player's they are.
    """

    order: Order
    start: Mapping[str, Pose]
    waived: tuple[str, ...] = ()
    settles: tuple[str, ...] = ()

    def revised(self, position: Position) -> Order | None:
        """The order for those of its figures that survive. None if they are not where the plan had them."""
        survivors = [name for name in self.start if name in position.poses]
        tolerance = position.setup.rules.tolerance
        if not survivors or any(
            math.dist(position.poses[n].at, self.start[n].at) > tolerance for n in survivors
        ):
            return None
        if isinstance(self.order, Move):
            return replace(
                self.order, paths={n: path for n, path in self.order.paths.items() if n in survivors}
            )
        at = getattr(self.order, "at", None)
        changes = {"at": {name: at[name] for name in survivors if name in at}} if at else {}
        return replace(self.order, **changes)


def settling(kinds: Collection[str]) -> PlannedOrder:
    """A last step for a plan, which gives no order: those minor decisions are settled until the plan ends."""
    return PlannedOrder(End(), {}, settles=tuple(kinds))
