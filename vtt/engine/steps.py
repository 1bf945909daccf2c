"""Control flow as data: a game's future is a stack of small frozen records."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from vtt.engine.dice import Dice
from vtt.engine.events import Event, Refusal
from vtt.engine.orders import Order
from vtt.engine.position import Position
from vtt.engine.real_dice import MANUAL_DICE, DiceWanted, RerollOffered, ShownDie, Source, Target
from vtt.engine.rolls import DieTest
from vtt.engine.special.records import BY_REFEREE, Deed, SpecialRule

P = TypeVar("P", bound=Position)


@dataclass(frozen=True)
class Decision:
    """What the game is waiting for, and from which side.

    `units` are those that it concerns. A `minor` decision may be left to its default.
    """

    side: str
    kind: str
    units: tuple[str, ...] = ()
    minor: bool = False


class Step(ABC, Generic[P]):
    """Something that happens without asking. By the time it runs, its figures may be lost."""

    # Its name in a save, which must never change.
    tag: ClassVar[str]
    # Whether it works out again what its order was judged on, and so needs that order's waivers.
    judges_again: ClassVar[bool] = False
    # Whether it comes between orders, when nothing under way counts on where figures stand.
    at_rest: ClassVar[bool] = False

    @abstractmethod
    def run(self, play: "Play[P]") -> None: ...


class Question(ABC, Generic[P]):
    """Something that waits for an order. Answers are worked out from the deciding side's view alone."""

    # Its name in a save, which must never change.
    tag: ClassVar[str]
    # Whether it comes between orders, when a referee may change the table.
    at_rest: ClassVar[bool] = False

    def applies(self, position: P) -> bool:
        """Whether it still needs asking. If not, it is dropped."""
        return True

    def instead(self, position: P) -> "Frames[P] | None":
        """What takes its place, if the table has changed since it was queued. None if it stands."""
        return None

    def is_foregone(self, view: P) -> bool:
        """Whether it has one answer, or only answers that are alike, so that its default will do."""
        return False

    @abstractmethod
    def decision(self, position: P) -> Decision:
        """Who is asked, and about what."""

    @abstractmethod
    def default(self, view: P) -> "Frames[P]":
        """What takes the question's place when it is left to its default, which is always legal."""

    @abstractmethod
    def judge(self, view: P, order: Order) -> "Frames[P]":
        """What takes the question's place on the stack. Raises `Refusal`."""

    def out_of_place(self, view: P, order: Order) -> Refusal:
        """The refusal for an order that is no answer to this question."""
        return Refusal("T11", "out-of-place", order=order.do, decision=self.decision(view).kind)


Frames = Sequence[Step[P] | Question[P]]


class Deeds(Generic[P]):
    """How a game does what shared code sets off, above all the deeds of special rules (T14).

    This base does none of them.
    """

    def after_losses(self, before: P, after: P, team: str) -> Frames[P]:
        """What follows when the team has lost figures, such as its passengers' escape."""
        return ()

    def aim_test(self, view: P, team: str, score: int, penalty: int) -> DieTest:
        """B20: the test that keeps a template on its spot."""
        die = view.vocabulary.die
        return DieTest(die, score, {"unseen": penalty if die.roll_under else -penalty})

    def take_aim(self, play: "Play[P]", team: str, test: DieTest, rule: str) -> bool:
        """Takes that test for a rule's action, and returns whether it passed."""
        faces = [face for face in range(1, test.die.sides + 1) if test.passes(face)] or [0]
        (face,) = play.roll("special", 1, test.die.sides, by=team)
        span = [faces[0], faces[-1]]
        play.tell("roll", purpose="special", unit=team, dice=[face], faces=span, special_rules=[rule])
        return test.passes(face)

    def frames(self, play: "Play[P]", deed: Deed) -> Frames[P]:
        """Does what it can of a deed at once, and returns the frames that do the rest."""
        return ()

    def cost(self, view: P, team: str, rule: SpecialRule) -> None:
        """Raises `Refusal` unless the team can take a rule's action, and pay the game's own costs."""

    def pay(self, play: "Play[P]", team: str, rule: SpecialRule) -> None:
        """Pays the game's own costs of an action."""

    def may_reroll(self, view: P, by: str) -> bool:
        """Whether the unit or the side can pay what it costs to roll one die again."""
        return True

    def pay_for_reroll(self, play: "Play[P]", by: str) -> bool:
        """Pays for one die to be rolled again. False if that is free, and so the referee's doing."""
        return False


