"""The events of the action-points game in words, with every die and modifier."""

from collections.abc import Mapping
from typing import Any

from vtt.games.action_points.rules.forces import STATES
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.wording.terms import TERMS, term
from vtt.wording.language import N_, _, localised, ngettext
from vtt.wording.lines import Throw
from vtt.wording.names import Names
from vtt.wording.numbers import measured_length
from vtt.wording.special_rules.log import discarded_in, extra_hits_text, under_rules
from vtt.wording.special_rules.names import cause_name
from vtt.wording.special_rules.phrases import number, with_sign

_PLAIN = {
    "card": N_("{unit}: card drawn"),
    "commanded": N_("{unit}: activated by a leader"),
    "commands": N_("{unit} gave {pa} PA"),
    "halted": N_("{unit} stopped short"),
    "no-shot": N_("{unit} had no shot"),
    "spots": N_("{unit} tried to spot {target}"),
    "combat": N_("{unit} fought {target} hand to hand"),
    "beaten": N_("{unit} lost the combat"),
    "camouflaged": N_("{unit} went under camouflage"),
    "state": N_("{unit}: now {state}"),
    "arrives": N_("{unit} came onto the table for {pa} PA"),
    "pa-changed": N_("{unit} went from {was} to {pa} PA"),
}
_TESTS = {
    "climb": N_("{unit} tried to climb"),
    "hide": N_("{unit} tried to hide"),
    "rally": N_("{unit} tried to rally"),
    "shaken": N_("{unit} tested morale"),
    "opportunity": N_("{unit} tested morale to react"),
    "combat": N_("{unit} struck"),
    "save": N_("{unit} rolled to save"),
    "aim": N_("{unit} took aim"),
    "guard": N_("{unit}: a guard tried to step in"),
}
_REVEALS = {
    "referee": N_("{marker} was lifted: {unit}"),
    "spotted": N_("{unit}: spotted under {marker}"),
    "fired": N_("{unit} opened fire from under {marker}"),
    "near": N_("{unit}: found at close quarters under {marker}"),
    "open": N_("{unit}: seen in the open, and no longer {marker}"),
    **dict.fromkeys(("fled", "exit", "embarked"), N_("{unit} broke cover from under {marker}")),
    "special": N_("{marker} was lifted: {unit}"),
}
_DUMMIES = {
    "referee": N_("{marker} was lifted: a dummy"),
    "special": N_("{marker} was lifted: a dummy"),
    "spotted": N_("{marker} was spotted: a dummy"),
    "near": N_("{marker} was found at close quarters: a dummy"),
    "open": N_("{marker} was seen in the open: a dummy"),
}
_SCORES = {
    "accuracy": N_("Accuracy {score}"),
    "save": N_("Save {score}"),
    "morale": N_("Morale {score}"),
    "experience": N_("Experience {score}"),
    "spot": N_("Experience {score}"),
}


def sentence(
    position: Skirmish, kind: str, values: Mapping[str, Any], words: dict[str, Any], names: Names
) -> str:
    """The sentence for one of this game's events. Empty if the table rules word it, or it needs no words."""
    match kind:
        case "activated" if not values.get("rolled"):
            return _("{unit} got {pa} PA", **words)
        case "marches":
            words["length"] = measured_length(position.setup, values["length"])
            if values["target"]:
                return _("{unit} assaulted {target}: {length} for {pa} PA", **words)
            return _("{unit} set off to move {length} for {pa} PA", **words)
        case "falls-back":
            words["length"] = measured_length(position.setup, values["length"])
            if values["blocked"]:
                return _("{unit} fell straight back, and found the way blocked after {length}", **words)
            return _("{unit} fell back {length}", **words)
        case "state" if "was" in values and STATES.index(values["state"]) < STATES.index(values["was"]):
            words["was"] = term(values["was"])
            if values["state"] == "steady":
                return _("{unit} rallied: steady again", **words)
            return _("{unit} rallied from {was} to {state}, and must rally again", **words)
        case "marker-moved":
            return _("{unit} moved", **words)
        case "crosses":
            words["terrain"] = names.terrain(values["terrain"])
            if values["rule"] == "B9":
                return _("{unit} went through an opening ({terrain})", **words)
            return _("{unit} crossed an obstacle ({terrain})", **words)
        case "fires" | "marker-fires":
            if values["cause"] == "reaction":
                return _("{unit} took opportunity fire at {target}", **words)
            return _("{unit} fired at {target}", **words)
        case "roll" if values["purpose"] == "pa":
            return _("{unit} rolled for PA", **words)
        case "roll":
            return _(_TESTS[values["reason"]], **words) if values.get("reason") in _TESTS else ""
        case "revealed":
            messages = _DUMMIES if values["dummy"] else _REVEALS
            return _(messages.get(values["cause"], _DUMMIES["near"]), **words)
    return _(_PLAIN[kind], **words) if kind in _PLAIN else _casualty_sentence(kind, values, words)


