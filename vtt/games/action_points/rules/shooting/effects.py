"""B11: the roll for the effect of a hit."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from vtt.engine.rolls import Die, DieTest
from vtt.engine.special.records import Applied, about
from vtt.games.action_points.rules.d10 import D10
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.special.saves import saves_of, unsaved_chance

Effect = Literal["lost", "shaken", "nothing"]

_DIE = Die(D10, roll_under=True)


class EffectRoll(NamedTuple):
    """One D10 read against two tests: it `kills` a figure, and it `shakes` the team into a morale test.

    T14: re-rolls go by `shakes`, and a loss that one of the `saves` cancels only shakes.
    """

    kills: DieTest
    shakes: DieTest
    saves: tuple[DieTest, ...] = ()

    def effect_of(self, face: int) -> Effect:
        if self.kills.passes(face):
            return "lost"
        return "shaken" if self.shakes.passes(face) else "nothing"

    @property
    def kill_chance(self) -> float:
        """The chance that one hit costs a figure."""
        if not (self.shakes.effects or self.saves):
            return self.kills.chance
        kills = sum(share for face, share in self.shakes.faces.items() if self.kills.passes(face))
        return kills * unsaved_chance(self.saves)


def effect_roll(rules: Rules, effects: Sequence[Applied] = ()) -> EffectRoll:
    """The roll for each hit that can hurt, given the effects on the attack. A face that kills also shakes."""
    own = about(effects, "roll", "effect")
    kills = DieTest(_DIE, rules.effects.lost).under(own)
    shakes = DieTest(_DIE, max(kills.score, rules.effects.shaken), kills.modifiers, effects=kills.effects)
    return EffectRoll(kills, shakes, saves_of(rules, effects))
