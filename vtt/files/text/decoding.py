"""Turning a file's bytes into text."""

import math
import re
import unicodedata

import charset_normalizer

from vtt.files.text.problems import bad_input
from vtt.wording.language import _

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be"]
# A lower-case accented letter or a curly quote of UTF-8, as it looks in Windows-1252.
_GARBLED = re.compile("Ã[§-¼]|â€")


def decoded(content: bytes) -> str:
    """The text of UTF-8, UTF-16 or Windows-1252, with plain line ends. Raises `BadInput`."""
    readings = charset_normalizer.from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    texts = [reading for reading in readings if "\0" not in str(reading)]
    if not texts:
        raise bad_input("", _("This is not text."))
    best = max(texts, key=_likelihood)
    if best.encoding == "cp1252" and _GARBLED.search(str(best)):
        line = content.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        cause = _("The file is in UTF-8, but an accent or a sign on this line is not. Type it again.")
        raise bad_input(_("line {line}", line=line), cause)
    text = str(best).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def _likelihood(reading: charset_normalizer.CharsetMatch) -> tuple[bool, int]:
    """The library's own ranking is made for prose, and takes “ÉÉÉ” in UTF-8 for Windows-1252."""
    return reading.encoding == "utf_8", len(str(reading).encode("ascii", "ignore"))
