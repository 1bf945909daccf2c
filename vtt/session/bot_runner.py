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
    """It thinks about one moment at a time. Its luck is its own, and no die of the game's."""

    def __init__(self) -> None:
        self._seed = secrets.randbits(32)
        self._setups: tuple[Setup, Setup] | None = None
        self._bots: dict[tuple[str, BotName], Bot[Any]] = {}
        self._asked: tuple[tuple[Moment[Any], BotName], Future[Choice]] | None = None

    def choice(self, moment: Moment[Any], name: BotName, patience: float = 0) -> Choice | None:
        """None if it is not ready within `patience` seconds: ask again. A bot's error is raised here."""
        if self._asked is None or (self._asked[0] != (moment, name) and self._asked[1].done()):
            self._asked = ((moment, name), self._think(moment, name))
        asked, answer = self._asked
        wait([answer], patience)
        return answer.result() if asked == (moment, name) and answer.done() else None

    def _think(self, moment: Moment[Any], name: BotName) -> Future[Choice]:
        game, answer = self._private(moment.game), Future[Choice]()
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

    def _private(self, game: Game[Any]) -> Game[Any]:
        """With shapes of its own: shapely indexes a shape on first use, which two threads must not share."""
        setup: Setup = game.position.setup
        if self._setups is None or self._setups[0] != setup:
            pieces = (
                replace(piece, openings=tuple(map(replace, piece.openings))) for piece in setup.table.pieces
            )
            first, second = (replace(side) for side in setup.sides)
            own = replace(setup, table=replace(setup.table, pieces=tuple(pieces)), sides=(first, second))
            self._setups, self._bots = (setup, own), {}
        return replace(game, position=replace(game.position, setup=self._setups[1]))
