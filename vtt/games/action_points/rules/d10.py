"""The test: a D10 plus modifiers, passed when the total is at most the score."""

from collections.abc import Mapping, Sequence
from typing import Any

from vtt.engine.events import Event
from vtt.engine.real_dice import Target
from vtt.engine.rolls import Die, DieTest
from vtt.engine.steps import Play
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.settings import Rules

D10 = 10


def d10_test(
    rules: Rules, score: int, modifiers: Mapping[str, int], dice: int = 1, weapon: str | None = None
) -> DieTest:
    """B1: a test against `score`, on which the lowest faces always pass and the highest always fail."""
    die = Die(D10, roll_under=True, lowest=rules.always_passes, highest=rules.always_fails - 1)
    return DieTest(die, score, modifiers, dice, weapon)


def experience_test(position: Skirmish, team: str, modifiers: Mapping[str, int], dice: int = 1) -> DieTest:
    """B1: a test against the score of the team's experience."""
    rules = position.rules
    return d10_test(rules, getattr(rules.experience, position.unit_of(team).experience), modifiers, dice)


def take_tests(
    play: Play[Skirmish],
    team: str,
    purpose: str,
    reason: str,
    tests: Sequence[DieTest],
    apparent: Sequence[DieTest] = (),
) -> list[int]:
    """Rolls the tests together, and returns how many dice passed in each.

    The opponent is shown the `apparent` tests instead, as long as the same dice pass them.
    """
    secret = play.position.secret(team)
    targets = []
    for test in apparent or tests:
        targets += [_target(play.position, team, test)] * test.dice
    faces = play.roll(purpose, sum(test.dice for test in tests), D10, secret, by=team, targets=targets)
    values = {"purpose": purpose, "unit": team, "dice": faces, "reason": reason}
    reports, shown = _reports(tests, faces), _reports(apparent, faces)
    passed = [report["passes"] for report in reports]
    public = None
    if not secret and shown != reports and [report["passes"] for report in shown] == passed:
        secret, public = play.position.teams[team].side, Event("roll", {**values, "tests": shown})
    play.tell("roll", secret, public, **values, tests=reports)
    return passed


def _target(position: Skirmish, team: str, test: DieTest) -> Target:
    """What a player who rolls real dice is told that each die of the test needs."""
    weapons = (
        w for figure in position.figures.values() if figure.team == team for w in figure.profile.weapons
    )
    names = (weapon.name for weapon in weapons if weapon.id == test.weapon)
    return Target(test.needs, True, next(names, None) if test.weapon else None)


def _reports(tests: Sequence[DieTest], faces: Sequence[int]) -> list[dict[str, Any]]:
    """The `tests` of a roll event: each test with its share of the `faces`."""
    rest = iter(faces)
    reports = []
    for test in tests:
        rolled = [next(rest) for _ in range(test.dice)]
        reports.append(
            {
                "dice": rolled,
                "score": test.score,
                "modifiers": {cause: amount for cause, amount in test.modifiers.items() if amount},
                "needs": test.needs,
                "passes": sum(map(test.passes, rolled)),
                "weapon": test.weapon,
            }
        )
    return reports


def take_test(
    play: Play[Skirmish], team: str, purpose: str, reason: str, test: DieTest, apparent: DieTest | None = None
) -> bool:
    """Rolls one test, and returns whether any die passed."""
    return take_tests(play, team, purpose, reason, [test], [apparent] if apparent else ()) != [0]
