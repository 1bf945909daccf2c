"""T14: the lab's changes to special rules: leaving one out, changing a value in it, or writing it whole."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from vtt.engine.amounts import Amount
from vtt.engine.position import Position
from vtt.engine.special.records import SpecialRule
from vtt.engine.special.vocabulary import MOST_RULES
from vtt.engine.terrain import KINDS, TerrainKind
from vtt.files.special_rules.entries import read_rules, rule_entry
from vtt.files.text.problems import BadInput, bad_input, unknown
from vtt.files.text.records import parsed, plain
from vtt.session.house_rules.sets import HouseRules
from vtt.wording.language import N_, _
from vtt.wording.special_rules.labels import key_label
from vtt.wording.special_rules.names import name_of
from vtt.wording.special_rules.sentences import rule_text

PREFIX = "special_rules."
_SWITCHES = {"on": True, "off": False, "true": True, "false": False}

Keys = tuple[str, ...]


class RuleNumber(NamedTuple):
    """A number in a rule, or dice such as D3. Its `keys` lead to it, and count a list's items from 1."""

    keys: Keys
    value: float | str

    def label(self, position: Position) -> str:
        """What it is called within its effect or its action."""
        keys = [key for key in self.keys if not key.isdecimal()]
        withins = ["" if key == "effects" else key for key in keys]
        return " › ".join(
            key_label(position, key, within) for within, key in zip(withins, keys[1:], strict=False)
        )


def numbers_of(rule: SpecialRule) -> list[RuleNumber]:
    """The numbers of the rule's action, and then of each effect."""
    return list(_numbers({"action": rule.action or {}, "effects": rule.effects}, ()))


def _numbers(value: Any, keys: Keys) -> Iterator[RuleNumber]:
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _numbers(inner, (*keys, key))
    elif isinstance(value, list | tuple):
        for number, inner in enumerate(value, 1):
            yield from _numbers(inner, (*keys, str(number)))
    elif Amount.read(value) if isinstance(value, str) else not isinstance(value, bool):
        yield RuleNumber(keys, value)


def with_special_changes(
    position: Position,
    house: HouseRules,
    known: Mapping[str, SpecialRule],
    changes: Sequence[tuple[str, Any]],
) -> HouseRules:
    """The house rules after those (key, value) changes, whatever their order. Raises `BadInput`.

    A rule that is `known` can be put back in force.
    """
    rules = {**known, **{rule.id: rule for rule in house.special}}
    wanted: dict[str, list[tuple[Keys, Any]]] = {}
    # The shortest first, so that a rule is written before a value in it is changed.
    for key, value in sorted(changes, key=lambda change: len(change[0])):
        try:
            name, keys = _rule_and_keys(key.removeprefix(PREFIX), value, [*rules, *wanted])
        except BadInput as error:
            raise BadInput(error.problems, key) from error
        wanted.setdefault(name, []).append((keys, value))
    for name, own in wanted.items():
        rule = _changed(position, house, name, rules.get(name), own)
        house = house.with_special(rule) if rule else house.without_special(name)
    if len(house.special) > MOST_RULES:
        cause = N_("A game takes at most {most} special rules, not {count}.")
        raise bad_input("", _(cause, most=MOST_RULES, count=len(house.special)))
    return house


def _rule_and_keys(path: str, value: Any, names: Sequence[str]) -> tuple[str, Keys]:
    """The id that a path starts with, and the keys after it. A table under a new id is a new rule."""
    if fitting := [name for name in names if f"{path}.".startswith(f"{name}.")]:
        name = max(fitting, key=len)
        return name, tuple(path.removeprefix(name).split(".")[1:])
    if isinstance(value, Mapping):
        return path, ()
    raise bad_input("", unknown(N_("Unknown special rule “{name}”."), path.partition(".")[0], names))


def _changed(
    position: Position,
    house: HouseRules,
    name: str,
    rule: SpecialRule | None,
    changes: Sequence[tuple[Keys, Any]],
) -> SpecialRule | None:
    """One rule after its changes. None if it is left out."""
    entry, kinds = (rule_entry(rule), dict(rule.kinds)) if rule else ({}, {})
    for keys, value in changes:
        place = ".".join([PREFIX + name, *keys])
        if keys:
            _put(entry, keys, value, place)
        elif isinstance(value, Mapping):
            entry = dict(value)
            kinds |= parsed(dict[str, TerrainKind], entry.pop("kinds", {}), ["special_rules", name, "kinds"])
        elif (switch := _SWITCHES.get(str(value).lower())) is None:
            example = ".".join(
                [place, *next((each.keys for each in numbers_of(rule or SpecialRule(id=name))), ["name"])]
            )
            raise bad_input(
                place, _("Give “off”, “on”, or a value in it, as in “{example}=2”.", example=example)
            )
        elif not switch and len(changes) > 1:
            raise bad_input(place, _("A rule that is left out cannot be changed too."))
        elif not switch:
            return None
    # A standard kind is placed as it stands in the book, unless the rule has its own.
    read = read_rules(position.vocabulary, {name: entry}, {**house.kinds, **KINDS, **kinds})[name]
    return replace(read, source=rule.source) if rule else read


