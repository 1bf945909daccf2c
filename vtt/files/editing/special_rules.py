"""Writing a special rule into a scenario or an army, with each thing that bears it naming it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from vtt.engine.position import Position
from vtt.engine.special.bearers import bearers_of
from vtt.engine.special.records import SpecialRule
from vtt.files.editing.entries import Entry, changed, value_at
from vtt.files.special_rules.entries import rule_entry
from vtt.files.text.problems import Keys

Document = Mapping[str, Any]


def _bearers(document: Document) -> Iterator[tuple[str, str, Keys]]:
    """Each entry of a document that can name rules: its kind of bearer, its id, and its keys."""
    for table in ("profiles", "weapons", "kinds"):
        for name, entry in document.get(table, {}).items():
            yield table, name, [table, name]
            modes = entry.get("modes") or {}
            for mode in modes:
                yield table, f"{name}:{mode}" if len(modes) > 1 else name, [table, name, "modes", mode]
    for index, unit in enumerate(document.get("units", [])):
        yield "units", unit["id"], ["units", index]
    for rank, side in enumerate(document.get("sides", [])):
        yield "sides", side.get("id", ""), ["sides", rank]
        for index, unit in enumerate(side.get("units") or []):
            yield "units", unit["id"], ["sides", rank, "units", index]
    for index, piece in enumerate(document.get("terrain", [])):
        yield "pieces", piece.get("id") or f"{piece['kind']}-{index + 1}", ["terrain", index]


def _renaming(document: Document, keys: Keys, change: Callable[[list[str]], list[str]]) -> Document:
    names = value_at(document, keys).get("special_rules", [])
    after = change(names)
    return document if after == names else changed(document, keys, special_rules=after or None)


def _detached(document: Document, name: str) -> Document:
    for _kind, _bearer, keys in list(_bearers(document)):
        document = _renaming(document, keys, lambda names: [each for each in names if each != name])
    return document


def without_rule(document: Document, name: str) -> Document:
    """The document without a rule, which nothing names any more."""
    rules = {key: entry for key, entry in document.get("special_rules", {}).items() if key != name}
    after: Document = changed(_detached(document, name), [], special_rules=rules or None)
    return after


def with_rule(document: Document, rule: SpecialRule, *, regiven: bool = False) -> Document:
    """The document with the rule, in place of any of its id.

    One that is `regiven` always has a `given_to`, and so is taken from whatever an army's file gives it to.
    """
    entry = {"given_to": {}} | rule_entry(rule) if regiven else rule_entry(rule)
    document = _detached(document, rule.id)
    document = {**document, "special_rules": {**document.get("special_rules", {}), rule.id: entry}}
    # A scenario's profiles and weapons do not serve an army that is brought, and a kind hands on its rules.
    tables = ("units", "pieces") if "table" in document else ("units", "profiles", "weapons")
    return _named_by_bearers(document, rule.id, tables, keep=regiven)


def with_bearers_naming(army: Document) -> Document:
    """The army in which each unit, profile and weapon names its own rules, which then follow it."""
    for name, entry in army.get("special_rules", {}).items():
        if entry.get("given_to"):
            army = _named_by_bearers(army, name, ("units", "profiles", "weapons"))
    return army


def _named_by_bearers(
    document: Document, name: str, tables: tuple[str, ...], *, keep: bool = False
) -> Document:
    """The document in which a rule's bearers in those `tables` name it, and are not in its `given_to`."""
    left = {kind: list(ids) for kind, ids in document["special_rules"][name].get("given_to", {}).items()}
    for kind, bearer, keys in list(_bearers(document)):
        if kind in tables and bearer in left.get(kind, ()):
            left[kind].remove(bearer)
            document = _renaming(document, keys, lambda names: list(dict.fromkeys([*names, name])))
    given = {kind: ids for kind, ids in left.items() if ids}
    after: Document = changed(document, ["special_rules", name], given_to=given if given or keep else None)
    return after


def without_bearer(document: Document, kind: str, bearer: str) -> Document:
    """The document in which no rule is `given_to` something that has gone."""
    for name, entry in document.get("special_rules", {}).items():
        if bearer in (ids := entry.get("given_to", {}).get(kind, [])):
            left = [other for other in ids if other != bearer]
            document = changed(document, ["special_rules", name, "given_to"], **{kind: left or None})
    return document


def army_rules(position: Position) -> list[SpecialRule]:
    """The rules of an army alone on its table, as its file has them: its side is `everyone`."""
    return [
        replace(
            rule,
            everyone="sides" in rule.given_to,
            given_to={kind: names for kind, names in rule.given_to.items() if kind != "sides"},
        )
        for rule in position.special_rules
    ]


def rules_named_by(position: Position, side: str) -> dict[str, SpecialRule]:
    """A position's rules, under the ids by which that side's entries name them."""
    other = position.setup.opponent(side)
    rules = sorted(position.special_rules, key=lambda rule: rule.id.startswith(f"{side}/"))
    return {rule.id.removeprefix(f"{side}/"): rule for rule in rules if not rule.id.startswith(f"{other}/")}


def naming_rules(entry: Entry, rules: Mapping[str, SpecialRule], *bearers: tuple[str, str]) -> Entry:
    """The entry, naming just those of the `rules` that are given to one of the `bearers`."""
    names = [name for name, rule in rules.items() if not set(bearers_of(rule)).isdisjoint(bearers)]
    after: Entry = changed(entry, [], special_rules=names or None)
    return after
