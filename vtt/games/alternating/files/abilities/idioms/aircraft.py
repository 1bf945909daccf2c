"""Sentences on how an aircraft flies."""

import re

from vtt.games.alternating.files.abilities.clauses import Match
from vtt.games.alternating.files.abilities.idioms.registry import Idioms, characteristic
from vtt.games.alternating.files.abilities.records import (
    Context,
    Reading,
)
from vtt.wording.language import N_

IDIOMS = Idioms()
HOVERING = "hovering"
MINIMUM_MOVE = N_("Minimum move")


@IDIOMS.add(
    r"when this model (?:moves|makes a normal move~), first pivot it on the spot (?:by )?(?:up to )?"
    r"(?P<angle>\d+)~move the model straight forwards?(?:, note~)?(?:\. it cannot pivot again~)?"
)
def _flies_straight(reading: Reading, found: Match, _context: Context) -> None:
    reading.effects.append(characteristic("pivot", min(int(found["angle"]), 180)))


@IDIOMS.add(
    r"~you can declare (?:that )?(?:it|this model) will hover\. ~move becomes (?P<move>\d+)\"~loses the "
    r"(?P<names>~) abilities~"
)
def _hovers(reading: Reading, found: Match, _context: Context) -> None:
    reading.action = {"if": {"moved": False}}
    reading.suspends = {
        name: {"token": HOVERING} for name in (*re.split(r", | and ", found["names"]), MINIMUM_MOVE)
    }
    reading.effects += [
        {"on": "use", "give": HOVERING, "until": "next-activation"},
        {**characteristic("move", int(found["move"])), "if": {"token": HOVERING}},
    ]


@IDIOMS.add(
    r"if this model hovers~, add (?P<by>\d) to (?:all )?hit rolls made for it in the following shooting phase"
)
def _while_hovering(reading: Reading, found: Match, _context: Context) -> None:
    reading.effects.append(
        {"roll": "hit", "modifier": int(found["by"]), "if": {"token": HOVERING, "attack": "shooting"}}
    )


@IDIOMS.add(
    r"when this (?:unit|model) advances, do not make an advance roll~\. instead,~add (?P<inches>\d+)\" to "
    r"the move~"
)
def _fixed_sprint(reading: Reading, found: Match, _context: Context) -> None:
    reading.effects.append(characteristic("sprint", int(found["inches"])))


@IDIOMS.add(
    r"you cannot declare a charge with this model,~target of a charge~can-fly\. you can only fight~can-fly\. "
    r"enemy units can only make melee attacks~can-fly"
)
def _airborne(reading: Reading, _found: Match, _context: Context) -> None:
    unless = {"unless": {"target": {"keyword": "fly"}}}
    reading.effects += [{"forbid": "charge"}, {"forbid": "charge", "against": True, **unless}]
    reading.effects += [{"forbid": "strike", **unless}, {"forbid": "strike", "against": True, **unless}]
