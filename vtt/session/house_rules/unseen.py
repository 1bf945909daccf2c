"""B14: keeping the special rules that a player cannot see while he changes those that he can."""

from dataclasses import replace
from itertools import count

from vtt.engine.position import Position
from vtt.engine.special.bearers import bearers_of
from vtt.engine.special.records import SpecialRule, given_also
from vtt.session.house_rules.sets import HouseRules, comparable
from vtt.wording.special_rules.names import name_of


def with_unseen_rules(house: HouseRules, position: Position, view: Position) -> HouseRules:
    """House rules that were made from a `view`, with the rules and bearers that only the `position` has.

    A change to a rule in view reaches its unseen bearers, and so does removing it.
    """
    seen, edited = {rule.id: rule for rule in view.special_rules}, house.special_by_id
    taken = {*edited, *(rule.id for rule in position.special_rules)}
    rules: list[SpecialRule] = []
    for whole in position.special_rules:
        rule = edited.pop(whole.id, None)
        if whole.id in seen:
            rules += [_with_bearers(rule, whole, seen[whole.id])] if rule else []
        elif rule is None:
            rules.append(whole)
        elif _is_same_rule(rule, whole):
            rules.append(_with_bearers(rule, whole, SpecialRule(id=whole.id)))
        else:
            free = next(name for number in count(2) if (name := f"{rule.id}-{number}") not in taken)
            rules += [whole, replace(rule, id=free, name=rule.name or name_of(rule))]
    return replace(house, special=(*rules, *edited.values()))


def _with_bearers(rule: SpecialRule, whole: SpecialRule, seen: SpecialRule) -> SpecialRule:
    """The rule, given also to the bearers of `whole` that `seen` lacks."""
    for kind, names in whole.given_to.items():
        if unseen := [name for name in names if name not in seen.given_to.get(kind, ())]:
            rule = given_also(rule, kind, *unseen)
    return whole if comparable(rule) == comparable(whole) else rule


def _is_same_rule(rule: SpecialRule, unseen: SpecialRule) -> bool:
    """Whether a rule is another copy of the unseen one with its id, and not a new one named alike."""
    shares_a_bearer = not set(bearers_of(rule)).isdisjoint(bearers_of(unseen))
    return shares_a_bearer or (rule.action, rule.effects) == (unseen.action, unseen.effects)
