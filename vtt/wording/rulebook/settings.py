"""A game's settings as players meet them: their limits, from the ruleset, and their words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from functools import cache, reduce
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from vtt.catalogue import GAMES
from vtt.engine.settings import Clause
from vtt.wording.language import N_, _, spoken
from vtt.wording.numbers import decimal, with_unit
from vtt.wording.rulebook.source import source
from vtt.wording.terms import capital, term, yes_or_no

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
class Dial:
    """One value: a whole setting, or one cell of its table. `least` is itself barred if `above`."""

    ruleset: str
    keys: tuple[str, ...]
    form: type
    choices: tuple[str, ...] = ()
    least: float = 0
    most: float = 0
    above: bool = False

    @property
    def id(self) -> str:
        return ".".join(self.keys)

    @property
    def unit(self) -> str:
        return str(source(self.ruleset)["settings"][self.keys[0]].get("unit", ""))

    @property
    def label(self) -> str:
        whole = spoken(source(self.ruleset)["settings"][self.keys[0]]["label"])
        cell = ", ".join(word(self.ruleset, key) for key in self.keys[1:])
        return f"{whole} ({cell})" if cell else whole

    @property
    def default(self) -> Any:
        return self.of(GAMES[self.ruleset].ruleset().standard_rules)

    def of(self, rules: object) -> Any:
        return reduce(getattr, self.keys, rules)

    def set(self, rules: T, value: object) -> T:
        changed: T = _with(rules, self.keys, value)
        return changed

    def allows(self, number: float) -> bool:
        whole = self.form is not int or float(number).is_integer()
        return whole and self.least <= number <= self.most and not (self.above and number == self.least)

    def worded(self, value: Any) -> str:
        """As `shown`, but a number that stands for something else, such as no limit, is put in words."""
        special = source(self.ruleset)["settings"][self.keys[0]].get("special", {})
        words = next((words for number, words in special.items() if int(number) == value), None)
        return spoken(words) if words else self.shown(value)

    def shown(self, value: Any) -> str:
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
    ruleset: str
    name: str
    clause: Clause
    dials: tuple[Dial, ...]

    @property
    def label(self) -> str:
        return spoken(source(self.ruleset)["settings"][self.name]["label"])

    @property
    def meaning(self) -> str:
        return spoken(source(self.ruleset)["settings"][self.name]["meaning"])

    def differs(self, rules: object) -> bool:
        return any(dial.of(rules) != dial.default for dial in self.dials)

    @property
    def rows(self) -> Mapping[tuple[str, ...], Sequence[Dial]]:
        """Its dials as a table, by the keys that head each row: none, unless it has several."""
        rows: dict[tuple[str, ...], list[Dial]] = {}
        for dial in self.dials:
            rows.setdefault(dial.keys[1:-1], []).append(dial)
        return rows


@cache
def settings_of(ruleset: str) -> tuple[Setting, ...]:
    hints = get_type_hints(type(GAMES[ruleset].ruleset().standard_rules), include_extras=True)
    return tuple(
        Setting(ruleset, name, hint.__metadata__[-1], tuple(_dials(ruleset, (name,), hint)))
        for name, hint in hints.items()
    )


@cache
def dials_of(ruleset: str) -> Mapping[str, Dial]:
    return {dial.id: dial for setting in settings_of(ruleset) for dial in setting.dials}


def word(ruleset: str, code: str) -> str:
    """For a choice, or the head of a row or a column."""
    return spoken(source(ruleset)["words"][code])


def trait_word(ruleset: str, trait: str, value: str | bool) -> str:
    if isinstance(value, bool):
        return yes_or_no(value)
    return spoken(source(ruleset)["traits"][trait][value])


def trait_label(kind: str, trait: str) -> str:
    return f"{capital(term(kind))} ({_(TRAITS[trait]).lower()})"


def _dials(ruleset: str, keys: tuple[str, ...], hint: Any) -> Iterator[Dial]:
    form, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if is_dataclass(form):
        for name, inner in get_type_hints(form, include_extras=True).items():
            yield from _dials(ruleset, (*keys, name), inner)
    elif get_origin(form) is Literal:
        yield Dial(ruleset, keys, str, get_args(form))
    else:
        limits = {key: getattr(n, key) for n in notes for key in ("ge", "gt", "le") if hasattr(n, key)}
        least = limits.get("gt", limits.get("ge", 0))
        yield Dial(ruleset, keys, form, (), least, limits.get("le", 0), "gt" in limits)


def _with(table: Any, keys: Sequence[str], value: object) -> Any:
    inner = _with(getattr(table, keys[0]), keys[1:], value) if keys[1:] else value
    return replace(table, **{keys[0]: inner})
