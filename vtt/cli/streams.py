"""Standard input and output, which may be closed, full or in a narrow encoding."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from vtt.files.text.problems import UNREADABLE, UNWRITABLE, file_error
from vtt.wording.language import _

_PLAIN_SIGNS = {
    **dict.fromkeys("−–—·•", "-"),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”«»″", '"'),
    **{"×": "x", "→": "->", "≤": "<=", "≥": ">=", "±": "+/-", "œ": "oe", "Œ": "OE", "°": " deg"},
}


@contextmanager
def printing() -> Iterator[None]:
    """Turns a failure to print into `BadInput`."""
    try:
        yield
    except OSError as error:
        # Python flushes again on its way out, and would report the same fault a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise file_error(_("standard output"), UNWRITABLE, error) from error


def print_line(line: str) -> None:
    """Prints a line at once. Raises `BadInput` if standard output cannot take it."""
    with printing():
        print(line, flush=True)


def print_plain_signs() -> None:
    """Makes both outputs print a sign that their encoding lacks as the nearest one that it has."""
    codecs.register_error("plain-signs", _plain_sign)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain-signs")


def _plain_sign(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore")
    plain = _PLAIN_SIGNS.get(sign) or (unaccented or sign.encode("ascii", "backslashreplace")).decode()
    return plain, error.start + 1


def input_lines(longest: int) -> Iterator[bytes]:
    """The lines of standard input.

    A line of over `longest` bytes is cut just past that, so that it cannot fill the memory.
    """
    try:
        while sys.stdin and (line := sys.stdin.buffer.readline(longest + 1)):
            rest = line
            while len(rest) > longest and not rest.endswith(b"\n"):
                rest = sys.stdin.buffer.readline(longest + 1)
            yield line
    except OSError as error:
        raise file_error(_("standard input"), UNREADABLE, error) from error
