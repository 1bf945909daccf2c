"""A3, A17, A20-A24: which units go next."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from vtt.bots.bot import Choice, Reason, is_legal
from vtt.engine.dice import Dice
from vtt.engine.events import Refusal
from vtt.engine.steps import Play
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.next_order import orders
from vtt.games.alternating.bots.transports import has_work_outside
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.melee.fight import may_assault
from vtt.games.alternating.rules.orders import Activate, Pass
from vtt.games.alternating.rules.turn.acting import Acting
from vtt.games.alternating.rules.turn.activation import Opening
from vtt.games.alternating.rules.turn.groups import (
    SPECIAL_ARRIVALS,
    akin,
    judge_group,
    pod_of,
    ready,
    waiting,
)
from vtt.wording.language import N_

# With this luck, a unit that is off the table finds what it was found able to do before it was chosen.
TRIAL_SEED = 0


def activations(estimates: CombatEstimates, side: str, rng: Random) -> Iterator[Choice]:
    """The side's choices of what to activate, best first. They need not be legal."""
    view, units = estimates.view, ready(estimates.view, side)
    if part := waiting(view, side):
        others = [unit for unit in units if unit not in part and akin(view, [*part, unit])]
        message = N_("{unit}: acting on the coordination order.")
        for group in (*([*part, other] for other in others), part):
            yield Choice(Activate(group), Reason(message, {"unit": group[0]}, company=group[1:]))
    ranked = [(*_urgency(estimates, estimates[unit], rng), unit) for unit in units]
    for _, message, unit in sorted(ranked, key=lambda entry: -entry[0]):
        if view.held_back(unit) and not _has_business(estimates, unit):
            continue
        if company := _company(estimates, estimates[unit], units):
            reason = Reason(N_("{unit} next: as one group."), {"unit": company[0]}, company=company[1:])
            yield Choice(Activate(company), reason)
        yield Choice(Activate([unit]), Reason(message, {"unit": unit}))
    yield Choice(Pass(), Reason(N_("Passing: the units that are left have nothing to do.")))


def _urgency(estimates: CombatEstimates, troop: UnitSummary, rng: Random) -> tuple[float, str]:
    """How soon the unit should go, and why.

    Those that can hurt the enemy go before it answers; the rest wait, and the cheapest go first.
    """
    view, status, whim = estimates.view, estimates.view.status[troop.id], rng.uniform(0.85, 1.15)
    reserve = view.status[pod_of(view, troop.id) or troop.id].reserve
    if reserve in SPECIAL_ARRIVALS:
        # At first the enemy is still in one block, so half of them wait for it to spread out.
        early = view.turn == 1 and estimates.turns_left > 2 and whim < 1
        return (-1e9 if early else 1e9 * whim), N_("{unit} next: special arrivals must go first.")
    if reserve:
        return 0, N_("{unit} next: still in reserve.")
    if view.engaged(troop.id):
        if not may_assault(view, troop.id):
            return -1e6, N_("{unit} next: locked in a melee.")
        gain = max(estimates.exchange(troop, estimates[foe]) for foe in view.opponents(troop.id))
        return whim * max(gain, 0.1 * troop.worth), N_("{unit} next: in a melee, with an assault left.")
    if status.embarked_in and has_work_outside(estimates, troop, estimates[status.embarked_in]):
        return whim * troop.worth / 3, N_("{unit} next: before the transport drives on.")
    foes = [foe for foe in estimates.foes(troop) if troop.id in view.standing]
    odds = estimates.charge_odds(np.array([troop.gap(foe) - troop.move for foe in foes]))
    charge = max(
        (p * estimates.assault(troop, foe) for p, foe in zip(odds, foes, strict=True) if p > 0.25), default=0
    )
    shot = estimates.first_shot(troop, troop.move / 2)
    if status.alert:
        # A13: being activated would end its alert.
        shot /= 2
    if max(charge, shot) > 0.05 * troop.worth:
        # What it will do is not yet planned, so the reason promises no attack.
        return whim * max(charge, shot), N_("{unit} next: units within reach of the enemy go first.")
    late = 3 if status.alert or status.embarked_in else 1
    return -whim * troop.worth * late, N_("{unit} next: nothing else is urgent.")


def _has_business(estimates: CombatEstimates, unit: str) -> bool:
    """Whether a unit off the table would do anything.

    If not, the choice would be taken back (A4), and made again for ever.
    """
    view = estimates.view
    play = Play(view, (), Dice(0))
    try:
        Opening(judge_group(view, view.units[unit].side, [unit])).run(play)
    except Refusal:
        return False
    choices = orders(CombatEstimates(play.position, estimates.ledger), Random(TRIAL_SEED))
    return any(is_legal(play.position, Acting(), choice.order) for choice in choices)


def _company(estimates: CombatEstimates, troop: UnitSummary, units: Sequence[str]) -> list[str]:
    """The largest group that it can go with, of those that have the same thing to do."""
    view, group = estimates.view, [troop.id]
    for other in units if troop.id in view.standing else ():
        if other == troop.id or not view.within(troop.id, other, view.rules.formation):
            continue
        try:
            joined = judge_group(view, view.units[other].side, [*group, other]).joined
        except Refusal:
            continue
        aims = {_aim(estimates, estimates[unit]) for unit in (troop.id, other)}
        # Units with nothing to attack part company, so as to take more objectives.
        if len(aims) == 1 and (joined or aims != {None}):
            group.append(other)
    return group if len(group) > 1 else []


def _aim(estimates: CombatEstimates, troop: UnitSummary) -> str | None:
    """What the unit would do: strike, charge, shoot or nothing."""
    if estimates.view.engaged(troop.id):
        return "strike"
    reach = troop.move + estimates.rules.charge_range * 0.7
    foes = [foe for foe in estimates.foes(troop) if troop.gap(foe) <= reach]
    shot = estimates.first_shot(troop, troop.move / 2)
    if any(estimates.assault(troop, foe) > 2 * shot for foe in foes):
        return "charge"
    return "shoot" if shot else None
