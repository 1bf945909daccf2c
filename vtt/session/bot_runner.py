"""Asking the bots in the background, so that whoever asks can go on drawing."""

import secrets
import threading
from concurrent.futures import Future, wait
from dataclasses import replace
from typing import Any

from vtt.bots.bot import Bot, BotName, Choice
from vtt.bots.choosing import bot_for, consult
from vtt.engine.game import Game
from vtt.engine.setup import Setup
from vtt.session.journal import Moment


class BotRunner:
    """Works out a bot's choice on a thread, for one moment at a time.

    The bots' random choices have a seed of their own, and use no die of the game's.
    """

    def __init__(self) -> None:
        self._seed = secrets.randbits(32)
        self._setups: tuple[Setup, Setup] | None = None
        self._troops: object = None
        self._bots: dict[tuple[str, BotName], Bot[Any]] = {}
        self._asked: tuple[tuple[Moment[Any], BotName], Future[Choice]] | None = None

    def choice(self, moment: Moment[Any], name: BotName, timeout: float = 0) -> Choice | None:
        """The named bot's choice at that moment, or None if it is not ready within `timeout` seconds.

        Ask again until it is. A bot's error is raised here.
        """
        if self._asked is None or (self._asked[0] != (moment, name) and self._asked[1].done()):
            self._asked = ((moment, name), self._think(moment, name))
        asked, answer = self._asked
        wait([answer], timeout)
        return answer.result() if asked == (moment, name) and answer.done() else None

    def _think(self, moment: Moment[Any], name: BotName) -> Future[Choice]:
        """Starts the bot on a thread of its own."""
        game, answer = self._copy_for_thread(moment.game), Future[Choice]()
        assert game.decision
        key = (game.decision.side, name)
        bot = self._bots[key] = self._bots.get(key) or bot_for(game.position, name)

        def work() -> None:
            try:
                answer.set_result(consult(bot, game, self._seed, moment.number))
            except Exception as error:
                answer.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return answer

    def _copy_for_thread(self, game: Game[Any]) -> Game[Any]:
        """A copy of the game with shapes of its own, for the bot's thread.

        Shapely indexes a shape on first use, which two threads must not share.
        """
        setup: Setup = game.position.setup
        if self._setups is None or self._setups[0] != setup:
            # What has not changed keeps its copy, so that a puff of smoke spoils few of a bot's caches.
            last = self._setups and self._setups[1]
            kept = {piece: piece for piece in last.table.pieces} if last else {}
            pieces = (
                kept.get(piece) or replace(piece, openings=tuple(map(replace, piece.openings)))
                for piece in setup.table.pieces
            )
            first, second = last.sides if last and last.sides == setup.sides else map(replace, setup.sides)
            own = replace(setup, table=replace(setup.table, pieces=tuple(pieces)), sides=(first, second))
            self._setups, self._bots = (setup, own), {}
        # A bot keeps what it has worked out by profile id, and a referee may have changed a profile.
        if self._troops != (troops := (game.position.figures, game.position.units)):
            self._troops, self._bots = troops, {}
        return replace(game, position=replace(game.position, setup=self._setups[1]))
