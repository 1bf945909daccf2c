"""Each side's dice against expectation."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist, fmean
from typing import Literal, get_args

import numpy as np

from vtt.engine.events import Event
from vtt.report.adapter import Trial
from vtt.report.story import Story
from vtt.wording.phrasebook import phrasebook_of

# In standard deviations: fair dice stay inside it 19 times in 20.
CHANCE_LIMIT = 1.96
_RAREST = 1e-9

# Who rolled. It is `either` for a roll that both had a part in, or whose save does not say.
Roller = Literal["computer", "hand", "either"]


@dataclass
class PurposeLuck:
    """One side's dice of one purpose."""

    sides: int
    better_low: bool
    faces: list[int] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return fmean(self.faces)

    @property
    def expected_mean(self) -> float:
        return (self.sides + 1) / 2

    @property
    def passes(self) -> int:
        return sum(trial.passes for trial in self.trials)

    @property
    def expected_passes(self) -> float:
        return sum(trial.tests * trial.chance for trial in self.trials)

    @property
    def luck(self) -> float:
        """How lucky they were, in standard deviations: by the tests passed, or else by the total."""
        if self.trials:
            odds = [[1 - trial.chance, trial.chance] for trial in self.trials for _ in range(trial.tests)]
            return _deviation(odds, self.passes)
        high = _deviation(
            [[1 / self.sides] * self.sides] * len(self.faces), sum(self.faces) - len(self.faces)
        )
        return -high if self.better_low else high


def _deviation(odds: Sequence[Sequence[float]], total: int) -> float:
    """How far `total` is above expectation, in standard deviations.

    It is taken from the exact distribution, since a handful of dice is no bell curve.
    """
    chances = np.ones(1)
    for die in odds:
        chances = np.convolve(chances, die)
    below = float(chances[:total].sum() + chances[total : total + 1].sum() / 2)
    return NormalDist().inv_cdf(min(max(below, _RAREST), 1 - _RAREST))


@dataclass
class SideLuck:
    """One side's dice, by purpose. Those `set_apart` were fixed beforehand, and count for nothing."""

    tallies: dict[str, PurposeLuck] = field(default_factory=dict)
    set_apart: Counter[str] = field(default_factory=Counter)

    @property
    def dice(self) -> int:
        return sum(len(tally.faces) for tally in self.tallies.values())

    @property
    def luck(self) -> float:
        """The luck of all purposes together, each weighed by its number of dice."""
        weighed = sum(tally.luck * math.sqrt(len(tally.faces)) for tally in self.tallies.values())
        return weighed / math.sqrt(self.dice or 1)

    def faces(self) -> dict[int, Counter[int]]:
        """How often each face came up, for each kind of die by its number of sides."""
        found: dict[int, Counter[int]] = {}
        for tally in self.tallies.values():
            found.setdefault(tally.sides, Counter()).update(tally.faces)
        return found


def luck_by_side(story: Story) -> dict[tuple[str, Roller], SideLuck]:
    """The dice by side, and by who rolled them. It counts the rolls that the screen may show."""
    position, adapter = story.names.position, story.adapter
    phrasebook, sides = phrasebook_of(position), story.branch.now.game.ruleset.purposes
    found = {(side, roller): SideLuck() for side in position.setup.side for roller in get_args(Roller)}
    for roll, fixed, real in _rolls(story):
        purpose, faces = roll.values["purpose"], roll.values["dice"]
        side_luck = found.get((phrasebook.side(roll) or "", "computer" if fixed else _roller(roll, real)))
        if side_luck is None or purpose not in sides or not faces:
            continue
        if fixed:
            side_luck.set_apart[purpose] += len(faces)
            continue
        tally = side_luck.tallies.setdefault(
            purpose, PurposeLuck(sides[purpose], purpose in adapter.better_low)
        )
        tally.faces += faces
        # A die that the players chose to roll again makes the roll's own chance wrong.
        tally.trials += () if roll.values.get("picked") else adapter.trials(roll)
    return {key: side_luck for key, side_luck in found.items() if side_luck.dice or key[1] == "computer"}


def _roller(roll: Event, real: bool) -> Roller:
    sources = set(roll.values.get("sources", ()))
    if not real or sources == {"computer"}:
        return "computer"
    return "hand" if sources == {"hand"} else "either"


def _rolls(story: Story) -> Iterator[tuple[Event, bool, bool]]:
    """The known rolls, each with whether any of its faces was fixed, and whether real dice were in use."""
    path = story.branch.now.path()
    dice = path[0].game.dice
    for moment in path:
        queued = Counter({purpose: len(faces) for purpose, faces in dice.queued.items()})
        for event in moment.events:
            if event.kind == "roll":
                purpose = event.values["purpose"]
                if roll := event.known(story.sides):
                    yield roll, queued[purpose] > 0 or purpose in dice.forced, dice.real
                queued[purpose] -= len(event.values["dice"])
        # Reading every state of a save is slow, and an order can only use up fixed dice.
        if queued or moment.cause in ("forced", "referee"):
            dice = moment.game.dice
