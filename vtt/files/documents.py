"""Reading a TOML or JSON file, told apart by its content."""

import codecs
import json
import re
import tomllib
from pathlib import Path
from typing import Any

from vtt.files.problems import UNREADABLE, bad_input, failure
from vtt.wording.language import _

LARGEST_MEGABYTES = 16
DEEPEST = 32


def read_document(path: Path) -> dict[str, Any]:
    """Raises `BadInput`."""
    try:
        if path.is_dir():
            raise bad_input("", _("This is a folder, not a file."))
        with path.open("rb") as file:
            content = file.read(LARGEST_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise failure("", UNREADABLE, error) from error
    if len(content) > LARGEST_MEGABYTES * 2**20:
        raise bad_input("", _("The file is larger than {size} MB.", size=LARGEST_MEGABYTES))
    text = decoded(content)
    if not text.strip():
        raise bad_input("", _("The file is empty."))
    return parse_json(text) if re.match(r"\s*(\{|\[\s*[{\"\d])", text) else _parse_toml(text)


def decoded(content: bytes) -> str:
    """As Windows editors save it, too."""
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise bad_input("", _("This is not text."))


def parse_json(text: str) -> dict[str, Any]:
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = _("line {line}, column {column}", line=error.lineno, column=error.colno)
        raise bad_input(place, _("This is not valid JSON ({reason}).", reason=error.msg)) from error
    except (RecursionError, ValueError) as error:
        raise bad_input("", _("This is nested too deeply, or a number in it is too long.")) from error
    if not isinstance(document, dict):
        raise bad_input("", _("A JSON object, in braces, is needed here."))
    return _checked(document)


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return _checked(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        reason, _at, where = str(error).rpartition(" (at ")
        numbers = re.findall(r"\d+", where)
        place = (
            _("line {line}, column {column}", line=numbers[0], column=numbers[1])
            if numbers
            else _("at the end")
        )
        raise bad_input(place, _("This is not valid TOML ({reason}).", reason=reason)) from error
    except (RecursionError, ValueError) as error:
        raise bad_input("", _("This is nested too deeply, or a number in it is too long.")) from error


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
