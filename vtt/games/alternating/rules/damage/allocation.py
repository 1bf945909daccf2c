"""A27: allocating wounds, saving them, and taking the damage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from vtt.engine.amounts import D6
from vtt.engine.position import Position
from vtt.engine.real_dice import Target
from vtt.engine.rolls import NO_DIE, DieTest
from vtt.engine.special.limits import use_on_roll
from vtt.engine.special.records import Situation, Token, naming
from vtt.engine.special.tokens import give, with_tokens
from vtt.engine.steps import Frames, Play, Step
from vtt.engine.throwing import Roller, Thrown, throw_sum, throw_test, written
from vtt.games.alternating.rules.d6 import tell_passes
from vtt.games.alternating.rules.damage.losses import ApplyDamage, ChooseCasualties, remove_figures
from vtt.games.alternating.rules.damage.saves import (
    SAVE_LOST,
    Save,
    Wounds,
    guard_test,
    ignore_test,
    mortal_wounds,
    save_of,
)
from vtt.games.alternating.rules.position import Battle


def wounded_first(position: Battle, unit: str) -> list[str]:
    """The unit's figures in the order that they take wounds: the wounded, then from the last listed."""
    return sorted(position.survivors[unit], key=position.wounds.__contains__)[::-1]


def inflict_wounds(play: Play[Battle], unit: str, wounds: Sequence[Wounds], cause: str, source: str) -> None:
    """Queues the saves against the wounds, and their allocation.

    The owner allocates first if it matters to the saves, and otherwise once the damage is known.
    """
    if not wounds or unit not in play.position.survivors:
        return
    position, order = play.position, wounded_first(play.position, unit)
    profiles = (position.figures[name].profile for name in order if name not in position.wounds)
    special = {applied.profile for some in wounds for applied in some.effects}
    alike = (
        len({(p.save, p.invulnerable, p.ignore_wounds, p.wounds, p.id * (p.id in special)) for p in profiles})
        < 2
    )
    if alike or unit not in position.standing:
        play.then(Saving(unit, tuple(wounds), tuple(order), cause, source, settled=False))
    else:
        slots = min(sum(some.number for some in wounds), len(order))
        play.then(*allocation(position, unit, slots, cause, wounds=tuple(wounds), source=source))


def allocation(
    position: Battle,
    unit: str,
    slots: int,
    cause: str,
    *,
    wounds: tuple[Wounds, ...] = (),
    source: str = "",
    tolls: tuple[int, ...] = (),
) -> Frames[Battle]:
    """The frames that allocate wounds to `slots` figures. They ask only if there is a choice."""
    order = wounded_first(position, unit)
    hurt = [name for name in order if name in position.wounds]
    losses = [
        tuple(hurt[: n + 1]) if n < len(hurt) else tuple(position.survivors[unit]) for n in range(slots)
    ]
    question = Allocation(unit, tuple(losses), cause, wounds, source, tolls, tuple(hurt))
    all_fall = len(tolls) == len(order) and tolls[-1] >= position.wounds_left(order[-1])
    if slots <= len(hurt) or len(order) <= len(hurt) + 1 or all_fall or unit not in position.standing:
        return question.taking(order[:slots])
    return (question,)