def _casualty_sentence(kind: str, values: Mapping[str, Any], words: dict[str, Any]) -> str:
    """The sentence for hits that bounced off, or for a team that fled or broke. Else empty."""
    match kind:
        case "harmless":
            count = values["count"]
            return ngettext(
                "{count} hit bounced off {target}", "{count} hits bounced off {target}", count, **words
            )
        case "lost" if values["cause"] == "fled":
            return _("{unit} fled the table", **words)
        case "lost" if values["cause"] == "morale":
            return _("{unit} broke for good", **words)
    return ""


def modifiers_text(position: Skirmish, modifiers: Mapping[str, int]) -> str:
    """A list of modifiers with their causes, signed as they bear on the die."""
    return ", ".join(
        f"{with_sign(number(by))}\xa0{cause_name(position, cause, TERMS)}"
        for cause, by in modifiers.items()
        if by
    )


def throws(position: Skirmish, values: Mapping[str, Any]) -> tuple[Throw, ...]:
    """The dice of a roll event, with their verdicts: one throw for each test."""
    if "tests" in values:
        return tuple(_test_throw(position, values, test) for test in values["tests"])
    if values["purpose"] == "effect":
        return (under_rules(position, values, _effect_throw(values)),)
    faces = tuple(values["dice"])
    verdict = _("{pa} PA", pa=values.get("total", faces[0]))
    throw = Throw(faces, (True,) * len(faces), 6, verdict, discarded=discarded_in(values))
    return (under_rules(position, values, throw),)


def _effect_throw(values: Mapping[str, Any]) -> Throw:
    effects, faces = values["effects"], tuple(values["dice"])
    # The dice may give more losses than there are figures to take them.
    lost, shaken = values.get("losses", effects.count("lost")), effects.count("shaken")
    parts = [ngettext("{count} loss", "{count} losses", lost)] if lost else []
    parts += [_("morale test")] if shaken else []
    verdict = _("effect: {effects}", effects=", ".join(parts)) if parts else _("no effect")
    # Only the dice that count have an effect.
    kept, discarded = iter(effects), discarded_in(values)
    effective = tuple(not gone and next(kept) != "nothing" for gone in discarded or [False] * len(faces))
    return Throw(faces, effective, 10, verdict, discarded=discarded)


def _test_throw(position: Skirmish, values: Mapping[str, Any], test: Mapping[str, Any]) -> Throw:
    gone = test.get("discarded", ())
    effective = tuple(face <= test["needs"] and at not in gone for at, face in enumerate(test["dice"]))
    profiles = (figure.profile for figure in position.figures.values())
    weapon = next((localised(w.name) for p in profiles for w in p.weapons if w.id == test["weapon"]), "")
    working = []
    if weapon:
        working.append(_("{weapon}: accuracy {score}", weapon=weapon, score=test["score"]))
    elif (test["modifiers"] or "special_rules" in test) and values["reason"] != "guard":
        working.append(_(_SCORES[values["purpose"]], score=test["score"]))
    if test["modifiers"]:
        working.append(_("on the die: {modifiers}", modifiers=modifiers_text(position, test["modifiers"])))
    outcome = _outcome(values, sum(effective), test["passes"])
    verdict = _("{needs} or less: {outcome}", needs=test["needs"], outcome=outcome)
    throw = Throw(tuple(test["dice"]), effective, 10, verdict, " · ".join(working), discarded_in(test))
    return under_rules(position, test, throw, list(test["modifiers"]))


def _outcome(values: Mapping[str, Any], passed: int, passes: int) -> str:
    """What a test came to. The dice that `passed` may make more `passes`."""
    if (values["purpose"] == "accuracy" and values["reason"] != "aim") or values["reason"] == "combat":
        return extra_hits_text(ngettext("{count} hit", "{count} hits", passed), passes - passed)
    if values["reason"] == "guard":
        return ngettext("{count} loss taken by the guard", "{count} losses taken by the guard", passed)
    if values["purpose"] == "save":
        return ngettext("{count} loss avoided", "{count} losses avoided", passed)
    return _("passed") if passes else _("failed")
