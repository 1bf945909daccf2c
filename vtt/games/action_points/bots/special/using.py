"""T14: whether to take the action of a special rule, and when in the activation."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.bots.trials import Trial, trial_of_use
from vtt.engine.events import Refusal
from vtt.engine.special.limits import uses_left
from vtt.engine.special.lookup import prohibition
from vtt.engine.special.records import Situation, SpecialRule
from vtt.engine.special.using import Use, actions_of, limits_on
from vtt.games.action_points.bots.move_options import MoveOptions
from vtt.games.action_points.bots.plans import Plan
from vtt.games.action_points.bots.special.aiming import aimed_orders
from vtt.games.action_points.bots.special.circumstances import circumstances
from vtt.games.action_points.bots.special.deed_values import PA_SHARE, morale_gain
from vtt.games.action_points.bots.special.prospects import Prospects, added_pieces
from vtt.games.action_points.bots.special.screens import is_screen
from vtt.games.action_points.bots.special.traits import blows, traits_of
from vtt.games.action_points.bots.team_values import Estimates
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import MOST_PA
from vtt.games.action_points.rules.special.deeds import DEEDS
from vtt.wording.language import N_

# In figures' worth: what any use must gain, and what one of a few for the whole game must gain besides.
_LEAST_GAIN, _SCARCE = 0.02, 0.12
# The most uses for which the activation is planned afresh, in one decision.
_MOST_PLANS = 4
# The share of an action's worth that goes to the one that makes it possible.
_PREPARING = 0.7


class _Option(NamedTuple):
    """A legal use, with its `trial`, its cost in `pa`, and its `worth` apart from the present activation."""

    rule: SpecialRule
    order: Use
    trial: Trial[Skirmish]
    pa: int
    worth: float
    # Whether it makes another action possible.
    prepares: bool = False


def with_uses(plan: Plan, replan: Callable[[Estimates], Plan], rng: Random) -> Iterator[Choice]:
    """The plan's choices, after those of a better plan that takes an action, if there is one.

    `replan` plans the team's activation on a scratch position.
    """
    options = plan.options
    assert options.prospects
    best, most, plans = None, _LEAST_GAIN * options.estimates.figure_worth, _MOST_PLANS
    for option in sorted(_options(options.prospects, options.team, options), key=lambda each: -each.worth):
        after, first = _with_pa_gained(option, options.team), None
        if plans and _changes_the_activation(options, after):
            plans -= 1
            gain = option.worth + replan(options.estimates.on(after)).best - plan.best
            gain -= _pa_gained(option, options.team) * PA_SHARE * options.own.worth
        elif option.worth <= most and not _can_wait(option):
            continue
        else:
            first = _keeping(plan, option)
            gain = first.gain - plan.best if first else 0
            gain, first = (gain, first if _can_wait(option) else None) if option.pa else (option.worth, None)
        if gain > most:
            best, most = (option, first), gain
    if best:
        option, first = best
        if first:
            yield from first.choices(rng)
        yield _choice(option)
    yield from plan.choices(rng)


def uses_at_once(estimates: Estimates, team: str) -> Iterator[Choice]:
    """The uses, best first, of a team that has no plan: it has no PA, or would spend them on rallying."""
    own = estimates.team(team)
    rally = own.nerve * morale_gain(own, own.rules.rally_morale_steps) / own.rules.rally_cost
    price = 0 if "rally" in own.forbidden else rally
    gains = [(o.worth - o.pa * price, o) for o in _options(Prospects(estimates, team), team, None)]
    for gain, option in sorted(gains, key=lambda each: -each[0]):
        if gain > _LEAST_GAIN * estimates.figure_worth:
            yield _choice(option)


def _choice(option: _Option) -> Choice:
    message, rule = N_("{team}: using “{rule}”, which gains more than it costs."), option.rule
    names = {"team": str(option.order.unit)}
    return Choice(option.order, Reason(message, names, titles={"rule": rule.name or rule.written_id}))


def _legal(view: Skirmish, team: str, orders: list[Use]) -> Iterator[tuple[Use, Trial[Skirmish]]]:
    for order in orders:
        if not prohibition(view, Use.do, Situation(team, order.target or "")):
            try:
                yield order, trial_of_use(view, DEEDS, team, order)
            except Refusal:
                continue


def affordable(view: Skirmish, team: str) -> list[SpecialRule]:
    """The team's actions, less those for which it plainly lacks the PA or the uses."""
    return [
        rule
        for rule in actions_of(view, team)
        if not view.unit_of(team).dummy
        and (rule.action or {}).get("pa", 0) <= view.teams[team].pa
        and all(uses_left(view, *limit) for limit in limits_on(view, team, rule))
    ]


