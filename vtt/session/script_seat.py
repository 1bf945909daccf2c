"""The seat of a script, which plays both sides of a game that players may take up again."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from vtt.engine.events import Event
from vtt.engine.steps import P
from vtt.session.commands import Command, HandToScript
from vtt.session.hot_seat import HotSeat


class ScriptSeat(HotSeat[P]):
    """A second seat at the players' game, with no secrets, bots or standing orders, and no consent to ask.

    It shares their journal, and their own seat keeps its standing orders for what is saved.
    """

    def __init__(self, players_seat: HotSeat[P], *, ask_all: bool) -> None:
        super().__init__(copy(players_seat.session), {}, solo=True)
        self._players_session = players_seat.session
        self.submit(HandToScript(ask_all))

    def submit(self, command: Command) -> list[Event]:
        events = super().submit(command)
        self._players_session.next_seed = self.session.next_seed
        return events

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Puts the branch back where it stood if the block raises, so that not even a card is drawn."""
        branch = self.session.journal.branch
        before = branch.now, branch.tip
        try:
            yield
        except Exception:
            branch.now, branch.tip = before
            raise
