"""The phrases that change a characteristic or a save."""

import re

from vtt.games.alternating.files.abilities.clauses import (
    Clause,
    Grammar,
    Match,
    amount,
    score_of,
    subject_in,
)
from vtt.games.alternating.files.abilities.phrases.circumstances import THIS_WEAPON, WEAPONS, weapon_condition
from vtt.games.alternating.files.abilities.phrases.pieces import IT, MORE, OWNER, WHO
from vtt.games.alternating.files.abilities.records import Entry, UnreadError

PHRASES = _G = Grammar()
_STATS = {
    "strength": "user_strength", "toughness": "toughness", "attacks": "attacks", "attack": "attacks",
    "leadership": "leadership", "move": "move", "movement": "move", "ws": "ws", "bs": "bs", "save": "save",
    "damage": "damage", "ap": "ap", "range": "range", "invulnerable save": "invulnerable",
}  # fmt: skip
# Those of which less is better.
_SCORES = ("ws", "bs", "save", "invulnerable", "ap")
_STAT = rf"(?:{'|'.join(sorted(_STATS, key=len, reverse=True))})"
_STATS_OF = (
    rf"{OWNER}(?:maximum )?(?P<stats>{_STAT}(?:(?:,| and) {_STAT})*)(?! rolls?)"
    rf"(?: (?:of|for) (?:(?P<of>§)|(?P<weapon>(?:that|the|this) attack|{THIS_WEAPON})|(?P<arms>{WEAPONS})"
    r"|all (?:of )?its weapons)|(?P<any> of(?= an? (?:melee |ranged )?attack)))?"
)
_LIMIT = r"(?:,? \(?to a (?:minimum|maximum) of (?P<limit>\d+)\+?\)?)?"


def _stat_changes(clause: Clause, found: Match, change: Entry, *, improves: bool = False) -> None:
    """Says one change of each characteristic that a phrase lists. One that `improves` may lower a score."""
    groups, changes = found.groupdict(), []
    of_attack = any(groups.get(key) is not None for key in ("attack", "weapon", "arms", "any"))
    clause.frame.of_weapon |= "weapon" in f"{groups.get('attack')}{groups.get('weapon')}"
    for word in re.findall(_STAT, found["stats"]):
        name = "strength" if word == "strength" and of_attack else _STATS[word]
        own = {"add": -change["add"]} if improves and name in _SCORES else dict(change)
        if name == "invulnerable" and "add" in own:
            best = int(groups.get("limit") or 2)
            own["if"] = {"invulnerable": {"least": best - own["add"], "most": 6}} if own["add"] < 0 else {}
            if not improves or own["add"] != -1:
                raise UnreadError
        elif groups.get("limit") and int(groups["limit"]) > 1:
            own["least" if own.get("add", 0) < 0 else "most"] = int(groups["limit"])
        elif "add" in own and name in _SCORES and not improves:
            raise UnreadError
        # Leadership also counts in a test to flee, which is not in any Morale phase.
        if (
            name == "leadership"
            and own.keys() == {"add"}
            and re.search("morale (?:phase|test)", found.string)
        ):
            changes.append({"roll": "morale", "modifier": own["add"]})
        else:
            changes.append({"characteristic": name, **own})
    clause.says(*changes, of=clause.party(groups.get("of") or groups.get("who"), subject=True))
    if groups.get("arms"):
        clause.requires(weapon_condition(groups["arms"]))


@_G.phrase(
    rf'(?P<verb>add|subtract)s? (?P<by>\d+)"? (?:to|from) {_STATS_OF}{_LIMIT}',
    rf"(?P<verb>increase|reduce|decrease|improve|worsen)s? {_STATS_OF}(?: suffered by (?P<at>§))? by "
    rf'(?P<by>\d+)"?{_LIMIT}',
    rf'{_STATS_OF} (?:is|are) (?P<verb>increase|reduce|decrease|improve|worsen)e?d by (?P<by>\d+)"?{_LIMIT}',
    r"the (?P<stats>invulnerable save) (?P<who>§) receives? from §(?: of §)? ability is "
    rf"(?P<verb>improve)d by (?P<by>\d){_LIMIT}",
    r"(?P<who>§) (?:suffers?|has|have) a (?P<verb>-)(?P<by>\d) (?:modifier|penalty) to "
    r"THEIR(?P<stats>leadership)",
    rf"{IT}(?P<verb>cause|inflict|deal)s? (?:an additional )?(?P<by>\d) {MORE} (?P<stats>damage)",
    rf"any (?P<stats>damage) (?:inflicted on|suffered by) (?P<at>§)(?: (?:by|from) (?P<arms>{WEAPONS}))? "
    rf"is (?P<verb>reduce)d by (?P<by>\d){_LIMIT}",
    r'(?P<who>§) (?:has|have|gains?) (?P<verb>\+)(?P<by>\d+)"? (?:to its )?(?P<stats>strength|toughness'
    r"|attacks?|leadership|move)",
)
def _more_or_less(clause: Clause, found: Match) -> None:
    verb = found["verb"]
    by = int(found["by"]) * (-1 if verb in ("subtract", "reduce", "decrease", "worsen", "-") else 1)
    improves = (
        verb in ("improve", "worsen")
        or found["stats"] == "invulnerable save"
        or (verb in ("increase", "reduce") and found["stats"] == "ap")
    )
    _stat_changes(clause, found, {"add": by}, improves=improves)
    clause.part.at = clause.party(found.groupdict().get("at")) or clause.part.at


