"""T14: terrain that does something to those who enter it, such as a minefield."""

from functools import cached_property

import numpy as np
import shapely

from vtt.engine.special.conditions import pieces_under, side_of
from vtt.engine.special.consequences import chance_of, lasting_effect
from vtt.engine.special.occasions import entering, listens
from vtt.engine.special.records import subject_of
from vtt.engine.terrain import Piece
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.special.deed_worth import consequences_worth, sign
from vtt.games.alternating.bots.special.effect_worth import share_of
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.geometry.points import Flags, Floats, Point

# Of a unit's worth: about what an inch of a detour costs it.
_AN_INCH = 0.006
_LONGEST_DETOUR = 30


def entry_cost(estimates: CombatEstimates, unit: UnitSummary, piece: Piece) -> float:
    """What its side would lose by the unit's entering the piece. It may be a gain."""
    view = estimates.view
    if not (frames := entering(view, unit.id, [piece])):
        return 0
    side = side_of(view, unit.id)
    worth = consequences_worth(estimates, side, frames)
    for outcome in (outcome for frame in frames for outcome in frame.outcomes):
        for team in outcome.teams if subject_of(outcome.effect) else ():
            share = share_of(estimates.cache, team, lasting_effect(view, outcome.effect))
            worth += chance_of(view, outcome.effect) * sign(view, side, team) * share * estimates[team].worth
    return -worth


class Hazards:
    """The pieces that would cost a unit something to enter, or give it something. It is in none of them."""

    def __init__(self, estimates: CombatEstimates, unit: UnitSummary) -> None:
        self._grid, self._unit, view = estimates.grid, unit, estimates.view
        self._reach = unit.base.radius + unit.spread + 0.2
        self.costs: list[tuple[Piece, float]] = []
        if listens(view, "enter") and unit.id in view.standing:
            under = {piece.id for piece in pieces_under(view, unit.id)}
            pieces = (piece for piece in view.setup.table.pieces if piece.id not in under)
            self.costs = [(piece, cost) for piece in pieces if (cost := entry_cost(estimates, unit, piece))]

    def on_the_way(self, ends: Floats) -> Floats | float:
        """What going straight to each of those points would cost. A flyer touches only where it lands."""
        if not self.costs:
            return 0.0
        unit, total = self._unit, np.zeros(len(ends))
        starts = ends if unit.mobility.flies else np.broadcast_to(unit.middle, ends.shape)
        ways = shapely.linestrings(np.stack([starts, ends], axis=1))
        for piece, cost in self.costs:
            # One that is close already may still draw away.
            gap = shapely.distance(piece.shape, shapely.Point(unit.middle))
            reach = min(self._reach, gap - 0.05) if cost > 0 else unit.radius
            total += cost * shapely.dwithin(piece.shape, ways, max(reach, 0))
        return total

    def towards(self, goal: Point, reach: float) -> Floats:
        """`SpotGrid.towards`, by a way that goes round the harmful pieces, unless that is too far."""
        mobility = self._unit.mobility
        straight = self._grid.towards(mobility, goal, reach)
        if mobility.flies or not (harm := max((cost for _, cost in self.costs), default=0)) > 0:
            return straight
        detour = min(harm / (_AN_INCH * self._unit.worth), _LONGEST_DETOUR)
        return np.minimum(self._grid.towards(mobility, goal, reach, self._shut), straight + detour)

    @cached_property
    def _shut(self) -> Flags:
        shapes = shapely.union_all([piece.shape for piece, cost in self.costs if cost > 0])
        # Units of about one size share a field.
        return np.asarray(shapely.intersects_xy(shapes.buffer(round(self._reach * 2) / 2), self._grid.points))
