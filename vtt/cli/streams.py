"""Standard input and output, which may be closed, full or in a narrow encoding."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from vtt.files.problems import UNREADABLE, UNWRITABLE, failure
from vtt.wording.language import _


@contextmanager
def printing() -> Iterator[None]:
    """Turns a failure to print into `BadInput`."""
    try:
        yield
    except OSError as error:
        # Python flushes again on its way out, and would report the same fault a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise failure(_("standard output"), UNWRITABLE, error) from error


def say(line: str) -> None:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    with printing():
        print(line.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def input_lines(longest: int) -> Iterator[bytes]:
    """A line of over `longest` bytes is cut just past that, so that it cannot fill the memory."""
    try:
        while sys.stdin and (line := sys.stdin.buffer.readline(longest + 1)):
            rest = line
            while len(rest) > longest and not rest.endswith(b"\n"):
                rest = sys.stdin.buffer.readline(longest + 1)
            yield line
    except OSError as error:
        raise failure(_("standard input"), UNREADABLE, error) from error
