"""Many games, played by workers in the background."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from vtt.files.saves.folder import SUFFIX
from vtt.files.user.writing import fresh_path, write_whole
from vtt.playtest.jobs import Fault, Fixture, Outcome, Played
from vtt.playtest.playing import Pulse, play, replay
from vtt.playtest.workers import Died, Worker
from vtt.wording.language import _, spoken

T = TypeVar("T")

# `write_whole` has one draft for a whole process.
_WRITING = threading.Lock()


class Hand:
    """It keeps a worker, and starts another when that one dies."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._stopped = False

    @property
    def decision(self) -> int:
        return worker.decision if (worker := self._worker) else 0

    def ask(self, job: Callable[[Pulse], T]) -> T:
        """Raises `Died`."""
        try:
            self._worker = worker = self._worker or Worker()
        except OSError as error:
            raise Died(0, str(error)) from error
        if self._stopped:
            worker.kill()
        try:
            return worker.ask(job)
        except Died:
            self.close()
            raise

    def stop(self) -> None:
        """From any thread. The job in hand dies, and so does every later one."""
        self._stopped = True
        if worker := self._worker:
            worker.kill()

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.close()

    def save(self, fixture: Fixture, folder: Path, until: int | None = None) -> Path:
        """Plays the game again from its seeds, up to any fault. Raises `BadInput` and `Died`."""
        setup = fixture.lineup.position().setup
        game = _("variant {number}", number=fixture.number) if fixture.variant else fixture.number
        name = f"{spoken(setup.title)[:20].strip()} {fixture.seed}-{game}"
        players = {side.id: spoken(side.name) for side in setup.sides}
        try:
            text = self.ask(partial(replay, fixture, until, name, players))
        except Died as death:
            # A game that kills its worker ends there. Any other death is worth a second try.
            until = death.decision if until is None and death.decision else until
            text = self.ask(partial(replay, fixture, until, name, players))
        with _WRITING:
            path = fresh_path(folder, name, SUFFIX)
            write_whole(path, text)
        return path


class Batch:
    """It starts at once. The games of a round are kept together or not at all.

    A game that goes wrong is saved in `folder`, and is among the `faults` even if its round is cut short.
    """

    def __init__(self, rounds: Iterable[Sequence[Fixture]], workers: int, folder: Path) -> None:
        self._waiting = list(enumerate(rounds))[::-1]
        self.size, self._folder = len(self._waiting), folder
        self._rounds: dict[int, list[Played]] = {}
        self._faults: list[Played] = []
        self.cancelled = False
        self._began = self._latest = time.monotonic()
        self._hands = [Hand() for _each in range(min(workers, self.size))]
        self._threads = [threading.Thread(target=self._work, args=[h], daemon=True) for h in self._hands]
        for thread in self._threads:
            thread.start()

    @property
    def done(self) -> int:
        return len(self._rounds)

    @property
    def finished(self) -> bool:
        return not any(thread.is_alive() for thread in self._threads)

    @property
    def seconds_left(self) -> float | None:
        """None until every worker has had the time for a round."""
        if self.done < max(len(self._hands), 1):
            return None
        whole = (self._latest - self._began) * self.size / self.done
        return max(self._began + whole - time.monotonic(), 0)

    @property
    def rounds(self) -> list[list[Played]]:
        return [played for _index, played in sorted(self._rounds.copy().items())]

    @property
    def faults(self) -> list[Played]:
        return sorted(self._faults, key=lambda played: (played[0].number, played[0].variant))

    def cancel(self) -> None:
        self.cancelled = True
        for hand in self._hands:
            hand.stop()

    def _work(self, hand: Hand) -> None:
        try:
            while not self.cancelled:
                try:
                    index, fixtures = self._waiting.pop()
                except IndexError:
                    break
                played = [
                    (fixture, outcome) for fixture in fixtures if (outcome := self._play(hand, fixture))
                ]
                if len(played) == len(fixtures):
                    self._rounds[index], self._latest = played, time.monotonic()
        finally:
            hand.close()

    def _play(self, hand: Hand, fixture: Fixture) -> Outcome | None:
        """None if it is cancelled."""
        try:
            outcome = hand.ask(partial(play, fixture))
        except Died as death:
            if self.cancelled:
                return None
            outcome = Outcome(Fault("stall" if death.hung else "death", death.decision, death.last_words))
        if outcome.fault:
            outcome = Outcome(self._saved(fixture, outcome.fault))
            self._faults.append((fixture, outcome))
        return outcome

    def _saved(self, fixture: Fixture, fault: Fault) -> Fault:
        # A hand of its own, which no cancel stops.
        hand = Hand()
        try:
            return replace(fault, save=hand.save(fixture, self._folder, fault.decision))
        except Exception as error:
            return replace(fault, trouble=str(error))
        finally:
            hand.close()
