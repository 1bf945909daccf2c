"""The referee's tokens and counters. They are those of special rules (T14), which may ask about them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from vtt.engine.events import Refusal
from vtt.engine.game import Game, require_side
from vtt.engine.position import Position
from vtt.engine.referee.interventions import Intervention, require_team
from vtt.engine.referee.powers import tell_about_team
from vtt.engine.special.conditions import token_count
from vtt.engine.special.records import Token, conditions_in
from vtt.engine.special.tokens import MOST_IN_A_COUNTER, token_names, with_tokens
from vtt.engine.special.vocabulary import MOST_TOKENS
from vtt.engine.steps import Play

LONGEST_NAME = 40


def _names_in_rules(position: Position, keys: tuple[str, ...]) -> Iterator[str]:
    """The names that the rules' actions, effects and conditions have under those keys."""
    for rule in position.special_rules:
        for whole in (rule.action or {}, *rule.effects):
            for part in (whole, *conditions_in(whole)):
                for value in (part[key] for key in keys if key in part):
                    yield value["name"] if isinstance(value, Mapping) else value


def tokens_in_play(position: Position) -> list[str]:
    """The names of the tokens that the rules use, and of those that teams have."""
    held = (name for team in position.tokens for name in token_names(position, team))
    return sorted({*_names_in_rules(position, ("give", "remove", "token", "tokens")), *held})


def counters_in_play(position: Position) -> list[str]:
    """The names of the counters that the rules use, and of those that a side has."""
    held = (name for own in position.counters.values() for name in own)
    return sorted({*_names_in_rules(position, ("counter",)), *held})


def _require_fit(name: str, known: list[str], value: int, most: int) -> None:
    if not 0 <= value <= most or not (name in known or 0 < len(name.strip()) == len(name) <= LONGEST_NAME):
        raise Refusal(None, "no-such-value")


@dataclass(frozen=True)
class SetTokens(Intervention):
    """Leaves a team with `count` tokens of that name. Those that it keeps last as long as they would have."""

    touches_table = False
    team: str
    name: str
    count: int

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        position, team = play.position, self.team
        require_team(position, team)
        _require_fit(self.name, tokens_in_play(position), self.count, MOST_TOKENS)
        was, held = token_count(position, team, self.name), position.tokens.get(team, ())
        own = [index for index, token in enumerate(held) if token.name == self.name and not token.effect]
        left = [token for index, token in enumerate(held) if index not in own[self.count :]]
        play.position = with_tokens(position, team, [*left, *[Token(self.name)] * (self.count - was)])
        tell_about_team(play, "referee-tokens", team, unit=team, token=self.name, was=was, value=self.count)


@dataclass(frozen=True)
class SetCounter(Intervention):
    """Sets one of a side's counters."""

    touches_table = False
    side: str
    name: str
    value: int

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        position: Position = play.position
        require_side(position, self.side)
        _require_fit(self.name, counters_in_play(position), self.value, MOST_IN_A_COUNTER)
        own = position.counters.get(self.side, {})
        play.update(counters={**position.counters, self.side: {**own, self.name: self.value}})
        was = own.get(self.name, 0)
        play.tell("referee-counter", side=self.side, counter=self.name, was=was, value=self.value)
