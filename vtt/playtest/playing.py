"""Playing one game between bots: for its figures, or again for its save."""

import time
import traceback
from array import array
from collections.abc import Callable, Mapping
from functools import lru_cache

from vtt.bots.choosing import consult
from vtt.catalogue import ruleset_of
from vtt.engine.events import Refusal
from vtt.engine.game import Game
from vtt.engine.orders import Order
from vtt.engine.position import Position
from vtt.files.saves.saved_game import SavedGame
from vtt.playtest.jobs import Fault, FaultKind, GameJob, Lineup, Outcome
from vtt.playtest.scorer import scorer_for
from vtt.session.commands import Begin, GiveOrder, SetNote
from vtt.session.hot_seat import seat_for
from vtt.session.session import Session

# A sign of life. It is told the number of each decision, before the bot thinks.
Heartbeat = Callable[[int], object]


class _Table:
    """A starting position and its bots. It is kept from game to game, so their caches serve them all."""

    def __init__(self, lineup: Lineup) -> None:
        self.start = lineup.position()
        names = zip(self.start.setup.side, lineup.bots, strict=True)
        self._bots = {side: lineup.make_bot(self.start, name) for side, name in names}

    def new_game(self, fixture: GameJob) -> Game[Position]:
        return Game.new(ruleset_of(self.start), self.start, fixture.dice_seed)

    def order(self, game: Game[Position], seed: int, number: int) -> Order:
        assert game.decision, "the game has neither a result nor a decision"
        return consult(self._bots[game.decision.side], game, seed, number).order


_table = lru_cache(maxsize=2)(_Table)


def play(fixture: GameJob, pulse: Heartbeat) -> Outcome:
    """Plays one game and gives its outcome. Whatever goes wrong is recorded there as a `Fault`."""
    number, thinking, seed = 0, array("f"), fixture.bot_seed
    cpu, wall = time.process_time(), time.perf_counter()
    given: Order | None = None
    try:
        table = _table(fixture.lineup)
        scorer, scenes = scorer_for(table.start), list[Position]()
        game, events = table.new_game(fixture).resumed(scenes)
        while True:
            for event, scene in zip(events, scenes, strict=True):
                scorer.count_event(event, scene)
            if result := game.position.result:
                break
            if number >= fixture.lineup.most_decisions:
                return Outcome(Fault("stall", number, f"{game.decision}\n{given}"))
            pulse(number)
            given, began, scenes = None, time.process_time(), []
            given = table.order(game, seed, number)
            thinking.append(time.process_time() - began)
            scorer.count_order(game, given)
            game, events = game.apply(given, None, scenes)
            number += 1
    except Exception as error:
        kind: FaultKind = "refusal" if given and isinstance(error, Refusal) else "crash"
        return Outcome(Fault(kind, number, f"{traceback.format_exc()}{given or ''}"))
    end = game.position
    return Outcome(
        winner=result.winner,
        wiped_out=result.wiped_out,
        score={side: end.score[side] for side in end.setup.side},
        turns=end.turn,
        decisions=number,
        tally=scorer.tally,
        cpu_seconds=time.process_time() - cpu,
        wall_seconds=time.perf_counter() - wall,
        thinking=thinking,
    )


def replay(
    fixture: GameJob, until: int | None, name: str, players: Mapping[str, str], pulse: Heartbeat
) -> str:
    """Plays a game again, and gives the text of its save.

    It stops at the end, at the decision `until`, or at what goes wrong, which is noted on its last moment.
    """
    start = fixture.lineup.position()
    session = Session(Game.new(ruleset_of(start), start, fixture.dice_seed), list(start.setup.side))
    try:
        session.execute(Begin())
        table = _table(fixture.lineup)
        for number in range(fixture.lineup.most_decisions if until is None else until):
            if session.game.position.result:
                break
            pulse(number)
            session.execute(GiveOrder(table.order(session.game, fixture.bot_seed, number)))
    except Exception as error:
        session.execute(SetNote(session.now, repr(error)))
    return SavedGame(seat_for(session, players, open_table=True, solo=True)).text(name)
