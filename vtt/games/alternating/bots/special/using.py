"""T14: which actions of special rules to take, found by trying each on a scratch position."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import islice

from vtt.bots.bot import Choice, Reason
from vtt.bots.trials import Trial, trial_of_use
from vtt.engine.events import Refusal
from vtt.engine.special.limits import uses_left
from vtt.engine.special.records import SpecialRule
from vtt.engine.special.using import Use, actions_of, limits_on
from vtt.engine.terrain import Piece
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.planning import Planner
from vtt.games.alternating.bots.special.deed_worth import deeds_worth, sign
from vtt.games.alternating.bots.special.hazards import entry_cost
from vtt.games.alternating.bots.special.outlook import outlook
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.special.deeds import DEEDS
from vtt.games.alternating.rules.turn.open_steps import open_steps, steps_after
from vtt.geometry.points import Point, between
from vtt.wording.language import N_

# Of a unit's worth: the least gain that is not noise; and what a use that could be kept for later must gain.
_LEAST, _KEPT = 0.002, 0.03
# So many legal targets or spots are tried for each action.
_TRIES = 6


def uses(estimates: CombatEstimates, unit: UnitSummary) -> Iterator[Choice]:
    """The unit's actions that gain more than they cost, best first."""
    view = estimates.view
    if not (view.special_rules and unit.id in view.standing):
        return
    side, found = view.units[unit.id].side, list[tuple[float, SpecialRule, Use]]()

    @cache
    def as_it_is(changed: frozenset[str]) -> float:
        return outlook(estimates, unit.id, changed)

    def change(position: Battle) -> float:
        """What the tokens and the terrain of that position are worth, less the steps given up."""
        after = estimates.supposing(position)
        changed = frozenset(_changed(estimates, after))
        if not changed and position.deeds(unit.id).given_up == view.deeds(unit.id).given_up:
            return 0
        return outlook(after, unit.id, changed) - as_it_is(changed) + _traps(estimates, after, side)

    for rule in actions_of(view, unit.id):
        for order, trial in islice(_trials(estimates, unit, rule), _TRIES):
            sure = change(trial.position)
            gain = sure + sum(chance * (change(position) - sure) for chance, position in trial.gambles)
            gain += deeds_worth(estimates, side, trial) - _reserve(estimates, unit, rule)
            if gain > 0:
                found.append((gain, rule, order))
    for _, rule, order in sorted(found, key=lambda each: -each[0]):
        names, titles = {"unit": unit.id}, {"rule": rule.name or rule.written_id}
        if order.target in (None, unit.id):
            yield Choice(order, Reason(N_("{unit}: using {rule}."), names, titles=titles))
        else:
            names["target"] = str(order.target)
            yield Choice(order, Reason(N_("{unit}: using {rule} on {target}."), names, titles=titles))


def _changed(before: CombatEstimates, after: CombatEstimates) -> Iterator[str]:
    """The units on the table for which something is not as it was."""
    for unit_id in before.view.standing:
        tokens = (each.view.tokens.get(unit_id) for each in (before, after))
        if after[unit_id] is not before[unit_id] or next(tokens) != next(tokens):
            yield unit_id


def _reserve(estimates: CombatEstimates, unit: UnitSummary, rule: SpecialRule) -> float:
    """The least that a use must gain. It is more while there are fewer uses left than turns."""
    view, action = estimates.view, rule.action or {}
    if "uses" not in action or action.get("per", "game") != "game":
        return _LEAST * unit.worth
    left = uses_left(view, *limits_on(view, unit.id, rule)[0])
    return unit.worth * (_LEAST + _KEPT * max(1 - left / (estimates.turns_left + 1), 0))


def _traps(before: CombatEstimates, after: CombatEstimates, side: str) -> float:
    """What the side gains from the pieces put down or cleared, by what they do to those who enter them."""
    was, now = before.view.setup.table.piece, after.view.setup.table.piece
    laid = sum(_toll(after, side, now[name]) for name in now if name not in was)
    return laid - sum(_toll(before, side, was[name]) for name in was if name not in now)


