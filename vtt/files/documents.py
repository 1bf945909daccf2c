"""Reading a TOML or JSON file, told apart by its content."""

import codecs
import json
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from vtt.files.problems import UNREADABLE, BadInput, bad_input, failure
from vtt.wording.language import _

LARGEST_MEGABYTES = 16
DEEPEST = 32

# A forum or a chat wraps what is pasted from it in these.
_FENCES = re.compile(r"\A\s*```\w*(?=\n)|^```\s*\Z", re.MULTILINE)
_JSON = re.compile(r"(?:\s|#.*)*+(?:[{/]|\[\s*[{\"\d])")


def read_bytes(path: Path, megabytes: int) -> bytes:
    """Raises `BadInput`, also for a file larger than that."""
    try:
        if path.is_dir():
            raise bad_input("", _("This is a folder, not a file."))
        with path.open("rb") as file:
            content = file.read(megabytes * 2**20 + 1)
    except OSError as error:
        raise failure("", UNREADABLE, error) from error
    if len(content) > megabytes * 2**20:
        raise bad_input("", _("The file is larger than {size} MB.", size=megabytes))
    return content


def read_document(path: Path) -> dict[str, Any]:
    """Raises `BadInput`."""
    content = read_bytes(path, LARGEST_MEGABYTES)
    text = _FENCES.sub(lambda fence: "\n" * fence[0].count("\n"), decoded(content))
    if not text.strip():
        raise bad_input("", _("The file is empty."))
    return parse_json(text) if _JSON.match(text) else _parse_toml(text)


def decoded(content: bytes) -> str:
    """As Windows and macOS editors save it, too."""
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
    raise bad_input("", _("This is not text."))


def parse_json(text: str) -> dict[str, Any]:
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        cause = _("This is not valid JSON ({reason}).", reason=error.msg)
        raise _misspelt(text, error.lineno, error.colno, cause) from error
    except (RecursionError, ValueError) as error:
        raise bad_input("", _("This is nested too deeply, or a number in it is too long.")) from error
    if not isinstance(document, dict):
        raise bad_input("", _("A JSON object, in braces, is needed here."))
    return _checked(document)


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return _checked(tomllib.loads(text, parse_float=_number))
    except tomllib.TOMLDecodeError as error:
        reason, _at, where = str(error).rpartition(" (at ")
        cause = _("This is not valid TOML ({reason}).", reason=reason)
        if numbers := re.findall(r"\d+", where):
            raise _misspelt(text, int(numbers[0]), int(numbers[1]), cause) from error
        raise bad_input(_("at the end"), cause) from error
    except (RecursionError, ValueError) as error:
        raise bad_input("", _("This is nested too deeply, or a number in it is too long.")) from error


def _number(text: str) -> float:
    """Scripts and spreadsheets write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _misspelt(text: str, line: int, column: int, cause: str) -> BadInput:
    """Adds a word on the faults that are hard to see."""
    lines = text.split("\n")
    before, after = "".join(lines[: line - 1]) + lines[line - 1][: column - 1], lines[line - 1][column - 1 :]
    if not after[:1].isascii():
        character = f"U+{ord(after[0]):04X} {unicodedata.name(after[0], '')}".strip()
        cause += " " + _(
            "Retype this character, or put it in plain quotes: {character}.", character=character
        )
    elif after.startswith(("//", "/*", "#")):
        cause += " " + _("JSON has no comments, and those of TOML start with #.")
    elif after.startswith(("}", "]")) and before.rstrip().endswith(","):
        cause += " " + _("Remove the comma before this.")
    return bad_input(_("line {line}, column {column}", line=line, column=column), cause)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise bad_input("", _("The key “{name}” is given twice in one table.", name=key))
        table[key] = value
    return table


def _checked(document: dict[str, Any]) -> dict[str, Any]:
    level: list[Any] = [document]
    for _depth in range(DEEPEST):
        # JSON can spell half a character, which no file or font can then hold.
        if any(isinstance(item, str) and re.search("[\ud800-\udfff\0]", item) for item in level):
            raise bad_input("", _("Some text in this is not valid Unicode."))
        tables = [part for item in level if isinstance(item, dict) for pair in item.items() for part in pair]
        level = tables + [part for item in level if isinstance(item, list) for part in item]
    if level:
        raise bad_input("", _("This is nested too deeply, or a number in it is too long."))
    return document
