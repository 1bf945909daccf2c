"""A save as text: one JSON object, and after it the lines that an autosave has appended."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from vtt.files.saves.forms import FORMAT, MARK
from vtt.files.saves.migrations import migrated
from vtt.files.saves.patches import patched
from vtt.files.text.decoding import without_fences
from vtt.files.text.parsing import read_bytes
from vtt.files.text.problems import BadInput, bad_input
from vtt.files.text.sniffing import ascii_in, file_ends
from vtt.wording.language import _, ngettext

LARGEST_MEGABYTES = 64
MOST_LISTS = 4_000_000
# The last line of an autosave. Each new line is written over it, so a file that lacks it was cut short.
END = '{"end":true}\n'

_CHECKSUM = r'"checksum"\s*:\s*"[0-9a-f]{16}"'
# A tool that sorts keys puts the checksum first.
_MARKED = re.compile(rf'\{{\s*(?:"{MARK}"\s*:\s*"save"|{_CHECKSUM})')
_SEALED = re.compile(rf"{_CHECKSUM}\s*\}}\s*\Z")
_SNIFFED = 256
# Other programs write 3.0 as 3, and -0.0 as 0.
_WHOLE, _MINUS_ZERO = re.compile(r"\.0(?=[,\]}])"), re.compile(r"-0(?=[,\]}])")
_SPACE = re.compile(r"\s*")
# So many of a damaged file's last lines are searched for the number of its last order.
_LAST_LINES = 50


@dataclass(frozen=True)
class Damage:
    """What is missing from a save that was read only up to its last sound line.

    At least `orders` are: the file no longer says how many, unless a sound line follows the damage.
    """

    sound_lines: int
    orders: int

    @property
    def missing(self) -> str:
        """A sentence that tells the player how much is missing."""
        if not self.orders:
            return _("What was played after that is missing.")
        return ngettext(
            "At least {count} later order is missing.",
            "At least {count} later orders are missing.",
            self.orders,
        )

    def __str__(self) -> str:
        opened = _(
            "This save is damaged or cut short. It opens at line {line}, its last sound one.",
            line=self.sound_lines,
        )
        return f"{opened} {self.missing}"


def _compact(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _digest(text: str) -> str:
    """The checksum of a JSON text.

    It is part of the format: every save ever written depends on exactly this.
    """
    return sha256(_MINUS_ZERO.sub("0", _WHOLE.sub("", text)).encode()).hexdigest()[:16]


def digest_of(data: Any) -> str:
    """The checksum of JSON data."""
    return _digest(_compact(data))


def sealed_line(data: Mapping[str, Any]) -> str:
    """The data as a line of JSON that ends with its checksum.

    Damage anywhere is then found on opening, and not in mid-game.
    """
    text = _compact(data)
    return f'{text[:-1]},"checksum":"{_digest(text)}"}}\n'


def _checksum_holds(data: Any) -> bool:
    """Whether the data is an object whose checksum holds."""
    if not isinstance(data, dict):
        return False
    return bool(data.get("checksum") == digest_of({k: v for k, v in data.items() if k != "checksum"}))


def _looks_like_a_save(head: bytes, tail: bytes) -> bool:
    """Whether a file's first or last bytes are those of a save."""
    return bool(_MARKED.search(ascii_in(head)) or _SEALED.search(ascii_in(tail)))


def is_save(path: Path) -> bool:
    """Whether a file is a save.

    It goes by its first bytes or its last, so that a damaged one is still called a save.
    """
    return _looks_like_a_save(*file_ends(path, _SNIFFED))


def damaged() -> BadInput:
    """The error for a save that has been changed or cut short."""
    return bad_input("", _("This save is damaged: part of it is missing or has been changed."))


def count_lists(content: bytes) -> int:
    """How many lists and objects a JSON text holds, at most."""
    return content.count(b"[") + content.count(b"{")


