"""A5-A8: the next order of an activation. The plan is made afresh at each step."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from random import Random

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.bots.missions import LEAVING, exit_points
from vtt.engine.offers import refusal_of
from vtt.engine.orders import Arrive, Disembark, Embark, Leave, Move
from vtt.games.alternating.bots.assaults import best_charge, in_melee
from vtt.games.alternating.bots.casting import casts
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.group_moves import moves, out_of_formation_penalty, turning
from vtt.games.alternating.bots.placing import PlaceFinder
from vtt.games.alternating.bots.planning import Planner
from vtt.games.alternating.bots.shooting import (
    FireOption,
    best_fire,
    fire_at,
    fire_before_moving,
    fire_choice,
)
from vtt.games.alternating.bots.special.using import uses
from vtt.games.alternating.bots.storeys import best_climb, descents
from vtt.games.alternating.bots.transports import has_work_outside, transports_to_board
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.fight import units_to_fight
from vtt.games.alternating.rules.movement.moving import Sprint, allowance, sprinting
from vtt.games.alternating.rules.movement.transports import disembark_zone_of
from vtt.games.alternating.rules.records import Link
from vtt.games.alternating.rules.shooting.alert import Alert, require_free_to_watch
from vtt.games.alternating.rules.turn.acting import actors
from vtt.games.alternating.rules.turn.chains import current_activation
from vtt.games.alternating.rules.turn.coordination import Coordinate, partners
from vtt.games.alternating.rules.turn.groups import ready
from vtt.games.alternating.rules.turn.muster import cap, worth
from vtt.games.alternating.rules.turn.open_steps import open_steps, steps_after
from vtt.wording.language import N_


def orders(estimates: CombatEstimates, rng: Random) -> Iterator[Choice]:
    """The active units' choices, best first; none if the activation should end. They need not be legal."""
    view, activation = estimates.view, current_activation(estimates.view)
    units = [estimates[unit_id] for unit_id in sorted(actors(view), key=activation.joined.__contains__)]
    for unit in units:
        yield from entrances(estimates, unit, rng)
    units = [unit for unit in units if len(unit.points)]
    yield from _sprint_moves(estimates, units, rng)
    for unit in units:
        yield from uses(estimates, unit)
    steps = {unit.id: open_steps(view, unit.id) for unit in units}
    for unit in units:
        yield from casts(estimates, unit, may_move="move" in steps[unit.id] and unit.id in view.standing)
    for unit_id in units_to_fight(view) if activation.in_melee else ():
        yield from in_melee(estimates, estimates[unit_id])
    yield from _coordination(estimates, units)
    yield from _actions(estimates, units, steps, rng)
    for unit in units:
        yield from casts(estimates, unit, may_move=False)
    if idle := [unit for unit in units if unit.id in view.standing and not view.deeds(unit.id).links]:
        reason = partial(Reason, names={"unit": idle[0].id}, company=[unit.id for unit in idle[1:]])
        if any(unit.range for unit in idle):
            yield Choice(Alert(), reason(N_("{unit}: on alert, waiting for a target.")))
        if not activation.chain:
            yield Choice(Move({}), reason(N_("{unit}: staying put.")))
            yield Choice(Alert(), reason(N_("{unit}: staying put.")))


def _actions(
    estimates: CombatEstimates,
    units: Sequence[UnitSummary],
    steps: Mapping[str, Sequence[Link]],
    rng: Random,
) -> Iterator[Choice]:
    """The choices to move, shoot, charge and sprint, each unit by its own chain (A21).

    Charges wait until all have moved and shot, since nobody shoots into a melee. The sprint comes last, since
    all who still can make it together.
    """
    charges: list[Iterator[Choice]] = []
    sprints: list[Iterator[Choice]] = []
    for unit in units:
        if "move" in steps[unit.id]:
            choices = _before_moving(estimates, unit, steps[unit.id], units, rng)
        else:
            choices = _after_moving(estimates, unit, steps[unit.id])
        for choice in choices:
            if isinstance(choice.order, Charge | Sprint):
                later = charges if isinstance(choice.order, Charge) else sprints
                later.append(chain([choice], choices))
                break
            yield choice
    yield from chain(*charges, *sprints)


