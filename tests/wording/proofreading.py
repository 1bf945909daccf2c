"""What a French reader would trip over: a word of no French text, a decimal point, a bare blank."""

import re
import tomllib
from functools import cache

from babel.dates import get_month_names
from babel.messages.pofile import read_po

from vtt.shipped import ASSETS
from vtt.wording.language import CATALOGUES, LANGUAGES

WORD = re.compile(r"[^\W\d_]{3,}")
# They are printed the same on a French keyboard.
KEYS = ("Ctrl", "Cmd", "Alt", "Tab")
BLANK = re.compile(r"\{\w[\w.]*:?")
# These are typed as they stand, or are names: something quoted, a path, a file, a flag, a placeholder.
LITERAL = re.compile(r'«.*?»|(?<!\d)".*?"|\S*[/\\]\S*|\S*\.[a-z]\w+|(?<!\w)--?[a-z][\w-]*|\b[A-Z]{4,}\b')
TYPOGRAPHY = {
    "no space before the sign": r"[^\s(][:;?!%](\s|$)",
    "a space that may break": r"(?<!,) [:;?!%»]|« ",
    "a straight apostrophe": r"\w'\w",
    "English quotes": "[“”]",
}
SLIPS = TYPOGRAPHY | {
    "a decimal point": r"\d\.\d",
    "a blank": r"\{\w*\}",
    "no elision": r"\b(de|le|la|que|ne|se) [aeiouéèêAEIOUÉ][a-zé]",
    "no contraction": r"\b(à|de) Les? ",
    "a wrong plural": r"(?<![\d,])[01](,\d+)? (pertes|touches|figurines|points|unités|tours|dés|tirs)\b",
}


@cache
def catalogue(code="fr"):
    """Each message and its translation, as tuples of their forms."""
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return {forms(e.id): forms(e.string) for e in read_po(file) if e.id and not e.fuzzy}


def forms(message):
    return (message,) if isinstance(message, str) else tuple(message)


def texts(part):
    """The texts of a document that are given by language."""
    if isinstance(part, dict) and part.keys() & LANGUAGES.keys():
        yield part
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from texts(inner)


@cache
def shipped_texts():
    return [text for path in ASSETS.rglob("*.toml") for text in texts(tomllib.loads(path.read_text("utf-8")))]


@cache
def all_french():
    return [*(form for entry in catalogue().values() for form in entry), *(t["fr"] for t in shipped_texts())]


@cache
def vocabulary():
    months = [
        name for width in ("wide", "abbreviated") for name in get_month_names(width, locale="fr").values()
    ]
    prose = (LITERAL.sub(" ", BLANK.sub(" ", text)) for text in all_french())
    return set(WORD.findall(" ".join([*prose, *months, *KEYS, *LANGUAGES.values()]).lower()))


def slips(passages, names=""):
    """Each fault, with the words around it. `names` are those that a player gave."""
    known, found = vocabulary() | set(WORD.findall(names.lower())), set()
    for passage in set(passages):
        prose = LITERAL.sub("_", passage.replace("\n", " "))
        faults = [(word[0], word) for word in WORD.finditer(prose) if word[0].lower() not in known]
        faults += [(slip, at) for slip, pattern in SLIPS.items() for at in re.finditer(pattern, prose)]
        found |= {(slip, prose[max(at.start() - 20, 0) : at.end() + 20]) for slip, at in faults}
    return sorted(found)