def _options(prospects: Prospects, team: str, moves: MoveOptions | None) -> Iterator[_Option]:
    estimates, view = prospects.estimates, prospects.view
    rules, barred, found = affordable(view, team), [], []
    for rule in rules:
        action, orders = rule.action or {}, aimed_orders(estimates, team, rule, moves)
        scarce = "uses" in action and action.get("per", "game") == "game"
        price = (
            _SCARCE * estimates.figure_worth * scarce * min(estimates.turns_left / action.get("uses", 1), 1)
        )
        own = [
            _Option(rule, order, trial, action.get("pa", 0), prospects.of_trial(trial) - price)
            for order, trial in _legal(view, team, orders)
        ]
        found += own
        if orders and not own and ("if" in action or "unless" in action):
            barred.append(orders)
    for option in found:
        after = option.trial.position
        gain = _prepared(estimates, team, after, barred) if barred and after.tokens != view.tokens else 0
        yield option._replace(worth=option.worth + gain, prepares=gain > 0)


def _prepared(estimates: Estimates, team: str, after: Skirmish, barred: list[list[Use]]) -> float:
    """What is gained by making one of the `barred` orders possible, as loading does for firing."""
    rested = after.with_team(team, pa=estimates.view.teams[team].pa)
    prospects = Prospects(estimates.on(rested), team)
    worths = (prospects.of_trial(trial) for orders in barred for _, trial in _legal(rested, team, orders))
    return _PREPARING * max([0, *worths])


def _pa_gained(option: _Option, team: str) -> int:
    return sum(d.value for d, chance in option.trial.deeds if (d.key, d.team, chance) == ("pa", team, 1))


def _with_pa_gained(option: _Option, team: str) -> Skirmish:
    after, gained = option.trial.position, _pa_gained(option, team)
    return after.with_team(team, pa=min(max(after.teams[team].pa + gained, 0), MOST_PA)) if gained else after


def _changes_the_activation(options: MoveOptions, after: Skirmish) -> bool:
    """Whether the team could do other things in `after`, or would draw other fire, than with fewer PA."""
    view, team, own = options.view, options.team, options.own
    # Any other piece than a screen would need the table to be mapped afresh.
    if not after.teams[team].pa or not all(map(is_screen, added_pieces(view, after))):
        return False
    if after.setup is not view.setup or after.teams[team].pa > options.pa:
        return True
    if after.tokens == view.tokens and after.counters == view.counters:
        return False
    now, then = options.estimates, options.estimates.on(after)
    changed = circumstances(after, team) is not circumstances(view, team)
    if changed and _means(view, team) != _means(after, team):
        return True
    values = options.values
    for foe, shots, fire in zip(values.foes, values.shots, options.fire_on_way, strict=True):
        known = now.is_ruled(foe)
        if not (changed or (known and circumstances(after, foe.name) is not circumstances(view, foe.name))):
            continue
        if shots.any() and then.arms(own, foe) != now.arms(own, foe):
            return True
        if fire.any() and then.arms(foe, own, reaction=True) != now.arms(foe, own, reaction=True):
            return True
        near = known and view.gap(team, foe.name) <= options.pa * view.rules.speeds.foot.clear
        if near and blows(after, team, foe.name) > blows(view, team, foe.name):
            return True
    return False


def _means(view: Skirmish, team: str) -> tuple[object, ...]:
    """What the team's own activation depends on, apart from its weapons."""
    traits, ignored = traits_of(view, team), circumstances(view, team).subjects
    passed = {subject for subject in ignored if subject and subject[0] in ("ignore", "allow")}
    return traits.rules, traits.pace, traits.forbidden - {"react"}, traits.experience.chance, passed


def _can_wait(option: _Option) -> bool:
    """Whether the use does no more than lay tokens on the team, and so can come after a move."""
    return option.rule.aims_at is None and not (option.trial.deeds or option.prepares)


def _keeping(plan: Plan, option: _Option) -> Plan | None:
    """The plan with the option's PA set aside, and its worth on each post. None if it is worth nothing."""
    options, moving = plan.options, option.worth
    assert options.prospects
    if _can_wait(option) and options.moved.view.tokens != options.view.tokens:
        # The move may take away what the use would give back.
        moved, prospects = options.moved.view, options.prospects
        for _, trial in _legal(moved, options.team, [option.order]):
            moving = prospects.of_trial(trial, [options.team]) - prospects.of_position(moved, [options.team])
    if max(moving, option.worth) <= 0 or not option.pa:
        return None
    return plan.keeping(option.pa, np.where(options.posts.pa > 0, moving, option.worth))