def entrances(estimates: CombatEstimates, unit: UnitSummary, rng: Random) -> Iterator[Choice]:
    """The choices to come on from reserve or from a transport. The engine's own places come last."""
    view, status, names = estimates.view, estimates.view.status[unit.id], {"unit": unit.id}
    if status.reserve:
        reason = Reason(N_("{unit}: arriving from reserve."), names)
        for places in PlaceFinder(estimates, unit).places(rng):
            yield Choice(Arrive(places, unit=unit.id), reason)
        yield Choice(Arrive(unit=unit.id), reason)
    if not status.embarked_in or refusal_of(lambda: disembark_zone_of(view, unit.id)):
        return
    if current_activation(view).dropping or has_work_outside(estimates, unit, estimates[status.embarked_in]):
        reason = Reason(N_("{unit}: getting out, to join the fight."), names)
        for places in PlaceFinder(estimates, unit).places(rng):
            yield Choice(Disembark(places, unit=unit.id), reason)
        yield Choice(Disembark(unit=unit.id), reason)


def _coordination(estimates: CombatEstimates, units: Sequence[UnitSummary]) -> Iterator[Choice]:
    """A24: the choices to wait for a partner.

    A go is cheap when the enemy has about as many left, and it buys a volley above the cap.
    """
    view, activation = estimates.view, current_activation(estimates.view)
    if activation.coordinated or not activation.untouched or any(view.held_back(t.id) for t in units):
        return
    theirs, ours = ready(view, view.setup.opponent(activation.side)), ready(view, activation.side)
    for partner in partners(view) if len(theirs) >= len(ours) - len(units) - 1 else ():
        over = worth(view, [*activation.deeds, partner]) > cap(view, activation.side)
        if over and all(estimates.first_shot(unit, unit.move) for unit in (*units, estimates[partner])):
            names = {"unit": units[0].id, "other": partner}
            yield Choice(Coordinate(), Reason(N_("{unit}: waiting a go, to act with {other}."), names))


def _before_moving(
    estimates: CombatEstimates,
    unit: UnitSummary,
    steps: Sequence[Link],
    group: Sequence[UnitSummary],
    rng: Random,
) -> Iterator[Choice]:
    """The choices of a unit yet to move.

    It moves, unless shooting first, charging from where it stands, or going on alert does more.
    """
    view = estimates.view
    yield from _embarking(estimates, unit)
    left = (
        min(allowance(view, name) for name in view.survivors[unit.id])
        if view.deeds(unit.id).spent
        else unit.move
    )
    planner = Planner(estimates, unit, left, steps_after(view, unit.id, "move"))
    points = exit_points(view, unit.id) if unit.id in view.standing else 0
    if points and points * estimates.victory_point > planner.spot_values.held[0]:
        yield Choice(Leave(unit=unit.id), Reason(LEAVING, {"team": unit.id}))
    plans = planner.plans(rng, out_of_formation_penalty(estimates, unit, planner))
    plan, staying = next(plans, None), list[tuple[float, Choice]]()
    if unit.place.level:
        yield from descents(estimates, unit, plan.gain if plan else 0)
        plan = None
    climb = best_climb(estimates, unit)
    if "shoot" in steps:
        hope = planner.staying.fire(Firing())[:, 0].max(initial=0)
        aside = planner.best_walk - planner.provoked
        # Exact sight is looked up only if it could change the plan.
        if not plan or plan.gain <= 0 or 1.5 * hope + aside > plan.gain:
            if fire := best_fire(estimates, unit):
                gain, choice = fire_before_moving(estimates, unit, fire, planner.best_walk)
                staying.append((gain - planner.provoked, choice))
            askew = unit.has_arcs and (not fire or fire.worth < 0.7 * hope)
            if askew and (turn := turning(estimates, unit, planner.staying)):
                staying.append((hope - planner.provoked, turn))
    if "charge" in steps and (not plan or plan.gain <= planner.spot_values.charges[:, 0].max(initial=0)):
        charge = best_charge(estimates, unit)
        if charge:
            staying.append((0.8 * charge.worth, charge.choice))
    idle = 0.0 if refusal_of(lambda: require_free_to_watch(view, unit.id)) else estimates.alert_worth(unit)
    best, standing = max(staying, key=lambda option: option[0], default=(-np.inf, None))
    if climb and (not plan or climb[0] + max(best, 0) > plan.gain):
        yield climb[1]
    while plan and plan.gain > max(best, idle):
        yield from moves(estimates, unit, planner, plan, group, rng)
        plan = next(plans, None)
    if standing and best > idle - planner.provoked:
        yield standing


