"""A save as text: one JSON object, and after it the lines that an autosave has appended."""

import json
import os
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from vtt.files.migrations import migrated
from vtt.files.parsing import decoded, read_bytes
from vtt.files.problems import BadInput, bad_input
from vtt.files.save_forms import FORMAT, MARK
from vtt.wording.language import _

LARGEST_MEGABYTES = 64
MOST_LISTS = 4_000_000

_CHECKSUM = r'"checksum"\s*:\s*"[0-9a-f]{16}"'
# A tool that sorts keys puts the checksum first.
_MARKED = re.compile(rf'\{{\s*(?:"{MARK}"\s*:\s*"save"|{_CHECKSUM})')
_SEALED = re.compile(rf"{_CHECKSUM}\s*\}}\s*\Z")
_SNIFFED = 256
# Other programs write 3.0 as 3, and -0.0 as 0.
_WHOLE, _MINUS_ZERO = re.compile(r"\.0(?=[,\]}])"), re.compile(r"-0(?=[,\]}])")
# A forum or a chat wraps what is pasted from it in this.
_FENCE = re.compile(r"\A```\w*")
_SPACE = re.compile(r"\s*")


def _compact(data: Mapping[str, Any]) -> str:
    return json.dumps(data, separators=(",", ":"))


def _digest(text: str) -> str:
    """Part of the format: every save ever written depends on exactly this."""
    return sha256(_MINUS_ZERO.sub("0", _WHOLE.sub("", text)).encode()).hexdigest()[:16]


def sealed_line(data: Mapping[str, Any]) -> str:
    """With a checksum of all the rest, so that damage anywhere is found on opening, and not in mid-game."""
    text = _compact(data)
    return f'{text[:-1]},"checksum":"{_digest(text)}"}}\n'


def _is_whole(data: Any) -> bool:
    if not isinstance(data, dict):
        return False
    return bool(data.get("checksum") == _digest(_compact({k: v for k, v in data.items() if k != "checksum"})))


def _ends_like_a_save(head: bytes, tail: bytes) -> bool:
    start, end = (part.replace(b"\0", b"").decode("latin-1") for part in (head, tail))
    return bool(_MARKED.search(start) or _SEALED.search(end))


def is_save(path: Path) -> bool:
    """By its first bytes or its last, so that a damaged one is still called a save."""
    try:
        # Reading a pipe would use it up.
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(_SNIFFED)
            file.seek(max(0, file.seek(0, os.SEEK_END) - _SNIFFED))
            return _ends_like_a_save(head, file.read())
    except OSError:
        return False


def damaged() -> BadInput:
    return bad_input("", _("This save is damaged: part of it is missing or has been changed."))


def read_save_data(path: Path) -> tuple[dict[str, Any], bool]:
    """In today's format, with its additions; and whether the last was cut short. Raises `BadInput`."""
    text = _text(path)
    document, end = _value(text, 0)
    number = document.get("format") if isinstance(document, dict) else None
    # Before the checksum, which a later format may work out in another way.
    if type(number) is int and number > FORMAT:
        cause = _(
            "A newer Sandtable wrote this save (format {number}). Update Sandtable to open it.", number=number
        )
        raise bad_input("", cause)
    if not _is_whole(document) or type(number) is not int or number < 1:
        raise damaged()
    try:
        while end < len(text):
            addition, after = _value(text, end)
            if not _is_whole(addition):
                break
            document["journal"] += addition["journal"]
            document["seating"] |= addition["seating"]
            end = after
        # Only the last line can have been cut short by a crash.
        if "\n" in text[end:]:
            raise damaged()
        return migrated(document, FORMAT), end < len(text)
    except (LookupError, TypeError, ValueError) as error:
        raise damaged() from error


def _text(path: Path) -> str:
    content = read_bytes(path, LARGEST_MEGABYTES)
    if not _ends_like_a_save(content[:_SNIFFED], content[-_SNIFFED:]):
        raise bad_input(
            "", _("This is not a saved game of Sandtable.") if content else _("The file is empty.")
        )
    # Counted before they are parsed, since each takes far more memory than its two bytes.
    if content.count(b"[") + content.count(b"{") > MOST_LISTS:
        raise bad_input("", _("The file holds more than {most} values.", most=MOST_LISTS))
    # A power cut can leave zeros where the last line was going.
    wide = b"\0" in content[:_SNIFFED]
    try:
        text = decoded(content if wide else content.rstrip(b"\0")).strip()
    except BadInput as error:
        raise damaged() from error
    return _FENCE.sub("", text).removesuffix("```").strip()


def _value(text: str, start: int) -> tuple[Any, int]:
    """The JSON value at `start`, or None; and where the next one begins."""
    try:
        value, end = json.JSONDecoder().raw_decode(text, start)
    except (ValueError, RecursionError):
        return None, start
    space = _SPACE.match(text, end)
    return value, space.end() if space else end
