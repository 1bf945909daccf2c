"""The terms of a match, as agreed on the new-game screen."""

import secrets
from dataclasses import dataclass, replace
from typing import Any

from vtt.engine.game import Game
from vtt.engine.position import Position
from vtt.rulesets.catalogue import ruleset_of
from vtt.session.games import seat_for
from vtt.session.hot_seat import HotSeat
from vtt.session.session import Session


@dataclass(frozen=True)
class Match:
    """`players` are in the order of the sides. With no `seed`, the dice are fresh each time.

    It `briefs` players who have not come by the new-game screen. Once `mustered` it starts at once,
    and so does its rematch.
    """

    position: Position
    players: tuple[str, str] = ("", "")
    open_table: bool = False
    seed: int | None = None
    briefs: bool = False
    mustered: bool = False
    solo: bool = False

    @classmethod
    def of(cls, seat: HotSeat[Position]) -> "Match":
        """That of a saved game, for its rematch."""
        start = seat.session.now.path()[0].game.position
        first, second = (seat.players.get(side, "") for side in start.setup.side)
        return cls(start, (first, second), seat.open_table, mustered=True, solo=seat.solo)

    def with_rules(self, **changes: Any) -> "Match":
        setup = self.position.setup
        changed = replace(setup, rules=replace(setup.rules, **changes))
        return replace(self, position=replace(self.position, setup=changed))

    def rematch(self, *, swap: bool) -> "Match":
        first, second = self.players
        return replace(self, players=(second, first) if swap else self.players, seed=None, briefs=False)

    def seated(self) -> HotSeat[Position]:
        sides = list(self.position.setup.side)
        game = Game.new(
            ruleset_of(self.position), self.position, secrets.randbits(32) if self.seed is None else self.seed
        )
        return seat_for(
            Session(game, asks_minor=sides),
            dict(zip(sides, self.players, strict=True)),
            self.open_table,
            self.solo,
        )
