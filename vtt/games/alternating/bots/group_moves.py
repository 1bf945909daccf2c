"""A20, A21: the order for a move, in which the rest of a group keeps up with the unit that leads it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.engine.orders import Move
from vtt.games.alternating.bots.combat_estimates import CombatEstimates, Firing
from vtt.games.alternating.bots.moving import Ways
from vtt.games.alternating.bots.planning import Plan, Planner
from vtt.games.alternating.bots.position_value import Outlook
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.movement.moving import allowance, may_move, sprinting
from vtt.games.alternating.rules.turn.chains import under_way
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
    for ways in planner.march.ways(plan.spot, plan.faces):
        together, gone = dict(ways), [lead.id]
        for troop in followers:
            after = CombatEstimates(
                view.placed({name: way[-1] for name, way in together.items()}), estimates.ledger
            )
            together |= _following(after, troop, gone, rng)
            if troop.id not in under_way(view).joined:
                gone.append(troop.id)
        moved = [troop.id for troop in followers if together.keys() & view.survivors[troop.id]]
        yield Choice(Move(together), replace(plan.reason, company=moved))


def _following(estimates: CombatEstimates, troop: UnitSummary, gone: Sequence[str], rng: Random) -> Ways:
    """A follower's paths to the best spot that is near enough to those that have gone."""
    view = estimates.view
    budget = min(allowance(view, name) for name in view.survivors[troop.id])
    after = (
        [] if sprinting(view, troop.id) else [s for s in steps_after(view, troop.id, "move") if s != "sprint"]
    )
    planner = Planner(estimates, troop, budget, after)
    near = _near(estimates, troop, planner, gone)
    for plan in planner.plans(rng, np.where(near, 0, -np.inf)):
        if plan.gain > 0 or not near[0]:
            for ways in planner.march.ways(plan.spot, plan.faces):
                return ways
    return {}


def tether(estimates: CombatEstimates, lead: UnitSummary, planner: Planner) -> Floats | None:
    """Bars the spots too far from the units of the group that have moved already, and so cannot follow."""
    view = estimates.view
    others = [unit for unit in view.active if unit != lead.id and unit in view.standing]
    gone = [unit for unit in others if view.deeds(unit).moved and not may_move(view, unit)]
    return np.where(_near(estimates, lead, planner, gone), 0, -np.inf) if gone else None


def _near(estimates: CombatEstimates, troop: UnitSummary, planner: Planner, gone: Sequence[str]) -> Flags:
    """Whether each of the planner's spots keeps the unit with those that have gone."""
    view, activation = estimates.view, under_way(estimates.view)
    joined = any(unit in activation.joined for unit in (troop.id, *gone))
    link = view.rules.coherency if joined else view.rules.formation
    gaps = np.min([estimates[unit].gaps[planner.outlook.spots] for unit in gone], axis=0)
    return np.asarray(activation.dropping | (gaps - troop.base.inner_radius <= link - 0.3))


def turning(estimates: CombatEstimates, troop: UnitSummary, outlook: Outlook) -> Choice | None:
    """T5: the choice to turn on the spot to the best target, which is no move for a heavy weapon."""
    fire = outlook.fire(Firing())[:, 0]
    if not fire.any():
        return None
    target, figures = outlook.foes[fire.argmax()], estimates.view.standing[troop.id]
    ways = {name: [Pose(*base.at, bearing(base.at, target.middle))] for name, base in figures.items()}
    if all(abs((ways[n][0].facing - base.pose.facing + 180) % 360 - 180) < 20 for n, base in figures.items()):
        return None
    names = {"unit": troop.id, "target": target.id}
    return Choice(Move(ways), Reason(N_("{unit}: turning to face {target}."), names))