@_G.phrase(
    rf"(?P<verb>halve|double) {_STATS_OF}(?: suffered by (?P<at>§))?",
    rf"{_STATS_OF}(?: suffered by (?P<at>§))? is (?P<verb>halve|double)d",
)
def _multiplied(clause: Clause, found: Match) -> None:
    _stat_changes(clause, found, {"multiply": 2 if found["verb"] == "double" else 0.5})
    clause.part.at = clause.party(found["at"]) or clause.part.at


_VALUE = r'(?P<value>-?AMOUNT)[+"]?'


@_G.phrase(
    r"(?:(?P<who>§) |(?P<attack>(?:that|the|this) (?:attack|hit|weapon) ))?(?:has|have"
    rf"|(?:is|are) (?:resolved|made) with|and) (?:an? )?(?P<stats>{_STAT}(?: and {_STAT})?) of {_VALUE}",
    rf"(?:is|are) (?:resolved|made) at (?P<attack>)(?P<stats>strength) {_VALUE}",
    r"(?P<who>§) ha(?:s|ve) (?P<value>\d) (?P<stats>attacks)(?= instead of)",
    rf"{_STATS_OF} (?:becomes|is (?:increased|changed|improved) to|is) {_VALUE}",
    rf"(?:change|increase|improve)s? {_STATS_OF}(?: § ha(?:s|ve))? to {_VALUE}",
    rf"and (?:its|their) (?P<stats>{_STAT}) to {_VALUE}",
    r"roll (?P<value>AMOUNT) for (?P<stats>damage)",
    rf"{IT}(?:inflicts?|causes?|deals?) (?P<value>AMOUNT) (?P<stats>damage)",
)
def _set(clause: Clause, found: Match) -> None:
    value = -int(found["value"][1:]) if found["value"][0] == "-" else amount(found["value"])
    if found[0].startswith("and"):
        if not clause.part.changes:
            raise UnreadError
        clause.part.changes += [
            {"characteristic": _STATS[word], "set": value} for word in re.findall(_STAT, found["stats"])
        ]
    else:
        _stat_changes(clause, found, {"set": value})


@_G.phrase(
    rf"{WHO}(?:has|have|gains?|receives?|benefits? from) an? (?P<score>[2-6])\+ invulnerable save",
    r"(?:the )?@gear (?:confers|grants|gives (?P<who>§)) an? (?P<score>[2-6])\+ invulnerable save",
)
def _invulnerable(clause: Clause, found: Match) -> None:
    clause.says({"characteristic": "invulnerable", "set": int(found["score"])}, of=subject_in(clause, found))


@_G.phrase(
    r"(?:(?:which|that|this) (?:is (?:increased|improved)|rises|increases|improves)|increasing) "
    r"to (?:an? )?"
    r"(?P<score>[2-6])\+(?: invulnerable save)?"
)
def _rises(clause: Clause, found: Match) -> None:
    if [change.get("characteristic") for change in clause.part.changes] != ["invulnerable"]:
        raise UnreadError
    clause.says({"characteristic": "invulnerable", "set": int(found["score"])}, of=clause.part.of)


@_G.phrase(
    r"(?:that|the|this) (?:mortal )?(?:wound|damage) is (?:not lost|ignored)",
    r"§ (?:shrugs off the damage and )?(?:does|do) not lose (?:(?:that|the|a|this) wound|§)"
    r"|ignore (?:that|the) wound",
)
def _not_lost(clause: Clause, _found: Match) -> None:
    if not clause.frame.losing:
        raise UnreadError
    score = score_of(clause.part.die or clause.lead.die)
    clause.says({"characteristic": "ignore_wounds", "set": score, "rolled": True}, of=clause.frame.losing)


@_G.phrase(r"(?:(?P<who>§) )?can use (?:§'s|his|her|its) leadership(?: instead of (?:their|its) own)?")
def _lent_leadership(clause: Clause, found: Match) -> None:
    clause.says(
        {"characteristic": "leadership", "least": clause.context.leadership}, of=subject_in(clause, found)
    )