@dataclass(frozen=True)
class Allocation(ChooseCasualties):
    """Asks in which order the figures take the `wounds`; or, once those are rolled, the damage in `tolls`."""

    tag = "Allocation"
    wounds: tuple[Wounds, ...] = ()
    source: str = ""
    tolls: tuple[int, ...] = ()
    hurt: tuple[str, ...] = ()

    def instead(self, position: Position) -> Frames[Battle] | None:
        """The engine's own choice among those who are left, if a special rule has struck in the meantime."""
        left = position.survivors.get(self.team, [])
        if all(name in left for name in self.losses[-1]):
            return None
        return replace(self, tolls=self.tolls[: len(left)]).taking(left[::-1][: len(self.losses)])

    def is_foregone(self, view: Position) -> bool:
        """Whether the figures are alike, but for one that is wounded and so comes first."""
        unhurt = {view.figures[name].profile.id for name in self.losses[-1] if name not in self.hurt}
        return len(unhurt) <= 1 and len(self.hurt) <= 1

    def in_turn(self, figures: Sequence[str]) -> tuple[str, ...]:
        """The chosen figures, those already wounded first."""
        return (*(name for name in self.hurt if name in figures), *(n for n in figures if n not in self.hurt))

    def taking(self, figures: Sequence[str]) -> Frames[Battle]:
        order = self.in_turn(figures)
        if self.wounds:
            return (Saving(self.team, self.wounds, order, self.cause, self.source),)
        return (ApplyDamage(self.team, (), dict(zip(order, self.tolls, strict=True)), self.cause),)


@dataclass(frozen=True)
class Saving(Step[Battle]):
    """Rolls saves and damage for the figures in `order`.

    Unless that is `settled`, those alike may yet change places.
    """

    tag = "Saving"
    unit: str
    wounds: tuple[Wounds, ...]
    order: tuple[str, ...]
    cause: str
    source: str
    settled: bool = True

    def run(self, play: Play[Battle]) -> None:
        position = play.position
        if self.unit not in position.survivors:
            return
        order = [name for name in self.order if name not in position.lost]
        tolls = dict.fromkeys([*order, *wounded_first(position, self.unit)], 0)
        for wounds in self.wounds:
            self._resolve(play, wounds, tolls)
        taken = {name: damage for name, damage in tolls.items() if damage}
        if taken and self.settled:
            play.then(ApplyDamage(self.unit, (), taken, self.cause))
        elif taken:
            play.then(*allocation(position, self.unit, len(taken), self.cause, tolls=tuple(taken.values())))

    def _resolve(self, play: Play[Battle], wounds: Wounds, tolls: dict[str, int]) -> None:
        """Adds the damage to `tolls`, one wound at a time since the next figure may have another save."""
        position, damage = play.position, wounds.damage_each
        rolls = _SingleDice(play, Situation(self.unit, self.source, attacker=self.source))
        roll_damage = Roller(play, "damage", D6, self.source, target=Target(amount=written(damage)))
        damage_dice, totals = Thrown(), []
        guard, before, after = (guard_test(wounds, takes) for takes in ("wound", "attack", "unsaved"))
        guarded, sacrificed, broken = 0, 0, list[Save]()
        if play.pauses() and not (wounds.mortal or before.chance):
            rolls.roll_together([save_of(position, name, wounds) for name in tolls], wounds.number)
        for later in reversed(range(wounds.number)):
            figure = next((n for n in tolls if tolls[n] < position.wounds_left(n)), next(reversed(tolls)))
            if rolls.passes("guard", before, 0, {}):
                guarded += 1
                continue
            save = save_of(position, figure, wounds)
            if not wounds.mortal and rolls.passes("save", save.test, later, _working(save)):
                continue
            if save.is_brittle and not wounds.mortal:
                broken.append(save)
                position = with_tokens(position, self.unit, [Token(SAVE_LOST)])
            if rolls.passes("guard", after, 0, {}):
                sacrificed += 1
                continue
            # Real dice are asked for by the handful: here, for all the wounds that are known to be unsaved.
            held = [*rolls.rolled_saves, *play.in_hand("save")][:later]
            unsaved = (
                0 if wounds.effects else later - sum(face is None or save.test.passes(face) for face in held)
            )
            dice = 0 if damage.has("automatic") else damage.dice
            first = play.roll("damage", dice, D6, by=self.source, ahead=dice * unsaved) if dice else []
            totals.append(
                throw_sum(damage, damage_dice, first, roll_damage)
                if dice
                else damage.result(damage.best_values)
            )
            use_on_roll(play, damage.effects)
            ignore = ignore_test(position, figure, wounds)
            for points in reversed(range(totals[-1])):
                # Excess damage is lost.
                if tolls[figure] >= position.wounds_left(figure):
                    break
                if rolls.passes("guard", guard, 0, {}):
                    guarded += 1
                elif not rolls.passes("ignore", ignore, points + unsaved * (damage.plus + dice), {}):
                    tolls[figure] += 1
        rolls.tell("save")
        for save in broken:
            give(play, self.unit, Token(SAVE_LOST), **naming(save.effects))
        if damage_dice.dice:
            values = {"amount": written(damage), "total": sum(totals), **naming(damage.effects)}
            play.tell("roll", purpose="damage", unit=self.source, **damage_dice.values(), **values)
        rolls.tell("guard")
        rolls.tell("ignore")
        if sacrificed:
            play.then(*remove_figures(play.position, after.effects[0].guard, sacrificed, self.cause))
        if guarded:
            unit = (guard.effects or before.effects)[0].guard
            taken = mortal_wounds(position, unit, guarded, self.source)
            taken = taken._replace(effects=tuple(applied for applied in taken.effects if not applied.guard))
            play.then(Wounding(unit, (taken,), self.cause, self.source))


