"""The phrases that say when a sentence applies: its occasion or action, its dice, and how long it lasts."""

import re

from vtt.games.alternating.files.abilities.clauses import Clause, Grammar, Match, span
from vtt.games.alternating.files.abilities.parties import CHOSEN, TARGET, Party
from vtt.games.alternating.files.abilities.records import UnreadError

PHRASES = _G = Grammar()
# The score on which a prayer or a litany takes effect.
_PRAYER = 3
_YOUR = r"(?:(?:each|any|1|one) of )?(?:your|its|their|the|each)"

_G.ignores(
    r"before removing (?:§|it) from (?:the battlefield|play)|before (?:§|any embarked models|any embarked §) "
    r"disembarks?",
    r"before any embarked § disembark|before any § disembark",
    r"§ (?:explodes|crashes(?: and (?:explodes|burns)| in a fiery explosion)?|detonates|blows up)",
    r"if (?:you|§) do(?:es)?(?: so)?(?! not)|when you do so|if manifested"
    r"|(?:blessing|malediction|witchfire):",
    r"to determine if the surgery is successful|the surgery (?:fails|succeeds)",
)


@_G.phrase(
    rf"(?:at the start of|in|during) {_YOUR} (?:turns?|command phases?|battle rounds?)",
    rf"at the start of {_YOUR} (?:movement|psychic|shooting) phases?",
)
def _turn_start(clause: Clause, _found: Match) -> None:
    clause.frame.on = clause.frame.on or "turn-start"


@_G.phrase(rf"at the end of {_YOUR} movement phases?")
def _after_moving(clause: Clause, _found: Match) -> None:
    clause.frame.on = clause.frame.on or "activation-end"


@_G.phrase(r"(?P<who>§) is (?:reduced to 0 wounds|destroyed|slain)(?=,? (?:roll|before|on an?))")
def _destroyed(clause: Clause, found: Match) -> None:
    if not (party := clause.whom(found["who"], subject=True)).is_own:
        raise UnreadError
    clause.frame.on = "loss"
    clause.frame.trigger = {"keyword": party.keyword} if party.keyword else {}


@_G.phrase(r"§ [a-z@' -]{1,50}(?=,? and § suffers? AMOUNT mortal)")
def _goes_up(clause: Clause, _found: Match) -> None:
    """How a figure dies is only colour, where the next words say whom that hurts."""
    if clause.frame.on != "loss":
        raise UnreadError


@_G.phrase(r"(?P<who>§) advances(?=,.* until (?:the start of )?(?:your|its) next)")
def _after_sprinting(clause: Clause, found: Match) -> None:
    clause.frame.on = "move"
    clause.frame.trigger = {"sprinted": True}
    clause.whom(found["who"], subject=True)


@_G.phrase(r"(?P<who>§) (?:finishes|ends|completes) a charge move")
def _after_charging(clause: Clause, found: Match) -> None:
    if not clause.whom(found["who"], subject=True).is_own:
        raise UnreadError
    clause.frame.on = "charge"


@_G.phrase(
    r"(?P<who>§) (?:would )?(?:loses?|suffers?) (?:an?|1|any) (?P<what>wounds?"
    r"|unsaved wound or (?:a )?mortal wound)(?=,? (?:roll|on|while|as|in|within|due)|$|[,;:])",
    r"(?<=when )(?P<who>§) (?:would )?(?:suffer|lose)s? an? (?P<what>mortal wound)",
)
def _loses_a_wound(clause: Clause, found: Match) -> None:
    if re.search(r"(?:in|during) (?:the|a|your opponent's) psychic phase", found.string):
        raise UnreadError
    if clause.part.die:
        clause.says({"mortal_wounds": 1}, of=clause.whom(found["who"], subject=True))
        return
    clause.frame.losing = clause.whom(found["who"], subject=True)
    if found["what"] == "mortal wound":
        clause.requires({"attack": "mortal"})


@_G.phrase(r"roll a d6(?: for (?P<who>§))?")
def _rolls(clause: Clause, found: Match) -> None:
    clause.frame.rolls = True
    if (party := clause.party(found["who"], subject=True)) and party.within is not None:
        clause.frame.each = {"for_each": "member"} if party.any_bearer else {"each": True}
    elif party and clause.context.figures > 1 and not clause.frame.chosen:
        raise UnreadError


