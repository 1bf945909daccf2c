"""The stock units that a plan can put down."""

from functools import cache

from vtt.engine.position import Position
from vtt.files.scenarios.opening import open_scenario
from vtt.shipped import ASSETS


@cache
def stock_of(ruleset: str) -> Position:
    """A position that holds the game's stock units."""
    return open_scenario(ASSETS / "planning" / f"{ruleset}.toml")
