"""Titles and names: the one that a file takes from its own, and numbering one that is taken."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path


def title_of(path: Path) -> str:
    """A file's name without its suffix, as text that can be saved. On Linux a name need not be UTF-8."""
    return path.stem.encode(errors="replace").decode()


def number_suffixes(pattern: str) -> Iterator[str]:
    """The endings to try in turn for a name that may be taken: for " ({})", "", " (2)", " (3)" and so on."""
    yield ""
    yield from map(pattern.format, count(2))
