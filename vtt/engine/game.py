"""The driver: the only way from one state of a game to the next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic

from vtt.engine.actions import Actions
from vtt.engine.dice import Dice
from vtt.engine.events import Event, Refusal
from vtt.engine.missions.victory import end_if_decided
from vtt.engine.offers import refusal_of
from vtt.engine.orders import Default, Order
from vtt.engine.position import Position
from vtt.engine.referee.powers import Referee
from vtt.engine.settings import TableRules
from vtt.engine.steps import Decision, Deeds, Frames, P, Play, Question, Step
from vtt.engine.terrain import LengthUnit


@dataclass(frozen=True)
class Ruleset(Generic[P]):
    """One game's rules, as the engine plays them.

    `purposes` gives the number of sides of each kind of die; `cards` all that can be drawn.

    `terrain_traits` are those of a terrain kind that have an effect. `table_size` is that of a new table.
    """

    id: str
    unit: LengthUnit
    position: type[P]
    standard_rules: TableRules
    terrain_traits: tuple[str, ...]
    table_size: tuple[int, int]
    orders: Sequence[type[Order]]
    actions: Actions[P]
    frames: Sequence[type[Step[P] | Question[P]]]
    purposes: Mapping[str, int]
    cards: Callable[[P], Sequence[str]]
    opening: Callable[[P], Frames[P]]
    deeds: Deeds[P]
    referee: Referee[P] = field(default_factory=Referee)


@dataclass(frozen=True)
class Game(Generic[P]):
    """The whole state of a game: its position, the frames still to come, and its dice.

    The top of `stack` is its last item. A new game rolls and draws nothing until it is `resumed`.
    """

    ruleset: Ruleset[P]
    position: P
    stack: tuple[Step[P] | Question[P], ...]
    dice: Dice

    @classmethod
    def new(cls, ruleset: Ruleset[P], position: P, seed: int) -> "Game[P]":
        return cls(ruleset, position, tuple(reversed(ruleset.opening(position))), Dice(seed))

    @property
    def question(self) -> Question[P] | None:
        return self.stack[-1] if self.stack and isinstance(self.stack[-1], Question) else None

    @property
    def decision(self) -> Decision | None:
        return self.question.decision(self.position) if self.question else None

    def check(self, order: Order, side: str | None = None) -> Refusal | None:
        """Exactly the refusal that `apply` would raise."""
        return refusal_of(lambda: self._judge(order, side))

    def apply(
        self, order: Order, side: str | None = None, scenes: list[P] | None = None
    ) -> tuple["Game[P]", list[Event]]:
        """Plays on to the next decision. `side` defaults to the deciding side. Raises `Refusal`."""
        frames = self._judge(order, side)
        keeps_waivers = bool(frames) and isinstance(frames[0], Step) and frames[0].judges_again
        position = self.position if keeps_waivers else self.position.waiving(())
        return replace(self, position=position, stack=(*self.stack[:-1], *reversed(frames))).resumed(scenes)

    def resumed(self, scenes: list[P] | None = None) -> tuple["Game[P]", list[Event]]:
        """Runs steps up to the next decision, and gives the game there and the events on the way.

        `scenes` is given the position at each event, for whoever animates them.
        """
        play = Play(self.position, self.stack, self.dice, self.ruleset.deeds)
        while play.stack and not play.position.result:
            frame = play.stack.pop()
            if isinstance(frame, Step):
                frame.run(play)
                play.position = play.position.waiving(())
            elif (frames := frame.instead(play.position)) is not None:
                play.then(*frames)
            elif frame.applies(play.position):
                # T10 waits for minor decisions, so that blows struck together all land.
                if not frame.decision(play.position).minor:
                    end_if_decided(play)
                play.then(frame)
                break
        if scenes is not None:
            scenes += play.scenes
        stack = () if play.position.result else tuple(play.stack)
        return Game(self.ruleset, play.position, stack, play.dice), play.events

    def waiving(self, codes: tuple[str, ...]) -> "Game[P]":
        """The game with those refusals waived for the next order."""
        return replace(self, position=self.position.waiving(codes))

    def forcing(self, faces: Mapping[str, Sequence[int]], cards: Sequence[str] | None = None) -> "Game[P]":
        """Fixes the next dice of some purposes, and the next cards. Raises `Refusal`."""
        purposes = self.ruleset.purposes
        for purpose, run in faces.items():
            if purpose not in purposes:
                raise Refusal(None, "unknown-purpose", name=purpose, choices=list(purposes))
            for face in run:
                if not 1 <= face <= purposes[purpose]:
                    raise Refusal(None, "no-such-face", name=purpose, face=face, sides=purposes[purpose])
        deck = self.ruleset.cards(self.position)
        for card in cards or ():
            if card not in deck:
                raise Refusal(None, "unknown-card", name=card, choices=list(deck))
        return replace(self, dice=self.dice.forcing(faces, cards))

    def _judge(self, order: Order, side: str | None) -> Frames[P]:
        if side is not None:
            require_side(self.position, side)
        if self.question is None:
            raise Refusal("T10", "game-over")
        decider = self.question.decision(self.position).side
        if side not in (None, decider):
            raise Refusal("T11", "not-your-decision", side=decider)
        # Judged on the view, a refusal cannot betray a secret.
        view = self.position.known([decider])
        return self.question.default(view) if isinstance(order, Default) else self.question.judge(view, order)


def require_side(position: Position, side: str) -> None:
    if side not in position.setup.side:
        raise Refusal(None, "unknown-side", name=side, choices=list(position.setup.side))
