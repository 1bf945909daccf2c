"""The plans that a scenario carries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from annotated_types import Len

from vtt.analysis.planning.plans import MOST_PLANS, Plan, at_least_two
from vtt.files.text.records import parsed, plain_as


@dataclass(frozen=True)
class _Plans:
    plans: Annotated[tuple[Plan, ...], Len(0, MOST_PLANS)]


def plans_of(document: Mapping[str, Any]) -> tuple[Plan, ...]:
    """The plans of a scenario, with blank ones to make up two. Raises `BadInput`."""
    return at_least_two(parsed(_Plans, {"plans": document.get("plans", [])}).plans)


def with_plans(document: Mapping[str, Any], plans: Sequence[Plan]) -> dict[str, Any]:
    """The scenario with these plans in place of its own. Two blank ones leave no `plans` key."""
    rest = {key: value for key, value in document.items() if key != "plans"}
    written = [plain_as(Plan, plan, terse=True) for plan in plans]
    return {**rest, "plans": written} if any(written) or len(written) > 2 else rest
