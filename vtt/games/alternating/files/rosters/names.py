"""Comparing the names in a roster, which differ by plurals, wargear and slips of the pen."""

import re
import unicodedata
from collections.abc import Container
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

from vtt.files.text.titles import number_suffixes

_NUMERALS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "deux": 2, "trois": 3, "quatre": 4}
_COUNT = re.compile(rf"(?i)(?:(\d\d?) ?[x×] |(\d\d?)[x×]|([2-9]) |({'|'.join(_NUMERALS)}) )(?=\D)")
_TRAILING_COUNT = re.compile(r"(?i) \(?[x×]([2-9])\)?$")
_WARGEAR = re.compile(r"(?i)\s*[(\[].*| (?:w/|with |on |in |avec |sur |en |- ).*")
_LONGEST_ID, _TYPO_RATIO = 60, 0.9


@lru_cache(4096)
def folded(text: str) -> str:
    """A text's words, with no case, accent or punctuation."""
    letters = (char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def split_count(name: str) -> tuple[int, str]:
    """The number in a name, or else 1, and the rest of it.

    “2x Lance” and “Two lances” are two of something.
    """
    if found := _COUNT.match(name) or _TRAILING_COUNT.search(name):
        written = next(filter(None, found.groups()))
        number = int(written) if written.isdecimal() else _NUMERALS.get(written.casefold(), 1)
        return max(number, 1), name.replace(found[0], "", 1).strip() or name
    return (2, name[: -len("(pair)")].strip()) if name.lower().endswith("(pair)") else (1, name)


@lru_cache(4096)
def words(name: str) -> tuple[str, ...]:
    """A name's words, folded and without a plural's “s”."""
    return tuple(word.removesuffix("s") or word for word in folded(name).split())


@lru_cache(4096)
def core_words(name: str) -> tuple[str, ...]:
    """The words of a name that say who it is, whatever he carries or rides."""
    return words(_WARGEAR.sub("", split_count(name)[1])) or words(name)


@lru_cache(4096)
def _pairs(name: str) -> frozenset[tuple[str, str]]:
    """The pairs of neighbouring letters in a name."""
    return frozenset(pairwise(f" {' '.join(words(name))} "))


@lru_cache(4096)
def _is_typo(one: str, other: str) -> bool:
    matcher = SequenceMatcher(None, one, other)
    return matcher.quick_ratio() >= _TYPO_RATIO and matcher.ratio() >= _TYPO_RATIO


def same(first: str, second: str) -> bool:
    """Whether two names are one figure's, but for plurals, wargear or a typing slip."""
    one, other = core_words(first), core_words(second)
    if len(one) != len(other) or sum(a != b for a, b in zip(one, other, strict=True)) != 1:
        return one == other
    return _is_typo(" ".join(one), " ".join(other))


def similar(first: str, second: str) -> bool:
    """Whether two names are the `same`, or one only has more words before its last, such as an adjective."""
    one, other = core_words(first), core_words(second)
    within = set(one) <= set(other) or set(other) <= set(one)
    return (within and one[-1:] == other[-1:]) or same(first, second)


def likeness(first: str, second: str) -> tuple[bool, bool, float, float]:
    """How alike two names are, first without their wargear, as a key to sort by."""
    cores = (" ".join(core_words(name)) for name in (first, second))
    return same(first, second), similar(first, second), _overlap(*cores), _overlap(first, second)


def _overlap(first: str, second: str) -> float:
    one, other = _pairs(first), _pairs(second)
    return len(one & other) / len(one | other)


def slug(name: str) -> str:
    """A name as an id: in lower case, with hyphens between its words."""
    return "-".join(folded(name).split())[:_LONGEST_ID].strip("-") or "x"


def fresh_id(name: str, taken: Container[str]) -> str:
    """The name's slug, with a number after it if that is `taken`."""
    ids = (slug(name) + number for number in number_suffixes("-{}"))
    return next(each for each in ids if each not in taken)
