"""T14: what the deeds of special rules are worth to a side, in army points."""

from collections.abc import Mapping
from dataclasses import replace

from vtt.bots.trials import Trial, trial_of
from vtt.engine.amounts import Amount
from vtt.engine.special.conditions import side_of
from vtt.engine.special.consequences import Consequence, chance_of, lasting_effect
from vtt.engine.special.occasions import consequences
from vtt.engine.special.records import Deed, Effect, Situation, subject_of
from vtt.engine.special.vocabulary import FOR_THE_SIDE
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.special.effect_worth import share_of
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.damage.expected import expected_wounds
from vtt.games.alternating.rules.damage.saves import damage_chances, mortal_wounds
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.special.deeds import attack_salvo

# In victory points: one point of a counter that some action spends.
_COUNTER = 0.06
# Of a unit's worth: what a second activation gives it besides a shot.
_SECOND_GO = 0.1


def benefit(estimates: CombatEstimates, deed: Deed) -> float:
    """What a deed is worth to the unit that it is done to. Harm is negative."""
    view, unit = estimates.view, estimates[deed.team]
    figures, status = view.survivors[unit.id], view.status[unit.id]
    amount = 0 if isinstance(deed.value, bool | Mapping) else Amount.of(deed.value).mean * deed.times
    match None if status.reserve else deed.key:
        case "mortal_wounds":
            through = damage_chances(view, mortal_wounds(view, unit.id, 1, deed.source), figures[-1])[1]
            return -estimates.damage_worth(unit, amount * through)
        case "attack" if unit.id in view.standing:
            return -estimates.damage_worth(unit, expected_wounds(view, attack_salvo(view, deed)))
        case "slay":
            return -estimates.damage_worth(unit, amount * unit.wounds / unit.count)
        case "fire" if deed.value and deed.source in view.standing and unit.id in view.foes_of(deed.source):
            source = estimates[deed.source]
            wounds = estimates.wounds_at(source, unit, source.gap(unit), Firing(stance="alert"))
            clear = not (estimates.engaged(source) or estimates.engaged(unit))
            return -estimates.damage_worth(unit, wounds) * float(unit.seen[source.spot]) * clear
        case "heal":
            return unit.wound_worth * min(amount, max(view.wounds.get(name, 0) for name in figures))
        case "revive" if unit.id in view.standing:
            lost = [
                view.figures[name].profile.wounds for name in view.lost if view.figures[name].unit == unit.id
            ]
            return unit.wound_worth * min(amount, len(lost)) * (lost[-1] if lost else 0)
        case "alert" if (
            deed.value != status.alert and unit.id in view.standing and not estimates.engaged(unit)
        ):
            return estimates.alert_worth(unit) * (1 if deed.value else -1)
        case "ready" if deed.value and status.activated and not view.has_done(unit.id, "readied"):
            shot = estimates.first_shot(unit, unit.move) if unit.id in view.standing else 0
            return shot + _SECOND_GO * unit.worth
    return 0


def effect_benefit(estimates: CombatEstimates, unit_id: str, source: str, effect: Effect) -> float:
    """What it is worth to a unit that an effect reaches it: for a turn if it stands, or else once."""
    view, cache, worth = estimates.view, estimates.cache, estimates[unit_id].worth
    if "on" not in effect:
        return share_of(cache, unit_id, effect) * worth
    total = share_of(cache, unit_id, lasting_effect(view, effect)) * worth if subject_of(effect) else 0
    for key in view.vocabulary.deeds:
        if key in effect and key not in ("give", "remove", *FOR_THE_SIDE):
            total += benefit(estimates, Deed("", key, effect[key], unit_id, source))
    return chance_of(view, effect) * total


def sign(view: Battle, side: str, unit_id: str) -> int:
    """1 for a unit of the side, and -1 for an enemy."""
    return 1 if side_of(view, unit_id) == side else -1


def holdings(estimates: CombatEstimates, side: str, view: Battle) -> float:
    """What the side's lead in points, and in the counters that can be spent, is worth in that position."""
    spent, total = estimates.cache.spent_counters, 0.0
    for each in view.setup.side:
        held = sum(count for name, count in view.counters.get(each, {}).items() if name in spent)
        # What is left at the end is worth nothing.
        worth = view.score[each] + _COUNTER * held * min(estimates.turns_left + 0.2, 1)
        total += worth if each == side else -worth
    return total * estimates.victory_point


def deeds_worth(estimates: CombatEstimates, side: str, trial: Trial[Battle]) -> float:
    """What a trial's deeds, points and counters are worth to the side."""
    view, sure = estimates.view, holdings(estimates, side, trial.position)
    total = sure - holdings(estimates, side, view)
    total += sum(chance * (holdings(estimates, side, after) - sure) for chance, after in trial.gambles)
    return total + sum(
        chance * sign(view, side, deed.team) * benefit(estimates, deed) for deed, chance in trial.deeds
    )


def consequences_worth(estimates: CombatEstimates, side: str, frames: list[Consequence]) -> float:
    """What rules that have been set off are worth to the side, but for tokens and terrain."""
    deeds = set(estimates.view.vocabulary.deeds) - {"give", "remove", "place", "clear"}
    kept = [
        replace(frame, outcomes=outcomes)
        for frame in frames
        if (
            outcomes := tuple(
                outcome._replace(effect={k: v for k, v in outcome.effect.items() if k in deeds or k == "if"})
                for outcome in frame.outcomes
                if not deeds.isdisjoint(outcome.effect)
            )
        )
    ]
    return deeds_worth(estimates, side, trial_of(estimates.view, kept)) if kept else 0


def occasion_worth(estimates: CombatEstimates, side: str, occasion: str, *situations: Situation) -> float:
    """What the harm, the healing and the points that an occasion would set off are worth to the side."""
    frames = consequences(estimates.view, occasion, situations)
    return consequences_worth(estimates, side, frames) if frames else 0