def _toll(estimates: CombatEstimates, side: str, piece: Piece) -> float:
    """What a piece is worth to the side. The nearer that a unit is, the likelier it is to enter."""
    view, total = estimates.view, 0.0
    for unit in (estimates[unit_id] for unit_id in view.standing):
        gap = min(base.distance_to(piece.shape) for base in view.standing[unit.id].values())
        may_move = unit.move and (estimates.turns_left > 0 or not view.status[unit.id].activated)
        if may_move and gap > 0:
            likelihood = 0.4 * max(1 - gap / (3 * (unit.move + unit.sprint)), 0)
            # Its own side knows to keep clear.
            likelihood *= 0.25 if view.units[unit.id].side == side else 1
            total -= sign(view, side, unit.id) * likelihood * entry_cost(estimates, unit, piece)
    return total


def _trials(
    estimates: CombatEstimates, unit: UnitSummary, rule: SpecialRule
) -> Iterator[tuple[Use, Trial[Battle]]]:
    """The likeliest legal orders to take the rule's action, each with what it would do."""
    view = estimates.view
    if not all(uses_left(view, *limit) for limit in limits_on(view, unit.id, rule)):
        return
    for order in _orders(estimates, unit, rule):
        try:
            yield order, trial_of_use(view, DEEDS, unit.id, order)
        except Refusal as refusal:
            if not rule.aims_at or refusal.code in ("too-late-to-give-up", "given-up", "counter-short"):
                return


def _orders(estimates: CombatEstimates, unit: UnitSummary, rule: SpecialRule) -> Iterator[Use]:
    reach = (rule.action or {}).get("range", math.inf)
    if rule.aims_at is None:
        yield Use(rule.id, unit=unit.id)
    elif rule.aims_at == "spot":
        spots = (_within(unit.middle, at, reach + unit.radius - 0.1) for at in _spots(estimates, unit, rule))
        yield from (Use(rule.id, at=at, unit=unit.id) for at in dict.fromkeys(spots))
    else:
        others = [unit, *estimates.friends(unit)] if rule.aims_at != "enemy" else []
        others += estimates.foes(unit) if rule.aims_at != "friend" else []
        near = [other for other in others if unit.gap(other) <= reach + unit.radius + other.radius]
        yield from (Use(rule.id, other.id, unit=unit.id) for other in sorted(near, key=unit.gap))


def _within(start: Point, end: Point, reach: float) -> Point:
    """The point on the way to `end` that is no farther than `reach`."""
    x, y = between(start, end, min(reach / max(math.dist(start, end), 1e-6), 1))
    return round(x, 2), round(y, 2)


def _spots(estimates: CombatEstimates, unit: UnitSummary, rule: SpecialRule) -> Iterator[Point]:
    """The spots to aim at: pieces to clear, screens against the worst foes, and the nearest units."""
    view, foes = estimates.view, estimates.foes(unit)
    cleared = {effect.get("clear") for effect in rule.effects}
    middles = [p.shape.centroid.coords[0] for p in view.setup.table.pieces if p.kind in cleared]
    yield from sorted(((x, y) for x, y in middles), key=lambda at: math.dist(at, unit.middle))[:2]
    if radius := max((e["place"]["radius"] for e in rule.effects if "place" in e), default=0):
        goal = unit.middle
        if "move" in open_steps(view, unit.id):
            goal = Planner(estimates, unit, unit.move, steps_after(view, unit.id, "move")).goal

        def threat(foe: UnitSummary) -> tuple[bool, float]:
            wounds = estimates.wounds_at(foe, unit, unit.gap(foe) - foe.move - unit.move, Firing())
            return wounds > 0 and view.status[foe.id].alert, wounds or -unit.gap(foe)

        for foe in sorted(foes, key=threat, reverse=True)[:2]:
            way = between(unit.middle, goal, 0.7)
            yield _within(foe.middle, way, radius + foe.spread + foe.radius + 0.3)
            yield _within(way, foe.middle, radius + unit.spread + unit.radius + 0.3)
        yield unit.middle
    groups = [effect["for"] for effect in rule.effects if "for" in effect]
    if any("enemies" in group or "friends" not in group for group in groups):
        yield from (foe.middle for foe in sorted(foes, key=unit.gap)[:4])
    if any("friends" in group or "enemies" not in group for group in groups):
        yield from (friend.middle for friend in sorted([unit, *estimates.friends(unit)], key=unit.gap)[:3])
    yield unit.middle
