"""The plans that a scenario carries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from vtt.analysis.planning.plans import Plan
from vtt.files.text.records import parsed, plain_as

_BLANK = Plan()


@dataclass(frozen=True)
class _Plans:
    plans: tuple[Plan, ...]


def plans_of(document: Mapping[str, Any]) -> tuple[Plan, Plan]:
    """Plans A and B of a scenario, blank where it has none. Raises `BadInput`."""
    written = parsed(_Plans, {"plans": document.get("plans", [])}).plans
    first, second, *_ = *written, _BLANK, _BLANK
    return first, second


def with_plans(document: Mapping[str, Any], plans: Sequence[Plan]) -> dict[str, Any]:
    """The scenario with these plans in place of its own. It has no `plans` key if all are blank."""
    rest = {key: value for key, value in document.items() if key != "plans"}
    written = [plain_as(Plan, plan, terse=True) for plan in plans]
    return {**rest, "plans": written} if any(written) else rest
