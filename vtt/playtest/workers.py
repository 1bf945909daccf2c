"""A process that plays games, and the parent's end of it.

It is a fresh interpreter on every system, and imports nothing of the program that starts it.
`multiprocessing` would import that program again, and its pools cannot tell which job a dead worker held.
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

from vtt.playtest.playing import Pulse

T = TypeVar("T")

_SECONDS_A_DECISION = 300
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class Died(Exception):
    """The worker ended at that `decision`, with these `last_words`."""

    def __init__(self, decision: int, last_words: str) -> None:
        super().__init__(last_words)
        self.decision, self.last_words = decision, last_words

    @property
    def hung(self) -> bool:
        return "Timeout (" in self.last_words


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Worker:
    """One thread asks and closes; any may `kill`, or look at the `decision` that it has reached."""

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

    def ask(self, job: Callable[[Pulse], T]) -> T:
        """Raises `Died`."""
        process, self.decision = self._process, 0
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(pickle.dumps(job))
            process.stdin.flush()
            while isinstance(message := pickle.load(process.stdout), int):
                self.decision = message
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)
            self.kill()
            self._errors.seek(0)
            words = self._errors.read()[-8000:].decode(errors="replace")
            raise Died(self.decision, f"{words}exit code {process.wait()}") from error
        answer: T = message[0]
        return answer

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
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
    jobs: SimpleQueue[Callable[[Pulse], Any]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(requests))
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
        job = jobs.get()
        pulse(0)
        send([job(pulse)])
        faulthandler.cancel_dump_traceback_later()