def _working(save: Save) -> dict[str, Any]:
    """A save's part of its roll event."""
    return {key: value for key, value in save._asdict().items() if key != "effects"}


class _SingleDice:
    """Tests that are rolled a die at a time, and told of together."""

    def __init__(self, play: Play[Battle], situation: Situation) -> None:
        self._play, self._situation = play, situation
        self._tests: list[tuple[str, DieTest, dict[str, Any]]] = []
        self._dice: list[tuple[Thrown, list[int]]] = []
        # The faces of saves that were rolled together, and are still to be used.
        self.rolled_saves: list[int] = []

    def roll_together(self, saves: Sequence[Save], count: int) -> None:
        """Rolls the saves at once if the figures all have the same, so that a player picks among them."""
        test, unit = saves[0].test, self._situation.team
        alike = all(save == saves[0] and not save.is_brittle for save in saves)
        if alike and test.chance and not test.has("automatic"):
            roll = Roller(self._play, "save", D6, unit, target=Target(test.needs))
            thrown = throw_test(test, roll(count), roll)
            self._tests.append(("save", test, _working(saves[0])))
            self._dice.append((thrown, thrown.kept))
            self.rolled_saves = thrown.kept

    def passes(self, purpose: str, test: DieTest, ahead: int, working: dict[str, Any]) -> bool:
        """Rolls one die, unless it cannot pass.

        Real dice are asked for with the `ahead` more that are to come.
        """
        if not test.chance:
            return False
        if purpose == "save" and self.rolled_saves:
            return test.passes(self.rolled_saves.pop(0))
        if (purpose, test, working) not in self._tests:
            self._tests.append((purpose, test, working))
            self._dice.append((Thrown(), []))
        thrown, faces = self._dice[self._tests.index((purpose, test, working))]
        if test.has("automatic"):
            faces.append(NO_DIE)
            return True
        unit, target = self._situation.team, Target(test.needs)
        first = self._play.roll(purpose, 1, D6, by=unit, ahead=0 if test.effects else ahead, targets=[target])
        throw_test(test, first, Roller(self._play, purpose, D6, unit, target=target), thrown)
        faces[:] = thrown.kept
        return test.passes(faces[-1])

    def tell(self, purpose: str) -> None:
        """Tells of the rolls of one purpose."""
        for (own, test, working), (thrown, faces) in zip(self._tests, self._dice, strict=True):
            if own == purpose:
                tell_passes(self._play, purpose, self._situation, test, thrown, faces, **working)


@dataclass(frozen=True)
class Wounding(Step[Battle]):
    """Inflicts wounds that were dealt a moment before, on whoever is left."""

    tag = "Wounding"

    unit: str
    wounds: tuple[Wounds, ...]
    cause: str
    source: str

    def run(self, play: Play[Battle]) -> None:
        inflict_wounds(play, self.unit, self.wounds, self.cause, self.source)
