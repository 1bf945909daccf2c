"""Helping the TOML and JSON parsers, and putting their complaints in the player's language."""

import re
import unicodedata

from vtt.files.text.problems import BadInput, bad_input
from vtt.wording.language import N_, _

_REASONS = {
    "Invalid value|Expecting value": N_("A value is needed here. Text goes in plain quotes."),
    "Cannot|Duplicate": N_("This key or heading is given twice."),
    "Expected '='": N_("A key is followed by = and its value. A key with spaces or accents goes in quotes."),
    "Expecting ':'": N_("A colon is needed after the key."),
    "Unclosed|Expecting ','": N_("A comma or a closing bracket is missing."),
    "Expected ']": N_("A heading ends with ]. A name with spaces or accents goes in quotes."),
    "Expected newline|Extra data": N_("Nothing more is expected here."),
    "Unescaped|Invalid .*(escape|hex)|Escaped": N_("In quotes, write a backslash twice."),
    "Unterminated|Illegal char|Invalid control|Found invalid|Expected [\"']": N_(
        "A closing quote is missing, or the text holds a control character."
    ),
    "Invalid (statement|initial)|Expecting property|Illegal trailing": N_("A key is needed here."),
}
_DECIMAL_COMMA = re.compile(r"[=:]\s*-?\d+,\d")
_NUMBER_WITH_MORE = re.compile(r"[=:]\s*[\d.]+\s*[+%A-Za-z]\Z")
_LOOKED_AT = 40
_ODD_SPACE = re.compile("[\xa0\u2000-\u200b\u202f\u3000]")
# No closing quote is required, so that broken text too is gone through only once.
_QUOTED_OR_ODD_SPACE = re.compile(
    r'("""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'
    r"'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+)|" + _ODD_SPACE.pattern,
    re.DOTALL,
)


def with_plain_spaces(text: str) -> str:
    """The text with a plain space for each special one outside quotes and comments.

    Web pages and French keyboards put no-break spaces between keys and values.
    """
    return _QUOTED_OR_ODD_SPACE.sub(lambda part: part[1] or " ", text) if _ODD_SPACE.search(text) else text


def plain_reason(complaint: str) -> str:
    """A parser's complaint in the player's words, or "" if it is not one that is known."""
    return next((_(words) for start, words in _REASONS.items() if re.match(start, complaint)), "")


def syntax_error(text: str, line: int, column: int, cause: str) -> BadInput:
    """The error for bad syntax at that line and column, with a hint on the faults that are hard to see."""
    *earlier, written = text.split("\n", line)[:line]
    before, after = "".join(earlier) + written[: column - 1], written[column - 1 :]
    if not after[:1].isascii():
        # Unicode names its characters in English alone.
        spaced = unicodedata.category(after[0]) in ("Zs", "Cf")
        shown = _("a special space") if spaced else after[0]
        character = f"{shown} (U+{ord(after[0]):04X})"
        cause += " " + _(
            "Retype this character, or put it in plain quotes: {character}.", character=character
        )
    elif after.startswith(("//", "/*", "#")):
        cause += " " + _("JSON has no comments, and those of TOML start with #.")
    elif after.startswith(("}", "]")) and before.rstrip().endswith(","):
        cause += " " + _("Remove the comma before this.")
    elif _DECIMAL_COMMA.search(written[max(column - _LOOKED_AT, 0) : column + 1]):
        cause += " " + _('For a decimal, write 2.5 or "2,5".')
    elif _NUMBER_WITH_MORE.search(written[max(column - _LOOKED_AT, 0) : column]):
        cause += " " + _('A number with a sign or a unit goes in quotes, as in "3+" or "15 cm".')
    return bad_input(_("line {line}, column {column}", line=line, column=column), cause.strip())
