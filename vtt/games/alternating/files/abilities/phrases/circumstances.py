"""The phrases that say of whom, in which attacks and on what conditions a sentence holds."""

import re

from vtt.games.alternating.files.abilities.clauses import Clause, Grammar, Match, span
from vtt.games.alternating.files.abilities.keywords import enemy_condition
from vtt.games.alternating.files.abilities.parties import BEARER, TARGET, Party, around, is_bearer
from vtt.games.alternating.files.abilities.records import Entry, UnreadError, any_of

PHRASES = _G = Grammar()
MELEE, RANGED = {"attack": "melee"}, {"attack": "shooting"}
# The shoot action and fire on alert, but not overwatch.
SHOOTING_PHASE = {**RANGED, "not": {"stance": "overwatch"}}
_TYPE = r"(?:heavy|assault|rapid fire|pistol|grenade|melee|ranged|shooting|bolt|flame|melta|plasma)"
WEAPONS = (
    rf"(?:(?:an?|any|all the|all|its|their|his|her|each|the) )?"
    rf"(?:{_TYPE}(?:(?:,| or| and) {_TYPE})*(?: bolt)? weapons?|\[[^]]*\](?:(?:,| or| and) \[[^]]*\])*)"
)
THIS_WEAPON = r"(?:this|the|that|each) (?:weapon|profile)(?: profile)?|an? weapon with this ability|@gear"
_KIND = r"(?P<kind>melee |ranged |shooting |overwatch )?"
_ATTACKS = rf"(?:(?:an?|any|all|its|their|the|each) )?{_KIND}attacks?"
_IS = r"(?:is|are)"
_IS_NEAR = re.compile(r' while §\d+ (?:is|are) within \d+" of')

_G.ignores(
    r"if|when|while|then|also|in addition|furthermore|additionally|finally|always|you can|you must|you|can"
    r"|must|still",
    r"for any reason|as normal|at all|after all|(?:that (?:is|are) )?(?:made|taken)|that you (?:make|take)",
    r"(?:you|§) (?:makes?|takes?)(?! (?:an?|\d|any|double))|(?:for|on|against|to) (?:that|the|this) "
    r"(?:attack|hit)|this turn|that turn|in the same turn",
    r"(?:in|during) (?:the|your) (?:morale|psychic|charge|movement) phase|when the roll is made",
    r"(?:when|after) (?:resolving|making) (?:an|that|its) attacks?|for the purposes of morale tests",
    r"if your army is battle[- ]forged|after (?:all (?:of )?)?(?:this|the) weapon's shots have been resolved",
    r"after (?:shooting|firing) with this weapon|in addition to (?:any|all|the|its|this)(?: weapon's)? "
    r"(?:other |normal )?damage",
    r"when (?:taking|you take|§ takes?) (?:a )?morale tests?|(?:for|against) (?:those|these) attacks",
    r"(?:on|in|during) (?:a|any|the) turn (?:in which|that|when)|in the preceding charge phase",
    r"(?<=models )at the start of (?:a|the) phase|(?<=\d )at the start of the fight phase|during that phase",
    r"when § is selected to make a normal move or advance, until the end of the phase"
    r'(?=, add \d+" to the move)',
    r"(?<=weapons )§ (?:is|are) (?:equipped|armed) with",
    r"instead of following the normal rules for rapid fire weapons|when inflicting damage(?: with (?:it|§))?",
    r"until (?:that|the) fight is resolved|(?:in|for) that (?:movement )?phase",
    r"(?:when|if) § (?:is|are) (?:chosen|selected) to shoot or fight|(?:with|in) (?:them|these weapons)"
    r"|this phase",
)


@_G.phrase(r"and|but|however")
def _conjunction(clause: Clause, _found: Match) -> None:
    clause.begin_part()


@_G.phrase(r"unless|other than|except")
def _unless(clause: Clause, _found: Match) -> None:
    clause.negated = True


@_G.phrase(r"instead(?: of (?:-?\d+|d[36]|only \d))?")
def _instead(clause: Clause, _found: Match) -> None:
    clause.instead = True


@_G.phrase(r"instead of (?:the|its|any) normal damage|and the attack sequence ends")
def _no_other_damage(clause: Clause, _found: Match) -> None:
    if not (clause.part.changes and "mortal_wounds" in clause.part.changes[0]):
        raise UnreadError
    clause.part.changes[0]["instead"] = True


@_G.phrase(r"your opponent (?:must|has to)")
def _opponent(clause: Clause, _found: Match) -> None:
    clause.part.hostile = True


