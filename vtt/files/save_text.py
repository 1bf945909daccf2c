"""A save as text: one JSON object, and after it the lines that an autosave has appended."""

import json
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from vtt.files.documents import decoded
from vtt.files.migrations import migrated
from vtt.files.problems import UNREADABLE, BadInput, bad_input, failure
from vtt.files.save_forms import FORMAT, MARK
from vtt.wording.language import _

LARGEST_MEGABYTES = 64

_MARKED = re.compile(rf'"{MARK}"\s*:\s*"save"')
_SNIFFED = 256


def _compact(data: Mapping[str, Any]) -> str:
    return json.dumps(data, separators=(",", ":"))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def sealed_line(data: Mapping[str, Any]) -> str:
    """With a checksum of all the rest, so that damage anywhere is found on opening, and not in mid-game."""
    text = _compact(data)
    return f'{text[:-1]},"checksum":"{_digest(text)}"}}\n'


def _is_whole(data: Any) -> bool:
    if not isinstance(data, dict):
        return False
    return bool(data.get("checksum") == _digest(_compact({k: v for k, v in data.items() if k != "checksum"})))


def is_save(path: Path) -> bool:
    """By its first bytes, so that a damaged one is still called a save."""
    try:
        with path.open("rb") as file:
            return bool(_MARKED.search(file.read(_SNIFFED).replace(b"\0", b"").decode("latin-1")))
    except OSError:
        return False


def damaged() -> BadInput:
    return bad_input("", _("This save is damaged: part of it is missing or has been changed."))


def read_save_data(path: Path) -> tuple[dict[str, Any], bool]:
    """In today's format, with its additions; and whether the last was cut short. Raises `BadInput`."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise failure("", UNREADABLE, error) from error
    if len(content) > LARGEST_MEGABYTES * 2**20:
        raise bad_input("", _("The file is larger than {size} MB.", size=LARGEST_MEGABYTES))
    if not is_save(path):
        raise bad_input(
            "", _("This is not a saved game of Sandtable.") if content else _("The file is empty.")
        )
    # A power cut can leave zeros where the last line was going.
    wide = b"\0" in content[:_SNIFFED]
    text = decoded(content if wide else content.rstrip(b"\0")).lstrip()
    try:
        document, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError) as error:
        raise damaged() from error
    number = document.get("format") if isinstance(document, dict) else None
    if type(number) is int and number > FORMAT:
        cause = _(
            "A newer Sandtable wrote this save (format {number}). Update Sandtable to open it.", number=number
        )
        raise bad_input("", cause)
    if not _is_whole(document) or type(number) is not int or number < 1:
        raise damaged()
    lines, torn = [line for line in text[end:].split("\n") if line.strip()], False
    try:
        for index, line in enumerate(lines, 1):
            if addition := _addition(line):
                document["journal"] += addition["journal"]
                document["seating"] = addition["seating"]
            elif not (torn := index == len(lines)):
                raise damaged()
        return migrated(document, FORMAT), torn
    except (LookupError, TypeError, ValueError) as error:
        raise damaged() from error


def _addition(line: str) -> dict[str, Any] | None:
    try:
        data: dict[str, Any] = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return data if _is_whole(data) else None
