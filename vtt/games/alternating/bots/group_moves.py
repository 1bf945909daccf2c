"""A20, A21: the order for a move, in which the rest of a group keeps up with the unit that leads it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.engine.orders import Move
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.moving import Ways
from vtt.games.alternating.bots.planning import Plan, Planner
from vtt.games.alternating.bots.position_value import SpotValues
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.movement.moving import allowance, may_move, sprinting
from vtt.games.alternating.rules.turn.chains import current_activation
from vtt.games.alternating.rules.turn.open_steps import steps_after
from vtt.geometry.points import Flags, Floats, Pose, bearing
from vtt.wording.language import N_


def moves(
    estimates: CombatEstimates,
    lead: UnitSummary,
    planner: Planner,
    plan: Plan,
    group: Sequence[UnitSummary],
    rng: Random,
) -> Iterator[Choice]:
    """The group's moves that carry out the leader's plan. They need not be legal."""
    view = estimates.view
    followers = [t for t in group if t is not lead and t.move and may_move(view, t.id)]
    for ways in planner.move_finder.ways(plan.spot, plan.faces):
        together, gone = dict(ways), [lead.id]
        for unit in followers:
            after = CombatEstimates(
                view.placed({name: way[-1] for name, way in together.items()}), estimates.cache
            )
            together |= _following(after, unit, gone, rng)
            if unit.id not in current_activation(view).joined:
                gone.append(unit.id)
        moved = [unit.id for unit in followers if together.keys() & view.survivors[unit.id]]
        yield Choice(Move(together), replace(plan.reason, company=moved))


def _following(estimates: CombatEstimates, unit: UnitSummary, gone: Sequence[str], rng: Random) -> Ways:
    """A follower's paths to the best spot that is near enough to those that have gone."""
    view = estimates.view
    budget = min(allowance(view, name) for name in view.survivors[unit.id])
    after = (
        [] if sprinting(view, unit.id) else [s for s in steps_after(view, unit.id, "move") if s != "sprint"]
    )
    planner = Planner(estimates, unit, budget, after)
    near = _near(estimates, unit, planner, gone)
    for plan in planner.plans(rng, np.where(near, 0, -np.inf)):
        if plan.gain > 0 or not near[0]:
            for ways in planner.move_finder.ways(plan.spot, plan.faces):
                return ways
    return {}


def out_of_formation_penalty(
    estimates: CombatEstimates, lead: UnitSummary, planner: Planner
) -> Floats | None:
    """Bars the spots too far from the units of the group that have moved already, and so cannot follow."""
    view = estimates.view
    others = [unit_id for unit_id in view.active if unit_id != lead.id and unit_id in view.standing]
    gone = [unit_id for unit_id in others if view.deeds(unit_id).moved and not may_move(view, unit_id)]
    return np.where(_near(estimates, lead, planner, gone), 0, -np.inf) if gone else None


def _near(estimates: CombatEstimates, unit: UnitSummary, planner: Planner, gone: Sequence[str]) -> Flags:
    """Whether each of the planner's spots keeps the unit with those that have gone."""
    view, activation = estimates.view, current_activation(estimates.view)
    joined = any(unit_id in activation.joined for unit_id in (unit.id, *gone))
    link = view.rules.coherency if joined else view.rules.formation
    gaps = np.min([estimates[unit_id].gaps[planner.spot_values.spots] for unit_id in gone], axis=0)
    return np.asarray(activation.dropping | (gaps - unit.base.inner_radius <= link - 0.3))


def turning(estimates: CombatEstimates, unit: UnitSummary, spot_values: SpotValues) -> Choice | None:
    """T5: the choice to turn on the spot to the best target, which is no move for a heavy weapon."""
    fire = spot_values.fire(Firing())[:, 0]
    if not fire.any():
        return None
    target, figures = spot_values.foes[fire.argmax()], estimates.view.standing[unit.id]
    ways = {name: [Pose(*base.at, bearing(base.at, target.middle))] for name, base in figures.items()}
    if all(abs((ways[n][0].facing - base.pose.facing + 180) % 360 - 180) < 20 for n, base in figures.items()):
        return None
    names = {"unit": unit.id, "target": target.id}
    return Choice(Move(ways), Reason(N_("{unit}: turning to face {target}."), names))