@_G.phrase(r"(?:for|of) (?P<who>§)(?:'s attacks)?", r"(?P<who>§)(?: must| can)?")
def _about(clause: Clause, found: Match) -> None:
    party = clause.party(found["who"], subject=True)
    if clause.part.of not in (None, party):
        raise UnreadError
    clause.part.of = party


def weapon_condition(text: str) -> Entry:
    """The condition that an attack is made with the weapons that a text such as “heavy weapons” means."""
    if named := re.findall(r"\[([^]]*)\]", text):
        return any_of([{"weapon": name} for name in named])
    kinds = {"melee": MELEE, "ranged": RANGED, "shooting": RANGED}
    kinds |= {
        name: {"weapon_type": name.replace(" ", "-")}
        for name in ("heavy", "assault", "rapid fire", "pistol", "grenade")
    }
    bolt = ("bolt", "boltgun", "bolter", "boltstorm")
    wanted = [condition for word, condition in kinds.items() if word in text]
    if re.search("flame|melta|plasma", text) or ("bolt" in text and len(wanted) > 1):
        raise UnreadError
    return {
        **(any_of(wanted) if wanted else {}),
        **({"any": [{"weapon": w} for w in bolt]} if "bolt" in text else {}),
    }


@_G.phrase(
    rf"(?:(?:with|for|by|using|from|against|of|firing|shooting|shoots|fires) )?(?P<arms>{WEAPONS})"
    r"(?: § (?:is|are) equipped with| § ha(?:s|ve))?"
)
def _with_weapons(clause: Clause, found: Match) -> None:
    clause.requires(weapon_condition(found["arms"]))


@_G.phrase(r"(?<=weapons \()excluding (?P<what>§)\)(?: § with this \w+ (?:is|are) equipped with)?")
def _but_for_a_type(clause: Clause, found: Match) -> None:
    if not (barred := weapon_condition(clause.whom(found["what"]).keyword)):
        raise UnreadError
    clause.requires({"not": barred})


@_G.phrase(rf"(?:for|with|of) (?P<who>§)'s (?P<arms>{WEAPONS})")
def _with_its_weapons(clause: Clause, found: Match) -> None:
    _about(clause, found)
    _with_weapons(clause, found)


@_G.phrase(r"(?P<who>§) (?:includes|contains) (?P<what>§)")
def _has_a_bearer(clause: Clause, found: Match) -> None:
    """A rule from wargear lasts only while one who carries it lives, so this needs no condition."""
    if not (clause.whom(found["who"]).is_own and clause.whom(found["what"]) == BEARER):
        raise UnreadError


@_G.phrase(rf"(?:(?:with|for|by|using|from|of|firing|to) )?(?:{THIS_WEAPON})(?:'s attacks)?")
def _this_weapon(clause: Clause, found: Match) -> None:
    clause.frame.of_weapon |= "@gear" not in found[0]


def _of_a_kind(clause: Clause, found: Match) -> None:
    verb = found.groupdict().get("verb") or ""
    if kind := found.groupdict().get("kind"):
        clause.requires({"melee ": MELEE, "overwatch ": {"stance": "overwatch"}}.get(kind, RANGED))
    elif re.search("fight|melee", verb):
        clause.requires(MELEE)
    elif "overwatch" in verb and "shoot" not in verb:
        clause.requires({"stance": "overwatch"})
    elif re.search("shoot|fir|shot", verb):
        clause.requires(RANGED)


@_G.phrase(
    rf"(?:(?:for|against|to|from|resolving|making|make|on) )?{_ATTACKS}(?: {_IS} (?:made|resolved))?",
    r"(?P<verb>attacking|shooting|firing(?: overwatch)?|fighting|you attack)",
)
def _attack(clause: Clause, found: Match) -> None:
    _of_a_kind(clause, found)


@_G.phrase(
    rf"(?P<who>§) makes? {_ATTACKS}",
    r"(?P<who>§) (?P<verb>attacks?|fights?|shoots?|fires overwatch or is chosen to shoot with"
    rf"|fires?(?: overwatch)?|{_IS} (?:chosen|selected) to (?:shoot|fight)(?: with)?(?! or))",
    r"(?:by|used by) (?P<who>§)",
    r"(?P<who>§) (?P<verb>attacking|shooting|firing)(?= at | §)",
)
def _attacker(clause: Clause, found: Match) -> None:
    party = clause.party(found["who"], subject=True)
    if not (clause.part.by and party == BEARER):
        clause.part.by = party
    _of_a_kind(clause, found)


