"""Numbers as the language in use writes them."""

import math
from collections.abc import Sequence
from difflib import get_close_matches

from babel.numbers import format_decimal, format_percent

from vtt.engine.setup import Setup
from vtt.wording.language import _, language

_LISTED = 24


def decimal(value: float, pattern: str = "0.0") -> str:
    return format_decimal(value, pattern, locale=language())


def percent(share: float) -> str:
    """Only a certainty reads 0% or 100%."""
    shown = share if share < 1e-9 or share > 1 - 1e-9 else min(max(share, 0.01), 0.99)
    return format_percent(shown, locale=language()).replace("\u202f", "\xa0")


def measured(setup: Setup, length: float) -> str:
    """T1: rounded up, so that a distance that fails a limit never reads as one that passes."""
    return _with_unit(setup, decimal(max(math.ceil((length - setup.rules.tolerance) * 10), 0) / 10))


def stated(setup: Setup, length: float) -> str:
    """A length that a rule or a profile gives."""
    return _with_unit(setup, decimal(length, "0.##"))


def _with_unit(setup: Setup, number: str) -> str:
    return f"{number}\xa0cm" if setup.table.unit == "cm" else f'{number}"'


def suggestion(name: object, choices: Sequence[str]) -> str:
    """The nearest of `choices` to a name that is none of them, or else the choices."""
    if near := get_close_matches(str(name).strip().lower()[:100], choices, n=1, cutoff=0.6):
        return _("Did you mean “{name}”?", name=near[0])
    listed = ", ".join(choices[:_LISTED]) + ("…" if len(choices) > _LISTED else "")
    return _("Choose from: {choices}.", choices=listed) if choices else _("There is none to choose from.")
