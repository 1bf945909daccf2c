"""Which side wears which colours."""

from vtt.drawing.palette import LIVERIES, Livery
from vtt.engine.setup import Setup


def livery_of(setup: Setup, side: str) -> Livery:
    return LIVERIES[side != setup.sides[0].id]