@_G.phrase(
    rf"(?:(?:§|that|that attack) )?(?:(?:{_IS}|was) )?(?:against|at|targeting|targets?|attacking"
    r"|allocated to|shoots? at|shooting at|fired at|upon|declares? a charge against) (?P<at>§)",
    rf"(?P<at>§) {_IS} (?:attacked|targeted)",
    r"(?:(?:suffered|taken) by|inflicted (?:on|upon)) (?P<at>§)",
)
def _defender(clause: Clause, found: Match) -> None:
    party = clause.whom(found["at"])
    if clause.frame.on == "cast" and party.kind == "chosen" and clause.part.of and not clause.part.of.keyword:
        clause.part.of = None
    if re.search("shoot|fired", found[0]):
        clause.part.conditions.append((None, RANGED))
    if party.others and party.within is None:
        if party.keyword or not clause.last_target:
            raise UnreadError
        clause.requires({"not": clause.last_target}, TARGET)
        party = TARGET
    elif party.kind == "others" and _IS_NEAR.match(found.string, found.end()):
        # The next words will make it a friend.
        clause.frame.subject = party
    elif party.kind in ("others", "enemies") and party.keyword and party.within is None:
        clause.last_target = enemy_condition(party.keyword)
        clause.requires(clause.last_target, TARGET)
        party = TARGET
    elif clause.negated:
        raise UnreadError
    clause.part.at = party


@_G.phrase(r"(?P<who>§) attacks (?P<at>§)")
def _attacks_whom(clause: Clause, found: Match) -> None:
    _attacker(clause, found)
    _defender(clause, found)


@_G.phrase(r"in which case")
def _in_which_case(clause: Clause, _found: Match) -> None:
    if not clause.last_target:
        raise UnreadError
    clause.begin_part()
    clause.requires(clause.last_target, TARGET)


@_G.phrase(
    rf"(?P<who>§) (?:{_IS}|belongs to|ha(?:s|ve))(?P<no> not)? (?P<what>§)(?: keywords?)?",
    r"(?P<who>§) (?:(?P<no>cannot)|can)-fly",
    r"§ is equipped on (?P<what>§)",
)
def _is_a(clause: Clause, found: Match) -> None:
    groups = found.groupdict()
    party = clause.party(groups.get("who"), subject=True) or BEARER
    keyword = clause.whom(groups["what"]).keyword if "what" in groups else "fly"
    if not keyword:
        raise UnreadError
    condition = {"keyword": keyword} if party.is_own else enemy_condition(keyword)
    clause.last_target = condition if party == TARGET else {}
    clause.requires({"not": condition} if groups.get("no") else condition, party)


@_G.phrase(
    r"(?P<who>§) (?:is|are) (?:equipped|armed) with (?P<gear>(?:an? |\d )?(?:\[[^]]*\]|@gear))",
    r"(?P<who>§) ha(?:s|ve) (?:an? )?(?P<gear>@gear)",
    r"(?P<who>§) has more than 1 (?:pair of )?(?P<gear>\[[^]]*\])",
    r"(?P<who>§) (?:is|are) (?:equipped|armed) with (?P<gear>\d [a-z -]+?)(?=,)",
)
def _is_equipped(clause: Clause, found: Match) -> None:
    party = clause.whom(found["who"])
    if party.kind == "others" or party.is_own:
        clause.frame.subject = Party("named", party.keyword) if party.keyword else BEARER
        if "@gear" not in found["gear"]:
            clause.requires(
                {
                    "keyword": "with "
                    + "2 " * ("more than" in found[0])
                    + re.sub(r"^an? |[\[\]]", "", found["gear"])
                },
                BEARER,
            )
    else:
        raise UnreadError


