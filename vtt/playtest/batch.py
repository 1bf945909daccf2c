"""Many games, played by workers in the background."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from vtt.files.saves.folder import SUFFIX
from vtt.files.user.writing import fresh_path, write_atomically
from vtt.playtest.jobs import Fault, GameJob, Outcome, Played
from vtt.playtest.playing import Heartbeat, play, replay
from vtt.playtest.workers import Worker, WorkerDied
from vtt.wording.language import _, localised

T = TypeVar("T")

# `write_atomically` has one draft for a whole process.
_WRITING = threading.Lock()


class GameRunner:
    """Runs tasks in one worker process, and starts another when that one dies."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._stopped = False

    @property
    def decision(self) -> int:
        """The number of the decision that the game being played has reached."""
        worker = self._worker
        return worker.decision if worker else 0

    def run(self, task: Callable[[Heartbeat], T]) -> T:
        """Has the worker run a task, and waits for its result. Raises `WorkerDied`."""
        try:
            self._worker = worker = self._worker or Worker()
        except OSError as error:
            raise WorkerDied(0, str(error)) from error
        if self._stopped:
            worker.kill()
        try:
            return worker.run(task)
        except WorkerDied:
            self.close()
            raise

    def stop(self) -> None:
        """Kills the task under way, and every later one. Any thread may call it."""
        self._stopped = True
        if worker := self._worker:
            worker.kill()

    def close(self) -> None:
        """Ends the worker. A later task starts a new one."""
        worker, self._worker = self._worker, None
        if worker:
            worker.close()

    def save(self, job: GameJob, folder: Path, until: int | None = None) -> Path:
        """Plays a game again from its seeds, up to any fault or to decision `until`, and saves it.

        Raises `BadInput` and `WorkerDied`.
        """
        setup = job.lineup.position().setup
        game = _("variant {number}", number=job.number) if job.variant else job.number
        name = f"{localised(setup.title)[:20].strip()} {job.seed}-{game}"
        players = {side.id: localised(side.name) for side in setup.sides}
        try:
            text = self.run(partial(replay, job, until, name, players))
        except WorkerDied as death:
            # A game that kills its worker ends there. Any other death is worth a second try.
            if until is None and death.decision:
                until = death.decision
            text = self.run(partial(replay, job, until, name, players))
        with _WRITING:
            path = fresh_path(folder, name, SUFFIX)
            write_atomically(path, text)
        return path


class Batch:
    """Games being played in the background, from the moment that it is made.

    A round is one game under each set of rules: its games are kept together or not at all. A game that goes
    wrong is saved in `folder`, and is among the `faults` even if its round is cut short.
    """

    def __init__(self, rounds: Iterable[Sequence[GameJob]], workers: int, folder: Path) -> None:
        self._waiting = list(enumerate(rounds))[::-1]
        self.size = len(self._waiting)
        self._folder = folder
        self._rounds: dict[int, list[Played]] = {}
        self._faults: list[Played] = []
        self.cancelled = False
        self._began = self._latest = time.monotonic()
        self._runners = [GameRunner() for _each in range(min(workers, self.size))]
        self._threads = [
            threading.Thread(target=self._work, args=[runner], daemon=True) for runner in self._runners
        ]
        for thread in self._threads:
            thread.start()

    @property
    def done(self) -> int:
        """How many rounds are complete."""
        return len(self._rounds)

    @property
    def finished(self) -> bool:
        """Whether every worker has stopped, at the last game or after a cancel."""
        return not any(thread.is_alive() for thread in self._threads)

    @property
    def seconds_left(self) -> float | None:
        """An estimate of the time to go. None until every worker has had the time for a round."""
        if self.done < max(len(self._runners), 1):
            return None
        whole = (self._latest - self._began) * self.size / self.done
        return max(self._began + whole - time.monotonic(), 0)

    @property
    def rounds(self) -> list[list[Played]]:
        """The complete rounds, in order."""
        return [played for _index, played in sorted(self._rounds.copy().items())]

    @property
    def faults(self) -> list[Played]:
        """The games that went wrong, in order."""
        return sorted(self._faults, key=lambda played: (played[0].number, played[0].variant))

    def cancel(self) -> None:
        """Kills the workers, and keeps the rounds that are complete."""
        self.cancelled = True
        for runner in self._runners:
            runner.stop()

    def _work(self, runner: GameRunner) -> None:
        """One thread's loop: it plays waiting rounds until none is left."""
        try:
            while not self.cancelled:
                try:
                    index, jobs = self._waiting.pop()
                except IndexError:
                    break
                played = [(job, outcome) for job in jobs if (outcome := self._play(runner, job))]
                if len(played) == len(jobs):
                    self._rounds[index] = played
                    self._latest = time.monotonic()
        finally:
            runner.close()

    def _play(self, runner: GameRunner, job: GameJob) -> Outcome | None:
        """Plays one game, and records any fault. None if it is cancelled."""
        try:
            outcome = runner.run(partial(play, job))
        except WorkerDied as death:
            if self.cancelled:
                return None
            outcome = Outcome(Fault("stall" if death.hung else "death", death.decision, death.output))
        if outcome.fault:
            outcome = Outcome(self._saved(job, outcome.fault))
            self._faults.append((job, outcome))
        return outcome

    def _saved(self, job: GameJob, fault: Fault) -> Fault:
        """The fault, with the save of its game or the reason that there is none."""
        # A runner of its own, which no cancel stops.
        runner = GameRunner()
        try:
            return replace(fault, save=runner.save(job, self._folder, fault.decision))
        except Exception as error:
            return replace(fault, trouble=str(error))
        finally:
            runner.close()
