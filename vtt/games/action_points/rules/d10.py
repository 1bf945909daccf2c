"""The test: a D10 plus modifiers, passed when the total is at most the score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from vtt.engine.events import Event
from vtt.engine.real_dice import Target
from vtt.engine.steps import Play
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.settings import Rules

D10 = 10


@dataclass(frozen=True)
class DieTest:
    """The same test on each of `dice` dice. A modifier is named by its cause."""

    score: int
    modifiers: Mapping[str, int] = field(default_factory=dict)
    dice: int = 1
    weapon: str | None = None

    def needs(self, rules: Rules) -> int:
        """The highest face that passes."""
        return max(
            min(self.score - sum(self.modifiers.values()), rules.always_fails - 1), rules.always_passes
        )

    def chance(self, rules: Rules) -> float:
        return self.needs(rules) / D10


def experience_test(position: Skirmish, team: str, modifiers: Mapping[str, int], dice: int = 1) -> DieTest:
    return DieTest(getattr(position.rules.experience, position.unit_of(team).experience), modifiers, dice)


def take_tests(
    play: Play[Skirmish],
    team: str,
    purpose: str,
    reason: str,
    tests: Sequence[DieTest],
    apparent: Sequence[DieTest] = (),
) -> list[int]:
    """Rolls them all together, and returns how many dice passed in each.

    The opponent is shown the `apparent` tests instead, as long as the same dice pass them.
    """
    rules, secret = play.position.rules, play.position.secret(team)
    targets = [
        target for test in apparent or tests for target in [_target(play.position, team, test)] * test.dice
    ]
    faces = play.roll(purpose, sum(test.dice for test in tests), D10, secret, by=team, targets=targets)
    values = {"purpose": purpose, "unit": team, "dice": faces, "reason": reason}
    reports, shown = _reports(rules, tests, faces), _reports(rules, apparent, faces)
    passed = [report["passes"] for report in reports]
    public = None
    if not secret and shown != reports and [report["passes"] for report in shown] == passed:
        secret, public = play.position.teams[team].side, Event("roll", {**values, "tests": shown})
    play.tell("roll", secret, public, **values, tests=reports)
    return passed


def _target(position: Skirmish, team: str, test: DieTest) -> Target:
    weapons = (
        w for figure in position.figures.values() if figure.team == team for w in figure.profile.weapons
    )
    name = (
        next((weapon.name for weapon in weapons if weapon.id == test.weapon), None) if test.weapon else None
    )
    return Target(test.needs(position.rules), True, name)


def _reports(rules: Rules, tests: Sequence[DieTest], faces: Sequence[int]) -> list[dict[str, Any]]:
    rest = iter(faces)
    reports = []
    for test in tests:
        rolled, needs = [next(rest) for _ in range(test.dice)], test.needs(rules)
        reports.append(
            {
                "dice": rolled,
                "score": test.score,
                "modifiers": {cause: amount for cause, amount in test.modifiers.items() if amount},
                "needs": needs,
                "passes": sum(face <= needs for face in rolled),
                "weapon": test.weapon,
            }
        )
    return reports


def passes(
    play: Play[Skirmish], team: str, purpose: str, reason: str, test: DieTest, apparent: DieTest | None = None
) -> bool:
    return take_tests(play, team, purpose, reason, [test], [apparent] if apparent else ()) != [0]
