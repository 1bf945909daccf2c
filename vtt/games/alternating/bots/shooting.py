"""Choosing what to shoot at, by what the unit really sees."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vtt.bots.bot import Choice, Reason
from vtt.engine.events import Refusal
from vtt.engine.special.tokens import marked
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.special.deed_worth import occasion_worth
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.damage.expected import expected_wounds, own_risk
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.orders import Aim
from vtt.games.alternating.rules.shooting.firing_points import firing_points_left
from vtt.games.alternating.rules.shooting.order import Shoot, bonus_for_standing, legal_shots
from vtt.games.alternating.rules.shooting.volley import Shot, best_shots, has_moved, salvos_of, shooting
from vtt.games.alternating.rules.turn.chains import assault_chain
from vtt.wording.language import N_

# Exact sight is slow, so only so many targets are looked at.
_LOOKS, _BLIND_LOOKS = 3, 1
# A watcher that is shot first has fewer guns for those who move later.
_WATCHER = 1.25


class FireOption(NamedTuple):
    """Shots that could be fired, with their worth and the wounds expected."""

    worth: float
    wounds: float
    shots: Sequence[Shot]


def best_fire(
    estimates: CombatEstimates, unit: UnitSummary, *, assault_only: bool = False
) -> FireOption | None:
    """The unit's best fire, split between two targets if that does more."""
    found: list[FireOption] = []
    for hope, foe in _likely_targets(estimates, unit, assault_only):
        if found and hope < 0.9 * max(fire.worth for fire in found):
            break
        found += filter(None, [fire_at(estimates, unit, foe, assault_only=assault_only)])
    found.sort(key=lambda fire: -fire.worth)
    if len(found) > 1 and (split := _split(estimates, *found[:2])) and split.worth > 1.1 * found[0].worth:
        return split
    return next(iter(found), None)


def _likely_targets(
    estimates: CombatEstimates, unit: UnitSummary, assault_only: bool
) -> Iterator[tuple[float, UnitSummary]]:
    """The few foes worth testing exact sight to, each with a rough worth."""
    view, hopes = estimates.view, []
    moved = has_moved(view, view.survivors[unit.id][0])
    firing = Firing(moved, assault_only or assault_chain(view, unit.id, "shoot"))
    for foe in estimates.foes(unit):
        if (gap := unit.gap(foe) - 0.5) <= unit.range and estimates.may_fire_at(unit, foe):
            hope = estimates.damage_worth(foe, estimates.wounds_at(unit, foe, gap, firing) + 0.01)
            hopes.append(
                (
                    hope * _urgency(estimates, foe),
                    max(foe.seen[unit.spot], unit.seen[foe.spot], unit.fires_blind),
                    foe,
                )
            )
    nearest = min((unit.gap(foe) for _, seen, foe in hopes if seen > 0.5), default=math.inf)
    hopes = [
        hope
        for hope in hopes
        if not estimates.is_screened(unit, hope[2]) or unit.gap(hope[2]) <= nearest + 0.5
    ]
    seen = sorted((hope for hope in hopes if hope[1]), key=lambda hope: -hope[0] * max(hope[1], 0.7))
    unseen = sorted((hope for hope in hopes if not hope[1]), key=lambda hope: unit.gap(hope[2]))
    yield from ((hope, foe) for hope, _, foe in seen[:_LOOKS])
    yield from ((hope / 3, foe) for hope, _, foe in unseen[:_BLIND_LOOKS])


def _urgency(estimates: CombatEstimates, foe: UnitSummary) -> float:
    """The weight of a target.

    Watchers come first; then those that hold an objective, and those yet to act.
    """
    status, holds = estimates.view.status[foe.id], any(standing.figures for standing in foe.standings)
    return (_WATCHER if status.alert else 1) * (1.3 if holds else 1) * (1 if status.activated else 1.1)


def fire_at(
    estimates: CombatEstimates, unit: UnitSummary, foe: UnitSummary, *, assault_only: bool = False
) -> FireOption | None:
    """The unit's best fire at one foe, if it has any."""
    view = estimates.view
    try:
        shots = [
            shot
            for shot in legal_shots(view, unit.id, foe.id)
            if shot.mode.is_assault_or_pistol or not assault_only
        ]
    except Refusal:
        return None
    return _weighed(estimates, best_shots(view, shots, "action", firing_points_left(view, unit.id)))


