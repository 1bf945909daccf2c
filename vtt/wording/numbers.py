"""Numbers as the language in use writes them."""

import math
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from babel.numbers import format_decimal, format_percent

from vtt.engine.setup import Setup
from vtt.engine.terrain import MILLIMETRES, LengthUnit
from vtt.wording.language import _, language

# Enough for all the conditions of a special rule, or all the keys of an effect.
_LISTED = 64

_shown_unit: LengthUnit | None = None


def show_lengths_in(unit: LengthUnit | None) -> None:
    """Sets the unit in which all lengths are shown. None is each game's own."""
    global _shown_unit
    _shown_unit = unit


def shown_unit(own: LengthUnit) -> tuple[LengthUnit, float]:
    """The unit that is shown for a game's `own`, and how many of it make one of those."""
    unit = _shown_unit or own
    return unit, MILLIMETRES[own] / MILLIMETRES[unit]


def decimal(value: float, pattern: str = "0.0") -> str:
    """A number in the language in use, by a Babel pattern such as `0.##`."""
    return _formatted(value, pattern, language())


@lru_cache(maxsize=2048)
def _formatted(value: float, pattern: str, locale: str) -> str:
    return format_decimal(value, pattern, locale=locale)


def percent(share: float) -> str:
    """A share from 0 to 1 as a whole percentage. Only a certainty reads 0% or 100%."""
    shown = share if share < 1e-9 or share > 1 - 1e-9 else min(max(share, 0.01), 0.99)
    return format_percent(shown, locale=language()).replace("\u202f", "\xa0")


def fine_percent(share: float) -> str:
    """`percent`, with a decimal where the share is small enough for that to matter."""
    if not 1e-9 < share < 0.095:
        return percent(share)
    unit = percent(0).removeprefix("0")
    return f"<{decimal(0.1)}{unit}" if share < 0.0005 else f"{decimal(100 * share, '0.0')}{unit}"


def percents(shares: Sequence[float]) -> list[str]:
    """The parts of a whole, rounded so that they add up to 100%. Only a part that is nothing reads 0%."""
    exact = [round(100 * share, 4) for share in shares]
    points = [max(round(each), 1) if each > 0 else 0 for each in exact]
    while excess := sum(points) - 100:
        step = 1 if excess > 0 else -1
        free = [index for index, each in enumerate(points) if each > max(step, 0)]
        points[max(free, key=lambda index: step * (points[index] - exact[index]))] -= step
    return [percent(each / 100) for each in points]


def measured_length(setup: Setup, length: float) -> str:
    """A measured distance, in the unit that is shown.

    T1: rounded up, so that a distance that fails a limit never reads as one that passes.
    """
    unit, factor = shown_unit(setup.table.unit)
    return with_unit(unit, decimal(max(math.ceil((length - setup.rules.tolerance) * factor * 10), 0) / 10))


def stated_length(setup: Setup, length: float, *, finely: bool = False) -> str:
    """A length that a rule or a profile gives, in the unit that is shown.

    If it is converted, it is rounded to a tenth, unless it is small or wanted `finely`.
    """
    unit, factor = shown_unit(setup.table.unit)
    rough = unit != setup.table.unit and length * factor >= 1 and not finely
    return with_unit(unit, decimal(length * factor, "0.#" if rough else "0.##"))


def with_unit(unit: LengthUnit, number: str) -> str:
    return f"{number}\xa0cm" if unit == "cm" else f'{number}"'


def suggestion(name: object, choices: Sequence[str]) -> str:
    """A sentence that offers the nearest of `choices` to a wrong name, or else lists them."""
    if near := get_close_matches(str(name).strip().lower()[:100], choices, n=1, cutoff=0.6):
        return _("Did you mean “{name}”?", name=near[0])
    listed = ", ".join(choices[:_LISTED]) + ("…" if len(choices) > _LISTED else "")
    return _("Choose from: {choices}.", choices=listed) if choices else _("There is none to choose from.")