_G.requires(r"(?:in|during) (?:the|your|a) fight phase|in (?:a )?melee", MELEE)
_G.requires(r"(?:in|during) (?:the|your|a|the following|its|their) shooting phase", SHOOTING_PHASE)
_G.requires(r"(?:in|during) overwatch", {"stance": "overwatch"})
_G.requires(
    r"(?:(?:§'s target|§) is |that is )?within half (?:the weapon's |its )?(?:maximum )?range"
    r"(?: of this weapon)?",
    {"half_range": True},
)
_G.requires(
    r"as (?:a|the) result of a mortal wound|(?:against|from) mortal wounds|due to a mortal wound",
    {"attack": "mortal"},
)
_G.requires(
    r"(?:(?P<who>§) (?:is |are )?)(?:receives?|receiving|gains?) the benefits? of cover", {"cover": True}
)
_G.requires(
    r"(?:(?P<who>§) (?:is|are)|that (?:is|are)) in cover|(?:is |are )?benefiting from cover", {"cover": True}
)
_G.requires(r"§ is embarked (?:up)?on §(?: equipped with §)?", {"loaded": True})
_G.requires(
    r"(?P<who>§) (?:is|are) within (?:range of|3\" of) an objective(?: marker)?", {"at_objective": True}
)
_G.requires(r"(?P<who>§) (?:has )?advanced", {"sprinted": True})
_PHASE = r"(?: (?:in|during) (?:its|your|the|their) (?:previous |prior |preceding |last )?movement phase)?"
_G.requires(
    r"(?:(?P<who>§)|that) (?:has )?(?:remain(?:s|ed)? stationary"
    rf"|(?:did|does|do|has|have) not moved?){_PHASE}",
    {"moved": False},
)
_G.requires(
    rf"(?P<who>§) (?:remains stationary or )?moves (?:under|less than) half (?:speed|its move){_PHASE}",
    {"slow": True},
)
_G.ignores(r"excluding pile-in and consolidation moves")
_G.requires(rf"(?P<who>§) (?:has )?moved{_PHASE}", {"moved": True})
_G.requires(r"(?P<who>§) (?:has|have) (?:lost any wounds|any lost wounds)", {"wounded": True})
_G.requires(r"(?P<who>§) is below its starting strength", {"lost": {"least": 1}})


_CHARGED = r"(?:has )?(?:charge[ds]|ma(?:de|kes?) a (?:successful )?charge(?: move)?)"
_OR = r"(?:,|,? or)"


@_G.phrase(
    rf"(?:(?P<who>§)|that) {_CHARGED}(?:{_OR} intervenes)?"
    rf"(?P<either>{_OR} (?:was|is|were|are) charged(?: by (?P<by>§))?)?(?:{_OR} intervenes)?"
)
def _charged(clause: Clause, found: Match) -> None:
    condition: Entry = (
        {"any": [{"charged": True}, {"was_charged": True}]} if found["either"] else {"charged": True}
    )
    clause.requires(condition, clause.whom(found["who"], subject=True))
    if (enemy := clause.party(found["by"])) and enemy.keyword:
        clause.requires(enemy_condition(enemy.keyword), TARGET)


@_G.phrase(r'(?P<who>§) (?:has )?moved (?:over|more than) (?P<inches>\d+)"')
def _travelled(clause: Clause, found: Match) -> None:
    clause.requires(
        {"travelled": {"least": int(found["inches"]) + 1}}, clause.whom(found["who"], subject=True)
    )


@_G.phrase(
    r"(?:(?:(?P<who>§)|that) (?:contains?|includes?|has|have|numbers)|with|containing|of) "
    r"(?:(?P<over>more than )|(?P<under>(?:fewer|less) than )|(?P<least>at least ))?"
    r"(?P<count>\d+)(?: or (?P<side>more|fewer|less))? models"
)
def _size(clause: Clause, found: Match) -> None:
    count = int(found["count"]) + bool(found["over"]) - bool(found["under"])
    if not any(found.group("over", "under", "least", "side")):
        raise UnreadError
    bound = "least" if found["over"] or found["least"] or found["side"] == "more" else "most"
    party = clause.whom(found["who"], subject=True) if found["who"] else clause.part.at or clause.whom(None)
    clause.requires({"figures": {bound: count}}, party)


@_G.phrase(r"(?:with|if (?:the|that) attack has) an? (?P<stat>damage|ap) of (?P<value>-?\d(?: or -?\d)?)")
def _weapon_value(clause: Clause, found: Match) -> None:
    clause.requires({f"weapon_{found['stat']}": span(found["value"].replace("-", ""))})


@_G.phrase(
    r'from (?P<how>more than|over|within) (?P<reach>\d+)"(?: away)?',
    r'(?:§ (?:that )?|that )(?:is|are) (?P<how>more than|over) (?P<reach>\d+)" away',
    r'at (?:a range of )?(?P<how>more than|over)? ?(?P<reach>\d+)"(?(how)| or less)',
)
def _distance(clause: Clause, found: Match) -> None:
    clause.requires({"within" if found["how"] in ("within", None) else "beyond": int(found["reach"])})


