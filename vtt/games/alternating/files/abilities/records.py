"""An ability's text, what is known of whoever has it, and what reading it comes to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from vtt.games.alternating.files.forms import AbilitySource

Entry = dict[str, Any]


class UnreadError(Exception):
    """A sentence says something that the reader does not know, or that no special rule can say."""


class AbilityText(NamedTuple):
    """An ability as a roster gives it."""

    name: str
    text: str
    source: AbilitySource = "unit"


class Context(NamedTuple):
    """What a text may refer to: the `names` of the unit and of its figures, and those of its `weapons`.

    `keywords` and `leadership` are the bearer's. `figures` is the size of the unit.
    """

    ability: str = ""
    source: AbilitySource = "unit"
    names: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    keywords: frozenset[str] = frozenset()
    leadership: int = 0
    figures: int = 1


@dataclass
class Reading:
    """What a text comes to: the `effects` and the `action` of a special rule, and the clauses `left`.

    `keys` are those of a unit or a power that it sets; `without` names a kind of trait that the unit lacks.
    It `includes` the rules that it only names. It `suspends` other abilities by name, each on a condition.
    One that is `of_weapon` speaks of “this weapon”. Its `notes` are for the review, and not yet translated.
    """

    effects: list[Entry] = field(default_factory=list)
    action: Entry | None = None
    keys: Entry = field(default_factory=dict)
    includes: list[str] = field(default_factory=list)
    suspends: dict[str, Entry] = field(default_factory=dict)
    left: list[str] = field(default_factory=list)
    of_weapon: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def does_something(self) -> bool:
        return bool(self.effects or self.keys or self.includes or self.suspends)

    @property
    def entry(self) -> Entry:
        """Its part of a special rule, as a file holds it."""
        return {**({} if self.action is None else {"action": self.action}), "effects": self.effects}


def all_of(conditions: list[Entry]) -> Entry:
    """One condition that holds when all of these do."""
    merged: Entry = {}
    for condition in conditions:
        for key, wanted in condition.items():
            if key not in merged or merged[key] == wanted:
                merged[key] = wanted
            elif key in ("target", "bearer"):
                merged[key] = all_of([merged[key], wanted])
            elif key == "not":
                merged[key] = {"any": [merged[key], wanted]}
            else:
                merged["all"] = [*merged.get("all", []), *(wanted if key == "all" else [{key: wanted}])]
    return merged


def any_of(conditions: list[Entry]) -> Entry:
    """One condition that holds when any of these does."""
    return conditions[0] if len(conditions) == 1 else {"any": conditions}


def with_condition(effect: Mapping[str, Any], condition: Entry, key: str = "if") -> Entry:
    """The effect or the action, with one more condition under that key."""
    return {**effect, key: all_of([effect.get(key, {}), condition])} if condition else dict(effect)


def shallow(effect: Entry) -> Entry:
    """The effect with what must not hold moved to its `unless`, since conditions go only so deep."""
    conditions = dict(effect.get("if", {}))
    target = dict(conditions.pop("target", {}))
    barred = [*_alternatives(conditions.pop("not", None)), *_alternatives(effect.get("unless"))]
    barred += [{"target": each} for each in _alternatives(target.pop("not", None))]
    if not barred:
        return effect
    flat = [
        {"target": inner}
        for each in barred
        if each.keys() == {"target"}
        for inner in _alternatives(each["target"])
    ]
    flat += [each for each in barred if each.keys() != {"target"}]
    kept = {**conditions, **({"target": target} if target else {})}
    rest = {key: value for key, value in effect.items() if key != "if"}
    return {**rest, **({"if": kept} if kept else {}), "unless": any_of(flat)}


def _alternatives(condition: Entry | None) -> list[Entry]:
    if not condition:
        return []
    return (
        [each for part in condition["any"] for each in _alternatives(part)]
        if condition.keys() == {"any"}
        else [condition]
    )
