"""House-rule settings: every number of the shared table rules, with the clause that it comes from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_type_hints

from annotated_types import Ge, Gt, Le

from vtt.engine.terrain import LengthUnit
from vtt.geometry.sight.lines import SightMode

LONGEST = 10_000

Length = Annotated[float, Ge(0), Le(LONGEST)]
PositiveLength = Annotated[float, Gt(0), Le(LONGEST)]


class Clause(NamedTuple):
    """The rule that a setting belongs to, and where its value comes from.

    `text` is the author's rule, `reading` our reading of it, and `added` our own filler.
    """

    rule: str
    mark: Literal["text", "reading", "added"] = "added"


@dataclass(frozen=True, kw_only=True)
class TableRules:
    """The settings that all games share."""

    tolerance: Annotated[float, Ge(1e-4), Le(0.1), Clause("T1")]
    coherency: Annotated[PositiveLength, Clause("T3")]
    sight: Annotated[SightMode, Clause("T4")]
    bocage_reach: Annotated[Length, Clause("T6")]
    cover_reach: Annotated[Length, Clause("T7")]
    sight_step: Annotated[float, Ge(0.05), Le(LONGEST), Clause("T8")]
    objective_reach: Annotated[Length, Clause("T10")]
    storey_height: Annotated[PositiveLength, Clause("T13")]


def table_lengths(unit: LengthUnit) -> dict[str, Any]:
    """The defaults of the lengths in `TableRules`, for a game played in `unit`."""
    inches_and_centimetres = {
        "tolerance": (0.001, 0.00254),
        "coherency": (2.0, 5.0),
        "bocage_reach": (1.0, 2.5),
        "cover_reach": (1.0, 2.5),
        "sight_step": (0.25, 0.635),
        "objective_reach": (3.0, 10.0),
        "storey_height": (3.0, 7.5),
    }
    return {name: cm if unit == "cm" else inches for name, (inches, cm) in inches_and_centimetres.items()}


@cache
def limits_of(rules: type[TableRules]) -> Mapping[str, tuple[float, float, type]]:
    """The least and the most of each setting that is one number or a switch, and its type."""
    limits = {}
    for name, hint in get_type_hints(rules, include_extras=True).items():
        form, *notes = get_args(hint)
        lows: list[Any] = [n.ge if isinstance(n, Ge) else n.gt for n in notes if isinstance(n, Ge | Gt)]
        highs: list[Any] = [note.le for note in notes if isinstance(note, Le)]
        limits[name] = max(lows, default=0), min(highs, default=1), form
    return limits
