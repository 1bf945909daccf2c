"""Turning a file's bytes into text."""

import json
import math
import re
import unicodedata

import charset_normalizer

from vtt.files.text.problems import bad_input
from vtt.wording.language import _

# A lower-case accented letter or a curly quote of UTF-8, as it looks in Windows-1252.
_GARBLED = re.compile("Ã[§-¼]|â€")
# After any blank lines and comments.
_OPENING_FENCE = re.compile(r"(?:\s|(?:#|//).*)*+(``` ?\w*)")


def decoded(content: bytes) -> str:
    """The text of UTF-8, UTF-16 or Windows-1252, with plain line ends. Raises `BadInput`."""
    encodings = [json.detect_encoding(content).removesuffix("-sig"), "cp1252"]
    readings = charset_normalizer.from_bytes(content, cp_isolation=encodings, threshold=math.inf)
    # The library's own ranking is made for prose, and takes some short UTF-8 for Windows-1252.
    best = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if best is None or "\0" in str(best):
        raise bad_input("", _("This is not text."))
    if best.encoding == "cp1252" and _GARBLED.search(str(best)):
        line = content.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        cause = _("The file is in UTF-8, but an accent or a sign on this line is not. Type it again.")
        raise bad_input(_("line {line}", line=line), cause)
    text = str(best).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def without_fences(text: str) -> str:
    """The text less the ``` lines in which a chat or a forum wraps it. Each line keeps its number."""
    if opening := _OPENING_FENCE.match(text):
        text = text[: opening.start(1)] + text[opening.end(1) :]
    body = text.rstrip()
    return body.removesuffix("```") if body.endswith("```") else text
