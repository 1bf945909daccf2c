"""A5-A8: the next order of an activation. The plan is made afresh at each step."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from random import Random

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.engine.offers import refusal_of
from vtt.engine.orders import Move
from vtt.games.alternating.bots.assaults import best_charge, in_melee
from vtt.games.alternating.bots.casting import casts
from vtt.games.alternating.bots.combat_estimates import MEAN_D6, CombatEstimates, Firing
from vtt.games.alternating.bots.group_moves import moves, tether, turning
from vtt.games.alternating.bots.placing import Landing
from vtt.games.alternating.bots.planning import Planner
from vtt.games.alternating.bots.shooting import Fusillade, best_fire, fire_at, opening_fire
from vtt.games.alternating.bots.transports import has_work_outside, lifts
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.melee.fight import owing
from vtt.games.alternating.rules.movement.moving import Sprint, allowance, sprinting
from vtt.games.alternating.rules.movement.reserves import Arrive
from vtt.games.alternating.rules.movement.transports import Embark, hatch_of
from vtt.games.alternating.rules.orders import Disembark
from vtt.games.alternating.rules.records import Link
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.turn.acting import actors
from vtt.games.alternating.rules.turn.chains import under_way
from vtt.games.alternating.rules.turn.coordination import Coordinate, partners
from vtt.games.alternating.rules.turn.groups import ready
from vtt.games.alternating.rules.turn.muster import cap, worth
from vtt.games.alternating.rules.turn.open_steps import open_steps, steps_after
from vtt.wording.language import N_

# The chance that a foe who is in reach gives a watcher its shot.
_AMBUSH = 0.45


def orders(estimates: CombatEstimates, rng: Random) -> Iterator[Choice]:
    """The active units' choices, best first; none if the activation should end. They need not be legal."""
    view, activation = estimates.view, under_way(estimates.view)
    troops = [estimates[unit] for unit in sorted(actors(view), key=activation.joined.__contains__)]
    for troop in troops:
        yield from entrances(estimates, troop, rng)
    troops = [troop for troop in troops if len(troop.points)]
    yield from _sprint_moves(estimates, troops, rng)
    steps = {troop.id: open_steps(view, troop.id) for troop in troops}
    for troop in troops:
        yield from casts(estimates, troop, may_move="move" in steps[troop.id] and troop.id in view.standing)
    for unit in owing(view) if activation.in_melee else ():
        yield from in_melee(estimates, estimates[unit])
    yield from _coordination(estimates, troops)
    yield from _actions(estimates, troops, steps, rng)
    for troop in troops:
        yield from casts(estimates, troop, may_move=False)
    if idle := [troop for troop in troops if troop.id in view.standing and not view.deeds(troop.id).links]:
        reason = partial(Reason, names={"unit": idle[0].id}, company=[troop.id for troop in idle[1:]])
        if any(troop.range for troop in idle):
            yield Choice(Alert(), reason(N_("{unit}: on alert, waiting for a target.")))
        if not activation.chain:
            yield Choice(Move({}), reason(N_("{unit}: staying put.")))
            yield Choice(Alert(), reason(N_("{unit}: staying put.")))


def _actions(
    estimates: CombatEstimates,
    troops: Sequence[UnitSummary],
    steps: Mapping[str, Sequence[Link]],
    rng: Random,
) -> Iterator[Choice]:
    """The choices to move, shoot, charge and sprint, each unit by its own chain (A21).

    Charges wait until all have moved and shot, since nobody shoots into a melee. The sprint comes last, since
    all who still can make it together.
    """
    charges: list[Iterator[Choice]] = []
    sprints: list[Iterator[Choice]] = []
    for troop in troops:
        if "move" in steps[troop.id]:
            choices = _before_moving(estimates, troop, steps[troop.id], troops, rng)
        else:
            choices = _after_moving(estimates, troop, steps[troop.id])
        for choice in choices:
            if isinstance(choice.order, Charge | Sprint):
                later = charges if isinstance(choice.order, Charge) else sprints
                later.append(chain([choice], choices))
                break
            yield choice
    yield from chain(*charges, *sprints)


def entrances(estimates: CombatEstimates, troop: UnitSummary, rng: Random) -> Iterator[Choice]:
    """The choices to come on from reserve or from a transport. The engine's own places come last."""
    view, status, names = estimates.view, estimates.view.status[troop.id], {"unit": troop.id}
    if status.reserve:
        reason = Reason(N_("{unit}: arriving from reserve."), names)
        for places in Landing(estimates, troop).places(rng):
            yield Choice(Arrive(places, unit=troop.id), reason)
        yield Choice(Arrive(unit=troop.id), reason)
    if not status.embarked_in or refusal_of(lambda: hatch_of(view, troop.id)):
        return
    if under_way(view).dropping or has_work_outside(estimates, troop, estimates[status.embarked_in]):
        reason = Reason(N_("{unit}: getting out, to join the fight."), names)
        for places in Landing(estimates, troop).places(rng):
            yield Choice(Disembark(places, unit=troop.id), reason)
        yield Choice(Disembark(unit=troop.id), reason)


def _coordination(estimates: CombatEstimates, troops: Sequence[UnitSummary]) -> Iterator[Choice]:
    """A24: the choices to wait for a partner.

    A go is cheap when the enemy has about as many left, and it buys a volley above the cap.
    """
    view, activation = estimates.view, under_way(estimates.view)
    if activation.coordinated or not activation.untouched or any(view.held_back(t.id) for t in troops):
        return
    theirs, ours = ready(view, view.setup.opponent(activation.side)), ready(view, activation.side)
    for partner in partners(view) if len(theirs) >= len(ours) - len(troops) - 1 else ():
        over = worth(view, [*activation.deeds, partner]) > cap(view, activation.side)
        if over and all(estimates.first_shot(troop, troop.move) for troop in (*troops, estimates[partner])):
            names = {"unit": troops[0].id, "other": partner}
            yield Choice(Coordinate(), Reason(N_("{unit}: waiting a go, to act with {other}."), names))


