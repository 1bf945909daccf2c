"""Sentences on smiting and on denying."""

import re

from vtt.games.alternating.files.abilities.clauses import Match, amount
from vtt.games.alternating.files.abilities.idioms.registry import Idioms, characteristic
from vtt.games.alternating.files.abilities.records import (
    Context,
    Reading,
    UnreadError,
)

IDIOMS = Idioms()


@IDIOMS.add(
    r"when a deny test is \w+ for this unit, roll a d6 instead of "
    r"2d6(?P<six>:? if~unmodified result of 6~is passed)?"
)
def _weak_denial(reading: Reading, found: Match, _context: Context) -> None:
    reading.effects.append(characteristic("denial_dice", 1))
    reading.effects += [{"roll": "deny", "result": "failed", "natural": 6, "passes": True}] * bool(
        found["six"]
    )


_WOUNDS = r"\d*d[36]|\d"


@IDIOMS.add(
    r"(?:if manifested, )?the closest visible enemy unit within \d+\" of the psyker suffers "
    rf"(?P<usual>{_WOUNDS}) mortal wounds?\. "
    r"if the result of the psychic test (?:was|is) (?P<test>more than \d+|\d+ or more|\d+\+),?~suffers "
    rf"(?P<surge>{_WOUNDS}) mortal wounds instead",
    rf"~manifests? (?:the )?smite~inflicts (?P<usual>{_WOUNDS}) mortal wounds? instead of d3,? (?:or|and) "
    rf"(?P<surge>{_WOUNDS}) mortal wounds instead of d6"
    r" if the(?: result of the)? psychic test is (?P<test>more than \d+|\d+ or more|\d+\+) ?",
)
def _smite(reading: Reading, found: Match, context: Context) -> None:
    if context.source == "power" and context.ability.lower() != "smite":
        raise UnreadError
    least = int(re.findall(r"\d+", found["test"])[0]) + ("more than" in found["test"])
    values = {
        "smite_wounds": amount(found["usual"]),
        "surge_wounds": amount(found["surge"]),
        "surge_from": least,
    }
    if list(values.values()) != ["D3", "D6", 11]:
        reading.effects += [characteristic(name, value) for name, value in values.items()]
