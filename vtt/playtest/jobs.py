"""A game to be played, and what came of it. Both travel between processes."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Literal, Self

from vtt.bots.bot import Bot
from vtt.bots.choosing import bot_for
from vtt.catalogue import GAMES, ruleset_of
from vtt.engine.game import Game
from vtt.engine.position import Position
from vtt.files.saves.states import StateConverter
from vtt.playtest.scorer import GameTally

# A game of the village takes about 4, so only one that goes round in circles comes near it.
_DECISIONS_A_UNIT_A_TURN = 200

FaultKind = Literal["crash", "refusal", "stall", "death"]


@dataclass(frozen=True)
class Lineup:
    """An opening position, as a save holds it, and a bot for each side. `make_bot` builds one by name."""

    ruleset: str
    state: str
    bots: tuple[str, str]
    most_decisions: int
    make_bot: Callable[[Any, str], Bot[Any]] = bot_for

    @classmethod
    def of(cls, position: Position, bots: tuple[str, str]) -> Self:
        """The lineup for a position, with a limit on decisions that only a stalled game reaches."""
        ruleset = ruleset_of(position)
        state = json.dumps(StateConverter(ruleset).data(Game.new(ruleset, position, 0)))
        most = _DECISIONS_A_UNIT_A_TURN * len(position.units) * position.setup.most_turns
        return cls(ruleset.id, state, bots, most)

    def position(self) -> Position:
        """The opening position, read back from `state`."""
        start: Position = StateConverter(GAMES[self.ruleset].ruleset()).game(json.loads(self.state)).position
        return start


@dataclass(frozen=True)
class GameJob:
    """One game to play: game `number` of the batch of that `seed`.

    A baseline and its `variant` have the same dice.
    """

    lineup: Lineup
    seed: int
    number: int
    variant: bool = False

    @property
    def dice_seed(self) -> int:
        return Random(f"dice/{self.seed}/{self.number}").getrandbits(32)

    @property
    def bot_seed(self) -> int:
        return Random(f"bots/{self.seed}/{self.number}").getrandbits(32)


@dataclass(frozen=True)
class Fault:
    """What went wrong in a game, and at which `decision`, counted from 0.

    `trouble` says why there is no `save`.
    """

    kind: FaultKind
    decision: int
    traceback: str
    save: Path | None = None
    trouble: str = ""


@dataclass(frozen=True)
class Outcome:
    """What came of one game: its result and its counts, or else its `fault`.

    `thinking` is the processor time of each decision.
    """

    fault: Fault | None = None
    winner: str | None = None
    wiped_out: bool = False
    score: Mapping[str, int] = field(default_factory=dict)
    turns: int = 0
    decisions: int = 0
    tally: GameTally = field(default_factory=GameTally)
    cpu_seconds: float = field(default=0, compare=False)
    wall_seconds: float = field(default=0, compare=False)
    thinking: Sequence[float] = field(default=(), compare=False)

    @property
    def margin(self) -> int:
        """The first side's points, less the second's."""
        first, second = self.score.values()
        return first - second


Played = tuple[GameJob, Outcome]
