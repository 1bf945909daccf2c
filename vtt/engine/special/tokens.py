"""T14: tokens, marks and counters, and when they and placed terrain go."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import Any

from vtt.engine.position import Position
from vtt.engine.special.bearers import members
from vtt.engine.special.conditions import secret_of, token_count
from vtt.engine.special.pieces import clear, drift
from vtt.engine.special.records import Applied, Mark, Period, Situation, Token
from vtt.engine.special.vocabulary import MOST_TOKENS
from vtt.engine.steps import P, Play

MOST_IN_A_COUNTER = 999


def token_names(position: Position, team: str) -> list[str]:
    """The names of the team's tokens, with one for each that it has."""
    return [token.name for token in position.tokens.get(team, ()) if token.effect is None]


def marked(position: P, team: str, what: str, period: Period = "turn", *, again: bool = False) -> P:
    """The position with a mark on the team. It gets a second of a kind only if it is counted `again`."""
    marks = position.marks.get(team, ())
    if not again and (what, period) in marks:
        return position
    return position.changed(marks={**position.marks, team: (*marks, Mark(what, period))})


def with_tokens(position: P, team: str, tokens: Collection[Token]) -> P:
    """The position with exactly those tokens on the team."""
    others = {name: own for name, own in position.tokens.items() if name != team}
    return position.changed(tokens={**position.tokens, team: tuple(tokens)} if tokens else others)


def give(play: Play[Any], team: str, token: Token, count: int | None = None, **values: Any) -> None:
    """Gives the team `count` more of a token. With no count it has just one, whose time starts again."""
    position, held = play.position, play.position.tokens.get(team, ())
    if count is None:
        others = [other for other in held if (other.name, other.effect) != (token.name, token.effect)]
        tokens = [*others, token] if len(held) - len(others) < 2 else list(held)
    else:
        tokens = [*held, *[token] * min(count, MOST_TOKENS - token_count(position, team, token.name))]
    play.position = with_tokens(position, team, tokens)
    if len(tokens) > len(held):
        _tell(play, team, token, gained=True, **values)


def remove(play: Play[Any], team: str, name: str, count: int | None = None, **values: Any) -> None:
    """Takes `count` of the team's tokens of that name, or all of them."""
    held = play.position.tokens.get(team, ())
    taken = [index for index, token in enumerate(held) if token.name == name and not token.effect][:count]
    if taken:
        play.position = with_tokens(play.position, team, [t for n, t in enumerate(held) if n not in taken])
        _tell(play, team, Token(name), gained=False, **values)


def _tell(play: Play[Any], team: str, token: Token, *, gained: bool, **values: Any) -> None:
    position = play.position
    if token.effect:
        kind, values = "effect-laid" if gained else "effect-over", {"special_rules": [token.name], **values}
        values["until"] = token.until
    else:
        kind = "token-given" if gained else "token-removed"
        values |= {"token": token.name, "count": token_count(position, team, token.name)}
    play.tell(kind, secret_of(position, team), unit=team, **values)


def change_counter(play: Play[Any], side: str, name: str, by: int, **values: Any) -> None:
    """Adds to one of a side's counters, which stays between 0 and its limit."""
    own = play.position.counters.get(side, {})
    was = own.get(name, 0)
    value = min(max(was + by, 0), MOST_IN_A_COUNTER)
    play.update(counters={**play.position.counters, side: {**own, name: value}})
    play.tell("counter", side=side, counter=name, was=was, value=value, **values)


def lapse(play: Play[Any], is_over: Callable[[str, Token], bool]) -> None:
    """Removes the tokens and the placed terrain whose time is over. Terrain is asked about with its giver."""
    for team, held in play.position.tokens.items():
        if gone := [token for token in held if is_over(team, token)]:
            play.position = with_tokens(play.position, team, [token for token in held if token not in gone])
            for token in {(token.name, bool(token.effect)): token for token in gone}.values():
                if members(play.position, team):
                    _tell(play, team, token, gained=False)
    passing, pieces = play.position.passing, play.position.setup.table.piece
    clear(play, [pieces[name] for name, token in passing.items() if is_over(token.giver, token)])


def end_turn(play: Play[Any]) -> None:
    """Ends what lasts for a turn, and what waits for the activation of a team that is lost."""
    position = play.position

    def is_over(team: str, token: Token) -> bool:
        awaited = {"next-activation": token.giver, "activation-end": team}.get(token.until)
        return token.until == "turn-end" or bool(awaited and not members(position, awaited))

    def aged(token: Token) -> Token:
        return replace(token, until="turn-end") if token.until == "next-turn-end" else token

    if position.tokens or position.passing:
        lapse(play, is_over)
        tokens = {team: tuple(map(aged, held)) for team, held in play.position.tokens.items()}
        play.update(
            tokens=tokens, passing={name: aged(token) for name, token in play.position.passing.items()}
        )
        drift(play)
    _drop_marks(play, ("turn", "activation"))


def start_activation(play: Play[Any], teams: Collection[str]) -> None:
    """Ends what was to last until these teams' next activation."""
    lapse(play, lambda _team, token: token.until == "next-activation" and token.giver in teams)


def end_activation(play: Play[Any], teams: Collection[str]) -> None:
    """Ends what was to last for these teams' activation, and every mark of an activation."""
    lapse(play, lambda team, token: token.until == "activation-end" and team in teams)
    _drop_marks(play, {"activation"}, teams)


def spend(play: Play[Any], situation: Situation, effects: Iterable[Applied]) -> None:
    """Ends those of the effects just used that either party had for one roll or one attack."""
    if play.position.tokens and (used := [applied.effect for applied in effects]):
        parties = situation.team, situation.other
        lapse(
            play, lambda team, token: token.until == "next-roll" and team in parties and token.effect in used
        )


def _drop_marks(play: Play[Any], periods: Collection[Period], teams: Collection[str] | None = None) -> None:
    """Drops the marks of those periods. B5: with `teams`, a leader whose activation goes on keeps his."""
    marks, going_on = play.position.marks, play.position.active if teams is not None else ()
    kept = {
        team: own if team.partition(":")[0] in going_on else tuple(m for m in own if m.period not in periods)
        for team, own in marks.items()
    }
    if kept != marks:
        play.update(marks={team: own for team, own in kept.items() if own})
