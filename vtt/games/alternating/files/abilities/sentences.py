"""Cutting a text into sentences, and bringing the many ways of writing each term down to one."""

import html
import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from vtt.games.alternating.files.abilities.french import in_english

_BULLET = re.compile(r"(?:^|\n)\s*(?:[-–*•■▪·]|\d\))\s*|\s[•■▪]\s*|(?<=[.:]) [-*] |(?<=[.:]) \d\) ")
_END = re.compile(
    r"(?<!\be\.g)(?<!\bie)(?<!\beg)(?<!\bi\.e)(?<!\betc)(?<!\bpg)\.(?:\s+|$|(?=[A-Z]))|\n+(?=[A-Z<])"
    # Cells that were joined leave no full stop.
    r"|(?<=[a-z]) +(?=(?:When|If|Each time) (?:an?|the|this|you) )"
)
_ALTERNATIVES = re.compile(r"(?i) if any of the following(?: conditions)? appl\w+:?$")
REFERENCE = re.compile(r"\(?(?:see )?(?:the )?(?:pg|page|codex|p)\b.*")
_ASIDE = re.compile(
    r"(?i)\s*\((?:i\.?e\b|e\.?g\b|and only one|see |pg|p\.? ?\d|page|as (?:specified|described)|round"
    r"|do not (?:roll|make)"
    r"|this does not contribute|including when|rule\)|whichever|aura\)|friend or foe|this is cumulative"
    r"|any remaining attacks|(?:this|the) (?:turret )?weapon must target the same|measure )[^()]*\)?"
)
# Long words that catalogues often misspell.
_MISSPELT = (
    *("characteristic", "invulnerable", "separate", "ability", "abilities", "phase", "until", "within"),
    *("increase", "battlefield", "successful", "opponent", "immediately", "additional", "subtract"),
)
_SYNONYMS = [
    (re.compile(rf"(?i)(?<![\w-])(?:{pattern})(?![\w-])"), term)
    for pattern, term in (
        (r"whilst|(?:so|as) long as", "while"),
        (r"whenever|each time|every time", "when"),
        (r"may", "can"),
        (r"whos|who's", "whose"),
        (r"can not|can't|can never|is not allowed to", "cannot"),
        (r"(?:is|are) (?:still )?(?:eligible|able) to|can still", "can"),
        (r"figure", "model"),
        (r"figures", "models"),
        (r"re-? ?roll", "re-roll"),
        (r"re-? ?rolls", "re-rolls"),
        (r"one or more|at least one", "any"),
        (r"one(?! of)|a single", "1"),
        (r"two", "2"),
        (r"three", "3"),
        (r"four", "4"),
        (r"(?<=roll )(?:a|1) ?(?:d6|dice|die)", "a D6"),
        (r"it's(?= (?:target|move|unit))", "its"),
        (r"invul\w*\.?(?: sav\w+(?: throw)?s?)?", "invulnerable save"),
        (r"(?:armour )?(?:saving throws?|save rolls?)", "save roll"),
        (r"deny the witch", "deny"),
        (r"armou?r penetration", "ap"),
        (r"weapon skill", "ws"),
        (r"ballistic skill", "bs"),
        (r"per game", "per battle"),
        (r"beginning", "start"),
        (r"rather than", "instead of"),
        (r"wearing|carrying", "with"),
        (r"its bearer", "the bearer"),
        (r"(?<=the )(?:chosen|selected)(?= unit| model)", ""),
        (r"close combat", "melee"),
        (r"moral(?= wound)", "mortal"),
        (r"nearest", "closest"),
        (r"heroically intervene[ds]?|(?:perform(?:s|ed)?|made) a heroic intervention", "intervenes"),
        (r"(?:that |which )?(?:can fly|ha(?:s|ve) the fly keyword)|with the fly keyword", "can-fly"),
        (r"(?:that |which )?(?:cannot fly|do(?:es)? not have the fly keyword)", "cannot-fly"),
        (r"look out,? sir", "look-out-sir"),
        (r"perils of the warp", "perils"),
        (r"(?<!has )(?<!have )immediately|successfully(?= manifest)", ""),
        (r"characteristics?", ""),
    )
]


class Sentence(NamedTuple):
    """A sentence as it was `written`, and in the reader's `terms`. One that is `listed` follows a bullet."""

    written: str
    terms: str
    listed: bool = False

    @property
    def plain(self) -> str:
        return self.terms.lower()


def sentences_of(text: str) -> list[Sentence]:
    """The sentences of a text. What leads into a list is repeated before each of its items."""
    text = re.sub("[”“″]|''|’’", '"', html.unescape(text)).replace("’", "'").replace("‘", "'")
    head, *items = (_split(part) for part in _BULLET.split(text))
    lead = head.pop() if head and items and head[-1].endswith((":", "apply")) else ""
    if _ALTERNATIVES.search(lead):
        joint = _ALTERNATIVES.sub(" if ", lead)
    else:
        joint = lead and lead.removesuffix(":") + ", "
    found = [Sentence(each, _in_terms(each)) for each in head]
    for first, *rest in filter(None, items):
        found.append(Sentence(f"{lead} {first}".strip(), _in_terms(joint + first), listed=True))
        found += [Sentence(each, _in_terms(each)) for each in rest]
    return found


def _split(text: str) -> list[str]:
    parts = (" ".join(part.split()) for part in _END.split(text))
    return [part for part in parts if re.search(r"\w", part)]


def _in_terms(sentence: str) -> str:
    terms = re.sub(r"[a-z]{4,}", lambda word: _respelt(word[0]), in_english(_ASIDE.sub("", sentence)))
    terms = re.sub(r"(?<=[A-Z]{3})(?=units?\b|models?\b|or\b)|(?<=\w)(?=[<(])|(?<=>)(?=\w)", " ", terms)
    for pattern, term in _SYNONYMS:
        terms = pattern.sub(term, terms)
    return re.sub(r" (?=[,;:)])", "", " ".join(terms.split())).strip(" '*")


@lru_cache(4096)
def _respelt(word: str) -> str:
    near = [each for each in _MISSPELT if each[0] == word[0] and abs(len(each) - len(word)) < 2]
    found = get_close_matches(word, near, 1, 0.8)
    return found[0] if found and word not in (found[0] + "s", found[0] + "d", "unit", "units") else word