def _weighed(estimates: CombatEstimates, shots: Sequence[Shot]) -> FireOption | None:
    view, wounds = estimates.view, dict[str, float]()
    salvos = salvos_of(view, shots, "action")
    for salvo in salvos:
        wounds[salvo.target] = wounds.get(salvo.target, 0) + expected_wounds(view, salvo)
    worth = sum(
        estimates.damage_worth(estimates[t], n) * _urgency(estimates, estimates[t]) for t, n in wounds.items()
    )
    worth += _side_effects(estimates, shots, salvos) if salvos and view.special_rules else 0
    dealt = sum(min(number, estimates[target].wounds) for target, number in wounds.items())
    return FireOption(worth, dealt, shots) if worth > 0 else None


def _side_effects(estimates: CombatEstimates, shots: Sequence[Shot], salvos: Sequence[Salvo]) -> float:
    """T14: what the rules that the shots set off are worth, less the harm of weapons that may misfire."""
    view, unit = estimates.view, estimates[salvos[0].unit]
    side, figures = view.units[unit.id].side, {shot.mode.id: shot.figure for shot in shots}
    situations = [shooting(view, unit.id, salvo.mode, salvo.target, "action") for salvo in salvos]
    worth = occasion_worth(estimates, side, "shoot", *situations)
    worth += occasion_worth(estimates, side, "attacked", *(situation.flipped() for situation in situations))
    return worth - unit.wound_worth * sum(own_risk(view, figures[s.mode.id], s) for s in salvos if s.effects)


def _split(estimates: CombatEstimates, first: FireOption, second: FireOption) -> FireOption | None:
    """A26: the best fire in which one kind of weapon turns to the second target."""

    def weapon(shot: Shot) -> str:
        return shot.mode.id.partition(":")[0]

    kinds = list(dict.fromkeys(map(weapon, first.shots)))
    if len(kinds) < 2 or any(shot.hand != "others" for shot in (*first.shots, *second.shots)):
        return None
    mixes = (
        [*(shot for shot in first.shots if weapon(shot) != kind), *turned]
        for kind in kinds
        if (turned := [shot for shot in second.shots if weapon(shot) == kind])
    )
    return max(filter(None, (_weighed(estimates, mix) for mix in mixes)), key=lambda f: f.worth, default=None)


def fire_before_moving(
    estimates: CombatEstimates, unit: UnitSummary, fire: FireOption, walk: float
) -> tuple[float, Choice]:
    """The choice to fire by a unit whose move would then gain `walk`, and its worth.

    T14: if that fire would give up the move for a bonus, it forgoes whichever is worth less.
    """
    view = estimates.view
    minded = "moved" in unit.rules.attack.words or estimates.cache.reader.watches_moves
    if not (minded and bonus_for_standing(view, unit.id, fire.shots)):
        return fire.worth + walk, fire_choice(estimates, unit, fire)
    if walk > 0:
        moved = estimates.supposing(marked(view, unit.id, "moved"))
        moved.view.sightings.update(view.sightings)
        hasty = fire_at(moved, moved[unit.id], moved[fire.shots[0].target])
        if hasty and hasty.worth + walk > fire.worth:
            return hasty.worth + walk, fire_choice(estimates, unit, hasty, keep_move=True)
    return fire.worth, fire_choice(estimates, unit, fire)


def fire_choice(
    estimates: CombatEstimates, unit: UnitSummary, fire: FireOption, *, keep_move: bool = False
) -> Choice:
    """The order for that fire, with its reason."""
    aims: dict[tuple[str, str], list[str]] = {}
    for shot in fire.shots:
        aims.setdefault((shot.mode.id, shot.target), []).append(shot.figure)
    target, *others = dict.fromkeys(shot.target for shot in fire.shots)
    names = {"unit": unit.id, "target": target}
    if others:
        message, names = N_("{unit}: fire split between {target} and {other}."), {**names, "other": others[0]}
    elif estimates.view.status[target].alert:
        message = N_("{unit}: fire on {target}, on alert. Wounds expected: {wounds}.")
    else:
        message = N_("{unit}: fire on {target}. Wounds expected: {wounds}.")
    order = Shoot(
        fire=[Aim(*aim, figures) for aim, figures in aims.items()], unit=unit.id, keep_move=keep_move
    )
    return Choice(order, Reason(message, names, amounts={"wounds": fire.wounds}))
