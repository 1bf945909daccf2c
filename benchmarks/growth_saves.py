"""How saves, autosaves and undo grow with a game, in CPU time."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

from vtt.engine.game import Game
from vtt.engine.orders import Default
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.saved_game import SavedGame
from vtt.games.action_points.files.scenarios import build_skirmish
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.session.commands import Begin, BranchFrom, GiveOrder, Undo
from vtt.session.hot_seat import seat_for
from vtt.session.session import Session

_TEAMS_IN_A_UNIT, _ORDERS_ON_A_BRANCH, _REPEATS = 4, 5, 100


def _unit(number: int) -> dict[str, Any]:
    left, top = 10 + number % 40 * 20, 10 + number // 40 * 20
    figures = [
        {"profile": "civilian", "team": f"t{team}", "at": [left + 4 * team, top]}
        for team in range(_TEAMS_IN_A_UNIT)
    ]
    return {"id": f"unit-{number}", "doctrine": "flexible", "figures": figures}


def _saved_game(teams: int = 40, *, solo: bool = True) -> SavedGame[Skirmish]:
    """A game that nobody can win, and that lasts for thousands of orders."""
    units = [_unit(number) for number in range(teams // _TEAMS_IN_A_UNIT)]
    half = len(units) // 2
    document = {
        "ruleset": "action-points",
        "turns": 1000,
        "table": {"width": 820, "height": 520},
        "profiles": {"civilian": {"base": 25}},
        "sides": [{"id": "blue", "units": units[:half]}, {"id": "red", "units": units[half:]}],
    }
    session = Session(Game.new(ACTION_POINTS, build_skirmish(document, "Growth"), 1))
    session.execute(Begin())
    return SavedGame(seat_for(session, {}, open_table=False, solo=solo))


def _play(saved_game: SavedGame[Skirmish], orders: int) -> None:
    for _ in range(orders):
        saved_game.seat.submit(GiveOrder(Default()))


@contextmanager
def _autosaved(saved_game: SavedGame[Skirmish]) -> Iterator[Autosave[Skirmish]]:
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, VTT_HOME=home):
        autosave = Autosave(saved_game)
        saved_game.seat.session.attach_saver(autosave)
        yield autosave
        autosave.wait(for_pruning=True)


def _size(autosave: Autosave[Skirmish]) -> int:
    assert autosave.path, autosave.trouble
    return autosave.path.stat().st_size


def _median_seconds(act: Callable[[], object]) -> float:
    seconds = []
    for _ in range(_REPEATS):
        start = time.thread_time()
        act()
        seconds.append(time.thread_time() - start)
    return statistics.median(seconds)


def autosave_bytes(branches: int, *, solo: bool = True) -> int:
    """The size of the autosave of a game with that many branches, of five orders each."""
    saved_game = _saved_game(solo=solo)
    with _autosaved(saved_game) as autosave:
        for number in range(branches):
            _play(saved_game, _ORDERS_ON_A_BRANCH)
            now = saved_game.seat.session.now
            saved_game.seat.submit(BranchFrom(now.parent or now, f"Branch {number}"))
        return _size(autosave)


def agreed_autosave_bytes(branches: int) -> int:
    """The same between two players, whose consent to each branch stays in the log."""
    return autosave_bytes(branches, solo=False)


def undone_autosave_bytes(orders: int) -> int:
    """The size of the autosave after so many orders, all then undone with the other player's consent."""
    saved_game = _saved_game(solo=False)
    with _autosaved(saved_game) as autosave:
        _play(saved_game, orders)
        for _ in range(orders):
            saved_game.seat.submit(Undo(agreed=saved_game.seat.sealed))
        return _size(autosave)


def undo_seconds(depth: int) -> float:
    """An undo after that many orders, as the window does it: with its autosave, and the log read again."""
    saved_game = _saved_game()
    seat = saved_game.seat
    _play(saved_game, depth)
    with _autosaved(saved_game) as autosave:
        autosave()
        return _median_seconds(lambda: (seat.submit(Undo(agreed=seat.sealed)), seat.session.log))


def order_seconds(depth: int) -> float:
    """An order after that many others, with its autosave, and the log read again."""
    saved_game = _saved_game()
    _play(saved_game, depth)
    with _autosaved(saved_game) as autosave:
        autosave()
        return _median_seconds(lambda: (_play(saved_game, 1), saved_game.seat.session.log))


@cache
def _large_save(teams: int) -> str:
    saved_game = _saved_game(teams)
    _play(saved_game, teams * 2600 // 4000)
    return saved_game.text("Growth")


def save_bytes(teams: int) -> int:
    """The size of a save with that many teams, and 2600 orders for each 4000 of them."""
    return len(_large_save(teams))


def opening_seconds(teams: int) -> float:
    """Opening that save."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "save"
        path.write_text(_large_save(teams))
        SavedGame.open(path)
        start = time.process_time()
        SavedGame.open(path)
        return time.process_time() - start
