"""The interventions that leave the figures alone: on the rules, the dice and the cards."""

import json
from dataclasses import dataclass, replace
from typing import Any

from vtt.engine.events import Event, Refusal
from vtt.engine.game import Game
from vtt.engine.position import Position
from vtt.engine.referee.interventions import Intervention
from vtt.engine.steps import Play

MOST_DICE, MOST_SIDES = 60, 100


def _waive(play: Play[Any], codes: tuple[str, ...]) -> None:
    play.position = play.position.waiving(tuple(dict.fromkeys([*play.position.waived, *codes])))


def _concealed(position: Position, side: str) -> set[str]:
    """The side's figures, teams and units that its opponent does not know."""

    def names(known: Position) -> set[str]:
        return {name for f in known.figures.values() if f.side == side for name in (f.id, f.team, f.unit)}

    return names(position) - names(position.known([position.setup.opponent(side)]))


def _tell_for_decider(play: Play[Any], game: Game[Any], kind: str, named: list[Any], **values: Any) -> None:
    """Logs a ruling for the deciding side: in secret, if it would say what a hidden team is up to."""
    assert game.decision
    side, concealed = game.decision.side, _concealed(play.position, game.decision.side)
    acting = game.decision.units if game.decision.kind in ("action", "deployment") else ()
    secret = any(isinstance(name, str) and name in concealed for name in (*named, *acting))
    play.tell(kind, side if secret else None, Event("referee-in-secret", {"side": side}), side=side, **values)


@dataclass(frozen=True)
class Overrule(Intervention):
    """Waives the refusal, and those of the same subject, for the next order."""

    touches_table = False
    refusal: Refusal

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        rule, code = self.refusal.rule, self.refusal.code
        if not self.refusal.waivable:
            raise Refusal(None, "cannot-overrule")
        subjects = game.ruleset.referee.subjects.values()
        _waive(play, next((codes for codes in subjects if code in codes), (code,)))
        values = json.loads(json.dumps(self.refusal.values))
        _tell_for_decider(
            play, game, "referee-overruled", list(values.values()), rule=rule, code=code, details=values
        )


@dataclass(frozen=True)
class Lift(Intervention):
    """Waives one of the ruleset's subjects before anything is refused; or puts it back in force."""

    touches_table = False
    subject: str
    lifted: bool = True

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        codes = game.ruleset.referee.subjects.get(self.subject)
        if codes is None:
            raise Refusal(None, "no-such-value")
        if self.lifted:
            _waive(play, codes)
        else:
            play.position = play.position.waiving(tuple(c for c in play.position.waived if c not in codes))
        _tell_for_decider(play, game, "referee-lifted", [], subject=self.subject, lifted=self.lifted)


@dataclass(frozen=True)
class FixDice(Intervention):
    """Fixes the next dice of a purpose, each used once. With no faces, they are free again."""

    touches_table = False
    purpose: str
    faces: tuple[int, ...]

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        # Only for its refusals: forced faces repeat, and these must not.
        game.forcing({self.purpose: self.faces})
        play.dice = play.dice.queuing(self.purpose, self.faces)
        play.tell("referee-dice", roll=self.purpose, faces=list(self.faces))


@dataclass(frozen=True)
class FixCard(Intervention):
    """Fixes the next card.

    With no card, the next draw is free again. One that has left the pile opens the next turn.
    """

    touches_table = False
    card: str | None

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        play.dice = game.forcing({}, [self.card] if self.card else []).dice
        turn = game.ruleset.referee.card_turn(play.position, self.card) if self.card else None
        if turn is not None and turn > play.position.setup.most_turns:
            raise Refusal(None, "card-spent")
        sides = play.position.setup.side
        owner = next((side for side in sides if self.card in _concealed(play.position, side)), None)
        later = {} if turn is None else {"turn": turn}
        play.tell("referee-card", owner, Event("referee-in-secret", {"side": owner}), card=self.card, **later)


@dataclass(frozen=True)
class RollFreely(Intervention):
    """Rolls dice for no rule. They have their own stream, so the game's next dice stay what they were."""

    touches_table = False
    count: int
    sides: int

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        if not (1 <= self.count <= MOST_DICE and 2 <= self.sides <= MOST_SIDES):
            raise Refusal(None, "no-such-value")
        faces, play.dice = play.dice.roll("", self.count, self.sides, "free")
        sources = {"sources": ["computer"] * self.count} if play.dice.real else {}
        play.tell("referee-rolled", None, None, faces=faces, sides=self.sides, **sources)


@dataclass(frozen=True)
class UseRealDice(Intervention):
    """Switches between dice rolled by hand and the computer's."""

    touches_table = False
    real: bool

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        play.dice = replace(play.dice, real=self.real)
        play.tell("referee-real-dice", real=self.real)


@dataclass(frozen=True)
class PauseAfterRolls(Intervention):
    """Switches on or off the pause after each roll, in which one die may be re-rolled, free or `paid`."""

    touches_table = False
    pauses: bool
    paid: bool = False

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        play.dice = replace(play.dice, pauses=self.pauses, paid_rerolls=self.pauses and self.paid)
        play.tell("referee-pauses", pauses=self.pauses, paid=self.paid)
