"""The phrases that change a roll: its modifier, its re-roll or its score."""

import re

from vtt.games.alternating.files.abilities.clauses import (
    Clause,
    Grammar,
    Match,
    score_of,
    span,
    subject_in,
)
from vtt.games.alternating.files.abilities.keywords import enemy_condition
from vtt.games.alternating.files.abilities.parties import TARGET
from vtt.games.alternating.files.abilities.phrases.pieces import IT, MORE, OWNER, WHO
from vtt.games.alternating.files.abilities.records import Entry, UnreadError

PHRASES = _G = Grammar()
_ROLLS = {
    "hit": "hit", "wound": "wound", "save": "save", "damage": "damage", "charge": "charge",
    "advance": "sprint", "morale": "morale", "psychic": "psychic", "deny": "deny",
}  # fmt: skip
_ROLL = rf"(?:{'|'.join(_ROLLS)})"
_LISTED = (
    rf"THEIR(?:to )?{_ROLL}(?: (?:rolls?|tests?)(?: rolls)?)?"
    rf"(?:(?:,| and| or|, and) THEIR(?:failed )?{_ROLL}(?: (?:rolls?|tests?))?)*(?<=[ls t])(?:(?<=roll)"
    r"|(?<=rolls)|(?<=test)|(?<=tests))"
)
_REGARDLESS = r",? (?:regardless|irrespective) of (?:§'s bs (?:or|and) )?(?:any )?modifiers"


def _rolls_in(text: str) -> list[str]:
    return [_ROLLS[word] for word in re.findall(rf"\b{_ROLL}\b", text)]


def _owner(clause: Clause, found: Match) -> None:
    if "weapon" in (found["attack"] or ""):
        clause.frame.of_weapon = True


@_G.phrase(
    r"(?P<verb>add|subtract)s? (?:an additional )?(?P<by>\d+) (?:instead of 1 )?(?:to|from) "
    rf"(?:the result of )?{OWNER}(?P<rolls>{_LISTED})"
)
def _modifier(clause: Clause, found: Match) -> None:
    by = int(found["by"]) * (1 if found["verb"] == "add" else -1)
    if re.search(r"\binstead of 1\b", found.string):
        if "cover" not in found.string or _rolls_in(found["rolls"]) != ["save"]:
            raise UnreadError
        # Cover gives the first point already.
        change = {"roll": "save", "modifier": by - 1, "if": {"attack": "shooting"}, "better": True}
        clause.says(change, of=subject_in(clause, found))
        return
    # A special rule's modifier is a bonus, and a low roll is the good one for morale.
    rolls = _rolls_in(found["rolls"])
    changes: list[Entry] = [{"roll": roll, "modifier": -by if roll == "morale" else by} for roll in rolls]
    if "save" in rolls and not clause.names_a_save:
        changes.append({"characteristic": "invulnerable", "add": -by, "if": {"invulnerable": {"most": 6}}})
    _owner(clause, found)
    clause.says(*changes, of=subject_in(clause, found))


@_G.phrase(
    rf"{WHO}(?:can |must )?re-rolls? (?:(?:any|all|and) )?(?:(?P<which>(?:any |all )?(?:failed|successful)) "
    rf")?(?P<rolls>{_LISTED})(?P<ones> of 1)?",
    r"re-roll (?:(?:any or all|all or any|either or both) of )?the dice(?=$|,)",
)
def _reroll(clause: Clause, found: Match) -> None:
    if "rolls" not in found.re.groupindex:
        if "charge" not in found.string:
            raise UnreadError
        clause.says({"roll": "charge", "reroll": "any" if " of " in found[0] else "failed"})
        return
    which = "ones" if found["ones"] else "passed" if "successful" in (found["which"] or "") else "failed"
    clause.says(
        *({"roll": roll, "reroll": which} for roll in _rolls_in(found["rolls"])), of=subject_in(clause, found)
    )


@_G.phrase(
    r"re-roll (?P<rolls>\w+) rolls of 1,? and any (?:dice )?rolls of 1 (?:that are )?made as part of a "
    r"psychic test"
)
def _rerolls_psychic_ones(clause: Clause, found: Match) -> None:
    clause.says(*({"roll": roll, "reroll": "ones"} for roll in (*_rolls_in(found["rolls"]), "psychic")))


_G.ignores(r"a charge roll is made", r"do not make a hit roll(?=: § automatically)")


@_G.phrase(
    r"re-roll the dice (?:when determining how far|for) (?P<who>§) (?:moves )?when § "
    r"(?P<what>advances?(?: or charges?)?|charges?)"
)
def _reroll_distance(clause: Clause, found: Match) -> None:
    rolls = [roll for word, roll in (("advance", "sprint"), ("charge", "charge")) if word in found["what"]]
    clause.says(*({"roll": roll, "reroll": "failed"} for roll in rolls), of=subject_in(clause, found))


