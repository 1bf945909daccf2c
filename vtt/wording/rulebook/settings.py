"""A game's settings as players meet them: their limits, from the ruleset, and their words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from functools import cache, reduce
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from vtt.catalogue import GAMES
from vtt.engine.settings import Clause
from vtt.wording.language import N_, _, localised
from vtt.wording.numbers import decimal, with_unit
from vtt.wording.rulebook.source import source
from vtt.wording.terms import capitalised, term, yes_or_no

T = TypeVar("T")

MARKS = {"text": N_("text"), "reading": N_("reading"), "added": N_("added")}
MEANINGS = {
    "text": N_("The author's rule."),
    "reading": N_("The author is unclear, and this is how the engine reads him."),
    "added": N_("The author is silent, and the engine fills the gap."),
}
TRAITS = {
    "movement": N_("Movement"),
    "sight": N_("Sight"),
    "cover": N_("Cover"),
    "infantry_pass": N_("Infantry go through"),
}


@dataclass(frozen=True)
class SettingField:
    """One value that a house rule can change: a whole setting, or one cell of its table.

    `form` is its type. `least` is itself barred if `above`.
    """

    ruleset: str
    keys: tuple[str, ...]
    form: type
    choices: tuple[str, ...] = ()
    least: float = 0
    most: float = 0
    above: bool = False

    @property
    def id(self) -> str:
        """Its dotted name, as files and `--set` write it."""
        return ".".join(self.keys)

    @property
    def unit(self) -> str:
        """What its number measures, such as "length" or "percent". Empty for a plain number."""
        return str(source(self.ruleset)["settings"][self.keys[0]].get("unit", ""))

    @property
    def label(self) -> str:
        whole = localised(source(self.ruleset)["settings"][self.keys[0]]["label"])
        cell = ", ".join(word(self.ruleset, key) for key in self.keys[1:])
        return f"{whole} ({cell})" if cell else whole

    @property
    def default(self) -> Any:
        return self.of(GAMES[self.ruleset].ruleset().standard_rules)

    def of(self, rules: object) -> Any:
        """Its value in these rules."""
        return reduce(getattr, self.keys, rules)

    def set(self, rules: T, value: object) -> T:
        """A copy of the rules in which it has this value."""
        changed: T = _with(rules, self.keys, value)
        return changed

    def allows(self, number: float) -> bool:
        """Whether the number is within its limits, and whole if it must be."""
        whole = self.form is not int or float(number).is_integer()
        return whole and self.least <= number <= self.most and not (self.above and number == self.least)

    def worded(self, value: Any) -> str:
        """As `shown`, but a number that stands for something else, such as no limit, is put in words."""
        special = source(self.ruleset)["settings"][self.keys[0]].get("special", {})
        words = next((words for number, words in special.items() if int(number) == value), None)
        return localised(words) if words else self.shown(value)

    def shown(self, value: Any) -> str:
        """A value as players read it: yes or no, the word for a choice, or a number with its unit."""
        if self.form is bool:
            return yes_or_no(value)
        if self.choices:
            return word(self.ruleset, value)
        number = decimal(value * 100 if self.unit == "share" else value, "0.######")
        match self.unit:
            case "length":
                return with_unit(GAMES[self.ruleset].ruleset().unit, number)
            case "modifier":
                return f"+{number}" if value >= 0 else number
            case "percent" | "share":
                return _("{number}%", number=number)
        return number


@dataclass(frozen=True)
class Setting:
    """One setting of a game: its values, and the `clause` that says which rule it belongs to."""

    ruleset: str
    name: str
    clause: Clause
    fields: tuple[SettingField, ...]

    @property
    def label(self) -> str:
        return localised(source(self.ruleset)["settings"][self.name]["label"])

    @property
    def meaning(self) -> str:
        """What it does, in the language in use."""
        return localised(source(self.ruleset)["settings"][self.name]["meaning"])

    def differs(self, rules: object) -> bool:
        """Whether any of its values in these rules is not the default."""
        return any(field.of(rules) != field.default for field in self.fields)

    @property
    def rows(self) -> Mapping[tuple[str, ...], Sequence[SettingField]]:
        """Its values as a table, by the keys that head each row: none, unless it has several."""
        rows: dict[tuple[str, ...], list[SettingField]] = {}
        for field in self.fields:
            rows.setdefault(field.keys[1:-1], []).append(field)
        return rows


@cache
def settings_of(ruleset: str) -> tuple[Setting, ...]:
    """A game's settings, read from the annotations of its rules class."""
    hints = get_type_hints(type(GAMES[ruleset].ruleset().standard_rules), include_extras=True)
    return tuple(
        Setting(ruleset, name, hint.__metadata__[-1], tuple(_fields(ruleset, (name,), hint)))
        for name, hint in hints.items()
    )


@cache
def fields_of(ruleset: str) -> Mapping[str, SettingField]:
    """Every value of a game that a house rule can change, by its dotted name."""
    return {field.id: field for setting in settings_of(ruleset) for field in setting.fields}


def word(ruleset: str, code: str) -> str:
    """The players' word for a choice, or for the head of a row or a column."""
    return localised(source(ruleset)["words"][code])


def trait_word(ruleset: str, trait: str, value: str | bool) -> str:
    """The players' word for a value of a terrain trait."""
    if isinstance(value, bool):
        return yes_or_no(value)
    return localised(source(ruleset)["traits"][trait][value])


def trait_label(kind: str, trait: str) -> str:
    """The label for one trait of a kind of terrain, as in "Woods (cover)"."""
    return f"{capitalised(term(kind))} ({_(TRAITS[trait]).lower()})"


def _fields(ruleset: str, keys: tuple[str, ...], hint: Any) -> Iterator[SettingField]:
    """The values that a type hint holds: one, or those of each field of a dataclass."""
    form, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if is_dataclass(form):
        for name, inner in get_type_hints(form, include_extras=True).items():
            yield from _fields(ruleset, (*keys, name), inner)
    elif get_origin(form) is Literal:
        yield SettingField(ruleset, keys, str, get_args(form))
    else:
        limits = {key: getattr(n, key) for n in notes for key in ("ge", "gt", "le") if hasattr(n, key)}
        least = limits.get("gt", limits.get("ge", 0))
        yield SettingField(ruleset, keys, form, (), least, limits.get("le", 0), "gt" in limits)


def _with(table: Any, keys: Sequence[str], value: object) -> Any:
    """A copy of nested dataclasses, with the value at `keys` replaced."""
    inner = _with(getattr(table, keys[0]), keys[1:], value) if keys[1:] else value
    return replace(table, **{keys[0]: inner})
