"""The plans that a scenario carries, and the stock units that they draw on."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from vtt.analysis.planning.plans import Plan
from vtt.engine.position import Position
from vtt.files.scenarios import open_scenario
from vtt.files.strict import parsed, plain_as
from vtt.shipped import ASSETS

_BLANK = Plan()


@cache
def stock_of(ruleset: str) -> Position:
    return open_scenario(ASSETS / "planning" / f"{ruleset}.toml")


def plans_of(document: Mapping[str, Any]) -> tuple[Plan, Plan]:
    """Plans A and B. Raises `BadInput`."""
    written = [parsed(Plan, plan, ["plans", index]) for index, plan in enumerate(document.get("plans", ()))]
    first, second, *_ = *written, _BLANK, _BLANK
    return first, second


def with_plans(document: Mapping[str, Any], plans: Sequence[Plan]) -> dict[str, Any]:
    rest = {key: value for key, value in document.items() if key != "plans"}
    written = [plain_as(Plan, plan, terse=True) for plan in plans]
    return {**rest, "plans": written} if any(written) else rest