def _put(entry: dict[str, Any], keys: Keys, value: Any, place: str) -> None:
    """Sets the value at those keys of a rule's entry. Raises `BadInput`."""
    holder: Any = entry
    for depth, key in enumerate(keys, 1):
        step: Any = key
        if isinstance(holder, list):
            if key not in map(str, range(1, len(holder) + 1)):
                raise bad_input(
                    place, _("Give a number from 1 to {most}, not “{name}”.", most=len(holder), name=key)
                )
            step = int(key) - 1
        elif not isinstance(holder, dict):
            raise bad_input(place, unknown(N_("Unknown key “{name}”."), key, []))
        if depth == len(keys):
            holder[step] = value
        else:
            holder = holder[step] if isinstance(holder, list) else holder.setdefault(step, {})


def special_changes(before: Sequence[SpecialRule], after: Sequence[SpecialRule]) -> list[str]:
    """The `KEY=VALUE` changes that turn one set of rules into the other."""
    changes = []
    for name, was, now in _pairs(before, after):
        if now is None:
            changes.append(f"{PREFIX}{name}=off")
        elif was and (numbers := _changed_numbers(was, now)):
            changes += (f"{PREFIX}{name}.{'.'.join(new.keys)}={new.value}" for _old, new in numbers)
        else:
            kinds = (
                {"kinds": {kind: plain(traits) for kind, traits in now.kinds.items()}} if now.kinds else {}
            )
            changes.append(f"{PREFIX}{name}={_inline(rule_entry(now) | kinds)}")
    return changes


def special_differences(before: Position, after: Position) -> list[str]:
    """In words, how the special rules of two positions differ."""
    lines = []
    for _name, was, now in _pairs(before.special_rules, after.special_rules):
        if was and now and (numbers := _changed_numbers(was, now)):
            for old, new in numbers:
                part = [part_name(new.keys).lower()] * (new.keys[0] == "effects" and len(now.effects) > 1)
                label = ", ".join([name_of(now), *part, new.label(after)])
                lines.append(_("{setting}: {now} (was: {was})", setting=label, now=new.value, was=old.value))
        elif now:
            what = N_("Special rule changed: {name}") if was else N_("New special rule: {name}")
            lines.append(f"{_(what, name=name_of(now))}. {rule_text(after, now)}")
        elif was:
            lines.append(_("Special rule removed: {name}", name=name_of(was)))
    return lines


def part_name(keys: Keys) -> str:
    """What the action or the effect that those keys lead into is called."""
    return _("Its action") if keys[0] == "action" else _("Effect {number}", number=keys[1])


def _pairs(
    before: Sequence[SpecialRule], after: Sequence[SpecialRule]
) -> Iterator[tuple[str, SpecialRule | None, SpecialRule | None]]:
    """The id of each rule that differs, with what it was and is. Where it comes from does not count."""
    was, now = ({rule.id: replace(rule, source="variant") for rule in rules} for rules in (before, after))
    return ((name, was.get(name), now.get(name)) for name in was | now if was.get(name) != now.get(name))


def _changed_numbers(was: SpecialRule, now: SpecialRule) -> list[tuple[RuleNumber, RuleNumber]]:
    """The numbers that differ, each as it was and is. None if anything else differs too."""
    old, entry = {number.keys: number for number in numbers_of(was)}, rule_entry(was)
    pairs = [(old[new.keys], new) for new in numbers_of(now) if old.get(new.keys, new) != new]
    for _old, new in pairs:
        _put(entry, new.keys, new.value, "")
    return pairs if (entry, was.kinds) == (rule_entry(now), now.kinds) else []


def _inline(value: Any) -> str:
    """The value as TOML on one line, which tomli-w does not write."""
    if isinstance(value, Mapping):
        pairs = (
            f"{key if re.fullmatch(r'[A-Za-z0-9_-]+', key) else _inline(key)} = {_inline(own)}"
            for key, own in value.items()
            if own is not None
        )
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False)
