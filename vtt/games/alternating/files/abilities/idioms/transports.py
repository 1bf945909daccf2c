"""Sentences on whom a transport carries."""

import re

from vtt.games.alternating.files.abilities.clauses import Match
from vtt.games.alternating.files.abilities.idioms.registry import Idioms
from vtt.games.alternating.files.abilities.keywords import COMMON, PLACEHOLDERS
from vtt.games.alternating.files.abilities.records import (
    Context,
    Reading,
    UnreadError,
)

IDIOMS = Idioms()


def _riders(text: str) -> str:
    """Those whom a transport's text lists, as a keyword."""
    names = re.split(r",? (?:or|and) |, ", re.sub(r" models?\b|\b(?:each|any) ", "", text).strip(" ,"))
    bracketed = "|".join(PLACEHOLDERS)
    placeholder = rf"^\(?({bracketed})(?:\)|(?=$| (?:{'|'.join(COMMON)}|primaris)))"
    listed = " or ".join(re.sub(placeholder, r"<\1>", name) for name in names)
    if re.search(r"\d|\b(?:if|only|but|that|with|can)\b", listed):
        raise UnreadError
    return listed


@IDIOMS.add(
    r"~(?:transport capacity of|can transport|can transfer|room for|^up to)(?: up to)? \d+ (?P<who>~)"
    r"(?:, other than (?P<barred>~))?"
)
def _carries(reading: Reading, found: Match, _context: Context) -> None:
    if '"' in found[0]:
        raise UnreadError
    reading.keys["capacity"] = True
    if " models" in found["who"]:
        reading.keys["only"] = _riders(found["who"]) + (
            f" except {_riders(found['barred'])}" if found["barred"] else ""
        )


@IDIOMS.add(r"(?:it|this model) cannot transport (?P<barred>~)")
def _does_not_carry(reading: Reading, found: Match, _context: Context) -> None:
    only = reading.keys.get("only", "infantry")
    reading.keys["only"] = f"{only} {'or' if ' except ' in only else 'except'} {_riders(found['barred'])}"


_BULKY = re.compile(
    r"each (?P<who>[^.]+?) takes (?:up )?the (?:space|place) of (?P<seats>\d|five)(?: other)?(?: infantry)? "
    r"models"
)


@IDIOMS.add(r"each ~ takes (?:up )?the (?:space|place) of ~models")
def _bulky(reading: Reading, found: Match, _context: Context) -> None:
    if re.search(r"\w", _BULKY.sub("", found[0]).replace(" and ", "")):
        raise UnreadError
    for each in _BULKY.finditer(found[0]):
        reading.keys["bulky"] = {
            **reading.keys.get("bulky", {}),
            _riders(each["who"]): 5 if each["seats"] == "five" else int(each["seats"]),
        }


@IDIOMS.add(
    r"~embarked~must (?:immediately )?disembark(?:, and must be set up more than 9\"~)?"
    r"(?:\. any~cannot be (?:placed|set up)~)?(?:\. matched play:~)?"
)
def _drop_pod(reading: Reading, found: Match, _context: Context) -> None:
    reading.keys["must_disembark"] = True
    if "third battle round" in found[0]:
        reading.left.append(found[0].rpartition("matched play: ")[2].strip(". "))


@IDIOMS.add(
    r"(?:after this model has been set up on the battlefield,? it|this model) cannot move for any reason,? "
    r"and no units can embark~"
)
def _immobile(reading: Reading, _found: Match, _context: Context) -> None:
    reading.effects += [{"forbid": "move"}, {"forbid": "embark", "against": True}]


@IDIOMS.add(
    r"(?:models|units) embarked (?:on|within|in) (?:this \w+|it) can (?:be \w+ to )?(?:attack|shoot)~"
    r"(?:\. measure~)?"
    r"(?:\. (?:when they do so|if they do)~restrictions~(?:\. note that~)?)?"
)
def _open_topped(reading: Reading, _found: Match, _context: Context) -> None:
    reading.keys["firing_points"] = True
