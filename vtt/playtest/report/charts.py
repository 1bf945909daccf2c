"""Charts as inline SVG. The baseline is solid and the variant hollow, so that they read without colour."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import htpy as h

from vtt.playtest.intervals import Estimate
from vtt.wording.numbers import percent

_WIDE = 420
_COLUMNS_WIDE, _COLUMNS_TALL, _MOST_COLUMNS = 940, 150, 13


class Series(NamedTuple):
    """A whole number from each game under one set of rules, and the name of that set."""

    name: str
    values: Sequence[int]


def _svg(width: int, height: int, label: str) -> h.Element:
    return h.svg(width=width, viewBox=f"0 0 {width} {height}", role="img", aria_label=label)


def _box(css_class: str, x: float, y: float, width: float, height: float) -> h.Element:
    return h.rect(class_=css_class, x=str(x), y=str(y), width=str(width), height=str(height))


def _fill_class(hollow: bool) -> str:
    return "hollow" if hollow else "solid"


def rate_bar(estimate: Estimate, label: str, variant: bool = False) -> h.Node:
    """A bar from 0 to 100%, with its interval as a whisker and a dashed line at 50%."""
    value, low, high = (round(1 + share * (_WIDE - 2), 1) for share in estimate)
    whisker = f"M{low} 7V17M{low} 12H{high}M{high} 7V17"
    return _svg(_WIDE, 24, label)[
        _box("track", 1, 3, _WIDE - 2, 18),
        _box(_fill_class(variant), 1, 3, round(value - 1, 1), 18),
        h.path(".fair", d=f"M{_WIDE / 2} 0V24"),
        h.path(".halo", d=whisker),
        h.path(".whisker", d=whisker),
    ]


def gap_mark(gap: Estimate, label: str) -> h.Node:
    """A small chart of a difference's interval against 0, on its own scale.

    None if the interval has no ends.
    """
    if not math.isfinite(gap.low):
        return None
    reach = max(abs(gap.low), abs(gap.high)) or 1
    value, low, high = (round(50 + 44 * end / reach, 1) for end in gap)
    return _svg(100, 20, label)[
        h.path(".fair", d="M50 0V20"),
        h.path(".whisker", d=f"M{low} 10H{high}"),
        h.circle(class_=_fill_class(not gap.clear), cx=str(value), cy=10, r=4),
    ]


def amount_bar(amount: float, most: float, label: str, variant: bool = False) -> h.Node:
    """A small bar, which an amount of `most` would fill."""
    length = round(118 * amount / (most or 1), 1)
    return _svg(120, 14, label)[_box(_fill_class(variant), 1, 1, length, 12)]


def _legend(series: Sequence[Series]) -> h.Node:
    """A solid or hollow square beside the name of each series that has one."""
    entries = [
        h.span[_svg(14, 14, name)[_box(_fill_class(index > 0), 1, 1, 12, 12)], f" {name} "]
        for index, (name, _values) in enumerate(series)
        if name
    ]
    return h.span(".key")[entries]


def histogram(series: Sequence[Series], caption: str, span: tuple[int, int] = (0, 0)) -> h.Node:
    """A column chart of the share of games at each whole value. It covers `span` at least."""
    values = [*span, *(value for each in series for value in each.values)]
    step = math.ceil((max(values) - min(values) + 1) / _MOST_COLUMNS)
    bins = range(min(values) // step, max(values) // step + 1)
    counts = [Counter(value // step for value in each.values) for each in series]
    shares = [{index: count[index] / (count.total() or 1) for index in bins} for count in counts]
    scale = _COLUMNS_TALL / (max(share for each in shares for share in each.values()) or 1)
    slot = _COLUMNS_WIDE / len(bins)
    floor = _COLUMNS_TALL + 18
    width = min(slot * 0.8 / len(series), 56)
    marks = [h.path(".axis", d=f"M0 {floor}H{_COLUMNS_WIDE}")]
    for place, index in enumerate(bins):
        middle = (place + 0.5) * slot
        lowest = index * step
        tick = str(lowest) if step == 1 else f"{lowest}…{lowest + step - 1}"
        marks.append(h.text(".tick", x=round(middle), y=floor + 15)[tick.replace("-", "−")])
        for column, share in enumerate(each[index] for each in shares):
            if not share:
                continue
            left = round(middle + (column - len(series) / 2) * width, 1)
            height = round(share * scale, 1)
            label = percent(share) if width > 28 else percent(share).rstrip("%\xa0")
            marks += [
                _box(_fill_class(column > 0), left, round(floor - height, 1), round(width - 2, 1), height),
                h.text(x=round(left + width / 2 - 1), y=round(floor - height - 4))[label],
            ]
    chart = _svg(_COLUMNS_WIDE, floor + 22, caption)[marks]
    return h.figure[chart, h.figcaption[caption, " ", _legend(series)]]
