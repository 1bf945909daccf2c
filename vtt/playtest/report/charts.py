"""Charts as inline SVG. The baseline is solid and the variant hollow, so that they read without colour."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from vtt.playtest.intervals import Estimate
from vtt.report.markup import Html, joined, tag
from vtt.wording.numbers import percent

_WIDE = 420
_COLUMNS_WIDE, _COLUMNS_TALL, _MOST_COLUMNS = 940, 150, 13


class Series(NamedTuple):
    name: str
    values: Sequence[int]


def _svg(width: int, height: int, label: str, *marks: Html) -> Html:
    return tag("svg", *marks, width=width, viewBox=f"0 0 {width} {height}", role="img", aria_label=label)


def _ink(variant: bool) -> str:
    return "hollow" if variant else "solid"


def rate_bar(estimate: Estimate, label: str, variant: bool = False) -> Html:
    """From 0 to 100%, with its interval as a whisker and a dashed line at 50%."""
    value, low, high = (round(1 + share * (_WIDE - 2), 1) for share in estimate)
    return _svg(
        _WIDE,
        24,
        label,
        tag("rect.track", x=1, y=3, width=_WIDE - 2, height=18),
        tag(f"rect.{_ink(variant)}", x=1, y=3, width=round(value - 1, 1), height=18),
        tag("path.fair", d=f"M{_WIDE / 2} 0V24"),
        *(tag(f"path.{ink}", d=f"M{low} 7V17M{low} 12H{high}M{high} 7V17") for ink in ("halo", "whisker")),
    )


def gap_mark(gap: Estimate, label: str) -> Html:
    """The interval against 0, on a scale of its own."""
    if not math.isfinite(gap.low):
        return joined([])
    reach = max(abs(gap.low), abs(gap.high)) or 1
    value, low, high = (round(50 + 44 * end / reach, 1) for end in gap)
    return _svg(
        100,
        20,
        label,
        tag("path.fair", d="M50 0V20"),
        tag("path.whisker", d=f"M{low} 10H{high}"),
        tag(f"circle.{_ink(not gap.clear)}", cx=value, cy=10, r=4),
    )


def amount_bar(amount: float, most: float, label: str, variant: bool = False) -> Html:
    length = round(118 * amount / (most or 1), 1)
    return _svg(120, 14, label, tag(f"rect.{_ink(variant)}", x=1, y=1, width=length, height=12))


def key(names: Sequence[str]) -> Html:
    swatch = "rect.{}".format
    entries = (
        tag(
            "span",
            _svg(14, 14, name, tag(swatch(_ink(bool(index))), x=1, y=1, width=12, height=12)),
            f" {name} ",
        )
        for index, name in enumerate(names)
        if name
    )
    return tag("span.key", *entries)


def histogram(series: Sequence[Series], caption: str, span: tuple[int, int] = (0, 0)) -> Html:
    """The share of games at each whole value. It covers `span` at least."""
    values = [*span, *(value for each in series for value in each.values)]
    step = math.ceil((max(values) - min(values) + 1) / _MOST_COLUMNS)
    bins = range(min(values) // step, max(values) // step + 1)
    counts = [Counter(value // step for value in each.values) for each in series]
    shares = [{index: count[index] / (count.total() or 1) for index in bins} for count in counts]
    unit = _COLUMNS_TALL / (max(share for each in shares for share in each.values()) or 1)
    slot, floor = _COLUMNS_WIDE / len(bins), _COLUMNS_TALL + 18
    width = min(slot * 0.8 / len(series), 56)
    marks = [tag("path.axis", d=f"M0 {floor}H{_COLUMNS_WIDE}")]
    for place, index in enumerate(bins):
        middle, ends = (place + 0.5) * slot, dict.fromkeys((index * step, index * step + step - 1))
        marks.append(
            tag("text.tick", "…".join(map(str, ends)).replace("-", "−"), x=round(middle), y=floor + 15)
        )
        for arm, share in enumerate(each[index] for each in shares):
            left, height = round(middle + (arm - len(series) / 2) * width, 1), round(share * unit, 1)
            if share:
                box = {
                    "x": left,
                    "y": round(floor - height, 1),
                    "width": round(width - 2, 1),
                    "height": height,
                }
                words = percent(share) if width > 28 else percent(share).rstrip("%\xa0")
                marks.append(tag(f"rect.{_ink(bool(arm))}", **box))
                marks.append(tag("text", words, x=round(left + width / 2 - 1), y=round(floor - height - 4)))
    legend = tag("figcaption", caption, " ", key([each.name for each in series]))
    return tag("figure", _svg(_COLUMNS_WIDE, floor + 22, caption, *marks), legend)
