"""A27: damage tables, as rows of their own or as one profile for each bracket."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from vtt.games.alternating.files.rosters.names import core_words
from vtt.games.alternating.files.rosters.remarks import Remarks
from vtt.games.alternating.files.rosters.tree import STATS, Profile, column_of
from vtt.games.alternating.files.rosters.values import bare, whole
from vtt.wording.language import N_, _

TABLE = N_("Damage table")
WORSENING = ("move", "ws", "bs", "strength", "attacks")

_SPAN = re.compile(r"([0-9]{1,3})(?:(?:-|to|à)([0-9]{1,3}))?\+?")
_SPAN_IN_NAME = re.compile(r"(?i)\b(\d{1,3} ?(?:[-–] ?\d{1,3}\+?|\+|(?= (?:wounds?|pv)\b)))")


class Row(NamedTuple):
    """A row of a damage table: the `values` that hold from `least` to `most` wounds left."""

    least: int
    most: int
    values: Mapping[str, str]


def _span(text: str) -> tuple[int, int] | None:
    """The least and the most wounds in a text such as "6-10+", or None."""
    found = _SPAN.match(bare(text))
    ends = sorted(int(end) for end in found.groups() if end) if found else []
    return (ends[0], ends[-1]) if ends else None


@lru_cache(256)
def _bracket(line: Profile) -> tuple[int, int] | None:
    """The span of wounds for which a profile holds, if its name or its Wounds gives one."""
    if found := _SPAN_IN_NAME.search(line.name):
        return _span(found[1])
    return _span(line.values["wounds"]) if whole(line.values["wounds"]) is None else None


@lru_cache(256)
def plain_name(line: Profile) -> str:
    """A profile's name without its bracket of wounds."""
    if not _bracket(line):
        return line.name
    return (
        re.sub(r"^\d[.)]? (?=\D)|(?: [-–])?(?: \d\.?)?\s*[(\[] ?\d.*|\s+\d\.?$", "", line.name) or line.name
    )


def _brackets(line: Profile, lines: Sequence[Profile]) -> list[tuple[tuple[int, int], Profile]]:
    """The profiles of the same figure as `line`, each after its span of wounds, from the healthiest down."""
    kin = (each for each in lines if core_words(plain_name(each)) == core_words(plain_name(line)))
    spans = [(span, each) for each in kin if (span := _bracket(each))]
    # The healthiest need not say that it is a bracket.
    if not _bracket(line) and spans and (wounds := whole(line.values["wounds"])):
        spans.append(((wounds, wounds), line))
    return sorted(spans, key=lambda pair: pair[0], reverse=True)


def healthiest(lines: Sequence[Profile]) -> list[Profile]:
    """The profiles, without those that are only a lower bracket of another."""
    lower = {each for top in lines for _span, each in _brackets(top, lines)[1:] if _bracket(each)}
    return [line for line in lines if line not in lower]


def rows_of(line: Profile, nearby: Sequence[Profile], remarks: Remarks) -> list[Row]:
    """A profile's damage table, from the healthiest row down.

    `nearby` are the profiles among which it may be.
    """
    brackets = _brackets(line, [each for each in dict.fromkeys([line, *nearby]) if each.shape == "unit"])
    if len(brackets) > 1:
        rows = []
        for span, each in brackets:
            changed = [key for key in STATS if key != "wounds" and each.values[key] != line.values[key]]
            rows.append(Row(*span, {key: each.values[key] for key in changed}))
    else:
        rows = _table(line, [each for each in dict.fromkeys(nearby) if each.shape == "damage"])
    for column in dict.fromkeys(key for row in rows for key in row.values if key not in WORSENING):
        cause = _("The column “{name}” of the damage table is not enforced.", name=column)
        remarks.add("unknown", cause, TABLE)
    return [row._replace(values={k: v for k, v in row.values.items() if k in WORSENING}) for row in rows]


def _table(line: Profile, table: Sequence[Profile]) -> list[Row]:
    header = next((each for each in table if not _span(each.cells[0][1])), None)
    rows = []
    for each in table:
        if span := _span(each.cells[0][1]):
            columns = _columns(line, each, header)
            cells = zip(columns, (value for _heading, value in each.cells[1:]), strict=False)
            rows.append(Row(*span, {key: value for key, value in cells if bare(value) not in ("", "-")}))
    return sorted(rows, key=lambda row: row[:2], reverse=True)


def _columns(line: Profile, row: Profile, header: Profile | None) -> list[str]:
    """The characteristic that each column of a row gives, after that of the wounds."""
    if header and len(header.cells) == len(row.cells):
        return [column_of(value) for _heading, value in header.cells[1:]]
    named = [column_of(heading) for heading, _value in row.cells[1:]]
    # Columns that are only numbered follow the stars of the profile.
    stars = iter([key for key in WORSENING if "*" in line.values[key] and key not in named])
    return [next(stars, column) if column[-1:].isdigit() else column for column in named]
