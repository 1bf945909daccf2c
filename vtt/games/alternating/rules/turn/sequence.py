"""A1, A2, A31: a turn, from the initiative to morale."""

from dataclasses import dataclass

from vtt.engine.missions.victory import close_turn, end_if_decided, is_last_turn
from vtt.engine.special.occasions import happenings
from vtt.engine.steps import Play, Step
from vtt.games.alternating.rules.d6 import roll_total
from vtt.games.alternating.rules.damage.losses import remove_figures
from vtt.games.alternating.rules.movement.reserves import write_off_reserves, write_off_stranded
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.totals import initiative_roll, morale_test
from vtt.games.alternating.rules.turn.activation import ForcedMelees, NextGo
from vtt.games.alternating.rules.turn.muster import divided


@dataclass(frozen=True)
class Mustering(Step[Battle]):
    """A23: splits the units that are over the cap, if the players have not."""

    tag = "Mustering"

    def run(self, play: Play[Battle]) -> None:
        play.position = divided(play.position)


@dataclass(frozen=True)
class NewTurn(Step[Battle]):
    """Starts a turn, and rolls for the initiative."""

    tag = "NewTurn"
    number: int

    def run(self, play: Play[Battle]) -> None:
        write_off_stranded(play)
        position = play.position
        status = {unit: state.next_turn() for unit, state in position.status.items()}
        play.update(turn=self.number, status=status, passed=(), begun=())
        play.tell("turn", turn=self.number)
        rolls = {
            side: roll_total(play, "initiative", side, initiative_roll(play.position, side), side=side)[0]
            for side in position.setup.side
        }
        # A2: a tie goes to the side that did not have it; on turn 1, to the side listed first.
        side = max(rolls, key=lambda side: (rolls[side], side != position.initiative))
        play.update(initiative=side)
        play.tell("initiative", side=side, rolls=rolls)
        begins = happenings(position, *["game-start"] * (self.number == 1), "turn-start")
        play.then(*begins, NextGo(side), ForcedMelees(side), Morale(), TurnEnd())


@dataclass(frozen=True)
class Morale(Step[Battle]):
    """A31: tests each unit that lost figures, those of the side with the initiative first."""

    tag = "Morale"
    at_rest = True
    tested: tuple[str, ...] = ()

    def run(self, play: Play[Battle]) -> None:
        end_if_decided(play)
        position = play.position
        shaken = [
            unit for unit in position.survivors if position.status[unit].losses and unit not in self.tested
        ]
        if position.result or not shaken:
            return
        unit = min(shaken, key=lambda unit: position.units[unit].side != position.initiative)
        losses = position.status[unit].losses
        test = morale_test(position, unit, losses)
        fled = test.missed_by(roll_total(play, "morale", unit, test, losses=losses, leadership=test.score)[0])
        play.then(
            *(remove_figures(position, unit, fled, "morale") if fled else ()), Morale((*self.tested, unit))
        )


@dataclass(frozen=True)
class TurnEnd(Step[Battle]):
    """Scores the turn, and starts the next unless the game is over."""

    tag = "TurnEnd"
    at_rest = True

    # Whether the special rules that the end of a turn sets off have had their turn.
    ruled: bool = False

    def run(self, play: Play[Battle]) -> None:
        if not self.ruled and (ends := happenings(play.position, "turn-end")):
            play.then(*ends, TurnEnd(ruled=True))
            return
        if last := is_last_turn(play):
            write_off_reserves(play)
        end_if_decided(play)
        if not play.position.result:
            close_turn(play, last=last)
            play.then(NewTurn(play.position.turn + 1))
