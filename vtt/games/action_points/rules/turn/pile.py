"""B2: turns, and the pile of cards."""

from dataclasses import dataclass, replace

from vtt.engine.missions.arrivals import too_early
from vtt.engine.missions.victory import close_turn, end_if_decided, is_last_turn
from vtt.engine.special.occasions import Happening, happenings
from vtt.engine.steps import Play, Step
from vtt.games.action_points.rules.camouflage.hiding import reveal_those_near_enemies
from vtt.games.action_points.rules.position import END_OF_TURN, EVENT_CARD, Skirmish
from vtt.games.action_points.rules.turn.activation import Activation, tell_of_unit
from vtt.games.action_points.rules.turn.deployment import show_markers


def deck(position: Skirmish) -> list[str]:
    """The cards of a full pile."""
    events = (
        EVENT_CARD + rule.id
        for rule in position.special_rules
        if any(e.get("on") == "card" for e in rule.effects)
    )
    units = (unit for unit in position.survivors for _card in range(position.units[unit].cards))
    return [*units, *[END_OF_TURN] * position.rules.end_of_turn_card, *events]


def full_pile(position: Skirmish) -> tuple[str, ...]:
    """T15: this turn's cards, which leave out a unit that is not due yet, and its passengers."""

    def waits(unit: str) -> bool:
        carriers = filter(None, map(position.carrier_of, position.teams_off_table(unit)))
        return any(too_early(position, own) for own in (unit, *carriers))

    return tuple(card for card in deck(position) if card not in position.units or not waits(card))


@dataclass(frozen=True)
class NewTurn(Step[Skirmish]):
    """Starts a turn: refills the pile, and resets commands and tries at opportunity fire."""

    tag = "NewTurn"
    turn: int

    def run(self, play: Play[Skirmish]) -> None:
        # A referee may have ended a deployment by placing or removing its last unit.
        for side in play.position.setup.side:
            show_markers(play, side)
        teams = {name: replace(team, tries=0) for name, team in play.position.teams.items()}
        play.update(turn=self.turn, teams=teams, commanded=())
        play.update(pile=full_pile(play.position))
        play.tell("turn", turn=self.turn)
        reveal_those_near_enemies(play)
        play.then(*happenings(play.position, *["game-start"] * (self.turn == 1), "turn-start"), Draw())


@dataclass(frozen=True)
class Draw(Step[Skirmish]):
    """Draws the next card, or ends the turn. The pile has no order, so no state holds the future."""

    tag = "Draw"
    at_rest = True

    def run(self, play: Play[Skirmish]) -> None:
        end_if_decided(play)
        pile = play.position.cards_left
        if play.position.result:
            return
        if not pile:
            play.then(*happenings(play.position, "turn-end"), TurnEnd())
            return
        card, play.dice = play.dice.draw(pile, deck(play.position))
        if card == END_OF_TURN:
            play.update(pile=())
            play.tell("end-of-turn-card")
            play.then(self)
            return
        drawn = pile.index(card)
        play.update(pile=pile[:drawn] + pile[drawn + 1 :])
        if card.startswith(EVENT_CARD):
            rule = card.removeprefix(EVENT_CARD)
            play.tell("event-card", special_rules=[rule])
            play.then(
                Happening("card", tuple(filter(play.position.teams_in, play.position.survivors)), rule), self
            )
        else:
            tell_of_unit(play, "card", card)
            play.then(Activation(card), self)


@dataclass(frozen=True)
class TurnEnd(Step[Skirmish]):
    """Scores the turn, and starts the next unless the game is over."""

    tag = "TurnEnd"
    at_rest = True

    def run(self, play: Play[Skirmish]) -> None:
        end_if_decided(play)
        if not play.position.result:
            close_turn(play, last=is_last_turn(play))
            play.then(NewTurn(play.position.turn + 1))
