"""Sentences on turrets, mounts and weapons of several modes."""

import re

from vtt.games.alternating.files.abilities.clauses import Match
from vtt.games.alternating.files.abilities.idioms.registry import Idioms, characteristic
from vtt.games.alternating.files.abilities.records import (
    Context,
    Reading,
    UnreadError,
    any_of,
    with_condition,
)
from vtt.games.alternating.files.rosters.names import folded, similar

IDIOMS = Idioms()


@IDIOMS.add(
    r"~(?:choose|select) (?:1|one) or both of the profiles~\. if you (?:choose|select) both,~subtract 1 "
    r"from~hit rolls?~"
)
def _all_modes(reading: Reading, _found: Match, _context: Context) -> None:
    reading.of_weapon = True
    reading.effects.append({"allow": "all-modes"})


@IDIOMS.add(r"the following weapons are turret weapons: (?P<names>~)")
def _turrets(reading: Reading, found: Match, context: Context) -> None:
    listed = re.split(r"[;,] | and ", found["names"])
    own = [weapon for weapon in context.weapons if any(similar(name, weapon) for name in listed)]
    for effect in [each for each in reading.effects if each.get("if", {}).get("weapon") == "@turret"]:
        del effect["if"]["weapon"]
        effect["if"] |= any_of([{"weapon": weapon} for weapon in own or listed[:1]])


@IDIOMS.add(
    r"(?:furthermore, )?hit rolls for this model's turret weapon do not suffer the penalty for moving and "
    r"shooting a heavy weapon"
)
def _steady_turret(reading: Reading, _found: Match, _context: Context) -> None:
    reading.effects.append({"ignore": "heavy", "if": {"weapon": "@turret"}})


@IDIOMS.add(
    r"after~makes? (?:its|his|her|their) melee attacks, you can attack with~\. "
    r"make (?P<count>\d) (?:additional )?attacks?,? using this weapon profile(?: in addition to~)?"
)
def _mount(reading: Reading, found: Match, _context: Context) -> None:
    reading.effects += [
        characteristic("bonus_attacks", int(found["count"]), "add"),
        characteristic("attack_limit", 0),
    ]


@IDIOMS.add(
    r"when the bearer fights, (?:it can )?make (?P<count>\d) attacks? with this weapon\. "
    r"(?:this is|these are|this attack is) in addition to the bearer's~attacks"
)
def _only_its_own_attacks(reading: Reading, found: Match, context: Context) -> None:
    _mount(reading, found, context)


@IDIOMS.add(
    r"a model (?:armed|equipped) with 2 (?:sets|pairs) of (?P<arms>~) can make (?P<count>\d) additional "
    r"attacks with them instead"
)
def _more_for_a_pair(reading: Reading, found: Match, context: Context) -> None:
    each = sum(effect["add"] for effect in reading.effects if effect.get("characteristic") == "bonus_attacks")
    if not each or not similar(found["arms"], context.ability):
        raise UnreadError
    more = characteristic("attacks", int(found["count"]) - 2 * each, "add")
    reading.effects.append(with_condition(more, {"keyword": f"with 2 {folded(context.ability)}"}))


@IDIOMS.add(r"poisoned weapons? \((?P<score>\d)\+\)")
def _poisoned(reading: Reading, found: Match, _context: Context) -> None:
    hardy = {"target": any_of([{"keyword": "vehicle"}, {"keyword": "titanic"}])}
    reading.effects.append(
        {
            "roll": "wound",
            "result": "failed",
            "natural": {"least": int(found["score"])},
            "passes": True,
            "unless": hardy,
        }
    )


@IDIOMS.add(
    r"your opponent must subtract (?P<by>\d) from (?:any |all )?hit rolls made for (?P<who>\w+) units that "
    r"have suffered any hits from ~until the end of the turn"
)
def _dazzles(reading: Reading, found: Match, context: Context) -> None:
    token = context.ability[:40].lower()
    reading.effects += [
        {"roll": "hit", "result": "passed", "dice": 1, "give": token, "to": "target", "until": "turn-end"},
        {
            "roll": "hit",
            "modifier": -int(found["by"]),
            "for": {"enemies": found["who"]},
            "if": {"token": token},
        },
    ]
