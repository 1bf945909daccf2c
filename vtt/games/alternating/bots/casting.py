"""A30: which power to cast, and on whom."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vtt.bots.bot import Choice, Reason
from vtt.engine.offers import refusal_of
from vtt.engine.special.conditions import has_keyword
from vtt.engine.special.occasions import consequences
from vtt.engine.special.records import Situation
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.special.deed_worth import effect_benefit, sign
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.forces import SMITE, Power, Stat
from vtt.games.alternating.rules.psychic import D3, Cast, powers_of, require_free_to_cast
from vtt.games.alternating.rules.totals import casting_test
from vtt.wording.language import N_

_PERILS = 2 / 36
_TRIES = 5
# Of a unit's worth, for one point of each.
_WEIGHTS: Mapping[Stat, float] = {"move": 0.015, "leadership": 0.01, "attacks": 0.08, "strength": 0.04}
_WEIGHT = 0.07


class CastOption(NamedTuple):
    """A power that could be cast on a target, with its `chance`, and what trying it is worth."""

    gain: float
    chance: float
    power: Power
    target: UnitSummary


def cast_options(estimates: CombatEstimates, unit: UnitSummary, *, may_move: bool) -> list[CastOption]:
    """The powers worth casting, best first.

    A unit that `may_move` keeps them for after the move, unless it has a wound to deal.
    """
    view = estimates.view
    if not unit.psyker or refusal_of(lambda: require_free_to_cast(view, unit.id)):
        return []
    tried = view.deeds(unit.id).cast
    powers = {
        power.id: power
        for name in view.survivors[unit.id]
        for power in powers_of(view, name).values()
        if (name, power.id) not in tried and (power.mortal_wounds or not may_move)
    }
    risk, options = _PERILS * estimates.damage_worth(unit, D3.mean), []
    for power in powers.values():
        chance = casting_test(view, unit.id, power).chance
        for target in _targets(estimates, unit, power):
            options.append(
                CastOption(
                    chance * (_worth(estimates, power, target) + _by_rules(estimates, unit, power, target))
                    - risk,
                    chance,
                    power,
                    target,
                )
            )
    return sorted((option for option in options if option.gain > 0), key=lambda option: -option.gain)[:_TRIES]


def casts(estimates: CombatEstimates, unit: UnitSummary, *, may_move: bool) -> Iterator[Choice]:
    """The choices for the `cast_options`."""
    for _, chance, power, target in cast_options(estimates, unit, may_move=may_move):
        if power.id == SMITE:
            message = N_("{unit}: Smite against {target}, with {chance} to cast it.")
        elif power.target == "friend":
            message = N_("{unit}: {power} to help {target}, with {chance} to cast it.")
        else:
            message = N_("{unit}: {power} against {target}, with {chance} to cast it.")
        names = {"unit": unit.id, "target": target.id}
        reason = Reason(message, names, {"chance": chance}, titles={"power": power.name})
        yield Choice(Cast(power.id, target.id, unit=unit.id), reason)


def _targets(estimates: CombatEstimates, unit: UnitSummary, power: Power) -> list[UnitSummary]:
    others = [unit, *estimates.friends(unit)] if power.target == "friend" else estimates.foes(unit)
    near = [
        other
        for other in others
        if unit.gap(other) <= power.range
        and (not power.keyword or has_keyword(estimates.view, other.id, power.keyword))
        and (other is unit or not power.needs_sight or other.seen[unit.spot] or unit.gap(other) < 4)
    ]
    return sorted(near, key=unit.gap)[:2] if power.nearest else near


def _worth(estimates: CombatEstimates, power: Power, target: UnitSummary) -> float:
    worth = estimates.damage_worth(target, power.mortal_wounds.mean) if power.mortal_wounds else 0
    view = estimates.view
    if power.modifiers and not any(s.power.id == power.id and s.target == target.id for s in view.spells):
        foes = estimates.foes(target)
        melee = any(target.gap(foe) <= target.move + target.settings.charge_range / 2 for foe in foes)
        shoots = any(estimates.wounds_at(target, f, target.gap(f) - target.move, Firing()) for f in foes)
        for stat, by in power.modifiers.items():
            counts = melee or (stat == "hit" and shoots) or stat not in ("attacks", "strength", "hit")
            worth -= counts * max(min(by, 4), -4) * _WEIGHTS.get(stat, _WEIGHT) * target.worth
    return -worth if power.target == "friend" else worth


def _by_rules(estimates: CombatEstimates, unit: UnitSummary, power: Power, target: UnitSummary) -> float:
    """T14: what the special rules that the power sets off are worth to the caster's side."""
    view = estimates.view
    frames = consequences(view, "cast", [Situation(unit.id, target.id, test=power.id)])
    return sum(
        sign(view, view.units[unit.id].side, team) * effect_benefit(estimates, team, unit.id, outcome.effect)
        for frame in frames
        for outcome in frame.outcomes
        for team in outcome.teams
        if not any(token.name == frame.rule for token in view.tokens.get(team, ()))
    )
