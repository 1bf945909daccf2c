"""The phrases that allow or forbid an order, or change how far it goes."""

import re

from vtt.games.alternating.files.abilities.clauses import (
    Clause,
    Grammar,
    Match,
    subject_in,
)
from vtt.games.alternating.files.abilities.keywords import enemy_condition
from vtt.games.alternating.files.abilities.parties import BEARER
from vtt.games.alternating.files.abilities.phrases.pieces import MORE, WHO
from vtt.games.alternating.files.abilities.records import Entry, UnreadError

PHRASES = _G = Grammar()
_SAME_TURN = r"(?: (?:in|during) (?:the same|its|that) turn| this turn)?"
_CHARGE = r"(?:charge|declare a charge(?: with)?|be chosen to charge with)"
_EVEN = r",? (?:even if|(?:in|during) (?:a|the same) turn (?:in which|that)|after) (?:§ )?(?:has |have )?"
_G.means(
    rf"{WHO}can (?:advance and (?:still )?charge|{_CHARGE}{_SAME_TURN}{_EVEN}advanc(?:ed|ing){_SAME_TURN})",
    {"allow": "sprint-and-charge"},
)
_G.means(
    rf"{WHO}can {_CHARGE}{_SAME_TURN}{_EVEN}advanced or (?:fell|fallen) back{_SAME_TURN}",
    {"allow": "sprint-and-charge"},
    {"allow": "act-after-flight"},
    {"forbid": "shoot", "if": {"fled": True}},
)
_G.means(rf"{WHO}(?:can )?move across (?:§|models) and terrain as if § were not there", {"allow": "fly"})
_AFTER = rf"(?:shoot|{_CHARGE})(?: (?:and|or|and/or) (?:shoot|{_CHARGE}))?"


@_G.phrase(
    rf"{WHO}can (?:fall back(?: in the movement phase)? and (?:still )?{_AFTER}"
    rf"|{_AFTER}{_SAME_TURN}{_EVEN}(?:fell|fallen|falling|fall) back){_SAME_TURN}",
    rf"(?P<who>§) falls back,? § can {_AFTER}",
)
def _after_flight(clause: Clause, found: Match) -> None:
    barred = [step for step in ("shoot", "charge") if step not in found[0]]
    changes: list[Entry] = [
        {"allow": "act-after-flight"},
        *({"forbid": step, "if": {"fled": True}} for step in barred),
    ]
    clause.says(*changes, of=subject_in(clause, found))


_G.means(
    rf"{WHO}(?:can )?(?:always )?fights? first(?: in the fight phase)?"
    r"(?:,? even if § did(?: not|n't) charge)?",
    {"allow": "strike-first"},
)
_G.means(rf"{WHO}(?:do(?:es)? not|cannot|never) suffers? (?:from )?perils", {"ignore": "perils"})
_ORDERS = {
    "advance": "sprint", "charge": "charge", "declare a charge": "charge", "fall back": "flee",
    "move": "move",
    "shoot": "shoot", "fire overwatch": "react", "embark": "embark",
}  # fmt: skip
_ORDER = "|".join(_ORDERS)


@_G.phrase(
    rf"{WHO}cannot (?P<orders>(?:{_ORDER})(?:(?:,| or|, or) (?:{_ORDER}))*)(?: (?:aboard|within|on) §)?"
)
def _forbidden(clause: Clause, found: Match) -> None:
    changes = [
        {"forbid": _ORDERS[order], **({"if": {"stance": "overwatch"}} if "overwatch" in order else {})}
        for order in re.findall(_ORDER, found["orders"])
    ]
    clause.says(*changes, of=subject_in(clause, found))


@_G.phrase(r"can only (?P<what>be charged by|attack or be attacked in the fight phase by) (?P<whom>§)")
def _only_by(clause: Clause, found: Match) -> None:
    unless = {"unless": {"target": enemy_condition(clause.whom(found["whom"]).keyword or "@")}}
    if "charged" in found["what"]:
        clause.says({"forbid": "charge", "against": True, **unless}, of=BEARER)
    else:
        clause.says(
            {"forbid": "strike", **unless}, {"forbid": "strike", "against": True, **unless}, of=BEARER
        )


@_G.phrase(
    r'(?P<who>§) advances, (?:add (?P<inches>\d+)" to (?:its|their|the) move'
    r'|increase (?:its|their) move by (?P<inches2>\d+)")'
    r"(?: (?:for|until the end of) (?:that|the)(?: movement)? phase)?"
    r"(?: instead of rolling(?: a (?:dice|d6))?| - do not roll a d6)",
    r"(?P<who>§) advances, do not make an advance roll[;:,] instead,? until the end of the phase,? add "
    r'(?P<inches>\d+)" to the move of §',
)
def _fixed_sprint(clause: Clause, found: Match) -> None:
    inches = found["inches"] or found["inches2"]
    clause.says({"characteristic": "sprint", "set": int(inches)}, of=subject_in(clause, found))


@_G.phrase(
    r'(?P<who>§) (?P<what>piles in or consolidates|consolidates|piles in), § can move up to (?P<inches>\d+)"'
    r'(?: instead of (?:up to )?3")?',
    r"(?P<who>§) makes a (?P<what>pile-in move or consolidation|pile-in|consolidation) move, § can move an "
    r'additional (?P<more>\d+)"',
)
def _closing_in(clause: Clause, found: Match) -> None:
    groups = found.groupdict()
    change = {"set": int(groups["inches"])} if "inches" in groups else {"add": int(groups["more"])}
    settings = [
        name for word, name in (("pile", "pile_in"), ("consolidat", "consolidation")) if word in found["what"]
    ]
    clause.says(*({"setting": name, **change} for name in settings), of=subject_in(clause, found))


@_G.phrase(
    r"the ranges? of (?:all )?psychic powers manifested by (?P<who>§) (?:is|are) increased by "
    r'(?P<inches>\d+)"',
    r'add (?P<inches>\d+)" to the range of (?:all )?psychic powers manifested by (?P<who>§)',
)
def _longer_powers(clause: Clause, found: Match) -> None:
    clause.says({"characteristic": "power_range", "add": int(found["inches"])}, of=subject_in(clause, found))


@_G.phrase(
    rf"(?P<who>§) can attempt to (?P<verb>deny|manifest) (?P<count>\d) (?P<more>{MORE} )?psychic powers?"
    r"(?: in (?:your opponent's|each enemy|your) psychic phase)?(?P<as_if> as if § were §)?"
)
def _more_powers(clause: Clause, found: Match) -> None:
    if not (found["more"] or found["as_if"]):
        raise UnreadError
    name = "denials" if found["verb"] == "deny" else "casts"
    clause.says(
        {"characteristic": name, "add" if found["more"] else "least": int(found["count"])},
        of=subject_in(clause, found),
    )


_G.ignores(r"in your opponent's psychic phase")