_G.means(
    r"re-roll (?:the|any) (?:dice|rolls?) (?:when determining|to determine|for) the number of (?:attacks"
    r"|shots)",
    {"roll": "shots", "reroll": "failed"},
)
_G.means(
    r"halve the result of the dice rolled when determining how far (?P<who>§) advances",
    {"roll": "sprint", "multiply": 0.5},
)
_DISCARD = (
    r"and (?:discard|use|pick|keep) (?:the (?:lowest|lower)(?<!use the lowest)"
    r"|the highest(?<!discard the highest)|(?:1|one) of the (?:dice|results))(?: result| roll| dice)?"
)
_TWO = rf"roll (?:2 ?(?:dice|d6)|(?:1|an|a) {MORE} (?:d6|dice))"
_G.means(
    rf"{_TWO} (?:when inflicting|for) damage(?: with (?:§|this weapon))? {_DISCARD}",
    {"roll": "damage", "best_of_two": True},
)
_G.means(
    rf"{_TWO} (?:for|when determining) the number of (?:attacks|shots)(?: when firing this weapon)? "
    rf"{_DISCARD}",
    {"roll": "shots", "best_of_two": True},
)
_G.means(
    r"(?:treat )?(?:an?y? )?damage rolls? of 1 or 2(?: made)?(?: (?:for|by|with) this weapon)? "
    r"(?:counts? )?as 3",
    {"roll": "damage", "least": 3},
)
_G.means(
    rf"{IT}(?:automatically (?:hits?|scores a hit)|hits? (?:§ )?automatically)(?: §)?",
    {"roll": "hit", "automatic": True},
)
_G.means(
    rf"{WHO}(?:automatically pass(?:es)?|never (?:has|have|needs?) to take"
    r"|do(?:es)? not (?:have to |need to )?take) (?:any |all )?morale tests",
    {"roll": "morale", "automatic": True},
)
_G.means(
    r"morale tests(?: taken)? for (?P<who>§) are automatically passed", {"roll": "morale", "automatic": True}
)
_G.means(
    r"roll a 6 when taking a morale test for (?P<who>§), the test is automatically passed",
    {"roll": "morale", "result": "failed", "natural": 6, "passes": True},
)


@_G.phrase(
    rf"{IT}(?:always |only )?(?P<roll>wound|hit)s? (?:successfully )?(?:(?P<at>§) )?on (?:an? )?"
    rf"(?:rolls? of )?(?P<faces>SPAN)(?P<sure>{_REGARDLESS})?"
)
def _fixed_score(clause: Clause, found: Match) -> None:
    roll, score = found["roll"], score_of(span(found["faces"]))
    if found["sure"] and "overwatch" not in found.string:
        low = {"roll": roll, "natural": {"most": score - 1}, "instead": True}
        clause.says(low, {"roll": roll, "natural": {"least": score}, "result": "failed", "passes": True})
    else:
        clause.says({"roll": roll, "score": score})
    if (party := clause.party(found["at"])) and party.keyword:
        clause.requires(enemy_condition(party.keyword), TARGET)


@_G.phrase(
    rf"(?:an? )?(?P<faces>SPAN) is required for a successful hit roll(?:{_REGARDLESS})?",
    r"(?:an? )?(?:unmodified )?hit rolls? of (?P<faces>SPAN) (?:scores? a hit|(?:is|are) successful)",
    r"(?:hits are|a hit is) scored on (?:unmodified )?(?:hit )?rolls of (?P<faces>SPAN)(?:,? instead of 6)?",
)
def _overwatch_score(clause: Clause, found: Match) -> None:
    if "overwatch" not in found.string:
        raise UnreadError
    clause.says({"roll": "hit", "score": score_of(span(found["faces"]))})


@_G.phrase(r"re-roll the first failed (?P<roll>psychic|morale) test(?=.*$)")
def _first_failure(clause: Clause, found: Match) -> None:
    clause.says({"roll": found["roll"], "reroll": "failed", "uses": 1})


@_G.phrase(
    r'add (?P<inches>\d)" to the distance (?P<who>§) can move when § (?P<what>advances?(?: or charges?)?'
    r"|charges?)"
)
def _farther(clause: Clause, found: Match) -> None:
    rolls = [roll for word, roll in (("advance", "sprint"), ("charge", "charge")) if word in found["what"]]
    changes = ({"roll": roll, "modifier": int(found["inches"])} for roll in rolls)
    clause.says(*changes, of=subject_in(clause, found))
