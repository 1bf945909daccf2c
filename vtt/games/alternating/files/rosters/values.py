"""Characteristics as rosters write them. Each reader gives what an army file holds, or None."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from vtt.engine.amounts import LARGEST_AMOUNT, MOST_DICE, Amount
from vtt.games.alternating.files.rosters.remarks import Remarks
from vtt.games.alternating.files.rosters.tree import rounded
from vtt.wording.language import _

Value = str | float
Reader = Callable[[str], Value | None]

_INCHES = r"(\d{1,3}(?:[.,]\d)?)(?:[\"”“″]|''|’’|in|ps|po)?"
_DISTANCE = re.compile(rf"(?:{_INCHES}-)?{_INCHES}\+?", re.ASCII)


def bare(text: str) -> str:
    """A cell's text in lower case, with no spaces and with plain hyphens."""
    return re.sub("[–—−‑]", "-", "".join(text.split()).lower())


def is_blank(text: str) -> bool:
    """Whether a cell is empty, a dash or “N/A”."""
    return bare(text) in ("", "-", "n/a", "na")


def inches(text: str) -> float | None:
    """A distance in inches, or 0 for a blank. Of a span, such as 20"-50", it is the upper end."""
    if is_blank(text):
        return 0
    found = _DISTANCE.fullmatch(bare(text))
    return rounded(float(found[2].replace(",", "."))) if found else None


def minimum(text: str) -> float:
    """The lower end of a distance that is a span, such as 20"-50"; or else 0."""
    found = _DISTANCE.fullmatch(bare(text))
    return rounded(float(found[1].replace(",", "."))) if found and found[1] else 0


def skill(text: str) -> str | None:
    """A roll to reach, such as "3+"; or "-" for a blank."""
    if is_blank(text):
        return "-"
    found = re.fullmatch(r"([1-7])\+?", bare(text))
    return f"{found[1]}+" if found else None


def amount(text: str) -> str | int | None:
    """A whole number, or dice such as "2D6"; or 0 for a blank."""
    if is_blank(text):
        return 0
    read = Amount.read(re.sub(r"^(\d+)\+(\d*d\d)$", r"\2+\1", bare(text)))
    if read is None or read.dice > MOST_DICE or read.plus > LARGEST_AMOUNT:
        return None
    return str(read) if read.dice else read.plus


def whole(text: str, least: int = 0, most: int = 100) -> int | None:
    """A whole number from `least` to `most`."""
    found = re.fullmatch(r"([0-9]{1,4})\+?", bare(text))
    return int(found[1]) if found and least <= int(found[1]) <= most else None


def weapon_strength(text: str) -> str | int | None:
    """A weapon's Strength: a number, dice, "user", "+1" or "x2"."""
    written = re.sub(r"^(?:user|utilisateur|util\.?|porteur)", "", bare(text))
    if text.strip() and written in ("", "+0"):
        return "user"
    if found := re.fullmatch("[x×*]([1-9])|([1-9])[x×]", written):
        return f"x{found[1] or found[2]}"
    number = amount(written.removeprefix("+")) or None
    return f"+{number}" if number and written.startswith("+") else number


def armour_penetration(text: str) -> int | None:
    """A weapon's AP, which is 0 or negative."""
    number = 0 if is_blank(text) else whole(bare(text).removeprefix("-"), most=20)
    return None if number is None else -number


class Stat(NamedTuple):
    """How one characteristic is read. `usual` stands in for what cannot be read."""

    reader: Reader
    usual: Value


STAT_READERS: Mapping[str, Stat] = {
    "move": Stat(inches, 6),
    "ws": Stat(skill, "4+"),
    "bs": Stat(skill, "4+"),
    "strength": Stat(amount, 4),
    "toughness": Stat(lambda text: whole(text, 1), 4),
    "wounds": Stat(lambda text: whole(text, 1, 1000), 1),
    "attacks": Stat(amount, 1),
    "leadership": Stat(whole, 7),
    "save": Stat(lambda text: skill(re.sub(r"[/(,]? ?[2-6]\+\+\)?", "", text)), "-"),
}


def read(stat: Stat, text: str, owner: str, heading: str, remarks: Remarks) -> Value:
    """A cell's value.

    If it is not understood, a stand-in is used, with a remark that names `owner` and `heading`.
    """
    if (value := stat.reader(text)) is not None:
        return value
    # A footnote's star, or a gloss in brackets, follows a value that is good as far as it goes.
    start = re.split(r"[*(/]", text)[0]
    value = stat.reader(start) if start.strip() else None
    used = stat.usual if value is None else value
    cause = _(
        "{name}: {heading} is “{given}”, which is not understood. “{used}” is used.",
        name=owner,
        heading=heading,
        given=text[:40],
        used=used,
    )
    remarks.add("unknown", cause)
    return used