def is_within_limits(size: int, lists: int) -> bool:
    """Whether a file of that many bytes and lists can be opened."""
    return size <= LARGEST_MEGABYTES * 2**20 and lists <= MOST_LISTS


def require_within_limits(content: bytes) -> None:
    """Raises `BadInput` if a save with this content would be too large to open."""
    if not is_within_limits(len(content), count_lists(content)):
        cause = _(
            "This game is too large for a save, which takes at most {size} MB and {most} lists and tables.",
            size=LARGEST_MEGABYTES,
            most=MOST_LISTS,
        )
        raise bad_input("", cause)


def read_save_data(path: Path) -> tuple[dict[str, Any], Damage | None]:
    """The data in today's format, up to its last sound line; and any damage there. Raises `BadInput`."""
    text = _text(path)
    document, end = _value(text, 0)
    number = document.get("format") if isinstance(document, dict) else None
    # Before the checksum, which a later format may work out in another way.
    if type(number) is int and number > FORMAT:
        cause = _(
            "A newer Sandtable wrote this save (format {number}). Update Sandtable to open it.", number=number
        )
        raise bad_input("", cause)
    if not _checksum_holds(document) or type(number) is not int or number < 1:
        raise damaged()
    try:
        damage = _read_additions(document, text, end)
        return migrated(document, FORMAT), damage
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise damaged() from error


def _read_additions(document: dict[str, Any], text: str, end: int) -> Damage | None:
    """Adds to the document the lines from `end` on, as far as they are sound."""
    numbers = {0, *(entry["number"] for entry in document["journal"])}
    lines = 1
    patch: list[list[Any]] = []
    while end < len(text):
        addition, after = _value(text, end)
        if not _checksum_holds(addition) or not _follows(addition, lines, numbers):
            break
        document["journal"] += addition["journal"]
        numbers.update(entry["number"] for entry in addition["journal"])
        patch += [[[key], value] for key, value in addition.get("seating", {}).items()]
        patch += addition.get("changes", [])
        lines, end = lines + 1, after
    document["seating"] = patched(document["seating"], patch)
    if text[end:] == (END.strip() if document.get("autosave") else ""):
        return None
    return Damage(lines, max(_last_number(text[end:]) - max(numbers), 0))


def _follows(addition: dict[str, Any], lines: int, numbers: set[int]) -> bool:
    """Whether no line is missing or repeated before this one. Lines were not always numbered."""
    if MARK in addition or addition.get("line", lines + 1) != lines + 1:
        return False
    own = {entry["number"] for entry in addition["journal"]}
    parents = {entry["parent"] for entry in addition["journal"]}
    return own.isdisjoint(numbers) and parents - own <= numbers


def _last_number(rest: str) -> int:
    """The number of the last moment in a sound line of the text, or else 0."""
    for line in reversed(rest.rsplit("\n", _LAST_LINES)):
        addition, _end = _value(line, 0)
        if _checksum_holds(addition) and addition["journal"]:
            number: int = addition["journal"][-1]["number"]
            return number
    return 0


def _text(path: Path) -> str:
    content = read_bytes(path, LARGEST_MEGABYTES)
    if not _looks_like_a_save(content[:_SNIFFED], content[-_SNIFFED:]):
        raise bad_input(
            "", _("This is not a saved game of Sandtable.") if content else _("The file is empty.")
        )
    # Counted before they are parsed, since each takes far more memory than its two bytes.
    if count_lists(content) > MOST_LISTS:
        raise bad_input("", _("The file holds more than {most} values.", most=MOST_LISTS))
    # A byte that is not text spoils only its own line, whose checksum then fails.
    return without_fences(content.decode(json.detect_encoding(content), errors="replace")).strip()


def _value(text: str, start: int) -> tuple[Any, int]:
    """The JSON value at `start`, or None; and where the next one begins."""
    try:
        value, end = json.JSONDecoder().raw_decode(text, start)
    except (ValueError, RecursionError):
        return None, start
    space = _SPACE.match(text, end)
    return value, space.end() if space else end
