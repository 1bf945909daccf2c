"""A process that plays games, and the parent's end of it.

It is a fresh interpreter on every system, in a session of its own, and imports nothing of the program that
starts it. A worker of `multiprocessing`, and so of pebble, imports that program again, and prints a traceback
if Ctrl+C comes while it starts.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from vtt.playtest.playing import Heartbeat

T = TypeVar("T")

_SECONDS_A_DECISION = 300
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class WorkerDied(Exception):
    """A worker ended in mid-task, at that `decision`. `output` is the end of what it printed."""

    def __init__(self, decision: int, output: str) -> None:
        super().__init__(output)
        self.decision, self.output = decision, output

    @property
    def hung(self) -> bool:
        """Whether it ended itself because one decision took too long."""
        return "Timeout (" in self.output


def cores() -> int:
    """How many processor cores this program may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Worker:
    """A worker process, which runs one task at a time.

    One thread runs tasks and closes it; any may `kill` it, or look at the `decision` that it has reached.
    """

    def __init__(self) -> None:
        self.decision = 0
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - it lasts until `close`
        settings = {
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
            "PYTHONHASHSEED": "0",
            "PYTHONIOENCODING": "utf-8",
        }
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env={**os.environ, **dict.fromkeys(_ONE_THREAD, "1"), **settings},
            # Ctrl+C is for the parent, which must keep what is done.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def run(self, task: Callable[[Heartbeat], T]) -> T:
        """Has the process run a task, and waits for its result. Raises `WorkerDied`."""
        process = self._process
        self.decision = 0
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(pickle.dumps(task))
            process.stdin.flush()
            while isinstance(message := pickle.load(process.stdout), int):
                self.decision = message
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)
            self.kill()
            self._errors.seek(0)
            words = self._errors.read()[-8000:].decode(errors="replace")
            raise WorkerDied(self.decision, f"{words}exit code {process.wait()}") from error
        answer: T = message[0]
        return answer

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        """Kills the process, waits for it, and closes its pipes."""
        self.kill()
        with suppress(OSError), self._errors, self._process:
            pass


def serve() -> None:
    """The worker's own loop. It ends as soon as its input does, so it cannot outlive its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.enable()
    # Nothing that a game prints may get among the answers.
    answers, requests = os.fdopen(os.dup(1), "wb"), os.fdopen(os.dup(0), "rb")
    os.dup2(2, 1)
    # On Windows, loading a library waits for any read of the standard input to end.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    tasks: SimpleQueue[Callable[[Heartbeat], Any]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                tasks.put(pickle.load(requests))
        finally:
            os._exit(1)

    def send(message: object) -> None:
        answers.write(pickle.dumps(message))
        answers.flush()

    def pulse(decision: int) -> None:
        faulthandler.dump_traceback_later(_SECONDS_A_DECISION, exit=True)
        send(decision)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        task = tasks.get()
        pulse(0)
        send([task(pulse)])
        faulthandler.cancel_dump_traceback_later()
