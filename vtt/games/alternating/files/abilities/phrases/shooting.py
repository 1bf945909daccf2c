"""The phrases that say what may be shot at, how often, and with which penalties."""

from vtt.games.alternating.files.abilities.clauses import Clause, Grammar, Match, amount, subject_in
from vtt.games.alternating.files.abilities.keywords import enemy_condition
from vtt.games.alternating.files.abilities.phrases.circumstances import (
    SHOOTING_PHASE,
    WEAPONS,
    weapon_condition,
)
from vtt.games.alternating.files.abilities.phrases.pieces import WHO
from vtt.games.alternating.files.abilities.records import UnreadError

PHRASES = _G = Grammar()
_COVER = (
    r"(?:the benefits? of (?:light )?cover|(?:any bonus(?:es)?|the benefit) to (?:their|its) save roll for "
    r"(?:being in )?cover)(?: to (?:their|its) save roll)?"
)
_G.means(
    r"§(?: (?:attacked|targeted) by (?:this weapon|§))? (?:do(?:es)? not|cannot) (?:receive|gain|get|claim) "
    rf"{_COVER}",
    {"ignore": "cover"},
)
_G.means(
    r"invulnerable save cannot be (?:made|taken)|no invulnerable save can be (?:made|taken)",
    {"ignore": "invulnerable"},
)
_G.means(
    rf"{WHO}(?:can )?(?:target|be fired at) §(?: that (?:is|are))? not visible to §", {"ignore": "sight"}
)
_G.means(
    rf"{WHO}(?:can )?target §,? even if (?:§ (?:is|are|§) not §|another § is closer)"
    r"|(?:select § for [^,]*, you can )?ignores? the look-out-sir rule",
    {"ignore": "screening"},
)
_PENALTY = (
    r"(?:do(?:es?)? not suffer|suffers? no|ignores?) (?:(?:the|a|any|§) )?(?:-1 )?(?:to hit )?(?:penalty"
    r"|penalties|modifier)(?: to (?:its |their )?hit(?: rolls?)?)?(?: incurred)?"
)
_HEAVY = (
    r"(?:for )?(?:(?:moving and )?(?:firing|shooting)(?: with)?(?: a)? heavy weapons?(?: after moving"
    r"| (?:on|in) (?:a|the same) turn (?:in which|that) (?:§|their §|its §) ha(?:s|ve) moved)?)"
)
_ASSAULT = (
    r"(?:for )?(?:(?:advancing and )?(?:firing|shooting)(?: with)?(?: an)? assault weapons?"
    r"(?: (?:on|in) (?:a|the same) turn (?:in which|that) (?:§|their §|its §) ha(?:s|ve) advanced)?)"
)


@_G.phrase(
    rf"{WHO}{_PENALTY} (?:{_HEAVY}|{_ASSAULT})(?:,? (?:or|and) (?:{_HEAVY}|{_ASSAULT}))?",
    rf"the -1 (?:modifier|penalty) to hit rolls {_HEAVY} does not apply to (?P<who>§)",
    rf"{WHO}can move and (?:fire|shoot) heavy weapons without (?:suffering )?(?:the|a|any) penalty"
    r"(?: to (?:its |their )?hit rolls)?",
)
def _no_penalty(clause: Clause, found: Match) -> None:
    ignored = [name for word, name in (("heavy", "heavy"), ("assault", "sprint")) if word in found[0]]
    clause.says(*({"ignore": name} for name in ignored), of=subject_in(clause, found))


_G.means(
    rf"{WHO}(?:can )?ignores? (?:any or all|all|any) (?:negative )?hit roll (?:and bs )?modifiers",
    {"ignore": "penalties"},
)
_G.means(
    r"(?:change (?:the|this) weapon's type|this weapon's type changes) from heavy to assault",
    {"ignore": "heavy"},
    {"allow": "assault-chains"},
)
_G.means(r"makes? double the number of attacks(?=.*\bif\b)", {"ignore": "rapid-fire-range"})


@_G.phrase(
    r"(?:change (?:the|this) weapon's type to|this weapon's type (?:changes to|becomes)) (?:heavy|assault) "
    r"(?P<shots>AMOUNT)"
)
def _more_shots(clause: Clause, found: Match) -> None:
    clause.says({"characteristic": "shots", "set": amount(found["shots"])})


@_G.phrase(
    r'(?P<who>§) can fire twice with rapid fire weapons at a range of (?P<reach>\d+)"(?:, instead of .*)?'
)
def _longer_rapid_fire(clause: Clause, found: Match) -> None:
    clause.says(
        {"ignore": "rapid-fire-range", "if": {"within": int(found["reach"])}}, of=subject_in(clause, found)
    )


@_G.phrase(
    rf"(?P<who>§) can (?:shoot|fire) (?:(?P<arms>{WEAPONS}|its turret weapon|its [a-z ]+ or \[[^]]*\]) "
    r"|all (?:of )?its weapons )?twice(?P<phase> in the following shooting phase)?(?: \([^)]*same[^)]*\))?"
)
def _twice(clause: Clause, found: Match) -> None:
    clause.says({"characteristic": "volleys", "set": 2}, of=subject_in(clause, found))
    if found["phase"]:
        clause.requires(SHOOTING_PHASE)
    if found["arms"]:
        clause.requires(
            {"weapon": "@turret"} if "turret" in found["arms"] else weapon_condition(found["arms"])
        )


_G.means(
    r"(?:(?:each|the) \[[^]]*\]|this weapon|each [a-z ]+?) can only be (?:used|fired|shot|thrown) once per "
    r"battle"
    r"|§ can only (?:use|fire|shoot(?: with)?) (?:this weapon|each [a-z\[\] ]+?)(?: § is equipped with)? "
    r"once per battle",
    {"characteristic": "ammunition", "set": 1, "if": {}},
)


@_G.phrase(r"§ cannot target (?P<whom>§) with ranged (?:weapons|attacks)")
def _shielded(clause: Clause, found: Match) -> None:
    ward = clause.whom(found["whom"])
    if ward.kind != "friends":
        raise UnreadError
    clause.says({"forbid": "shoot", "against": True}, of=ward)


@_G.phrase(r"cannot (?:be used to )?target (?P<whom>§)")
def _not_at(clause: Clause, found: Match) -> None:
    whom = clause.whom(found["whom"])
    near = {"within": whom.within} if whom.within else {}
    if not (conditions := near | ({"target": enemy_condition(whom.keyword)} if whom.keyword else {})):
        raise UnreadError
    clause.says({"forbid": "shoot", "if": conditions})


@_G.phrase(rf"{WHO}can only target (?P<whom>§)")
def _only_at(clause: Clause, found: Match) -> None:
    whom = clause.whom(found["whom"])
    if not (whom.closest or whom.keyword) or whom.within:
        raise UnreadError
    wanted = {"nearest": True} if whom.closest else {"target": enemy_condition(whom.keyword)}
    clause.says({"forbid": "shoot", "unless": wanted}, of=subject_in(clause, found))


@_G.phrase(
    r"(?:this weapon )?can(?P<never>not| only) be fired(?= if)",
    r"§ can(?P<never>not| only) (?:fire|shoot with) (?:this weapon|the \[[^]]*\](?: at \w+ power)?)(?= if)",
)
def _fires_only_if(clause: Clause, found: Match) -> None:
    clause.frame.of_weapon = True
    clause.says({"forbid": "shoot"})
    clause.negated = found["never"] != "not"