def _before_moving(
    estimates: CombatEstimates,
    troop: UnitSummary,
    steps: Sequence[Link],
    group: Sequence[UnitSummary],
    rng: Random,
) -> Iterator[Choice]:
    """The choices of a unit yet to move.

    It moves, unless shooting first, charging from where it stands, or going on alert does more.
    """
    view = estimates.view
    yield from _embarking(estimates, troop)
    planner = Planner(estimates, troop, troop.move, steps_after(view, troop.id, "move"))
    plans = planner.plans(rng, tether(estimates, troop, planner))
    plan, staying = next(plans, None), list[tuple[float, Choice]]()
    if "shoot" in steps:
        hope = planner.outlook.fire(Firing())[:, 0].max(initial=0)
        aside = planner.best_walk - planner.provoked
        # Exact sight is looked up only if it could change the plan.
        if not plan or plan.gain <= 0 or 1.5 * hope + aside > plan.gain:
            if fire := best_fire(estimates, troop):
                staying.append((fire.worth + aside, opening_fire(estimates, troop, fire)))
            askew = troop.has_arcs and (not fire or fire.worth < 0.7 * hope)
            if askew and (turn := turning(estimates, troop, planner.outlook)):
                staying.append((hope - planner.provoked, turn))
    if "charge" in steps and (not plan or plan.gain <= planner.outlook.charges[:, 0].max(initial=0)):
        onset = best_charge(estimates, troop)
        if onset:
            staying.append((0.8 * onset.worth, onset.choice))
    deeds = view.deeds(troop.id)
    idle = 0.0 if deeds.links or deeds.disembarked else _ambush(estimates, troop)
    best, choice = max(staying, key=lambda option: option[0], default=(-np.inf, None))
    while plan and plan.gain > max(best, idle):
        yield from moves(estimates, troop, planner, plan, group, rng)
        plan = next(plans, None)
    if choice and best > idle - planner.provoked:
        yield choice


def _ambush(estimates: CombatEstimates, troop: UnitSummary) -> float:
    """A13: what going on alert is worth."""
    view, best = estimates.view, 0.0
    for foe in estimates.foes(troop) if troop.range else ():
        if not view.engaged(foe.id) and (estimates.turns_left > 0 or not view.status[foe.id].activated):
            wounds = estimates.wounds_at(troop, foe, troop.gap(foe) - foe.move / 2, Firing())
            best = max(
                best,
                estimates.toll(foe, wounds) * max(foe.seen[troop.spot], 0.3) * (0.3 if foe.screened else 1),
            )
    return _AMBUSH * best


def _after_moving(estimates: CombatEstimates, troop: UnitSummary, steps: Sequence[Link]) -> Iterator[Choice]:
    """The choices of a unit with no move left.

    Assault weapons and pistols fire before a charge or a sprint, if that beats firing everything (A6).
    """
    view = estimates.view
    yield from _embarking(estimates, troop)
    fire = best_fire(estimates, troop) if "shoot" in steps else None
    options: list[tuple[float, Choice, Fusillade | None]] = []
    if fire:
        options.append((fire.worth, opening_fire(estimates, troop, fire), None))
    handy = bool(fire and troop.handy and "sprint" not in view.deeds(troop.id).links)
    if "charge" in steps and (onset := best_charge(estimates, troop)):
        first = fire_at(estimates, troop, onset.target, handy=True) if handy else None
        options.append((onset.worth + (first.worth if first else 0), onset.choice, first))
    if "sprint" in steps:
        first = fire if handy and fire and all(shot.mode.handy for shot in fire.shots) else None
        if (
            not options
            or first
            or options[0][0] < estimates.victory_point / 2
            or _near_objective(estimates, troop)
        ):
            planner = Planner(estimates, troop, view.rules.sprint_dice * MEAN_D6, ())
            if (gain := planner.best_walk - planner.provoked) > 0:
                reason = Reason(N_("{unit}: sprinting, to gain ground."), {"unit": troop.id})
                options.append((gain + (first.worth if first else 0), Choice(Sprint(), reason), first))
    for _, choice, first in sorted(options, key=lambda option: -option[0]):
        yield opening_fire(estimates, troop, first) if first else choice


def _near_objective(estimates: CombatEstimates, troop: UnitSummary) -> bool:
    return any(0 < gap <= estimates.rules.sprint_dice * MEAN_D6 for _, gap, _ in troop.standings)


def _sprint_moves(estimates: CombatEstimates, troops: Sequence[UnitSummary], rng: Random) -> Iterator[Choice]:
    view = estimates.view
    runners = [troop for troop in troops if sprinting(view, troop.id)]
    for troop in runners[:1]:
        after = [step for step in open_steps(view, troop.id) if step == "shoot"]
        planner = Planner(estimates, troop, allowance(view, view.survivors[troop.id][0]), after)
        for plan in planner.plans(rng, tether(estimates, troop, planner)):
            if plan.gain > -0.02 * troop.worth:
                yield from moves(estimates, troop, planner, plan, runners, rng)


def _embarking(estimates: CombatEstimates, troop: UnitSummary) -> Iterator[Choice]:
    for hull in lifts(estimates, troop) if troop.id in estimates.view.standing else ():
        reason = Reason(N_("{unit}: boarding {other}."), {"unit": troop.id, "other": hull.id})
        yield Choice(Embark(hull.id, unit=troop.id), reason)
