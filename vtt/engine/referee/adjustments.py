"""A modifier or a re-roll that the players give a team by hand: for one order, or kept.

Each is a token with an effect, so the rules and the odds count it like that of a special rule (T14).
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from vtt.engine.events import Event, Refusal
from vtt.engine.game import Game
from vtt.engine.orders import Order
from vtt.engine.position import Position
from vtt.engine.referee.interventions import Intervention, require_team
from vtt.engine.referee.powers import tell_about_team
from vtt.engine.special.conditions import secret_of
from vtt.engine.special.records import BY_REFEREE, Token, Until
from vtt.engine.special.tokens import with_tokens
from vtt.engine.steps import P, Play

MOST_MODIFIER = 9


class Adjustment(NamedTuple):
    """A `modifier` in the roller's favour, and the dice that are rolled again."""

    modifier: int = 0
    reroll: str = ""

    @property
    def is_empty(self) -> bool:
        return not (self.modifier or self.reroll)


def rerolls_for(position: Position, purpose: str) -> tuple[str, ...]:
    """The kinds of re-roll that a roll can be given."""
    return position.vocabulary.keys_for({"roll": purpose})["reroll"].choices


def _is_adjustment(token: Token, purpose: str, kept: bool) -> bool:
    own = token.name == BY_REFEREE and (token.effect or {}).get("roll") == purpose
    return own and (token.until == "game-end") == kept


def adjustment_of(position: Position, team: str, purpose: str, *, kept: bool = False) -> Adjustment:
    """What the team has on a roll for the next order alone, or else what is `kept` for it."""
    effects = (
        token.effect for token in position.tokens.get(team, ()) if _is_adjustment(token, purpose, kept)
    )
    effect = next(effects, None) or {}
    return Adjustment(effect.get("modifier", 0), effect.get("reroll", ""))


def kept_adjustments(position: Position, team: str) -> dict[str, Adjustment]:
    """What is kept for the team, by purpose."""
    every = {name: adjustment_of(position, team, name, kept=True) for name in position.vocabulary.rolls}
    return {name: adjustment for name, adjustment in every.items() if not adjustment.is_empty}


def _adjusted(position: P, team: str, purpose: str, adjustment: Adjustment, *, kept: bool) -> P:
    tokens = [token for token in position.tokens.get(team, ()) if not _is_adjustment(token, purpose, kept)]
    if not adjustment.is_empty:
        until: Until = "game-end" if kept else "next-roll"
        # `until` tells the effect from a like one that is kept: equal effects may be counted once.
        parts = {key: value for key, value in adjustment._asdict().items() if value}
        tokens.append(Token(BY_REFEREE, until, effect={"roll": purpose, **parts, "until": until}))
    return with_tokens(position, team, tokens)


def _require_roll(position: Position, teams: Collection[str], purpose: str) -> None:
    for team in teams:
        require_team(position, team)
    if not teams or purpose not in position.vocabulary.rolls:
        raise Refusal(None, "no-such-value")


def _set(play: Play[Any], team: str, purpose: str, adjustment: Adjustment, *, kept: bool) -> None:
    play.position = _adjusted(play.position, team, purpose, adjustment, kept=kept)
    tell_about_team(
        play, "referee-adjusted", team, unit=team, roll=purpose, kept=kept, **adjustment._asdict()
    )


@dataclass(frozen=True)
class AdjustRoll(Intervention):
    """Sets what the teams have on one roll of the next order, or what is `kept`. An empty one is none."""

    touches_table = False
    teams: tuple[str, ...]
    purpose: str
    adjustment: Adjustment
    kept: bool = False

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        _require_roll(play.position, self.teams, self.purpose)
        modifier, reroll = self.adjustment
        if abs(modifier) > MOST_MODIFIER or reroll not in ("", *rerolls_for(play.position, self.purpose)):
            raise Refusal(None, "no-such-value")
        for team in self.teams:
            _set(play, team, self.purpose, self.adjustment, kept=self.kept)


@dataclass(frozen=True)
class KeepAdjustment(Intervention):
    """Adds what the teams have on a roll of the next order to what is kept for them."""

    touches_table = False
    teams: tuple[str, ...]
    purpose: str

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        _require_roll(play.position, self.teams, self.purpose)
        for team in self.teams:
            once, kept = (adjustment_of(play.position, team, self.purpose, kept=k) for k in (False, True))
            if not once.is_empty:
                modifier = min(max(kept.modifier + once.modifier, -MOST_MODIFIER), MOST_MODIFIER)
                play.position = _adjusted(play.position, team, self.purpose, Adjustment(), kept=False)
                _set(play, team, self.purpose, Adjustment(modifier, once.reroll or kept.reroll), kept=True)
        if not play.events:
            raise Refusal(None, "no-such-value")


def drop_unused(
    game: Game[P], scenes: list[P], orders: Collection[Order] = ()
) -> tuple[Game[P], list[Event]]:
    """Between orders, takes off what was given for one order, bar what the coming `orders` may roll for."""
    position, events = game.position, []
    if not (position.tokens and game.question and game.question.at_rest):
        return game, []
    coming = {name for order in orders for name in game.ruleset.referee.rolls_of_orders.get(order.do, ())}
    for team, held in game.position.tokens.items():
        for token in held:
            purpose = (token.effect or {}).get("roll", "")
            if _is_adjustment(token, purpose, kept=False) and purpose not in coming:
                position = _adjusted(position, team, purpose, Adjustment(), kept=False)
                events.append(
                    Event("referee-unused", {"unit": team, "roll": purpose}, secret_of(position, team))
                )
                scenes.append(position)
    return replace(game, position=position), events
