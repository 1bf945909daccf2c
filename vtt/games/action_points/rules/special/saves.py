"""T14: the saves that special rules give against a loss, and the guards who take it instead."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vtt.engine.fire.casualties import Casualties, takeable_losses
from vtt.engine.rolls import DieTest
from vtt.engine.special.lookup import number_under
from vtt.engine.special.records import Applied, Situation, about
from vtt.engine.steps import Play, Step
from vtt.games.action_points.rules.d10 import d10_test, take_tests
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.special.vocabulary import VOCABULARY


def saves_of(rules: Rules, effects: Sequence[Applied]) -> tuple[DieTest, ...]:
    """The tests that may spare a figure under an attack's effects: its own save, then a guard's."""
    tests = []
    if (score := number_under(VOCABULARY, "save", effects, 0)) and not about(effects, "ignore", "save"):
        tests.append(
            d10_test(rules, score, {}).under(
                about(effects, "roll", "save") + about(effects, "characteristic", "save")
            )
        )
    if guard := next((applied for applied in effects if applied.guard), None):
        tests.append(d10_test(rules, guard.effect["intercept"], {}).under([guard]))
    return tuple(tests)


def unsaved_chance(saves: Sequence[DieTest]) -> float:
    return math.prod(1 - test.chance for test in saves)


def unsaved(
    play: Play[Skirmish], attack: Situation, saves: Sequence[DieTest], losses: int, cause: str
) -> int:
    """Rolls the saves against an attack's losses, and returns how many are left."""
    for test in saves:
        if losses:
            team, guard = attack.other, test.effects[0].guard
            reason = "guard" if guard else "save"
            (saved,) = take_tests(
                play, team, "save", reason, [replace(test, dice=losses)], situations=[attack.flipped()]
            )
            losses -= saved
            play.then(*[Slaying(guard, saved, cause)] * bool(guard and saved))
    return losses


@dataclass(frozen=True)
class Slaying(Step[Skirmish]):
    """Has a team lose so many figures, among `figures` if any are given."""

    tag = "Slaying"

    team: str
    count: int
    cause: str
    figures: tuple[str, ...] = ()

    def run(self, play: Play[Skirmish]) -> None:
        figures = tuple(
            n for n in play.position.standing.get(self.team, ()) if n in self.figures or not self.figures
        )
        play.then(*Casualties(self.team, takeable_losses([figures] * self.count), self.cause).frames())
