"""Sentences on how a unit deploys, arrives and divides, and on how it holds an objective."""

import re
from collections.abc import Mapping

from vtt.games.alternating.files.abilities.clauses import Match
from vtt.games.alternating.files.abilities.idioms.registry import Idioms, characteristic
from vtt.games.alternating.files.abilities.records import (
    Context,
    Entry,
    Reading,
    UnreadError,
)
from vtt.games.alternating.files.rosters.names import similar, words
from vtt.games.alternating.rules.special.vocabulary import ANYWHERE
from vtt.wording.language import N_

IDIOMS = Idioms()


@IDIOMS.add(
    r"(?:(?:such )?(?:a unit|units)|this unit)~within range of an objective markers?~controls "
    r"(?:it|th\w+ objective marker) even if there are more enemy models~",
    r"a player controls an objective marker if they have any models with this ability~even if there are more "
    r"enemy models~",
)
def _secures(reading: Reading, _found: Match, _context: Context) -> None:
    reading.effects.append({"allow": "secure-objectives"})


@IDIOMS.add(
    r"(?:when you set up [\w ]+)?during deployment,? (?:if (?P<needs>[^,.]*), )?~(?:\. )?~"
    r"(?:movement phases?|reinforcements step)~"
    r"(?P<where>anywhere|within \d+\" of~edge)"
    r"(?P<rest>~)more than (?P<gap>\d+)\"(?: away)? from (?:any |all |the )?(?:enemy|foes?|enemies)"
    r"(?: models?"
    r"| units?)?"
)
def _arrives(reading: Reading, found: Match, context: Context) -> None:
    if re.search(r"\bwithin\b|marker", found["rest"]) or re.search(
        r"ambush marker|\b(?:roll|must|only)\b", found[0]
    ):
        raise UnreadError
    effects: list[Entry] = [
        {"allow": "deep-strike" if found["where"] == "anywhere" else "outflank", "to": "unit"}
    ]
    if found["gap"] != "9":
        effects.append({"setting": "arrival_clearance", "set": int(found["gap"]), "to": "unit"})
    needs = found["needs"] or ""
    if gear := re.search(r"(?:has|have|equipped with) (?:an? )?(?!this (?:ability|rule))(.+)", needs):
        # The list has the ability only with that wargear, unless it is the whole unit's.
        if context.source != "wargear" and not any(similar(gear[1], each) for each in context.keywords):
            return
    elif needs and not re.search("this (?:ability|rule)", needs):
        raise UnreadError
    reading.effects += effects


@IDIOMS.add(
    r"(?:when you set up~during deployment|during deployment)~anywhere on the battlefield that is "
    r"(?:(?P<outside>not within~deployment zone and is) )?more than (?P<gap>\d+)\"(?: away)? from (?P<what>~)"
)
def _infiltrates(reading: Reading, found: Match, _context: Context) -> None:
    zone, gap = "deployment zone" in found["what"], int(found["gap"])
    if "instead of" in found[0] or not (zone or found["outside"]):
        raise UnreadError
    values = {"infiltration": ANYWHERE, "clear_of_enemies": gap} | ({"clear_of_zone": gap} if zone else {})
    _deploys(reading, found, values)


def _deploys(reading: Reading, found: Match, values: Mapping[str, int]) -> None:
    """Sets where a unit may deploy. That is for those who go with the bearer too, if the text names them."""
    whole = {"to": "unit"} if re.search(r"accompan|this unit|\bthey\b", found[0]) else {}
    reading.effects += [{**characteristic(name, value), **whole} for name, value in values.items()]


@IDIOMS.add(
    r"at the start of the first battle round,? (?:but )?before the (?:first )?turn begins,~(?:move"
    r"|normal move of)~up to (?P<move>\d+)\"(?: as if~)?"
    r"(?:\. (?:it|they|this unit) (?:cannot end|must end)~(?:within|more than) (?P<gap>\d+)\"~)?"
)
def _scouts(reading: Reading, found: Match, _context: Context) -> None:
    gap = {"clear_of_enemies": int(found["gap"])} if found["gap"] else {}
    _deploys(reading, found, {"infiltration": int(found["move"]), **gap})


@IDIOMS.add(
    r"enemy units that are set up~as reinforcements cannot be set up within (?P<gap>\d+)\" of this (?:unit"
    r"|model)"
)
def _keeps_out(reading: Reading, found: Match, _context: Context) -> None:
    reading.effects.append(characteristic("keep_out", int(found["gap"])))


@IDIOMS.add(r"~(?:split (?:it )?into|divided into) 2 units(?:,? (?:each )?containing~)?")
def _splits(reading: Reading, found: Match, context: Context) -> None:
    # A roster does not say what a full squad is, so it is taken to be ten.
    stated = re.search(r"contain\w* (\d{1,2}) models(?!.*split)|contain\w* (\d{1,2}) models.*split", found[0])
    least = int(stated[2]) if stated and stated[2] else 10 if "maximum" in found[0] else 2
    if context.figures >= least:
        reading.keys["splits"] = True
    else:
        reading.notes.append(N_("This unit is too small to split."))


@IDIOMS.add(
    r"~(?:set up|placed|deployed)~\. from that point on(?:wards)?,? (?P<who>~) (?:operate[sd]?|acts?"
    r"|(?:is|are) (?:each )?treated)~separate units?~"
)
def _separates(reading: Reading, found: Match, context: Context) -> None:
    who = re.sub(r"^the | models?$", "", found["who"])
    # No rule says how near each other the parts deploy, which does not arise for a unit that stays whole.
    present = any(set(words(who)) <= set(words(name)) for name in (*context.names, *context.keywords))
    has_parts = context.figures > 1 and (present or who.startswith(("each", "they")))
    if has_parts and (reach := re.search(r'[^.]*(?:within \d+"|in unit coherency with)[^.]*', found[0])):
        reading.left.append(reach[0].strip())
    if re.fullmatch(r"each(?: \w+)?|they", who):
        reading.effects.append({"allow": "operate-alone", "to": "unit"})
    else:
        reading.effects.append({"allow": "detach", "to": "unit", "if": {"keyword": who}})
