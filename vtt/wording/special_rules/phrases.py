"""The small parts that the sentences of special rules are made of."""

from collections.abc import Iterable, Mapping
from typing import Any

from vtt.engine.rolls import Die
from vtt.wording.language import N_, _
from vtt.wording.numbers import decimal

# Stands for what an unfinished rule does not say yet.
GAP = "…"
UNTIL = {
    "next-roll": N_("for the next such roll or attack"),
    "activation-end": N_("until the end of its activation"),
    "next-activation": N_("until the bearer’s next activation"),
    "turn-end": N_("until the end of the turn"),
    "next-turn-end": N_("until the end of the next turn"),
    "game-end": N_("for the rest of the game"),
}


def all_of(parts: Iterable[str]) -> str:
    """The parts as "a, b and c". Empty ones are left out."""
    *others, last = list(filter(None, parts)) or [""]
    return _("{some} and {last}", some=", ".join(others), last=last) if others else last


def one_of(parts: Iterable[str]) -> str:
    """The parts as "a, b or c". Empty ones are left out."""
    *others, last = list(filter(None, parts)) or [""]
    return _("{some} or {last}", some=", ".join(others), last=last) if others else last


def number(value: Any) -> str:
    """A number in the language in use, or dice as they are written."""
    return decimal(value, "0.##").replace("-", "−") if isinstance(value, int | float) else str(value or GAP)


def with_sign(words: str) -> str:
    return words if words.startswith(("−", "+")) else f"+{words}"


def plural(amount: Any) -> int:
    """The count that picks singular or plural for a number, or for dice."""
    return abs(int(amount)) if isinstance(amount, int | float) else 2


def bounds(span: Any) -> tuple[Any, Any]:
    """The least and the most of a span. Either may be None."""
    return (span.get("least"), span.get("most")) if isinstance(span, Mapping) else (span, span)


def quantity(span: Any, *, holds: bool = True) -> tuple[str, int]:
    """A span as it stands before a noun, as in "at least 5", with the count that the noun agrees with.

    Unless it `holds`, the words are for the numbers outside it.
    """
    least, most = bounds(span)
    count = plural(least if most is None else most)
    if least is None and most is None:
        return _("any number of"), count
    if not holds:
        below = "" if least is None else _("under {number}", number=least)
        return one_of([below, "" if most is None else _("over {number}", number=most)]), count
    if least == most:
        return _("exactly {number}", number=least), count
    if most is None:
        return _("at least {number}", number=least), count
    if least is None:
        return _("at most {number}", number=most), count
    return _("between {least} and {most}", least=least, most=most), count


def faces_text(span: Any) -> str:
    """The faces of a die that a span picks, as in "6", "5+" or "3 or less"."""
    least, most = bounds(span)
    if most is None:
        return GAP if least is None else f"{least}+"
    if least is None:
        return _("{needs} or less", needs=most) if most != 1 else "1"
    return str(least) if least == most else _("{least} to {most}", least=least, most=most)


def score_text(die: Die, score: Any) -> str:
    """The faces that pass a test of that score, whichever way the die runs."""
    return faces_text({"most" if die.roll_under else "least": score})


def worst_face(die: Die) -> int:
    return die.sides if die.roll_under else 1
