"""A27: allocating wounds, saving them, and taking the damage."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vtt.engine.real_dice import Target
from vtt.engine.rolls import DieTest
from vtt.engine.steps import Frames, Play, Step
from vtt.games.alternating.rules.amounts import D6, ONE, Amount
from vtt.games.alternating.rules.d6 import ATTACK_DIE, tell_passes
from vtt.games.alternating.rules.damage.losses import ApplyDamage, ChooseCasualties
from vtt.games.alternating.rules.damage.saves import Save, ignore_test, save_of
from vtt.games.alternating.rules.position import Battle


class Wounds(NamedTuple):
    """Like wounds still to be saved.

    Mortal ones allow no save, and carry over since each is a wound of its own.
    """

    number: int
    ap: int = 0
    damage: Amount = ONE
    cover: bool = False
    mortal: bool = False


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
    alike = len({(p.save, p.invulnerable, p.ignore_wounds, p.wounds) for p in profiles}) < 2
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
        position = play.position
        saves: dict[Save, list[int]] = {}
        ignore_rolls: dict[int, list[int]] = {}
        damages: list[list[int]] = []

        def passes(purpose: str, test: DieTest, faces: list[int], ahead: int) -> bool:
            if not test.chance:
                return False
            faces += play.roll(purpose, 1, D6, by=self.unit, ahead=ahead, targets=[Target(test.needs)])
            return test.passes(faces[-1])

        for later in reversed(range(wounds.number)):
            figure = next((n for n in tolls if tolls[n] < position.wounds_left(n)), next(reversed(tolls)))
            save = save_of(position, figure, wounds.ap, wounds.cover)
            if not wounds.mortal and passes("save", save.test, saves.setdefault(save, []), later):
                continue
            # Real dice are asked for by the handful: here, for all the wounds that are known to be unsaved.
            held = play.in_hand("save")[:later]
            unsaved = later - sum(face is None or save.test.passes(face) for face in held)
            dice = wounds.damage.dice
            damages.append(
                play.roll("damage", dice, D6, by=self.source, ahead=dice * unsaved) if dice else []
            )
            for points in reversed(range(wounds.damage.total(damages[-1]))):
                # Excess damage is lost.
                if tolls[figure] < position.wounds_left(figure):
                    ahead = points + unsaved * (wounds.damage.plus + dice)
                    ignore = ignore_test(position, figure)
                    tolls[figure] += not passes(
                        "ignore", ignore, ignore_rolls.setdefault(ignore.needs, []), ahead
                    )
        for save, faces in saves.items():
            if faces:
                tell_passes(play, "save", self.unit, save.test, faces, **save._asdict())
        if faces := [face for rolled in damages for face in rolled]:
            total, amount = sum(map(wounds.damage.total, damages)), str(wounds.damage)
            play.tell("roll", purpose="damage", unit=self.source, dice=faces, amount=amount, total=total)
        for needs, faces in ignore_rolls.items():
            if faces:
                tell_passes(play, "ignore", self.unit, DieTest(ATTACK_DIE, needs), faces)
