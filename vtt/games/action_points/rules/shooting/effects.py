"""B11: the roll for the effect of a hit."""

from typing import Literal, NamedTuple

from vtt.engine.rolls import Die, DieTest
from vtt.games.action_points.rules.d10 import D10
from vtt.games.action_points.rules.settings import Rules

Effect = Literal["lost", "shaken", "nothing"]

_DIE = Die(D10, roll_under=True)


class EffectRoll(NamedTuple):
    """One D10 read against two tests: it `kills` a figure, and it `shakes` the team into a morale test."""

    kills: DieTest
    shakes: DieTest

    def effect_of(self, face: int) -> Effect:
        if self.kills.passes(face):
            return "lost"
        return "shaken" if self.shakes.passes(face) else "nothing"


def effect_roll(rules: Rules) -> EffectRoll:
    """The roll for each hit that can hurt. A face that kills also shakes."""
    effects = rules.effects
    return EffectRoll(DieTest(_DIE, effects.lost), DieTest(_DIE, max(effects.lost, effects.shaken)))
