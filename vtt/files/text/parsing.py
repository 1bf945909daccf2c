"""From a file's bytes to plain data. TOML and JSON are told apart by their content."""

import json
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import tomli

from vtt.files.text.decoding import decoded, without_fences
from vtt.files.text.lines import Lines
from vtt.files.text.problems import UNREADABLE, BadInput, Problem, bad_input, file_error
from vtt.files.text.spellings import int_if_whole
from vtt.files.text.syntax import plain_reason, syntax_error, with_plain_spaces
from vtt.wording.language import _

LARGEST_MEGABYTES = 16
DEEPEST = 32
MOST_VALUES, MOST_KEYS = 500_000, 100_000
# In bytes. Finding the lines of a larger file would delay its refusal by a second or more.
_LARGEST_LOCATED = 2**20

_JSON = re.compile(r"(?:\s|(?:#|//).*|/\*(?s:.*?)\*/)*+(?:\{|\[\s*[{\"\d])")
# The TOML parser takes memory as the square of a dotted key's length.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""")
# What goes with a key, or a part of one: = or :, a heading's [, or a dot that is not a number's.
_KEY = re.compile(r"[=:]|\[(?=[^][,\n]++\])|\.(?=[ \t]*+[\w\"'-])(?!\d++(?:[eE][-+]?\d++)?\s*+[,\]}])")


def read_bytes(path: Path, megabytes: int) -> bytes:
    """A file's content. Raises `BadInput`, also for a file larger than `megabytes`."""
    try:
        if path.is_dir():
            raise bad_input("", _("This is a folder, not a file."))
        with path.open("rb") as file:
            content = file.read(megabytes * 2**20 + 1)
    except OSError as error:
        raise file_error("", UNREADABLE, error) from error
    _require_at_most(megabytes, content)
    return content


def _require_at_most(megabytes: int, content: bytes) -> None:
    if len(content) > megabytes * 2**20:
        raise bad_input("", _("The file is larger than {size} MB.", size=megabytes))


def parse_file(path: Path) -> dict[str, Any]:
    """A TOML or JSON file's data, spelt as it is written. Raises `BadInput`."""
    return parse_text(_text(path))


def with_line_numbers(problems: Sequence[Problem], path: Path) -> list[Problem]:
    """The problems with the line of each in that file, if it has several. It must have been parsed."""
    try:
        # Reading a pipe has used it up.
        text = _text(path) if path.is_file() and path.stat().st_size <= _LARGEST_LOCATED else ""
        if "\n" not in text.strip():
            return list(problems)
    except (BadInput, OSError):
        return list(problems)
    lines = Lines(text)
    return [problem._replace(line=lines.of(problem.place)) for problem in problems]


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def parse_text(text: str) -> dict[str, Any]:
    """TOML or JSON, as plain data. Raises `BadInput`."""
    return parse_json(text) if is_json(text) else _parse_toml(text)


def _text(path: Path) -> str:
    return text_of(read_bytes(path, LARGEST_MEGABYTES))


def text_of(content: bytes) -> str:
    """A file's text, ready for parsing. Raises `BadInput`, also for one that is past a limit."""
    _require_at_most(LARGEST_MEGABYTES, content)
    text = without_fences(decoded(content))
    if not text.strip():
        raise bad_input("", _("The file is empty."))
    # Counted before they are parsed, since each takes far more memory than its few bytes.
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise bad_input("", _("The file holds more than {most} values.", most=MOST_VALUES))
    if any(islice(_KEY.finditer(text), MOST_KEYS, None)):
        raise bad_input("", _("The file holds more than {most} keys.", most=MOST_KEYS))
    return with_plain_spaces(text)


def parse_json(text: str) -> dict[str, Any]:
    """The data of a JSON object. Raises `BadInput`, also for a key that is given twice."""
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        cause = _("This is not valid JSON.") + " " + plain_reason(error.msg)
        raise syntax_error(text, error.lineno, error.colno, cause) from error
    except (RecursionError, ValueError) as error:
        raise bad_input("", _("This is nested too deeply, or a number in it is too long.")) from error
    if not isinstance(document, dict):
        raise bad_input("", _("A JSON object, in braces, is needed here."))
    return _checked(document)


def _parse_toml(text: str) -> dict[str, Any]:
    if _LONG_KEY.search(text):
        raise bad_input("", _("This is nested too deeply, or a number in it is too long."))
    try:
        # tomli is the standard library's parser, compiled, and twice as fast on a large table.
        return _checked(tomli.loads(text, parse_float=_number))
    except tomli.TOMLDecodeError as error:
        complaint, _at, where = str(error).rpartition(" (at ")
        cause = _("This is not valid TOML.") + " " + plain_reason(complaint)
        if numbers := re.findall(r"\d+", where):
            raise syntax_error(text, int(numbers[0]), int(numbers[1]), cause) from error
        raise bad_input(_("at the end"), cause) from error
    except (RecursionError, ValueError) as error:
        raise bad_input("", _("This is nested too deeply, or a number in it is too long.")) from error


def _number(text: str) -> float:
    return int_if_whole(float(text))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise bad_input("", _("The key “{name}” is given twice in one table.", name=key))
        table[key] = value
    return table


def _checked(document: dict[str, Any]) -> dict[str, Any]:
    """The document unchanged. Raises `BadInput` if it is nested too deeply, or holds invalid text."""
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