@_G.phrase(r"roll a d6 for each (?:slain|destroyed) (?P<who>§)")
def _rolls_for_the_lost(clause: Clause, found: Match) -> None:
    if not clause.whom(found["who"], subject=True).is_own:
        raise UnreadError
    clause.frame.rolls, clause.frame.each = True, {"for_each": "lost"}


@_G.phrase(r"(?:on|for each) (?:an? )?(?:(?:roll|result|score) of )?(?:an? )?(?P<faces>SPAN)")
def _result(clause: Clause, found: Match) -> None:
    if not clause.frame.rolls:
        raise UnreadError
    clause.begin_part()
    clause.part.die = span(found["faces"])


@_G.phrase(r"otherwise")
def _otherwise(clause: Clause, _found: Match) -> None:
    if clause.last_target and not clause.frame.rolls:
        clause.begin_part()
        clause.requires({"not": clause.last_target}, TARGET)
        return
    if 1 not in (clause.part.die, clause.lead.die):
        raise UnreadError
    clause.begin_part()
    clause.part.die = {"least": 2}


@_G.phrase(r"once (?:per|in each|each) (?P<period>battle round|battle|turn)")
def _once(clause: Clause, found: Match) -> None:
    clause.frame.uses = {"uses": 1} | ({} if found["period"] == "battle" else {"per": "turn"})


@_G.phrase(
    r"(?:until|for the (?:remainder|rest) of) (?:the (?:start|end) of )?(?:the |that |this |your |its )?"
    r"(?:ensuing |following )?"
    r"(?P<next>next )?"
    r"(?:(?:command|movement|psychic|shooting|fight) )?(?P<what>phase|turn|battle round|battle)"
)
def _until(clause: Clause, found: Match) -> None:
    ends = {"phase": "activation-end", "battle": "game-end"}
    clause.frame.until = "next-activation" if found["next"] else ends.get(found["what"], "turn-end")


@_G.phrase(
    r"instead of (?P<step>shooting|moving)(?: (?:any|its) weapons)?"
    r"(?: in (?:the|your|its) (?:shooting|movement) phase)?"
)
def _gives_up(clause: Clause, found: Match) -> None:
    clause.acts(gives_up="shoot" if found["step"] == "shooting" else "move")


@_G.phrase(
    r"(?P<who>§) can (?:use|activate) (?:its|their|his|her|the|this) (?:@gear|ability)",
    r"you can (?:choose to )?(?:use|activate) (?:this ability|§'s @gear|the @gear)",
)
def _uses(clause: Clause, found: Match) -> None:
    if not (party := clause.whom(found.groupdict().get("who"), subject=True)).is_own:
        raise UnreadError
    if (
        party.keyword
        and (clause.frame.action or {}).get("gives_up") == "shoot"
        and clause.context.figures > 1
    ):
        # An action is its whole unit's, and this one costs only one figure its shots.
        raise UnreadError
    clause.acts()


@_G.phrase(r"(?:if )?this (?:prayer is heard|litany is inspiring)")
def _prayer(clause: Clause, _found: Match) -> None:
    clause.acts(unless={"token": "has prayed"})
    clause.frame.rolls, clause.frame.until, clause.lead.die = True, "next-activation", {"least": _PRAYER}


@_G.phrase(
    r"(?:select|pick|choose) (?P<whom>§)",
    r"§ can (?:attempt to )?(?:repair|heal|attempt surgery on) (?P<whom>§)",
)
def _choice(clause: Clause, found: Match) -> None:
    choose(clause, clause.whom(found["whom"]))


def choose(clause: Clause, party: Party) -> None:
    """Makes a party the one that the sentence's action, or its power, is aimed at."""
    frame = clause.frame
    if frame.chosen or party.kind not in ("friends", "enemies") or party.wholly:
        raise UnreadError
    frame.chosen, frame.focus, frame.subject = party, CHOSEN, CHOSEN
    if frame.on not in ("cast", "charge"):
        clause.acts()
