"""Changing a scenario for a playtest: by a setting, a weapon, a profile, a special rule, or a variant."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, reduce
from pathlib import Path
from typing import Any, NamedTuple

from vtt.engine.position import Position
from vtt.engine.special.records import SpecialRule
from vtt.files.armies.finding import find_army
from vtt.files.documents.reading import read_document
from vtt.files.scenarios.missions import with_mission
from vtt.files.scenarios.opening import build_scenario, open_scenario, read_scenario
from vtt.files.scenarios.variants import Variant, open_variant, own_variants, shipped_variants, variants_for
from vtt.files.text.problems import BadInput, Problem, bad_input, unknown
from vtt.files.text.records import overlaid, parsed, plain
from vtt.playtest.scorer import scorer_for
from vtt.playtest.special_changes import PREFIX, special_changes, special_differences, with_special_changes
from vtt.session.house_rules.amending import amended, changes_in_play
from vtt.session.house_rules.checks import ImpossibleRules
from vtt.session.house_rules.sets import HouseRules, trait_values
from vtt.wording.language import N_, _, localised
from vtt.wording.rulebook.changes import change_text
from vtt.wording.rulebook.settings import TRAITS, fields_of

_SECTIONS = ("weapons", "profiles")


class StatLine(NamedTuple):
    """The values of a profile, a weapon or one of its modes that the lab offers to change.

    `key` is its dotted path in a change, such as `weapons.rifle`.
    """

    key: str
    name: str
    values: Mapping[str, Any]


class LabScenario:
    """A scenario file, opened so that changes can be tried on it. Raises `BadInput`.

    A change is `KEY=VALUE`, or the name of a variant. A `mission` is laid on the table first.
    """

    def __init__(self, path: Path, mission: str = "") -> None:
        self.path, self.mission = path, mission
        self.position = open_scenario(path)
        self._document = read_scenario(path)
        if mission:
            self._document = with_mission(self._document, self.position.setup, mission)
            self.position = build_scenario(self._document, path)
        self.stats = scorer_for(self.position).stats

    def changed(self, *stages: Sequence[str]) -> Position:
        """The opening position after each list of changes in turn.

        In each stage a variant comes first, since it replaces every setting. Raises `BadInput`.
        """
        for stage in stages:
            if cause := conflict_text(stage):
                raise bad_input("", cause)
        changes = [change for stage in stages for change in sorted(stage, key=_is_value)]
        document, position = self._document, self.position
        for change in filter(is_stat, changes):
            with _blaming(change):
                document = self._with_stat(document, *_split(change))
                position = build_scenario(document, self.path)
        house, known = HouseRules.of(position), dict[str, SpecialRule]()
        for stage in stages:
            known |= {rule.id: rule for rule in house.special}
            for change in sorted(stage, key=_is_value):
                with _blaming(change):
                    if not _is_value(change):
                        house = house.loading(_variant(house, change).house)
                    elif not (is_stat(change) or _is_special(change)):
                        house = _with_value(house, *_split(change))
            special = [_split(change) for change in dict.fromkeys(stage) if _is_special(change)]
            house = with_special_changes(position, house, known, special)
        if clash := house.contradiction:
            raise bad_input(" ".join(changes), clash)
        try:
            return amended(position, house)
        except ImpossibleRules as cause:
            raise bad_input(" ".join(changes), str(cause)) from cause

    def differences(self, before: Sequence[str], changes: Sequence[str]) -> list[str]:
        """In words, what the `changes` do on top of those `before`."""
        was, after = self.changed(before), self.changed(before, changes)
        house = HouseRules.of(after)
        lines = [
            change_text(house.ruleset, each) for each in changes_in_play(was, house) if "special" not in each
        ]
        lines += special_differences(was, after)
        earlier = dict(map(_split, filter(is_stat, before)))
        for key, now in dict(map(_split, filter(is_stat, changes))).items():
            label, old = self._stat(key)
            if (old := earlier.get(key, old)) != now:
                lines.append(_("{setting}: {now} (was: {was})", setting=label, now=now, was=old))
        return lines

    def variant_name(self, before: Sequence[str], changes: Sequence[str]) -> str:
        """The name of the saved variant which the `changes` name, or amount to. Empty if there is none."""
        was, now = HouseRules.of(self.changed(before)), self.changed(before, changes)

        def in_force(variant: Variant) -> bool:
            return not changes_in_play(now, was.loading(variant.house))

        found = [_variant(was, change) for change in reversed(changes) if not _is_value(change)]
        if not found and changes_in_play(now, was):
            saved = variants_for(was.ruleset).values()
            found = [each for each in saved if isinstance(each, Variant) and in_force(each)]
        if not found:
            return ""
        name = localised(found[0].name)
        whole = in_force(found[0]) and not any(map(is_stat, changes))
        return name if whole else _("{name}, with changes", name=name)

    @cached_property
    def items(self) -> list[StatLine]:
        """The weapons and then the profiles that the scenario's figures use."""
        profiles = dict.fromkeys(f.profile.id for f in self.position.figures.values() if f.profile.id)
        carried = (
            w for name in profiles for p in self._entries("profiles", name) for w in p.get("weapons", ())
        )
        named = [
            *(("weapons", name) for name in dict.fromkeys(carried)),
            *(("profiles", p) for p in profiles),
        ]
        return [item for section, name in named for item in self._items(section, name)]

    def _items(self, section: str, name: str) -> Iterator[StatLine]:
        """The line of one profile or weapon, or a line for each of the weapon's modes."""
        entry = self._entries(section, name)[0]
        called = localised(entry.get("name") or name)
        for mode, own in (entry.get("modes") or {"": {}}).items():
            given = {**entry, **own}
            values = {key: given.get(key, stat.default) for key, stat in self.stats[section].items()}
            barred = ("range", "shots") if given.get("type") == "melee" else ()
            yield StatLine(
                f"{section}.{name}.modes.{mode}" if mode else f"{section}.{name}",
                f"{called} ({localised(own.get('name') or mode)})" if mode else called,
                {key: value for key, value in values.items() if value is not None and key not in barred},
            )

    def _stat(self, key: str) -> tuple[str, object]:
        """The label of the value at a dotted key, and what it is in the scenario."""
        section, name, *inner = key.split(".")
        owner, _dot, stat = key.rpartition(".")
        for item in self.items:
            if item.key == owner and stat in item.values:
                return f"{item.name}, {_(self.stats[section][stat].label)}", item.values[stat]
        value: Any = self._entries(section, name)[0]
        for step in inner:
            value = value.get(step, "–") if isinstance(value, Mapping) else "–"
        return key, value

    @cached_property
    def _armies(self) -> list[Mapping[str, Any]]:
        names = (side.get("army") for side in self._document.get("sides", ()))
        return [read_document(find_army(name, self.path)) for name in names if name]

    def _entries(self, section: str, name: str) -> list[Mapping[str, Any]]:
        """The definitions of a weapon or a profile. The scenario's own hides those of its armies."""
        sources = [self._document] if name in self._document.get(section, {}) else self._armies
        return [source[section][name] for source in sources if name in source.get(section, {})]

    def _with_stat(self, document: Mapping[str, Any], key: str, value: object) -> Mapping[str, Any]:
        """The document with one value of a weapon or a profile changed. Raises `BadInput`."""
        section, name, *inner = key.split(".")
        entries = self._entries(section, name)
        if not entries:
            known = [each for source in (self._document, *self._armies) for each in source.get(section, {})]
            what = N_("Unknown weapon “{name}”.") if section == "weapons" else N_("Unknown profile “{name}”.")
            raise bad_input("", unknown(what, name, known))
        if entries[0] != entries[-1]:
            raise bad_input("", _("Each army has its own “{name}”. Rename one of them first.", name=name))
        if not inner:
            raise bad_input(
                "", _("Name the value to change, as in “{example}”.", example=_example(key, self))
            )
        modes = entries[0].get("modes", {})
        if inner[0] == "modes" and inner[1:] and inner[1] not in modes:
            raise bad_input("", unknown(N_("Unknown key “{name}”."), inner[1], list(modes)))
        entry = document.get(section, {}).get(name, entries[0])
        if modes and inner[0] != "name" and all(inner[0] in mode for mode in modes.values()):
            example = f"{section}.{name}.modes.{next(iter(modes))}.{inner[0]}={value_text(value)}"
            cause = _("Each of its modes has its own value. Name one, as in “{example}”.", example=example)
            raise bad_input("", cause)
        return overlaid(document, {section: {name: overlaid(entry, _nested(inner, value))}})


