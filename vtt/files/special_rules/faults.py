"""What is wrong with a special rule whose keys are each right: those that do not fit together."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from vtt.engine.special.occasions import is_part_of_attack
from vtt.engine.special.records import FACE_KEYS, SUBJECTS, Effect, conditions_in, subject_of
from vtt.engine.special.vocabulary import Vocabulary
from vtt.files.text.problems import Keys, unknown
from vtt.wording.language import N_, _

Fault = tuple[Keys, str]
# The keys that say when, on what or to whom, and so change nothing by themselves.
_FRAMING = {
    *SUBJECTS,
    *FACE_KEYS,
    "on",
    "if",
    "unless",
    "while",
    "to",
    "for",
    "against",
    "template",
    "each",
    "for_each",
    "until",
    "uses",
    "per",
    "count",
    "dice",
}
_NEEDS = {
    "per": ("uses",),
    "spend": ("counter",),
    "shared": ("uses",),
    "count": ("give", "remove"),
    "spotter": ("sight",),
}


def rule_faults(vocabulary: Vocabulary, entry: Mapping[str, Any], kinds: Collection[str]) -> Iterator[Fault]:
    """Each fault of a rule's entry, with its keys from there.

    `kinds` are those of terrain that it may place.
    """
    used = [number for number, effect in enumerate(entry["effects"]) if effect.get("on") == "use"]
    if "action" in entry:
        yield from _under(
            ["action"], _companions(entry["action"]), _conditions(entry["action"], may_roll=False)
        )
        if "scatter" in entry["action"] and entry["action"].get("target", "spot") != "spot":
            yield ["action", "scatter"], _("Only an action that is aimed at a spot can scatter.")
        if entry["action"].get("least_range", 0) > entry["action"].get("range", math.inf):
            yield ["action", "least_range"], _("The least range is more than the range.")
        if not used:
            yield ["action"], _("An action needs an effect that says what it does: add one with on = “use”.")
    elif used:
        yield (
            ["effects", used[0], "on"],
            _("Nobody could use this: give the rule an “action”, even an empty one."),
        )
    for number, effect in enumerate(entry["effects"]):
        faults = list(_shape(vocabulary, effect)) or _details(vocabulary, effect, kinds)
        yield from _under(["effects", number], faults)


def _under(keys: Keys, *groups: Iterable[Fault]) -> Iterator[Fault]:
    return (([*keys, *own], cause) for faults in groups for own, cause in faults)


def _shape(vocabulary: Vocabulary, effect: Effect) -> Iterator[Fault]:
    """The faults in what an effect is: it has one subject or an occasion, keys that fit, and an outcome."""
    subjects, subject = [key for key in SUBJECTS if key in effect], subject_of(effect)
    if len(subjects) > 1:
        yield (
            [subjects[1]],
            _("“{first}” and “{second}” need an effect each.", first=subjects[0], second=subjects[1]),
        )
        return
    if subject is None and "on" not in effect:
        yield (
            [],
            _(
                "This effect does not say what it is about. Add one of: {keys}.",
                keys=", ".join(("on", *SUBJECTS)),
            ),
        )
        return
    fitting = vocabulary.keys_for(effect)
    outcomes = [key for key in fitting if key not in _FRAMING]
    for key in effect:
        if key not in fitting:
            yield [key], _misfit(vocabulary, effect, key, outcomes)
        elif fitting[key].choices and effect[key] not in fitting[key].choices:
            yield [key], unknown(N_("Unknown value “{name}”."), effect[key], fitting[key].choices)
    if subject and subject[0] in ("roll", "characteristic", "setting") and "on" in effect:
        outcomes = [key for key in outcomes if key not in vocabulary.deeds or key in vocabulary.on_faces]
    needs_outcome = subject is None or subject[0] in ("roll", "characteristic", "setting")
    if needs_outcome and effect.keys() <= fitting.keys() and effect.keys().isdisjoint(outcomes):
        yield [], _("This effect changes nothing. Add one of: {keys}.", keys=", ".join(outcomes))


def _misfit(vocabulary: Vocabulary, effect: Effect, key: str, outcomes: Collection[str]) -> str:
    """Why a key does not fit, with what would make it fit."""
    if key == "against":
        rolls = ", ".join(name for name in vocabulary.rolls if vocabulary.is_opposed(("roll", name)))
        return _(
            "“against” needs another party, and here there is none. These rolls have one: {rolls}. "
            "To reach enemies nearby, use “for”.",
            rolls=rolls,
        )
    if key == "passes":
        rolls = ", ".join(name for name, roll in vocabulary.rolls.items() if roll.forgivable)
        return _("“passes” goes with result = “failed”, on one of these rolls: {rolls}.", rolls=rolls)
    if "roll" in effect and key in vocabulary.keys_for({**effect, "natural": 1}):
        return _(
            "“{name}” is for some of the dice. Say which with “natural”, “modified” or “result”.", name=key
        )
    if key in vocabulary.keys_for({**effect, "on": "use"}):
        return _("“{name}” needs an occasion. Say when with “on”.", name=key)
    if outcomes:
        return _(
            "“{name}” does not fit this effect. What fits is: {keys}.", name=key, keys=", ".join(outcomes)
        )
    return _("“{name}” does not fit this effect. Leave it out.", name=key)


def _details(vocabulary: Vocabulary, effect: Effect, kinds: Collection[str]) -> Iterator[Fault]:
    """The faults in the values of an effect whose keys fit."""
    yield from _companions(effect)
    yield from _conditions(effect, may_roll="on" in effect)
    yield from _who(effect)
    yield from _counted_dice(vocabulary, effect)
    if "for_each" in effect and (
        "die" not in effect.get("if", {}) or (effect.get("each") and "for" in effect)
    ):
        yield ["for_each"], _("“for_each” needs a “die” in the “if”, and not one for “each” of a group.")
    if effect.get("for_each") == "member" and "for" not in effect:
        yield ["for_each"], _("A die for each member needs a group, in “for”.")
    if "template" in effect and "within" not in effect.get("for", {}):
        yield ["template"], _("A template needs its radius: the “within” of a “for”.")
    characteristic = vocabulary.characteristics.get(effect.get("characteristic", ""))
    if isinstance(effect.get("set"), str) and not (characteristic and characteristic.dice):
        yield ["set"], _("This is never rolled, so it cannot be set to dice. Give a number.")
    for keys, kind in (
        (["place", "kind"], effect.get("place", {}).get("kind")),
        (["clear"], effect.get("clear")),
    ):
        if kind and kind not in kinds:
            yield keys, unknown(N_("Unknown kind “{name}”."), kind, list(kinds))
    if effect.get("until") == "next-roll" and not (
        "on" in effect and ({"roll", "characteristic", "ignore"} & effect.keys())
    ):
        yield ["until"], _("Only a change to a roll or to an attack can last until the next roll.")
    elif "until" in effect and not (
        effect.keys() & {"give", "place"} or ("on" in effect and subject_of(effect))
    ):
        yield (
            ["until"],
            _("Nothing here lasts. “until” goes with a token, terrain, or a change laid on a unit."),
        )


def _counted_dice(vocabulary: Vocabulary, effect: Effect) -> Iterator[Fault]:
    """The faults in limiting what a die adds to its own attack, which holds for every such die."""
    if "roll" not in effect or "on" in effect:
        return
    added = [key for key in vocabulary.rolls[effect["roll"]].on_faces if key in effect]
    for other in [key for key in added if key not in vocabulary.deeds or is_part_of_attack(effect)][:1]:
        for key in (key for key in ("dice", "uses") if key in effect):
            yield (
                [key],
                _("“{other}” holds for every such die, so it takes no “{name}”.", other=other, name=key),
            )


def _companions(part: Mapping[str, Any]) -> Iterator[Fault]:
    for key, others in _NEEDS.items():
        if key in part and part.keys().isdisjoint(others):
            yield [key], _("“{name}” goes with “{other}”, which is missing.", name=key, other=others[0])


def _who(effect: Effect) -> Iterator[Fault]:
    """The faults in whom an effect is for."""
    group, standing = effect.get("for", {}), "on" not in effect
    if "for" in effect and not (
        group.get("friends") or group.get("enemies") or "within" in group or group.get("sight")
    ):
        yield ["for"], _("Say whom it is for, with “friends”, “enemies” or “within”.")
    if "around" in group and (standing or "within" not in group):
        yield ["for", "around"], _("“around” is the middle of a “within”, in an effect that has an “on”.")
    elif group.get("around") == "spot" and effect["on"] != "use":
        yield ["for", "around"], _("Only an action is aimed at a spot: this needs on = “use”.")
    if "to" in effect and "for" in effect and not standing:
        yield ["to"], _("“to” and “for” both say whom it is done to. Keep one.")
    if standing and effect.get("to") == "target" and effect.keys().isdisjoint(FACE_KEYS):
        yield ["to"], _("To change what the other party rolls or has, write against = true.")
    if "intercept" in effect and (not standing or not group.get("friends") or group.get("enemies")):
        yield ["intercept"], _("Say whom it guards with “for” and “friends”, in an effect with no “on”.")


def _conditions(part: Mapping[str, Any], *, may_roll: bool) -> Iterator[Fault]:
    rolled = part.get("if") if may_roll else None
    place = [next((key for key in ("if", "unless", "while") if key in part), "if")]
    for condition in conditions_in(part):
        if "die" in condition and condition is not rolled:
            yield place, _("A “die” is rolled only straight in the “if” of an effect that has an “on”.")
        if not condition:
            yield place, _("This condition is empty. Leave it out.")
