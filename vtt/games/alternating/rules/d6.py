"""Rolling D6s, and telling of each roll."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from vtt.engine.amounts import D6
from vtt.engine.missions.victory import LAST_TURN
from vtt.engine.real_dice import Target
from vtt.engine.rolls import RULE_CAUSE, Die, DieTest, TotalTest
from vtt.engine.special.limits import use_on_dice, use_on_roll
from vtt.engine.special.occasions import set_off_by_dice
from vtt.engine.special.records import Situation, naming
from vtt.engine.special.tokens import spend
from vtt.engine.steps import Play
from vtt.engine.throwing import (
    Roller,
    Thrown,
    automatic_faces,
    tell_if_automatic,
    throw_sum,
    throw_tests,
    values_of_test,
)
from vtt.games.alternating.rules.position import Battle

SPECIAL_PURPOSES = ("special", "amount", "guard", "scatter")
_TESTED = ("morale", "flee", "psychic", "deny")
PURPOSES = (
    *("initiative", "hit", "wound", "save", "shots", "damage", "sprint", "charge", "flee", "flee-distance"),
    *("psychic", "deny", "mortal", "morale", "wreck", "attacks", "strength", "ignore"),
    *SPECIAL_PURPOSES,
    LAST_TURN,
)


# A27: a natural 1 always fails.
ATTACK_DIE = Die(D6, lowest=2)
HIGH, LOW = Die(D6), Die(D6, roll_under=True)


def roll_total(
    play: Play[Battle],
    purpose: str,
    unit: str,
    test: TotalTest,
    fails: Callable[[Sequence[int]], bool] | None = None,
    target: Target | None = None,
    /,
    **values: Any,
) -> tuple[int, list[int]]:
    """Rolls a test on a sum and tells of it. Returns the total, and the faces that count.

    T14: for a test with no score, `fails` says which dice earn a re-roll. The `target` is for the players.
    """
    roll, thrown, named = Roller(play, purpose, D6, unit, target=target), Thrown(), naming(test.effects)
    if test.sum.has("automatic"):
        total = test.automatic_total
        use_on_roll(play, test.effects)
        play.tell("automatic", unit=unit, roll=purpose, total=total, **named)
    else:
        total = throw_sum(test.sum, thrown, roll(test.dice), roll, test.passes if test.score else None, fails)
        if test.counted(total) != total:
            use_on_dice(play, test.effects, [total], lambda applied, _: bool(applied.effect.get("passes")))
            total = test.counted(total)
        odds: dict[str, Any] = (
            {"chance": test.chance, "passed": test.passes(total)} if named and purpose in _TESTED else {}
        )
        play.tell(
            "roll", purpose=purpose, unit=unit, **thrown.values(), total=total, **values, **named, **odds
        )
    spend(play, Situation(unit), test.effects)
    return total, thrown.kept


def roll_passes(
    play: Play[Battle], purpose: str, situation: Situation, test: DieTest, dice: int, **values: Any
) -> list[int]:
    """Rolls so many dice for a test, tells of them, and returns the faces that count."""
    if not dice:
        return []
    unit = situation.team
    weapons = (
        w for figure in play.position.figures.values() if figure.unit == unit for w in figure.profile.weapons
    )
    name = next((mode.name for w in weapons for mode in w.modes if mode.id == values.get("weapon")), None)
    (thrown,) = throw_tests(
        play, purpose, unit, [replace(test, dice=dice)], [Target(test.needs, weapon=name)]
    )
    faces = thrown.kept if thrown else automatic_faces(test, dice)
    tell_passes(play, purpose, situation, test, thrown or Thrown(), faces, **values)
    return faces


def tell_passes(
    play: Play[Battle],
    purpose: str,
    situation: Situation,
    test: DieTest,
    thrown: Thrown,
    faces: Sequence[int],
    **values: Any,
) -> None:
    """Tells of the dice that were thrown for a test, and queues what the `faces` that count set off."""
    if thrown.dice:
        causes = {cause: by for cause, by in test.modifiers.items() if by and cause.startswith(RULE_CAUSE)}
        values = {"modifiers": causes, **values} if causes else values
        play.tell("roll", purpose=purpose, unit=situation.team, **values_of_test(test, thrown), **values)
    if test.effects:
        tell_if_automatic(play, purpose, situation.team, test, faces)
        set_off_by_dice(play, [(test, faces, situation)])