@_G.phrase(
    rf'(?:(?P<who>§) {_IS} |while )?(?P<wholly>(?:wholly|entirely) )?within (?:(?P<reach>\d+)"'
    r"|engagement range) of (?P<anchor>§)",
    r'there (?:is|are)(?P<no> no)? (?P<anchor>§)(?: within (?P<reach>\d+)" of (?P<who>§))?',
)
def _near(clause: Clause, found: Match) -> None:
    groups = found.groupdict()
    party, anchor = clause.whom(found["who"], subject=True), clause.whom(found["anchor"])
    reach = int(found["reach"] or anchor.within or 1)
    if not party.is_own and party.kind not in ("chosen", "target") and is_bearer(anchor, clause.context):
        if clause.negated or party.within is not None:
            raise UnreadError
        clause.rename(party, around(party, anchor, reach, wholly=bool(groups.get("wholly"))))
    elif party.is_own and anchor.is_own and not (clause.part.at and clause.part.at.is_own):
        raise UnreadError
    elif (party == TARGET or party.is_own) and anchor.is_own:
        # Where the bearer is the target, “the firing model” is the other party.
        clause.requires({"within": reach})
    elif party.is_own and not anchor.is_own and anchor.kind != "target" and not groups.get("wholly"):
        near = _near_group(anchor, reach)
        clause.requires({"not": near} if groups.get("no") else near, party)
    else:
        raise UnreadError


def _near_group(group: Party, reach: int) -> Entry:
    sides: Entry = {} if group.kind == "enemies" else {"friends": group.keyword or True}
    if group.kind == "enemies" or (group.kind == "others" and "<" not in group.keyword):
        keyword = enemy_condition(group.keyword) if group.keyword else {"keyword": True}
        if keyword.keys() == {"keyword"}:
            sides["enemies"] = keyword["keyword"]
        elif not sides:
            raise UnreadError
    return {"near": {**sides, "within": reach}}


@_G.phrase(r"(?:(?P<who>§) has|with) a save of (?P<score>\d)\+ or better")
def _well_armoured(clause: Clause, found: Match) -> None:
    clause.requires(
        {"save": {"most": int(found["score"])}}, clause.party(found["who"], subject=True) or TARGET
    )


@_G.phrase(r"(?:(?P<who>§) has|with) a (?P<stat>toughness|wounds) of (?P<faces>\d+ or (?:more|less))")
def _of_a_size(clause: Clause, found: Match) -> None:
    clause.requires({found["stat"]: span(found["faces"])}, clause.party(found["who"], subject=True) or TARGET)


@_G.phrase(r"(?P<who>§) is on the battlefield")
def _is_present(clause: Clause, found: Match) -> None:
    if not (party := clause.whom(found["who"])).is_own:
        raise UnreadError
    if party.keyword:
        clause.requires({"keyword": party.keyword}, BEARER)


@_G.phrase(r"(?:in|during) the (?P<turn>first|second|third) (?:battle round|turn)")
def _turn(clause: Clause, found: Match) -> None:
    clause.requires({"turn": ("first", "second", "third").index(found["turn"]) + 1})


@_G.phrase(
    r"(?:for |on |with |(?:you )?(?:make|roll) )?(?P<each>an?|each|any|the)? ?(?P<natural>unmodified "
    r"|natural )?(?P<roll>hit|wound) rolls? (?:of|(?:for the attack )?is(?: an?)?) (?P<faces>SPAN)"
    r"(?: (?:is|are) (?:made|rolled))?",
    r"(?:you )?roll an? (?P<natural>unmodified |natural )?(?P<faces>SPAN) to (?P<roll>hit|wound)",
)
def _face(clause: Clause, found: Match) -> None:
    if clause.part.face:
        clause.begin_part()
    once = {"dice": 1} if found.groupdict().get("each") == "any" else {}
    clause.part.face = {
        "roll": found["roll"],
        "natural" if found["natural"] else "modified": span(found["faces"]),
        **once,
    }


@_G.phrase(r"a (?P<roll>hit|wound) roll for an attack made with this weapon is successful")
def _weapon_succeeds(clause: Clause, found: Match) -> None:
    clause.part.face, clause.frame.of_weapon = {"roll": found["roll"], "result": "passed"}, True


@_G.phrase(
    r"(?:a|each) successful (?P<roll>hit|wound)(?: roll)?(?: is made)?|an? (?P<scored>hit) is scored"
    r"|(?P<who>§) hits (?:§|an enemy)"
)
def _success(clause: Clause, found: Match) -> None:
    clause.part.face = {"roll": found["roll"] or "hit", "result": "passed"}
    clause.part.by = clause.party(found["who"], subject=True) or clause.part.by
