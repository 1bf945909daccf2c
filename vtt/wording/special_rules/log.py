"""What special rules do in play, as the sentences and the dice of the log."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from vtt.engine.amounts import D6
from vtt.engine.position import Position
from vtt.engine.rolls import cause_of
from vtt.wording.language import N_, _, ngettext
from vtt.wording.lines import Throw
from vtt.wording.names import Names
from vtt.wording.special_rules.names import rule_names
from vtt.wording.special_rules.phrases import UNTIL, faces_text
from vtt.wording.special_rules.words import SpecialWords
from vtt.wording.terms import term

Values = Mapping[str, Any]

# Each of these names its rule.
_NAMING = {
    "event-card": N_("Event card drawn: {rules}"),
    "rule-strikes": N_("{unit}: struck by “{rules}”"),
    "rule-acts": N_("{unit}: “{rules}” took effect"),
    "effect-laid": N_("{unit}: under “{rules}” {until}"),
    "effect-over": N_("{unit}: no longer under “{rules}”"),
}
_PLAIN = {
    "terrain-placed": N_("Terrain placed: {terrain}"),
    "terrain-not-placed": N_("No room to place terrain: {terrain}"),
    "terrain-removed": N_("Terrain removed: {terrain}"),
    "terrain-drifted": N_("Terrain drifted with the wind: {terrain}"),
    "readied": N_("{unit} may be activated again this turn"),
}


def rule_sentence(kind: str, values: Values, words: dict[str, Any], names: Names, own: SpecialWords) -> str:
    """The sentence for an event in which a special rule is the subject. Empty for any other."""
    if not (rules := rule_names(names.position, values.get("special_rules", ()))):
        return ""
    blanks = {**words, "rules": rules, "until": _(UNTIL[values["until"]]) if "until" in values else ""}
    match kind, values.get("purpose"):
        case "uses", None if values["target"]:
            return _("{unit} used “{rules}” on {target}", **blanks)
        case "uses", None:
            return _("{unit} used “{rules}”", **blanks)
        case "roll", "special" if "target" in values:
            return _("{unit} rolled for “{rules}” on {target}", **blanks)
        case "roll", "special":
            return _("{unit} rolled for “{rules}”", **blanks)
        case "automatic", None:
            blanks["rolls"] = _(own.rolls[values["roll"]]) if values["roll"] in own.rolls else values["roll"]
            if "total" in values:
                return _("{unit}: {total} with no die on {rolls} ({rules})", **blanks)
            return ngettext(
                "{unit}: {count} automatic success on {rolls} ({rules})",
                "{unit}: {count} automatic successes on {rolls} ({rules})",
                values["passes"],
                **blanks,
            )
    return _(_NAMING[kind], **blanks) if kind in _NAMING else ""


def deed_sentence(kind: str, values: Values, words: dict[str, Any], names: Names) -> str:
    """The sentence for a change to tokens, counters, figures or terrain. Empty for any other event."""
    match kind:
        case "token-given" if values["count"] == 1:
            return _("{unit} gained the token “{token}”", **words)
        case "token-removed" if not values["count"]:
            return _("{unit} lost the token “{token}”", **words)
        case "token-given" | "token-removed":
            blanks = {"unit": words["unit"], "token": values["token"]}
            return ngettext(
                "{unit}: now {count} “{token}” token",
                "{unit}: now {count} “{token}” tokens",
                values["count"],
                **blanks,
            )
        case "counter":
            words["unit"] = names.side(values["side"])
            if values["was"] == values["value"]:
                return _("{unit}: “{counter}” stayed at {value}", **words)
            return _("{unit}: “{counter}” went from {was} to {value}", **words)
        case "scored" if values["points"] > 0:
            words["unit"] = names.side(values["side"])
            return ngettext(
                "{unit} scored {count} point", "{unit} scored {count} points", values["points"], **words
            )
        case "scored":
            words["unit"] = names.side(values["side"])
            return ngettext(
                "{unit} lost {count} point", "{unit} lost {count} points", -values["points"], **words
            )
        case "terrain-found" if values["dummy"]:
            return _("It was a dummy, and is removed: {terrain}", terrain=term(values["terrain_kind"]))
        case "terrain-found":
            return _("Hidden terrain found: {terrain}", terrain=term(values["terrain_kind"]))
        case "lands":
            return _("It landed on its spot") if values["on_target"] else _("It landed off its spot")
        case "revived":
            return ngettext(
                "{unit} got {count} figure back",
                "{unit} got {count} figures back",
                len(values["figures"]),
                **words,
            )
    if kind not in _PLAIN:
        return ""
    return _(_PLAIN[kind], unit=words["unit"], terrain=term(values.get("terrain_kind", "")))


def with_rule_names(position: Position, values: Values, text: str) -> str:
    """An event's sentence, followed by the rules that had a part in it. With no sentence, it is just them."""
    if not (rules := rule_names(position, values.get("special_rules", ()))):
        return text
    return f"{text} ({rules})" if text else _("In play: {rules}", rules=rules)


def discarded_in(values: Values) -> tuple[bool, ...]:
    """Whether each of a roll's dice was re-rolled or dropped. Empty if none was."""
    gone = set(values.get("discarded", ()))
    return tuple(index in gone for index in range(len(values["dice"]))) if gone else ()


def extra_hits_text(verdict: str, extra: int) -> str:
    """A verdict, with the hits that its dice gave beyond one each."""
    if extra <= 0:
        return verdict
    return ngettext(
        "{verdict}, and {count} extra hit", "{verdict}, and {count} extra hits", extra, verdict=verdict
    )


def under_rules(position: Position, values: Values, throw: Throw, worked: Sequence[str] = ()) -> Throw:
    """The throw, with the rules that touched it in its working. The `worked` causes are there already."""
    others = (rule for rule in values.get("special_rules", ()) if cause_of(rule) not in worked)
    notes = [throw.working, rule_names(position, others)]
    if any(throw.discarded):
        notes.append(_("struck out: re-rolled or dropped"))
    return replace(throw, working=" · ".join(filter(None, notes)))


def rule_throw(position: Position, values: Values) -> Throw | None:
    """The die of a rule's condition, or the dice of a deed's amount. None for any other roll."""
    faces = tuple(values["dice"])
    if values["purpose"] == "amount":
        halved = _("each die is halved, rounded up") if "D3" in values["amount"] else ""
        working = " · ".join(filter(None, [values["amount"], halved]))
        total = _("Total: {total}", total=values["total"])
        return under_rules(
            position, values, Throw(faces, (True,) * len(faces), D6, total, working, discarded_in(values))
        )
    if values["purpose"] != "special":
        return None
    (least, most), sides = values["faces"], position.vocabulary.die.sides
    span = {"least": least, "most": most}
    if least < most and (least <= 1 or most >= sides):
        del span["most" if most >= sides else "least"]
    done = tuple(least <= face <= most for face in faces)
    outcome = _("it takes effect") if any(done) else _("no effect")
    if sum(done) > 1:
        outcome = _("it takes effect {count} times", count=sum(done))
    verdict = _("{place}: {cause}", place=faces_text(span), cause=outcome)
    return Throw(faces, done, sides, verdict, discarded=discarded_in(values))
