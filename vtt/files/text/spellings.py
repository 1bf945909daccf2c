"""Numbers, switches and names, as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from vtt.wording.language import _

MILLIMETRES = {
    "mm": 1.0,
    "cm": 10.0,
    "m": 1000.0,
    **dict.fromkeys(('"', "”", "“", "″", "''", "’’", "in", "inch", "inches", "po", "pouce", "pouces"), 25.4),
    **dict.fromkeys(("'", "’", "′", "ft", "foot", "feet", "pied", "pieds"), 304.8),
}
_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "oui", "vrai"), True),
    **dict.fromkeys(("false", "no", "off", "non", "faux"), False),
}
_NUMBER = re.compile(r"([-+]?) ?(\d{1,3}(?: \d{3})+(?:[.,]\d+)?|[\d.,]*\d) ?(\D*)", re.ASCII)
_THOUSANDS_OR_NOT = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"\d{1,3}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_LONGEST_NUMBER = 40


class Measure(Enum):
    """What a number measures. In the number's annotation, it says what may be written after the number."""

    LENGTH = auto()
    MILLIMETRES = auto()
    DEGREES = auto()
    PERCENT = auto()
    SHARE = auto()
    POINTS = auto()
    # A roll to reach, as in 3+.
    TARGET = auto()


_SIGNS = {
    Measure.DEGREES: ("°", "º", "deg", "degrees", "degrés"),
    Measure.PERCENT: ("%",),
    Measure.POINTS: ("pt", "pts", "point", "points"),
    Measure.TARGET: ("+",),
}


@dataclass(frozen=True)
class Ambiguous:
    """A value that could be read in two ways. No form takes it, so it is reported with the rest."""

    cause: str


def trimmed(text: str) -> str:
    """The text with no spaces at its ends, not even invisible ones."""
    return text.strip().strip("\u200b\ufeff").strip()


def folded(name: str) -> str:
    """A name in lower case with hyphens between its words: what two spellings of it have in common."""
    return re.sub(r"[\s_‐‑–-]+", "-", unicodedata.normalize("NFKC", trimmed(name)).casefold())


class Names:
    """Ids or words, to be found however they are spelt."""

    def __init__(self, names: Iterable[str]) -> None:
        self.exact = dict.fromkeys(names)
        self._alike: dict[str, list[str]] = {}
        for name in self.exact:
            self._alike.setdefault(folded(name), []).append(name)

    def meant(self, written: str) -> str | Ambiguous:
        """The name that `written` is a spelling of, or a `Ambiguous` if it fits two.

        One that is like none of them stays as it is.
        """
        if written in self.exact:
            return written
        first, *others = self._alike.get(folded(written), [written])
        if not others:
            return first
        names = {"name": written[:80], "first": first[:80], "second": others[0][:80]}
        return Ambiguous(
            _("“{name}” could be “{first}” or “{second}”. Spell it exactly as one of them.", **names)
        )


def parse_switch(text: str) -> bool | str:
    """True or False for a word such as "yes" or "non". Any other text stays as it is."""
    return _SWITCHES.get(text.casefold(), text)


def int_if_whole(number: float) -> float:
    """The number as an int if it is whole. Scripts and spreadsheets write 3 as 3.0."""
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def number(text: str, measure: Measure | None, table_unit: float) -> float | str | Ambiguous:
    """The number in a text such as "2,5" or "15 cm", in the unit of its `measure`.

    `table_unit` is in millimetres. Text that is no number stays as it is.
    """
    plain = re.sub("[−–‑]", "-", " ".join(text.casefold().split()))
    if len(plain) > _LONGEST_NUMBER or not (found := _NUMBER.fullmatch(plain)):
        return text
    sign, digits, suffix = found.groups()
    if _THOUSANDS_OR_NOT.fullmatch(digits):
        small, large = f"{float(digits.replace(',', '.')):g}", re.sub("[.,]", "", digits)
        cause = _(
            "“{given}” could be {small} or {large}. Write the one that you mean, with no quotes.",
            given=text,
            small=sign + small,
            large=sign + large,
        )
        return Ambiguous(cause)
    if not digits.startswith("0") and (grouped := _GROUPED.fullmatch(digits)):
        digits = digits.replace(grouped[1], "")
    try:
        value = float(sign + digits.replace(" ", "").replace(",", "."))
    except ValueError:
        return text
    if not suffix or (measure and suffix in _SIGNS.get(measure, ())):
        return int_if_whole(value)
    if suffix in MILLIMETRES and measure in (Measure.LENGTH, Measure.MILLIMETRES):
        unit = table_unit if measure is Measure.LENGTH else 1
        return int_if_whole(round(value * MILLIMETRES[suffix] / unit, 9))
    if suffix == "%" and measure is Measure.SHARE:
        return int_if_whole(value / 100)
    return _misplaced(text, suffix)


def _misplaced(text: str, suffix: str) -> str | Ambiguous:
    """Why a number may not have that suffix here; or the text itself, if the suffix is unknown."""
    if suffix in MILLIMETRES:
        return Ambiguous(
            _("“{given}” has a unit, but this is not a length. Write the number alone.", given=text)
        )
    if suffix == "+":
        cause = _(
            "“{given}” means “or more”, but this is not a roll to reach. Write the number alone.", given=text
        )
        return Ambiguous(cause)
    return text