@contextmanager
def _blaming(change: str) -> Iterator[None]:
    """Names the change in a `BadInput` that names no file."""
    try:
        yield
    except BadInput as error:
        raise BadInput(error.problems, error.source or change) from error


def conflict_text(changes: Sequence[str]) -> str:
    """Why these changes cannot all be made together: one would undo another. Empty if they can."""
    variants = list(dict.fromkeys(change for change in changes if not _is_value(change)))
    if len(variants) > 1:
        return _(
            "Give only one variant: “{second}” would replace all of “{first}”.",
            first=variants[0],
            second=variants[1],
        )
    given: dict[str, Any] = {}
    for change in filter(_is_value, changes):
        key, value = _split(change)
        for setting, own in _settings(key.removeprefix("rules."), value):
            if setting in given and given[setting] != own:
                return _(
                    "“{name}” is given two values, {first} and {second}. Give one, and try the other in "
                    "another run.",
                    name=setting,
                    first=value_text(given[setting]),
                    second=value_text(own),
                )
            given[setting] = own
    return ""


def _settings(key: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Each single value that a change sets, by its dotted name. A table sets several."""
    # A special rule that is written whole may then have its values changed.
    if not isinstance(value, Mapping) or key.startswith(PREFIX):
        yield key, value
        return
    for inner, own in value.items():
        yield from _settings(f"{key}.{inner}", own)


def value_text(value: object) -> str:
    """A value as a change writes it after its `=`."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)


def house_changes(position: Position, house: HouseRules) -> list[str]:
    """The `KEY=VALUE` changes that turn the position's rules into these."""
    changes = []
    for change in (change for change in changes_in_play(position, house) if "special" not in change):
        key = change.get("setting") or f"kinds.{change['kind']}.{change['trait']}"
        changes.append(f"{key}={value_text(change['now'])}")
    return changes + special_changes(position.special_rules, house.special)


def _example(key: str, scenario: LabScenario) -> str:
    return f"{key}.{next(iter(scenario.stats[key.partition('.')[0]]))}=4"


def _is_value(change: str) -> bool:
    """Whether a change is `KEY=VALUE`, and not the name or the file of a variant."""
    return "=" in change and not os.path.isfile(change)


def is_stat(change: str) -> bool:
    """Whether a change is to a weapon or a profile, and not to the rules."""
    return _is_value(change) and change.strip().startswith(tuple(f"{section}." for section in _SECTIONS))


def _is_special(change: str) -> bool:
    return _is_value(change) and change.strip().startswith(PREFIX)


def _split(change: str) -> tuple[str, Any]:
    """The key and the value of a change. A Strength of +1 is not one of 1."""
    key, _equals, text = (part.strip() for part in change.partition("="))
    relative = key.endswith("strength") and text.startswith("+") and not key.startswith(PREFIX)
    return key, text if relative else value_of(text)


def value_of(text: str) -> Any:
    """The value that a change writes after its `=`: TOML, or else bare text."""
    try:
        return tomllib.loads("value = " + re.sub(r"^(\d+),(\d+)$", r"\1.\2", text))["value"]
    except (ValueError, RecursionError):
        return text


def _nested(keys: Sequence[str], value: Any) -> Any:
    return reduce(lambda inner, key: {key: inner}, reversed(keys), value)


def _with_value(house: HouseRules, key: str, value: Any) -> HouseRules:
    """The house rules with one setting, or one trait of a kind of terrain, changed."""
    keys = key.removeprefix("rules.").split(".")
    fields = fields_of(house.ruleset)
    if keys[0] == "kinds" and len(keys) == 3:
        return _with_trait(house, keys[1], keys[2], value)
    if not any(field.keys[: len(keys)] == tuple(keys) for field in fields.values()):
        raise bad_input("", unknown(N_("Unknown setting “{name}”."), key, list(fields)))
    rules = parsed(type(house.rules), overlaid(plain(house.rules), _nested(keys, value)))
    return replace(house, rules=rules)


def _with_trait(house: HouseRules, kind: str, trait: str, value: Any) -> HouseRules:
    if kind not in house.kinds:
        raise bad_input("", unknown(N_("Unknown kind “{name}”."), kind, list(house.kinds)))
    if trait not in TRAITS:
        raise bad_input("", unknown(N_("Unknown key “{name}”."), trait, list(TRAITS)))
    if isinstance(getattr(house.kinds[kind], trait), bool):
        value = parsed(bool, value)
    elif value not in (choices := trait_values(house.kinds[kind], trait)):
        raise bad_input("", unknown(N_("Unknown value “{name}”."), value, choices))
    return house.with_traits(kind, **{trait: value})


def _variant(house: HouseRules, name: str) -> Variant:
    """The variant of that name or in that file. Raises `BadInput`."""
    known = {path.stem: path for path in own_variants()} | shipped_variants()
    if name in fields_of(house.ruleset) and name not in known:
        raise bad_input("", _("Give it a value, as in “{name}=1”.", name=name))
    if not os.path.isfile(name) and name not in known:
        cause = N_("This is not SETTING=VALUE, nor a file, nor the name of a variant.")
        raise BadInput([Problem("", unknown(cause, name, list(known)))])
    path = Path(name) if os.path.isfile(name) else known[name]
    return open_variant(path, house.ruleset)
