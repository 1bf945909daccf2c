"""Sentences on guards, on help from friends, and on a save that can be lost."""

import re

from vtt.games.alternating.files.abilities.clauses import Match
from vtt.games.alternating.files.abilities.idioms.registry import Idioms, characteristic
from vtt.games.alternating.files.abilities.records import (
    Context,
    Reading,
)

IDIOMS = Idioms()


@IDIOMS.add(
    r"when using the leadership of this unit~number of models in the unit~another friendly unit within "
    r"(?P<reach>\d+)\"~"
)
def _mob(reading: Reading, found: Match, _context: Context) -> None:
    reading.effects.append(characteristic("mob_range", int(found["reach"])))


@IDIOMS.add(
    r"(?:when an enemy unit declares a charge against this unit, this unit can fire overwatch~\. )?"
    r"~(?:friendly unit with this ability is|unit with this ability that is) within (?P<reach>\d+)\"~fire "
    r"overwatch~(?:\. ~cannot fire overwatch again~)?"
)
def _supports(reading: Reading, found: Match, _context: Context) -> None:
    reading.effects.append(characteristic("support_range", int(found["reach"])))
    if "against this unit" not in found[0]:
        reading.effects.append({"allow": "support-any-friend"})


def _guard(reading: Reading, found: Match, takes: str) -> None:
    wards = re.sub(r"\ban? |friendly | (?:units?|models?)\b", "", found["wards"])
    group = {"friends": wards, "within": int(found["reach"])}
    guard = {"if": {"bearer": {"keyword": found["guard"]}}} if found.groupdict().get("guard") else {}
    reading.effects.append({"intercept": int(found["score"]), "for": group, "takes": takes, **guard})


@IDIOMS.add(
    r"when resolving an attack made against (?P<wards>~) while~within (?P<reach>\d+)\" of a friendly "
    r"(?P<guard>~) unit, if the wound roll is successful"
    r"~on a (?P<score>\d)\+ that~suffers 1 mortal wound and the attack sequence ends"
)
@IDIOMS.add(
    r"if (?P<wards>~) within (?P<reach>\d+)\" of a friendly (?P<guard>~) unit is wounded by an enemy attack, "
    r"roll a d6\. "
    r"on a (?P<score>\d)\+ you can allocate that wound to~\. if you do,~suffers a mortal wound instead of "
    r"the normal damage"
)
def _takes_attacks(reading: Reading, found: Match, _context: Context) -> None:
    _guard(reading, found, "attack")


@IDIOMS.add(
    r"(?:roll a d6 )?when (?P<wards>~) (?:would lose|loses) a wound while~within (?P<reach>\d+)\" of this "
    r"(?:unit|model)(?:\. |~)"
    r"on a (?:roll of )?(?P<score>\d)\+~(?:does not lose|is not lost)~(?:this unit|this model) suffers "
    r"(?:a|1) mortal wound"
)
def _takes_wounds(reading: Reading, found: Match, _context: Context) -> None:
    _guard(reading, found, "wound")


@IDIOMS.add(
    r"when you fail a save roll for (?P<wards>[^,]*),~within (?P<reach>\d+)\" of~with this ability\. ~on a "
    r"(?P<score>\d)\+~1 model in the unit~is slain"
    r"(?:\. otherwise~as normal)?"
)
def _takes_unsaved(reading: Reading, found: Match, _context: Context) -> None:
    _guard(reading, found, "unsaved")


@IDIOMS.add(
    r"~has a (?P<score>\d)\+ invulnerable save,? which cannot be re-rolled~\. the first time~is failed~"
    r"(?:ceases|no longer)~"
)
def _brittle(reading: Reading, found: Match, _context: Context) -> None:
    reading.effects.append(characteristic("brittle_save", int(found["score"])))


@IDIOMS.add(
    r"~only (?:receives?|gains?) the benefits? of (?:its|their) (?P<name>~) ability against attacks with a "
    r"damage of (?P<damage>\d)"
)
def _only_against_light_blows(reading: Reading, found: Match, _context: Context) -> None:
    reading.suspends = {found["name"]: {"not": {"weapon_damage": int(found["damage"])}}}
