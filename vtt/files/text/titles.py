"""The title that a file takes from its name."""

from pathlib import Path


def title_of(path: Path) -> str:
    """A file's name without its suffix, as text that can be saved. On Linux a name need not be UTF-8."""
    return path.stem.encode(errors="replace").decode()
