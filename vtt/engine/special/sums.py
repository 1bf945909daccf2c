"""T14: the arithmetic of special rules on a number."""

import math
from collections.abc import Iterable

from vtt.engine.special.records import Effect


def changed(
    usual: float, effects: Iterable[Effect], *, whole: bool = True, keeps_best: bool = False
) -> float:
    """The number once it is set, multiplied, added to, and held between limits, in that order.

    Of several that set it, the last counts; or with `keeps_best` the lowest, which may be the usual one.
    A `whole` number is rounded up after it is multiplied. Dice that it is set to are the caller's business.
    """
    effects = list(effects)
    values = [usual, *(effect["set"] for effect in effects if isinstance(effect.get("set"), int | float))]
    value: float = min(values) if keeps_best else values[-1]
    value *= math.prod(effect.get("multiply", 1) for effect in effects)
    value += sum(effect.get("add", 0) for effect in effects)
    value = max([value, *(effect["least"] for effect in effects if "least" in effect)])
    value = min([value, *(effect["most"] for effect in effects if "most" in effect)])
    return math.ceil(round(value, 9)) if whole else value
