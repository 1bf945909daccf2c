"""The terms of a match, as agreed on the new-game screen."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from vtt.analysis.routes.runs import Run
from vtt.bots.bot import BotName
from vtt.catalogue import ruleset_of
from vtt.engine.game import Game
from vtt.engine.position import Position
from vtt.session.hot_seat import HotSeat, seat_for
from vtt.session.session import Session


@dataclass(frozen=True)
class Match:
    """A game about to start: its opening position, who plays it, and how.

    `players` and `bots` are in the order of the sides. With no `seed`, the dice are fresh each time.
    `shows_briefing` is for players who have not come by the new-game screen.
    Once `mustered` it starts at once, and so does its rematch.
    """

    position: Position
    players: tuple[str, str] = ("", "")
    open_table: bool = False
    seed: int | None = None
    shows_briefing: bool = False
    mustered: bool = False
    solo: bool = False
    bots: tuple[BotName | None, BotName | None] = (None, None)
    # The routes of the plan that it is played from, by team.
    routes: Mapping[str, Run] = field(default_factory=dict)

    @classmethod
    def of(cls, seat: HotSeat[Position]) -> "Match":
        """The match that a game in progress started from, for its rematch."""
        start = seat.session.now.path()[0].game.position
        first, second = (seat.players.get(side, "") for side in start.setup.side)
        return cls(start, (first, second), seat.open_table, mustered=True).with_players_of(seat)

    def with_players_of(self, seat: HotSeat[Position]) -> "Match":
        """This match with the bots and the solo setting that `seat` has now."""
        first, second = map(seat.bots.get, self.position.setup.side)
        return replace(self, solo=seat.solo, bots=(first, second))

    def with_rules(self, **changes: Any) -> "Match":
        setup = self.position.setup
        changed = replace(setup, rules=replace(setup.rules, **changes))
        return replace(self, position=replace(self.position, setup=changed))

    def rematch(self, *, swap: bool) -> "Match":
        """The same match with fresh dice. With `swap`, the players change sides."""
        again = replace(self, seed=None, shows_briefing=False)
        return replace(again, players=self.players[::-1], bots=self.bots[::-1]) if swap else again

    def seated(self) -> HotSeat[Position]:
        """Starts a new game of this match, and returns its seat."""
        sides = list(self.position.setup.side)
        seed = secrets.randbits(32) if self.seed is None else self.seed
        game = Game.new(ruleset_of(self.position), self.position, seed)
        bots = {side: bot for side, bot in zip(sides, self.bots, strict=True) if bot}
        return seat_for(
            Session(game, asks_minor=sides, bots=bots),
            dict(zip(sides, self.players, strict=True)),
            self.open_table,
            self.solo or any(self.bots),
        )
