"""Rolling D6s, and telling of each roll."""

from typing import Any

from vtt.engine.real_dice import Target
from vtt.engine.rolls import Die, DieTest
from vtt.engine.steps import Play
from vtt.games.alternating.rules.amounts import D6, Amount
from vtt.games.alternating.rules.position import Battle

PURPOSES = (
    *("initiative", "hit", "wound", "save", "shots", "damage", "sprint", "charge", "flee", "flee-distance"),
    *("psychic", "deny", "mortal", "morale", "wreck", "attacks", "strength", "ignore"),
)


# A27: a natural 1 always fails.
ATTACK_DIE = Die(D6, lowest=2)
HIGH, LOW = Die(D6), Die(D6, roll_under=True)


def roll_total(play: Play[Battle], purpose: str, unit: str, dice: int, **values: Any) -> int:
    """Rolls so many dice, logs them, and returns their sum."""
    faces = play.roll(purpose, dice, D6, by=unit)
    play.tell("roll", purpose=purpose, unit=unit, dice=faces, total=sum(faces), **values)
    return sum(faces)


def roll_passes(play: Play[Battle], purpose: str, unit: str, test: DieTest, dice: int, **values: Any) -> int:
    """Rolls so many dice for the test, and returns how many pass."""
    if not dice:
        return 0
    weapons = (
        w for figure in play.position.figures.values() if figure.unit == unit for w in figure.profile.weapons
    )
    name = next((mode.name for w in weapons for mode in w.modes if mode.id == values.get("weapon")), None)
    faces = play.roll(purpose, dice, D6, by=unit, targets=[Target(test.needs, weapon=name)] * dice)
    return tell_passes(play, purpose, unit, test, faces, **values)


def tell_passes(
    play: Play[Battle], purpose: str, unit: str, test: DieTest, faces: list[int], **values: Any
) -> int:
    """Tells of the faces that were rolled for the test, and returns how many pass."""
    passes = sum(map(test.passes, faces))
    play.tell("roll", purpose=purpose, unit=unit, dice=faces, needs=test.needs, passes=passes, **values)
    return passes


def roll_amount(
    play: Play[Battle], purpose: str, unit: str, amount: Amount, times: int = 1, **values: Any
) -> list[int]:
    """Rolls the amount `times` over, and returns each total. A fixed one rolls nothing."""
    if not amount.dice or not times:
        return [amount.plus] * times
    faces = play.roll(purpose, amount.dice * times, D6, by=unit)
    totals = [amount.total(faces[at : at + amount.dice]) for at in range(0, len(faces), amount.dice)]
    play.tell("roll", purpose=purpose, unit=unit, dice=faces, amount=str(amount), total=sum(totals), **values)
    return totals
