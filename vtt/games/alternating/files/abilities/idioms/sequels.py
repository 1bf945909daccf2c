"""Sentences that add to the one before, or limit it."""

from vtt.engine.special.records import conditions_in, subject_of
from vtt.games.alternating.files.abilities.clauses import Match
from vtt.games.alternating.files.abilities.idioms.registry import Idioms
from vtt.games.alternating.files.abilities.keywords import enemy_condition
from vtt.games.alternating.files.abilities.records import (
    Context,
    Reading,
    UnreadError,
    with_condition,
)
from vtt.games.alternating.files.rosters.names import folded

IDIOMS = Idioms()
_ON_A_PROFILE = ("move", "user_strength", "toughness", "attacks", "bonus_attacks", "leadership", "save")


@IDIOMS.add(r"when doing so, you can re-roll (?:all or any|any or all) of the dice")
def _any_dice(reading: Reading, _found: Match, _context: Context) -> None:
    if not reading.effects or subject_of(reading.effects[-1]) != ("roll", "charge"):
        raise UnreadError
    reading.effects[-1]["reroll"] = "any"


@IDIOMS.add(
    r"(?:an?|each) (?:enemy )?(?:model|unit) can only "
    r"(?:be (?:repaired|healed|selected~|affected~|the target of~)|have~) once (?:per|in each) (?:turn|phase"
    r"|battle round)"
)
def _once_for_each(reading: Reading, _found: Match, context: Context) -> None:
    if reading.action is None or "target" not in reading.action:
        raise UnreadError
    token = context.ability[:40].lower()
    reading.action["unless"] = {"target": {"token": token}}
    reading.effects.append({"on": "use", "give": token, "until": "turn-end", "to": "target"})


@IDIOMS.add(r"this ability can only be used once per battle")
def _once(reading: Reading, _found: Match, _context: Context) -> None:
    if reading.action is not None:
        reading.action |= {"uses": 1, "per": "game"}
    elif reading.effects and all("roll" in effect for effect in reading.effects):
        reading.effects = [{**effect, "uses": 1} for effect in reading.effects]
    else:
        raise UnreadError


@IDIOMS.add(r"models that do not have an invulnerable save instead gain a (?P<score>\d)\+ invulnerable save")
def _or_a_save(reading: Reading, found: Match, _context: Context) -> None:
    if not reading.effects or subject_of(last := reading.effects[-1]) != ("characteristic", "invulnerable"):
        raise UnreadError
    kept = {key: value for key, value in last.items() if key != "add"}
    reading.effects.append(
        {**kept, "set": int(found["score"]), "while" if "on" in last else "if": {"invulnerable": 7}}
    )


@IDIOMS.add(r"(?P<who>[\w ]+) are not affected")
def _spares(reading: Reading, found: Match, _context: Context) -> None:
    if not reading.effects or "enemies" not in reading.effects[-1].get("for", {}):
        raise UnreadError
    reading.effects[-1] = with_condition(reading.effects[-1], {"not": enemy_condition(found["who"])})


@IDIOMS.add(r"\W*(?:note: )?(?:this|the above)~(?:is|been) included in (?:its|the) profile~")
def _counted_already(reading: Reading, _found: Match, _context: Context) -> None:
    reading.effects = [
        effect for effect in reading.effects if effect.get("characteristic") not in _ON_A_PROFILE
    ]


@IDIOMS.add(
    r"for the purposes of this ability,? a~bolt weapon is~"
    r"(?:\. (?:this also applies|a bolt weapon is|rules that apply to bolt)~)*"
    r"(?:\. (?P<names>~) (?:is|are) also ~bolt weapons?~)?"
)
def _also_a_bolt_weapon(reading: Reading, found: Match, context: Context) -> None:
    named = [{"weapon": name} for name in context.weapons if folded(name) in folded(found["names"] or "")]
    for condition in (each for effect in reading.effects for each in conditions_in(effect)):
        if {"weapon": "bolt"} in condition.get("any", ()):
            condition["any"].extend(named)
