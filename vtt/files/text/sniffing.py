"""Looking at the ends of a file, to tell what kind it is even if it is damaged or too large to read."""

import os
from pathlib import Path


def file_ends(path: Path, size: int) -> tuple[bytes, bytes]:
    """The first and the last `size` bytes of a file. Both are empty if it cannot be read."""
    try:
        # Reading a pipe would use it up.
        if not path.is_file():
            return b"", b""
        with path.open("rb") as file:
            head = file.read(size)
            file.seek(max(0, file.seek(0, os.SEEK_END) - size))
            return head, file.read(size)
    except OSError:
        return b"", b""


def ascii_in(content: bytes) -> str:
    """The ASCII characters in part of a file, which are the same whatever its encoding."""
    return content.replace(b"\0", b"").decode("ascii", "ignore")
