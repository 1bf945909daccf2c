"""The test: a D10 plus modifiers, passed when the total is at most the score."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from vtt.engine.events import Event
from vtt.engine.real_dice import Target
from vtt.engine.rolls import Die, DieTest, cause_of
from vtt.engine.special.lookup import effects_on, number_of
from vtt.engine.special.occasions import set_off_by_dice
from vtt.engine.special.records import Applied, Situation, in_the_open
from vtt.engine.special.tokens import spend
from vtt.engine.steps import Play
from vtt.engine.throwing import (
    Thrown,
    automatic_faces,
    masked,
    passes_of,
    tell_if_automatic,
    throw_tests,
    values_of_test,
)
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.settings import Rules

D10 = 10


def d10_test(
    rules: Rules, score: int, modifiers: Mapping[str, int], dice: int = 1, weapon: str | None = None
) -> DieTest:
    """B1: a test against `score`, on which the lowest faces always pass and the highest always fail."""
    die = Die(D10, roll_under=True, lowest=rules.always_passes, highest=rules.always_fails - 1)
    return DieTest(die, score, modifiers, dice, weapon)


def experience_test(
    position: Skirmish,
    team: str,
    modifiers: Mapping[str, int],
    dice: int = 1,
    situation: Situation | str = "",
) -> DieTest:
    """B1: a test against the team's experience. T14: `situation` may be just what the test is for."""
    situation = Situation(team, test=situation) if isinstance(situation, str) else situation
    test = d10_test(position.rules, experience_score(position, situation), modifiers, dice)
    return test.under(effects_for_test(position, "experience", situation))


def experience_score(position: Skirmish, situation: Situation) -> int:
    usual: int = getattr(position.rules.experience, position.unit_of(situation.team).experience)
    return number_of(position, "experience", situation, usual)


def effects_for_test(position: Skirmish, purpose: str, situation: Situation) -> tuple[Applied, ...]:
    """T14: the effects on a roll and on the characteristic of its name, so that the log names both."""
    if not position.has_special_rules:
        return ()
    return effects_on(position, "roll", purpose, situation) + effects_on(
        position, "characteristic", purpose, situation
    )


def take_tests(
    play: Play[Skirmish],
    team: str,
    purpose: str,
    reason: str,
    tests: Sequence[DieTest],
    apparent: Sequence[DieTest] = (),
    situations: Sequence[Situation] = (),
) -> list[int]:
    """Rolls the tests together, and returns how many dice passed in each.

    The opponent is shown the `apparent` tests instead, as long as the same dice pass them.
    """
    secret, apparent = play.position.secret(team), apparent or [_in_the_open(test) for test in tests]
    targets = [_target(play.position, team, _in_the_open(test)) for test in apparent]
    thrown = throw_tests(play, purpose, team, tests, targets, secret)
    faces = [
        own.kept if own else automatic_faces(test, test.dice) for test, own in zip(tests, thrown, strict=True)
    ]
    rolled = [(test, shown, own) for test, shown, own in zip(tests, apparent, thrown, strict=True) if own]
    if rolled:
        _tell_tests(play, team, {"purpose": purpose, "unit": team, "reason": reason}, rolled)
    rolls = list(zip(tests, faces, situations or [Situation(team)] * len(tests), strict=True))
    set_off_by_dice(play, rolls)
    for test, own, situation in rolls:
        if test.effects:
            tell_if_automatic(play, purpose, team, test, own, secret)
            spend(play, situation, test.effects)
    return [passes_of(test, own) for test, own in zip(tests, faces, strict=True)]


def _tell_tests(
    play: Play[Skirmish], team: str, values: dict[str, Any], rolled: Sequence[tuple[DieTest, DieTest, Thrown]]
) -> None:
    """Tells of tests, each given with the one that the opponent would expect, and its dice."""
    values["dice"] = [face for _, _, thrown in rolled for face in thrown.dice]
    reports = [_report(test, thrown) for test, _, thrown in rolled]
    shown = [_report(_in_the_open(apparent), thrown) for _, apparent, thrown in rolled]
    secrets = [applied for test, _, _ in rolled for applied in test.effects if applied.secret]
    explained = not (secrets and any(len(thrown.dice) != test.dice for test, _, thrown in rolled))
    explained &= [report["passes"] for report in shown] == [report["passes"] for report in reports]
    if not explained:
        shown = [_report(masked(test), thrown) for test, _, thrown in rolled]
    side, secret = play.position.teams[team].side, play.position.secret(team)
    owner = secrets[0].secret if secrets else side
    if foreign := [each.secret for _, apparent, _ in rolled for each in apparent.effects if each.secret]:
        # B14: a hidden firer's side reads its own rules, but not the secrets of the team that tests.
        theirs = [_report(apparent, thrown) for _, apparent, thrown in rolled]
        agree = [report["passes"] for report in theirs] == [report["passes"] for report in reports]
        owner, reports = foreign[0], theirs if agree else shown
    if shown == reports or secret == owner:
        play.tell("roll", secret, **values, tests=reports)
    elif secret:
        play.tell("roll", secret, **values, tests=shown)
    else:
        play.tell("roll", owner, Event("roll", {**values, "tests": shown}), **values, tests=reports)


def _in_the_open(test: DieTest) -> DieTest:
    """B14: the test without the effects of hidden teams."""
    if not (causes := [cause_of(applied.rule) for applied in test.effects if applied.secret]):
        return test
    modifiers = {cause: by for cause, by in test.modifiers.items() if cause not in causes}
    return replace(test, modifiers=modifiers, effects=in_the_open(test.effects))


def _target(position: Skirmish, team: str, test: DieTest) -> Target:
    """What a player who rolls real dice is told that each die of the test needs."""
    weapons = (
        w for figure in position.figures.values() if figure.team == team for w in figure.profile.weapons
    )
    names = (weapon.name for weapon in weapons if weapon.id == test.weapon)
    return Target(test.needs, True, next(names, None) if test.weapon else None)


def _report(test: DieTest, thrown: Thrown) -> dict[str, Any]:
    """One of the `tests` of a roll event."""
    modifiers = {cause: amount for cause, amount in test.modifiers.items() if amount}
    return {
        **values_of_test(test, thrown),
        "score": test.score,
        "modifiers": modifiers,
        "weapon": test.weapon,
    }


def take_test(
    play: Play[Skirmish],
    team: str,
    purpose: str,
    reason: str,
    test: DieTest,
    apparent: DieTest | None = None,
    other: str = "",
) -> bool:
    """Rolls one test, and returns whether any die passed."""
    return take_tests(
        play, team, purpose, reason, [test], [apparent] if apparent else (), [Situation(team, other)]
    ) != [0]
