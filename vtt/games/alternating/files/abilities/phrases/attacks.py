"""The phrases that add attacks or hits, and those that harm or heal."""

import re

from vtt.games.alternating.files.abilities.clauses import (
    Clause,
    Grammar,
    Match,
    amount,
    subject_in,
)
from vtt.games.alternating.files.abilities.parties import CHOSEN, TARGET
from vtt.games.alternating.files.abilities.phrases.pieces import IT, MORE, WHO
from vtt.games.alternating.files.abilities.phrases.timing import choose
from vtt.games.alternating.files.abilities.records import UnreadError

PHRASES = _G = Grammar()


@_G.phrase(
    rf"{WHO}(?:can )?makes? (?P<count>\d+|an) {MORE} (?P<what>attack|hit roll)s?"
    r"(?: against (?:§|the same (?:unit|target)|that (?:§|target)))?(?: (?:using|with) the same weapon"
    r"| with (?P<them>§))?"
)
def _more_attacks(clause: Clause, found: Match) -> None:
    count, face = amount(found["count"]), clause.part.face or clause.lead.face
    if found["them"] and clause.context.source != "weapon" and not clause.whom(found["them"]).is_own:
        raise UnreadError
    # A pair of weapons gives one attack, and not one each.
    paired = any(str(each.get("keyword")).startswith("with 2") for _party, each in clause.lead.conditions)
    with_weapon = (clause.context.source == "weapon" and not paired) or "[" in found.string[found.end() :]
    if (
        "[" in found.string[found.end() :]
        and clause.context.source == "weapon"
        and "with each" not in found.string
    ):
        raise UnreadError
    if face:
        clause.says({"extra_attacks": count})
    elif found["what"] != "attack" or re.search(
        r"\bwith (?:its|their|a) (?!\[)", found.string[found.end() :]
    ):
        raise UnreadError
    else:
        name = "bonus_attacks" if with_weapon else "attacks"
        clause.says({"characteristic": name, "add": count}, of=subject_in(clause, found))


_G.ignores(r"with each \[[^]]*\] § is equipped with", r"using this weapon profile")


@_G.phrase(
    r"(?:§ can )?(?:(?:make )?(?:a maximum of|no more than|only)|only make) (?P<count>\d+)(?: combat)? "
    r"attacks?(?: can be made)?(?: with (?:an?|the) \[[^]]*\])?(?: each turn)?",
    r"(?:(?:each|the|an?) \[[^]]*\]|this weapon) can only (?:be used to )?make (?P<count>\d+) attacks?",
)
def _attack_limit(clause: Clause, found: Match) -> None:
    clause.frame.of_weapon = True
    clause.says({"characteristic": "attack_limit", "set": int(found["count"])})


@_G.phrase(r"(?:make|roll) (?P<count>AMOUNT) hit rolls(?: for each attack)?")
def _hit_rolls(clause: Clause, found: Match) -> None:
    clause.says({"characteristic": "hit_rolls", "set": amount(found["count"])})


@_G.phrase(rf"{IT}(?:scores?|inflicts?|causes?) (?P<count>\d+|an) (?P<more>{MORE} )?hits?(?: on §)?")
def _more_hits(clause: Clause, found: Match) -> None:
    clause.says({"extra_hits": int(amount(found["count"])) - (not found["more"])})


_G.means(
    rf"{IT}(?:automatically wounds(?: §)?|automatically hits and results in a wound)"
    r"|do not make a wound roll for that attack - § is automatically successful",
    {"wounds_automatically": True},
)
_G.means(
    r"(?:that|the) (?:hit|wound) roll (?:succeeds|is successful)(?:,? regardless of (?:any )?modifiers)?"
    r"|(?:is always successful|always (?:hits|wounds|succeeds))",
    {"result": "failed", "passes": True},
)
_G.means(
    r"(?:always )?fails, irrespective of any abilities that the weapon or § making the attack can have"
    r"|always fails|the attack sequence ends",
    {"instead": True},
)


@_G.phrase(
    r"(?P<who>§) suffers? (?:an additional )?(?P<count>AMOUNT) (?:additional )?mortal wounds?",
    rf"{IT}(?:inflicts?|causes?|deals?) (?P<count>AMOUNT) mortal wounds?(?: (?:on|to) (?P<who>§))?",
)
def _mortal_wounds(clause: Clause, found: Match) -> None:
    party = clause.party(found["who"]) or TARGET
    if party.closest and clause.frame.on == "cast":
        choose(clause, party)
        party = CHOSEN
    clause.says({"mortal_wounds": amount(found["count"])}, of=party)


_G.means(r"(?P<who>§) is (?:slain|destroyed)", {"slay": 1})
_G.means(
    r"(?P<who>§) you were attempting to heal loses (?:1|a) wound",
    {"mortal_wounds": 1},
)


@_G.phrase(
    r"(?P<who>§) (?:regains?|heals?|recovers?) (?:up to )?(?P<count>AMOUNT) (?:lost )?wounds?"
    r"(?: lost earlier in the battle)?"
)
def _heals(clause: Clause, found: Match) -> None:
    clause.says({"heal": amount(found["count"])}, of=subject_in(clause, found))


_G.means(r"§ is returned to §", {"revive": 1})
