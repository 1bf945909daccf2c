"""Opening a roster: XML, zipped or not, or JSON. All come out in the shape of the JSON."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from vtt.files.text.decoding import decoded, without_fences
from vtt.files.text.parsing import read_bytes
from vtt.files.text.problems import BadInput, bad_input
from vtt.files.text.sniffing import ascii_in, file_ends
from vtt.files.text.syntax import plain_reason
from vtt.games.alternating.files.rosters.catalogues import refuse_catalogue
from vtt.wording.language import _

LARGEST_MEGABYTES = 10
MOST_ELEMENTS, MOST_ZIPPED_FILES, DEEPEST = 200_000, 200, 64

_HEAD = 2**16
# `zipfile.is_zipfile` looks at a zip's end, and so does not know one that is cut short.
_ZIP, _ZIP_ENTRY = b"PK\3\4", b"PK\1\2"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)
_XML_ROSTER = re.compile(r"(?:\s|<[?!][^<]*+|\]>)*+<(?:[\w.-]+:)?roster[\s/>]")
_JSON_ROSTER = re.compile(r'\s*\{(?:[^{]*?,)?\s*"roster"\s*:\s*\{')
_PREAMBLE = re.compile(r"\A(?:[\s\ufeff]|(?://|#).*)*+")
_LISTS = {"forces", "selections", "profiles", "characteristics", "costs", "costLimits", "categories", "rules"}


def is_roster(path: Path) -> bool:
    """Whether a file is a roster of any game.

    It counts even if it is damaged or too large, so that the player can be told why it is refused.
    """
    head, _tail = file_ends(path, _HEAD)
    if not head.startswith(_ZIP):
        return _starts_a_roster(head)
    try:
        return _unzipped(read_bytes(path, LARGEST_MEGABYTES), _HEAD) is not None
    except BadInput:
        return b".ros" in head.lower()


def _starts_a_roster(head: bytes) -> bool:
    text = _unwrapped(ascii_in(head[:_HEAD]))
    return bool(_XML_ROSTER.match(text) or _JSON_ROSTER.match(text))


def _unwrapped(text: str) -> str:
    """The text without what a chat or a note puts round a pasted roster."""
    return _PREAMBLE.sub("", without_fences(text)).rstrip()


def read_plain(path: Path) -> Mapping[str, Any]:
    """The data of a roster file, in the shape of its JSON form. Raises `BadInput`."""
    refuse_catalogue(path)
    content, most = read_bytes(path, LARGEST_MEGABYTES), LARGEST_MEGABYTES * 2**20
    if not content.strip():
        raise bad_input("", _("The file is empty."))
    if content.startswith(_ZIP):
        content = _unzipped(content, most + 1) or b""
        if len(content) > most:
            raise bad_input("", _("Unzipped, the roster is larger than {size} MB.", size=LARGEST_MEGABYTES))
    if not _starts_a_roster(content):
        raise bad_input("", _("This is not a roster from BattleScribe or New Recruit."))
    text = _unwrapped(decoded(content))
    return _from_xml(text) if text.startswith("<") else _from_json(text)


def _unzipped(content: bytes, length: int) -> bytes | None:
    """The first `length` bytes of the roster in it: the sizes that a zip states cannot be trusted."""
    if content.count(_ZIP_ENTRY) > MOST_ZIPPED_FILES:
        raise bad_input("", _("The zip holds more than {most} files.", most=MOST_ZIPPED_FILES))
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            found = [each for each in archive.infolist() if _starts_a_roster(_start(archive, each, _HEAD))]
            if len(found) > 1:
                raise bad_input("", _("The zip holds several rosters. Unzip it, and import one at a time."))
            return _start(archive, found[0], length) if found else None
    except _ZIP_FAULTS as error:
        raise bad_input("", _("The zip is damaged or locked. Export the roster again.")) from error


def _start(archive: zipfile.ZipFile, member: zipfile.ZipInfo, length: int) -> bytes:
    """The first `length` bytes of a file in a zip."""
    # Python unpacks the other methods whole, however little is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise bad_input("", _("The zip is packed in an unusual way. Unzip it, and import the roster."))
    with archive.open(member) as file:
        return file.read(length)


def too_deep() -> BadInput:
    """The error for a roster that is nested too deeply."""
    return bad_input("", _("The roster is nested more than {most} levels deep.", most=DEEPEST))


def _too_many() -> BadInput:
    return bad_input("", _("The roster has more than {most} elements.", most=MOST_ELEMENTS))


def _from_json(text: str) -> Mapping[str, Any]:
    if text.count("{") + text.count("[") > MOST_ELEMENTS or text.count(",") > 4 * MOST_ELEMENTS:
        raise _too_many()
    try:
        roster: Mapping[str, Any] = json.loads(text, parse_int=str, parse_float=str)["roster"]
    except json.JSONDecodeError as error:
        place = _("line {line}, column {column}", line=error.lineno, column=error.colno)
        raise bad_input(place, _("This is not valid JSON.") + " " + plain_reason(error.msg)) from error
    except RecursionError as error:
        raise too_deep() from error
    except KeyError as error:
        raise bad_input("", _("This is not a roster from BattleScribe or New Recruit.")) from error
    return roster


def _from_xml(text: str) -> Mapping[str, Any]:
    tree = _Tree()
    parser = DefusedXMLParser(target=tree, forbid_dtd=True)
    try:
        parser.feed(text)
        parser.close()
    except DefusedXmlException as error:
        cause = _("The file declares a DOCTYPE or XML entities. No roster has them, and they are not read.")
        raise bad_input("", cause) from error
    except ParseError as error:
        place = _("line {line}, column {column}", line=error.position[0], column=error.position[1] + 1)
        cause = _("This is not valid XML. Export the roster again.")
        raise bad_input(place, cause) from error
    return tree.root


class _Tree:
    """The parser's target, which stops it as soon as a limit is passed."""

    def __init__(self) -> None:
        self.root: dict[str, Any] = {}
        self._open: list[tuple[dict[str, Any], list[Any], list[str]]] = []
        self._elements = 0

    def start(self, _tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > MOST_ELEMENTS:
            raise _too_many()
        if len(self._open) >= DEEPEST:
            raise too_deep()
        self._open.append(({key.rpartition("}")[2]: value for key, value in attributes.items()}, [], []))

    def data(self, text: str) -> None:
        self._open[-1][2].append(text)

    def end(self, tag: str) -> None:
        element, children, texts = self._open.pop()
        name = tag.rpartition("}")[2]
        element["$text"] = "".join(texts)
        if not self._open:
            self.root = element
        elif name in _LISTS:
            self._open[-1][0][name] = children
        elif name in ("description", "customNotes"):
            self._open[-1][0][name] = element["$text"]
        else:
            self._open[-1][1].append(element)

    def close(self) -> None:
        """Does nothing, but the parser calls it."""
