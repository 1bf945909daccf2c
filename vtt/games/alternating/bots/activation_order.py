"""A3, A17, A20-A24: which units go next."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from vtt.bots.bot import Choice, Reason, is_legal
from vtt.engine.dice import Dice
from vtt.engine.events import Refusal
from vtt.engine.orders import Move
from vtt.engine.steps import Play
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.next_order import orders
from vtt.games.alternating.bots.transports import has_work_outside
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.melee.fight import may_assault
from vtt.games.alternating.rules.orders import Activate, Pass, Strike
from vtt.games.alternating.rules.turn.acting import Acting
from vtt.games.alternating.rules.turn.activation import Opening
from vtt.games.alternating.rules.turn.groups import (
    SPECIAL_ARRIVALS,
    judge_group,
    pod_of,
    ready,
    same_kind,
    waiting,
)
from vtt.wording.language import N_

# With this luck, a unit finds what it was found able to do before it was chosen.
TRIAL_SEED = 0


def activations(estimates: CombatEstimates, side: str, rng: Random) -> Iterator[Choice]:
    """The side's choices of what to activate, best first. They need not be legal."""
    view, units = estimates.view, ready(estimates.view, side)
    if part := waiting(view, side):
        others = [unit_id for unit_id in units if unit_id not in part and same_kind(view, [*part, unit_id])]
        message = N_("{unit}: acting on the coordination order.")
        for group in (*([*part, other] for other in others), part):
            yield Choice(Activate(group), Reason(message, {"unit": group[0]}, company=group[1:]))
    ranked = [(*_urgency(estimates, estimates[unit_id], rng), unit_id) for unit_id in units]
    for _, message, unit_id in sorted(ranked, key=lambda entry: -entry[0]):
        if not _would_act(estimates, [unit_id]):
            continue
        company = _largest_group(estimates, estimates[unit_id], units)
        if company and _would_act(estimates, company):
            reason = Reason(N_("{unit} next: as one group."), {"unit": company[0]}, company=company[1:])
            yield Choice(Activate(company), reason)
        yield Choice(Activate([unit_id]), Reason(message, {"unit": unit_id}))
    yield Choice(Pass(), Reason(N_("Passing: the units that are left have nothing to do.")))


def _urgency(estimates: CombatEstimates, unit: UnitSummary, rng: Random) -> tuple[float, str]:
    """How soon the unit should go, and why.

    Those that can hurt the enemy go before it answers; the rest wait, and the cheapest go first.
    """
    view, status, jitter = estimates.view, estimates.view.status[unit.id], rng.uniform(0.85, 1.15)
    reserve = view.status[pod_of(view, unit.id) or unit.id].reserve
    if reserve in SPECIAL_ARRIVALS:
        # At first the enemy is still in one block, and would all turn on a unit that came alone.
        early = view.turn == 1 and estimates.turns_left > 2
        return (-1e9 if early else 1e9 * jitter), N_("{unit} next: special arrivals must go first.")
    if reserve:
        return 0, N_("{unit} next: still in reserve.")
    if view.engaged(unit.id):
        if not may_assault(view, unit.id):
            return -1e6, N_("{unit} next: locked in a melee.")
        gain = max(estimates.exchange(unit, estimates[foe]) for foe in view.opponents(unit.id))
        return jitter * max(gain, 0.1 * unit.worth), N_("{unit} next: in a melee, with an assault left.")
    if status.embarked_in and has_work_outside(estimates, unit, estimates[status.embarked_in]):
        return jitter * unit.worth / 3, N_("{unit} next: before the transport drives on.")
    foes = [foe for foe in estimates.foes(unit) if unit.id in view.standing]
    odds = estimates.charge_odds(unit, np.array([unit.gap(foe) - unit.move for foe in foes]))
    charge = max(
        (p * estimates.assault(unit, foe) for p, foe in zip(odds, foes, strict=True) if p > 0.25), default=0
    )
    shot = estimates.first_shot(unit, unit.move / 2)
    if status.alert:
        # A13: being activated would end its alert.
        shot /= 2
    if max(charge, shot) > 0.05 * unit.worth:
        # What it will do is not yet planned, so the reason promises no attack.
        return jitter * max(charge, shot), N_("{unit} next: units within reach of the enemy go first.")
    late = 3 if status.alert or status.embarked_in else 1
    return -jitter * unit.worth * late, N_("{unit} next: nothing else is urgent.")


def _would_act(estimates: CombatEstimates, group: Sequence[str]) -> bool:
    """Whether the units would do anything. One may be kept off the table, or be forbidden all by a rule.

    If not, the choice would be taken back (A4), and made again for ever.
    """
    view = estimates.view
    held_back = view.held_back(group[0])
    if not (held_back or view.has_special_rules):
        return True
    play = Play(view, (), Dice(0))
    try:
        Opening(judge_group(view, view.units[group[0]].side, group)).run(play)
    except Refusal:
        return False
    # One that is on the table falls back on these.
    if not held_back and any(is_legal(play.position, Acting(), order) for order in (Move({}), Strike())):
        return True
    choices = orders(CombatEstimates(play.position, estimates.cache), Random(TRIAL_SEED))
    return any(is_legal(play.position, Acting(), choice.order) for choice in choices)


def _largest_group(estimates: CombatEstimates, unit: UnitSummary, units: Sequence[str]) -> list[str]:
    """The largest group that it can go with, of those that have the same thing to do."""
    view, group = estimates.view, [unit.id]
    for other in units if unit.id in view.standing else ():
        if other == unit.id or not view.within(unit.id, other, view.rules.formation):
            continue
        try:
            joined = judge_group(view, view.units[other].side, [*group, other]).joined
        except Refusal:
            continue
        aims = {_intent(estimates, estimates[unit_id]) for unit_id in (unit.id, other)}
        # Units with nothing to attack part company, so as to take more objectives.
        if len(aims) == 1 and (joined or aims != {None}):
            group.append(other)
    return group if len(group) > 1 else []


def _intent(estimates: CombatEstimates, unit: UnitSummary) -> str | None:
    """What the unit would do: strike, charge, shoot or nothing."""
    if estimates.view.engaged(unit.id):
        return "strike"
    reach = unit.move + unit.settings.charge_range * 0.7
    foes = [foe for foe in estimates.foes(unit) if unit.gap(foe) <= reach]
    shot = estimates.first_shot(unit, unit.move / 2)
    if any(estimates.assault(unit, foe) > 2 * shot for foe in foes):
        return "charge"
    return "shoot" if shot else None