def _after_moving(estimates: CombatEstimates, unit: UnitSummary, steps: Sequence[Link]) -> Iterator[Choice]:
    """The choices of a unit with no move left.

    Assault weapons and pistols fire before a charge or a sprint, if that beats firing everything (A6).
    """
    view = estimates.view
    yield from _embarking(estimates, unit)
    if climb := best_climb(estimates, unit):
        yield climb[1]
    fire = best_fire(estimates, unit) if "shoot" in steps else None
    options: list[tuple[float, Choice, FireOption | None]] = []
    if fire:
        options.append((fire.worth, fire_choice(estimates, unit, fire), None))
    assault_only = bool(fire and unit.has_assault_weapons and "sprint" not in view.deeds(unit.id).links)
    if "charge" in steps and (charge := best_charge(estimates, unit)):
        first = fire_at(estimates, unit, charge.target, assault_only=True) if assault_only else None
        options.append((charge.worth + (first.worth if first else 0), charge.choice, first))
    if "sprint" in steps and not unit.place.level:
        first = (
            fire
            if assault_only and fire and all(shot.mode.is_assault_or_pistol for shot in fire.shots)
            else None
        )
        if not options or first or options[0][0] < estimates.victory_point / 2 or _near_objective(unit):
            planner = Planner(estimates, unit, unit.sprint, ())
            if (gain := planner.best_walk - planner.provoked) > 0:
                reason = Reason(N_("{unit}: sprinting, to gain ground."), {"unit": unit.id})
                options.append((gain + (first.worth if first else 0), Choice(Sprint(), reason), first))
    for _, choice, first in sorted(options, key=lambda option: -option[0]):
        yield fire_choice(estimates, unit, first) if first else choice


def _near_objective(unit: UnitSummary) -> bool:
    return any(0 < gap <= unit.sprint for _, gap, _ in unit.standings)


def _sprint_moves(estimates: CombatEstimates, units: Sequence[UnitSummary], rng: Random) -> Iterator[Choice]:
    view = estimates.view
    runners = [unit for unit in units if sprinting(view, unit.id)]
    for unit in runners[:1]:
        after = [step for step in open_steps(view, unit.id) if step == "shoot"]
        planner = Planner(estimates, unit, allowance(view, view.survivors[unit.id][0]), after)
        for plan in planner.plans(rng, out_of_formation_penalty(estimates, unit, planner)):
            if plan.gain > -0.02 * unit.worth:
                yield from moves(estimates, unit, planner, plan, runners, rng)


def _embarking(estimates: CombatEstimates, unit: UnitSummary) -> Iterator[Choice]:
    for hull in transports_to_board(estimates, unit) if unit.id in estimates.view.standing else ():
        reason = Reason(N_("{unit}: boarding {other}."), {"unit": unit.id, "other": hull.id})
        yield Choice(Embark(hull.id, unit=unit.id), reason)
