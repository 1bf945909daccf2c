"""Splitting text into letters, and putting those of Arabic or Hebrew in their order on the screen."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

_JOINER = "\u200d"
# Joiners, skin tones, and the tags that spell a region's flag.
_MODIFIER = re.compile("[\u200c\u200d\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")

# By Unicode's bidirectional class. The patterns below are matched against a text's kinds of letter.
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N", "CS": ",", "WS": " "}
_NUMBER = re.compile("N+(?:,N+)*")
# From a right-to-left letter to the last one before any Latin, with a number that follows it.
_RIGHT_TO_LEFT = re.compile(f"R(?:[^L]*R)?(?: ?{_NUMBER.pattern})?")
_CLOSING = re.compile(r"[^L(]*?\)")


def letters_of(text: str) -> list[str]:
    """A text's letters as a reader counts them: each with its accents, and a composed emoji whole."""
    letters: list[str] = []
    for character in text:
        if letters and _continues(letters[-1], character):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _continues(letter: str, character: str) -> bool:
    """Whether a character is one more part of `letter`, such as an accent, and not a new letter."""
    category = unicodedata.category(character)
    if category.startswith("M") or _MODIFIER.match(character):
        return True
    if letter.endswith(_JOINER):
        return not category.startswith(("L", "Z"))
    return bool(_FLAG.fullmatch(letter + character))


def reads_right_to_left(letters: Sequence[str]) -> bool:
    """Whether a whole line reads from right to left.

    One that quotes an Arabic name in English does not, even at its start.
    """
    kinds = {_kind(letter) for letter in letters}
    return "R" in kinds and "L" not in kinds


def levels_of(letters: Sequence[str]) -> list[int]:
    """Each letter's level, as Unicode calls it: 0 runs left to right, 1 right to left, 2 is a number in 1."""
    kinds = "".join(_kind(letter) for letter in letters)
    if reads_right_to_left(letters):
        spans = [(0, len(kinds))]
    else:
        spans = [_with_closing_bracket(kinds, *match.span()) for match in _RIGHT_TO_LEFT.finditer(kinds)]
    levels = [0] * len(kinds)
    for start, end in spans:
        levels[start:end] = [1] * (end - start)
        for number in _NUMBER.finditer(kinds, start, end):
            levels[number.start() : number.end()] = [2] * len(number[0])
    return levels


def _with_closing_bracket(kinds: str, start: int, end: int) -> tuple[int, int]:
    """A span, lengthened to close a bracket that it opens."""
    opens = kinds.count("(", start, end) > kinds.count(")", start, end)
    closing = _CLOSING.match(kinds, end)
    return start, closing.end() if opens and closing else end


def screen_order(levels: Sequence[int]) -> list[int]:
    """The indices of pieces of text with these levels, from left to right. A number is one piece."""
    order: list[int] = []
    for reverses, group in groupby(range(len(levels)), key=lambda index: levels[index] > 0):
        indices = list(group)
        order += reversed(indices) if reverses else indices
    return order


def _kind(letter: str) -> str:
    """A letter's kind: one of `_KINDS`, a round bracket for any bracket, or else a question mark."""
    direction = unicodedata.bidirectional(letter[0])
    if direction in _KINDS:
        return _KINDS[direction]
    return {"Ps": "(", "Pe": ")"}.get(unicodedata.category(letter[0]), "?")