class Play(Generic[P]):
    """The scratch copy that steps write on while one order is carried out."""

    def __init__(self, position: P, stack: Frames[P], dice: Dice, deeds: Deeds[P] | None = None) -> None:
        self.deeds = deeds or Deeds()
        self.position = position
        self.stack = list(stack)
        self.dice = dice
        self.events: list[Event] = []
        self.scenes: list[P] = []
        # With real dice: the faces that are rolled and not yet told of, by purpose.
        self._untold: dict[str, list[tuple[int, Source]]] = {}
        # The purposes of the rolls not yet told of in which a player has had a die rolled again.
        # Each says whether that was paid for.
        self._rerolled: dict[str, bool] = {}

    def then(self, *frames: Step[P] | Question[P]) -> None:
        """Pushes frames that are to come next, in this order."""
        self.stack += reversed(frames)

    def later(self, *frames: Step[P] | Question[P]) -> None:
        """Pushes frames that are to come once the order under way is over."""
        rest = max((index + 1 for index, frame in enumerate(self.stack) if frame.at_rest), default=0)
        self.stack[rest:rest] = reversed(frames)

    def update(self, **changes: Any) -> None:
        """Changes fields of the position."""
        self.position = replace(self.position, **changes)

    def tell(
        self, kind: str, /, secret: str | None = None, public: Event | None = None, **values: Any
    ) -> None:
        """Records an event. Only the side `secret`, if there is one, may know it; others get `public`."""
        if kind == "roll" and self.dice.real:
            sources = {"sources": [self._source(values["purpose"], face) for face in values["dice"]]}
            values |= sources
            public = public and replace(public, values={**public.values, **sources})
        if kind == "roll" and values["purpose"] in self._rerolled:
            paid = self._rerolled.pop(values["purpose"])
            values = _picked(values, paid)
            public = public and replace(public, values=_picked(public.values, paid))
        self.events.append(Event(kind, values, secret, public if secret else None))
        self.scenes.append(self.position)
        if manual_dice := MANUAL_DICE.get():
            manual_dice.spare.clear()

    def roll(
        self,
        purpose: str,
        count: int,
        sides: int,
        secret: str | None = None,
        *,
        by: str = "",
        ahead: int = 0,
        targets: Sequence[Target] = (),
    ) -> list[int]:
        """Rolls dice and gives their faces. The caller tells of the roll, once it knows what they mean.

        Real dice are asked of `by`, with the `ahead` more of this purpose to come before the next event.
        """
        stream = f"secret/{secret}" if secret else "open"
        manual_dice = MANUAL_DICE.get()
        fixed = min(len(self.dice.queued.get(purpose, ())), count)
        typed: list[int | None] = [None] * count
        if manual_dice and self.dice.real and count > fixed and (not secret or secret in manual_dice.sides):
            wanted = DiceWanted(
                purpose, count - fixed + ahead, sides, by, self.events, self.dice, secret, targets[fixed:]
            )
            typed[fixed:] = manual_dice.take(count - fixed, wanted)
        rolled, self.dice = self.dice.roll(purpose, count, sides, stream)
        faces = [own or face for own, face in zip(typed, rolled, strict=True)]
        if self.dice.real:
            for index, face in enumerate(faces):
                source: Source = "fixed" if index < fixed or purpose in self.dice.forced else "computer"
                self._untold.setdefault(purpose, []).append((face, "hand" if typed[index] else source))
        return faces

    def pauses(self, secret: str | None = None) -> bool:
        """Whether the players are offered a re-roll after a roll, which may be a side's `secret`."""
        manual_dice = MANUAL_DICE.get() if self.dice.pauses else None
        return manual_dice is not None and (not secret or secret in manual_dice.sides)

    def reroll_one(
        self,
        purpose: str,
        shown: Sequence[ShownDie],
        sides: int,
        secret: str | None,
        by: str,
        target: Target | None,
    ) -> tuple[int, int] | None:
        """Offers to roll one die again. Gives its index and its new face, if the players choose one."""
        manual_dice, targets = MANUAL_DICE.get(), [target] if target else []
        if not (manual_dice and self.pauses(secret) and any(die.fresh for die in shown)):
            return None
        if self.dice.paid_rerolls and not self.deeds.may_reroll(self.position, by):
            return None
        offer = RerollOffered(purpose, 0, sides, by, self.events, self.dice, secret, targets, shown)
        if (index := manual_dice.pick(offer)) is None:
            return None
        # Real dice that were typed in ahead are for the rolls that follow.
        ahead, manual_dice.spare = manual_dice.spare, {}
        self._rerolled[purpose] = self.dice.paid_rerolls and self.deeds.pay_for_reroll(self, by)
        (face,) = self.roll(purpose, 1, sides, secret, by=by, targets=targets)
        manual_dice.spare = ahead
        return index, face

    def _source(self, purpose: str, face: int) -> Source:
        """Where the next such face came from. Saves are told of in another order than they are rolled."""
        untold = self._untold[purpose]
        index = [rolled for rolled, _source in untold].index(face)
        return untold.pop(index)[1]

    def in_hand(self, purpose: str) -> list[int | None]:
        """The real dice that were asked for ahead, and are still to be used."""
        manual_dice = MANUAL_DICE.get()
        return manual_dice.spare.get(purpose, []) if manual_dice else []


def _picked(values: Mapping[str, Any], paid: bool) -> dict[str, Any]:
    """The values of a roll event in which a player had a die rolled again."""
    if paid:
        return {**values, "picked": True}
    rules = dict.fromkeys([*values.get("special_rules", ()), BY_REFEREE])
    return {**values, "special_rules": list(rules), "picked": True}
