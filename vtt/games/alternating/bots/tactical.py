"""The `tactical` bot: it ranks its orders by rough estimates, and gives the first that the engine allows."""

from collections.abc import Iterator
from random import Random

from vtt.bots.bot import Bot, Choice, Reason, is_legal
from vtt.engine.orders import Default, Deploy, End
from vtt.engine.steps import Decision, Question
from vtt.games.alternating.bots.activation_order import TRIAL_SEED, activations
from vtt.games.alternating.bots.assaults import blows, charge_reactions
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.estimate_cache import EstimateCache
from vtt.games.alternating.bots.next_order import orders
from vtt.games.alternating.bots.placing import PlaceFinder
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.melee.charge import ChargeReaction
from vtt.games.alternating.rules.orders import ReactAt
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.psychic import Denial, Deny, casts_left
from vtt.games.alternating.rules.shooting.alert import Reaction
from vtt.games.alternating.rules.totals import denial_test
from vtt.games.alternating.rules.turn.chains import current_activation
from vtt.wording.language import N_

_ROUTINE = {
    "action": N_("{unit}: nothing more to do, so the activation ends."),
    "deployment": N_("{unit}: deploying where there is room."),
    "casualties": N_("{unit}: losing the figures least needed."),
    "charge-move": N_("{unit}: as many figures into contact as the roll allows."),
    "pile-in": N_("{unit}: closing with the enemy."),
    "consolidation": N_("{unit}: closing with the enemy."),
    "flight": N_("{unit}: running from the enemy."),
    "bail-out": N_("{unit}: getting clear of the wreck."),
}
_DONE = N_("{unit}: nothing more to do.")
# A denial with less chance than this is kept, if the caster has another power to try.
_LONG_ODDS = 0.15


class TacticalBot(Bot[Battle]):
    """Plays for objectives and kills, one order at a time."""

    def __init__(self) -> None:
        self._cache: EstimateCache | None = None

    def choose(self, view: Battle, question: Question[Battle], rng: Random) -> Choice:
        if self._cache is None or not self._cache.holds_for(view):
            self._cache = EstimateCache(view)
        decision = question.decision(view)
        for choice in _choices(CombatEstimates(view, self._cache), question, decision, rng):
            if is_legal(view, question, choice.order):
                return choice
        return Choice(Default(), Reason(_ROUTINE.get(decision.kind, _DONE), {"unit": decision.units[0]}))


def _choices(
    estimates: CombatEstimates, question: Question[Battle], decision: Decision, rng: Random
) -> Iterator[Choice]:
    view, unit_id = estimates.view, decision.units[0]
    if decision.kind == "deployment":
        yield from _deployments(estimates, decision, rng)
    elif decision.kind == "activation":
        yield from activations(estimates, decision.side, rng)
    elif decision.kind == "action":
        yield from orders(estimates, rng)
        if not current_activation(view).untouched:
            yield Choice(End(), Reason(_ROUTINE["action"], {"unit": unit_id}, company=decision.units[1:]))
        elif view.held_back(unit_id) or view.has_special_rules:
            yield from orders(estimates, Random(TRIAL_SEED))
    elif decision.kind == "blows":
        yield blows(estimates, estimates[unit_id])
    elif isinstance(question, ChargeReaction):
        yield from charge_reactions(estimates, question)
    elif isinstance(question, Reaction):
        yield _reaction(estimates, question)
    elif isinstance(question, Denial):
        effect = question.effect
        chance = denial_test(view, question.decision(view).units[0], effect.rolled, effect.figure).chance
        if chance < _LONG_ODDS and casts_left(view, effect.figure) > 0:
            yield Choice(
                Deny(), Reason(N_("{unit}: keeping the denial for a weaker roll."), {"unit": unit_id})
            )
        yield Choice(
            Deny(unit_id), Reason(N_("{unit}: {chance} to deny it."), {"unit": unit_id}, {"chance": chance})
        )


def _deployments(estimates: CombatEstimates, decision: Decision, rng: Random) -> Iterator[Choice]:
    """The choices to deploy: hulls first, while there is room; characters last, to stand by their troops."""
    units = estimates.view.units
    unit_id = min(decision.units, key=lambda u: (units[u].character, -estimates[u].base.radius))
    reason = Reason(
        N_("{unit}: deploying with an eye on objectives, cover and lines of fire."), {"unit": unit_id}
    )
    if not len(estimates[unit_id].points):
        yield from (
            Choice(Deploy(unit_id, at), reason)
            for at in PlaceFinder(estimates, estimates[unit_id]).places(rng)
        )
    yield Choice(Deploy(unit_id), Reason(_ROUTINE["deployment"], {"unit": unit_id}))


def _reaction(estimates: CombatEstimates, question: Reaction) -> Choice:
    """A13: which watchers fire. Each keeps its one shot if a foe who is yet to act would suffer far more."""
    view, targets, best = estimates.view, dict[str, str](), dict[str, float]()

    def worth(watcher: str, target: str) -> float:
        unit, foe = estimates[watcher], estimates[target]
        gap = min(unit.gap(foe) - foe.move / 2, unit.range)
        return estimates.damage_worth(foe, estimates.wounds_at(unit, foe, gap, Firing(stance="alert")))

    for watcher, target, _ in question.chances:
        if worth(watcher, target) > best.get(watcher, -1):
            targets[watcher], best[watcher] = target, worth(watcher, target)
    first = next(iter(targets))
    for watcher in best:
        unit = estimates[watcher]
        later = [
            worth(watcher, foe.id)
            for foe in estimates.foes(unit)
            if foe.seen[unit.spot] and unit.gap(foe) <= unit.range
            if not (view.status[foe.id].activated or foe.screened or view.engaged(foe.id))
        ]
        if max(later, default=0) > 3 * best[watcher]:
            del targets[watcher]
    if not targets:
        return Choice(ReactAt([]), Reason(N_("{unit}: holding fire for a better target."), {"unit": first}))
    names = dict(zip(("unit", "target"), next(iter(targets.items())), strict=True))
    return Choice(ReactAt(list(targets), targets), Reason(N_("{unit}: on alert, firing at {target}."), names))
