"""Telling BattleScribe's data files from the rosters that are built with them."""

import re
import zipfile
from pathlib import Path

from vtt.files.text.problems import BadInput, Problem
from vtt.files.text.sniffing import ascii_in, file_ends
from vtt.wording.language import _

_SUFFIXES = (".cat", ".catz", ".gst", ".gstz")
_HEAD = 2**12
_XML = re.compile(r"[^<{]{0,8}(?:\s|<[?!][^<]*+)*+<(?:catalogue|gameSystem)[\s/>]")


def is_catalogue(path: Path) -> bool:
    """Whether the file is a catalogue or a game system, by its first bytes; or if zipped, by its suffix."""
    head, _tail = file_ends(path, _HEAD)
    if head and path.suffix.lower() in _SUFFIXES and zipfile.is_zipfile(path):
        return True
    return bool(_XML.match(ascii_in(head)))


def refuse_catalogue(path: Path) -> None:
    """Raises `BadInput` if the file is a catalogue."""
    if is_catalogue(path):
        cause = _(
            "This is a BattleScribe catalogue or game system: the data that lists are built from,"
            " not a roster. Build your list in BattleScribe or New Recruit,"
            " and import its .ros or .rosz file."
        )
        raise BadInput([Problem("", cause)], str(path))
