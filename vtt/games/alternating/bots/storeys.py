"""T13: when a unit goes upstairs, and when it comes down."""

from collections.abc import Iterator
from functools import partial

from vtt.bots.bot import Choice, Reason
from vtt.engine.movement.storeys import levels_after, storeys_in_reach
from vtt.engine.offers import refusal_of
from vtt.engine.orders import Climb
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.shooting import best_fire
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.movement.climbing import judge_climb
from vtt.wording.language import N_

# What is left of a heavy weapon's fire after a move, and what later turns add to a storey's worth.
_MOVED, _LATER = 0.8, 0.8
# Of a unit's worth: what a climb must gain to be made at all.
_INERTIA = 0.01


def storey_worth(estimates: CombatEstimates, unit: UnitSummary, *, moved: bool = False) -> float:
    """What the unit's storey is worth: its best fire now, and the ground round its targets that it covers."""
    fire = best_fire(estimates, unit)
    now = (fire.worth if fire else 0) * (_MOVED if moved and unit.heavy else 1)
    later = (
        estimates.damage_worth(foe, estimates.wounds_at(unit, foe, unit.gap(foe) - foe.move, Firing()))
        * float(unit.seen[foe.gaps <= max(foe.move, estimates.grid.cell)].mean())
        for foe in estimates.foes(unit)
    )
    return now + _LATER * min(estimates.turns_left, 2) * max(later, default=0)


def best_climb(estimates: CombatEstimates, unit: UnitSummary) -> tuple[float, Choice] | None:
    """The climb that gains most, if any does, with what it gains over the storey that the unit is on."""
    view, found = estimates.view, []
    higher = (level for level in storeys_in_reach(view, unit.id) if level > unit.place.level)
    levels = [level for level in higher if not refusal_of(partial(judge_climb, view, unit.id, level))]
    if not (levels and unit.range) or "shoot" in view.deeds(unit.id).links:
        return None
    here = storey_worth(estimates, unit)
    for level in levels:
        then = CombatEstimates(view.at_levels(levels_after(view, unit.id, level)), estimates.cache)
        found.append((storey_worth(then, then[unit.id], moved=not view.deeds(unit.id).moved) - here, -level))
    gain, lowest = max(found)
    reason = Reason(N_("{team}: going upstairs, to see farther."), {"team": unit.id})
    return (gain, Choice(Climb(-lowest, unit=unit.id), reason)) if gain > _INERTIA * unit.worth else None


def descents(estimates: CombatEstimates, unit: UnitSummary, gain: float) -> Iterator[Choice]:
    """The ways down, the farthest first, if a plan on the ground would `gain` more than staying does."""
    if not estimates.view.deeds(unit.id).moved and gain > storey_worth(estimates, unit):
        reason = Reason(N_("{team}: coming down, with nothing more to gain upstairs."), {"team": unit.id})
        yield from (Choice(Climb(level, unit=unit.id), reason) for level in range(unit.place.level))
