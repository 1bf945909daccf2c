"""What the editor's menus offer at each place in a rule, and the value that each key starts with."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from vtt.engine.special.records import FACE_KEYS, SUBJECTS, Effect, subject_of
from vtt.engine.special.vocabulary import DEEPEST_CONDITION, FOR_THE_SIDE, Value, Vocabulary
from vtt.engine.terrain import KINDS, LengthUnit
from vtt.files.editing.entries import changed
from vtt.files.special_rules.faults import rule_faults
from vtt.files.text.problems import Keys

Section = Literal["when", "if", "who", "then", "cost", "limit", "aim"]

CONDITION_KEYS = ("if", "unless", "while")
_OF_AN_EFFECT: Mapping[Section, tuple[str, ...]] = {
    "when": ("on", "for_each", "uses", "per"),
    "if": CONDITION_KEYS,
    "who": ("to", "for", "against", "template", "each"),
}
_OF_AN_ACTION: Mapping[Section, tuple[str, ...]] = {
    "limit": ("uses", "per", "shared"),
    "aim": ("target", "range", "least_range", "sight", "spotter", "scatter"),
    "if": CONDITION_KEYS,
}
# The keys that only qualify another, and go when it does.
_QUALIFIERS = (
    "for_each",
    "per",
    "count",
    "until",
    "to",
    "spend",
    "shared",
    "around",
    "set",
    "template",
    "spotter",
    "scatter",
)
# The subjects that need to be told what becomes of them.
_CHANGED = ("roll", "characteristic", "setting")


def section_of(key: str, *, action: bool = False) -> Section:
    """The part of the page that a key of an effect, or of an action, is shown in."""
    sections = _OF_AN_ACTION if action else _OF_AN_EFFECT
    return next((name for name, keys in sections.items() if key in keys), "cost" if action else "then")


@dataclass(frozen=True)
class Fitting:
    """Says what fits in a game with that `vocabulary`, whose lengths are in `unit`.

    A key or a choice fits if the vocabulary has it there, and a file that held it would have no more faults.
    """

    vocabulary: Vocabulary
    unit: LengthUnit

    def outcomes(self, effect: Effect) -> list[str]:
        """The keys of which an effect needs one, if it has none yet."""
        subject = subject_of(effect)
        if subject is None and "on" not in effect:
            return list(SUBJECTS)
        if subject and subject[0] not in _CHANGED:
            return []
        framing = (*SUBJECTS, *FACE_KEYS, "count", "until", "instead", "dice")
        keys = [
            key
            for key in self.vocabulary.keys_for(effect)
            if section_of(key) == "then" and key not in framing
        ]
        if subject and "on" in effect:
            keys = [
                key for key in keys if key not in self.vocabulary.deeds or key in self.vocabulary.on_faces
            ]
        return keys if effect.keys().isdisjoint(keys) else []

    def is_sound(self, effect: Effect) -> bool:
        """Whether an effect is finished, and has no fault."""
        return not (self.outcomes(effect) or self._faults(effect))

    def offers(self, part: Effect, section: Section, *, action: bool = False) -> dict[str, Value]:
        """The keys that may be added to one section of an effect, or of an action."""
        vocabulary = self.vocabulary
        keys = dict(vocabulary.action_keys if action else vocabulary.keys_for(part))
        if not action and subject_of(part) is None:
            keys = {key: vocabulary.effect_keys[key] for key in SUBJECTS} | keys
        faults = len(self._faults(part, action=action))
        return {
            key: value
            for key, value in keys.items()
            if key not in part
            and key != "on"
            and section_of(key, action=action) == section
            and (key != "each" or "for" in part or not part.keys().isdisjoint(FOR_THE_SIDE))
            and any(
                len(self._faults(self._trial(part, key, each, action=action), action=action)) <= faults
                for each in value.choices or [self.start(key, value, part)]
            )
        }

    def choices(self, effect: Effect, keys: tuple[str, ...], value: Value) -> list[str]:
        """The choices that fit at `keys` in an effect."""
        if keys[-1] not in ("until", "to", "around"):
            return list(value.choices)
        trials = {each: changed(effect, list(keys[:-1]), **{keys[-1]: each}) for each in value.choices}
        return [each for each, trial in trials.items() if list(keys) not in self._faults(trial)]

    def fields(self, effect: Effect, key: str, value: Value) -> dict[str, Value]:
        """The keys that fit in one of an effect's tables."""
        if key != "for":
            return dict(value.fields)
        around = "for" in effect and self.choices(effect, ("for", "around"), value.fields["around"])
        return {name: field for name, field in value.fields.items() if name != "around" or around}

    def conditions(
        self, part: Effect, keys: tuple[str | int, ...], *, action: bool = False
    ) -> dict[str, Value]:
        """The conditions that fit at `keys` in an effect or an action, such as ("if", "any", 0)."""
        judged: Effect = (
            {"on": "use"} if action else changed(part, [], on=None) if keys[0] == "while" else part
        )
        if subject_of(judged) is None and "on" not in judged:
            # What it is about is not chosen yet.
            judged = {"intercept": 1}
        nested = sum(isinstance(key, str) for key in keys) >= DEEPEST_CONDITION
        unfit = {
            "die": action or keys != ("if",),
            "bearer": "for" not in part or "on" in part or "bearer" in keys,
            "target": "target" in keys,
        }
        return {
            key: value
            for key, value in self.vocabulary.conditions_for(judged).items()
            if not unfit.get(key) and not (nested and value.kind in ("condition", "conditions"))
        }

    def start(self, key: str, value: Value, part: Effect) -> Any:
        """The value that a key starts with. A name or a condition only stands in for one that is asked."""
        die = self.vocabulary.rolls[part["roll"]].die if "roll" in part else self.vocabulary.die
        match value.kind:
            case "switch" | "who":
                return True
            case "choice":
                return value.choices[0]
            case "name":
                return "smoke"
            case "condition":
                return {"cover": True}
            case "length":
                small = key in ("radius", "drift", "least_range")
                return (5 if small else 15) if self.unit == "cm" else 3 if small else 6
            case "table":
                usual = {"for": ("friends", "within"), "near": ("enemies",), "attack": tuple(value.fields)}
                names = (*value.required, *usual.get(key, ("least",) * ("least" in value.fields)))
                return {name: self.start(name, value.fields[name], {}) for name in names}
            case "span" if key == "die":
                return {"most": die.sides // 2} if die.roll_under else {"least": die.sides // 2 + 1}
            case "span":
                return (1 if die.roll_under else die.sides) if key in FACE_KEYS else {"least": 2}
        if key == "set" and "characteristic" in part:
            return max(math.ceil(self.vocabulary.characteristics[part["characteristic"]].least), 4)
        middling = dict.fromkeys(("score", "intercept", "accuracy", "skill", "strength"), 4)
        usual_number = {**middling, "multiply": 2, "dice": 2, "extra_ap": -1, "morale": -1}.get(key, 1)
        return int(min(max(usual_number, value.least), value.most))

    def with_key(self, effect: Effect, key: str, value: Any) -> Effect:
        """The effect with a key set, and with whatever must come with it."""
        after = {**effect, key: value}
        if key == "intercept" and "for" not in effect:
            after["for"] = self.start("for", self.vocabulary.effect_keys["for"], effect)
        return after

    def tidied(self, part: Effect, *, action: bool = False) -> Effect:
        """An effect or an action, less the keys that a change has left with nothing to qualify."""
        if not action:
            for _pass in range(2):
                keys = self.vocabulary.keys_for(part)
                part = {
                    key: value
                    for key, value in part.items()
                    if key in keys and (not keys[key].choices or value in keys[key].choices)
                }
        for *within, last in self._faults(part, action=action):
            if last in _QUALIFIERS:
                part = changed(part, within, **{str(last): None})
        return part

    def _trial(self, part: Effect, key: str, value: Any, *, action: bool) -> Effect:
        return {**part, key: value} if action else self.with_key(part, key, value)

    def _faults(self, part: Effect, *, action: bool = False) -> list[Keys]:
        """Where the faults of an effect or an action are, other than that it is unfinished."""
        if action:
            entry = {"action": part, "effects": [{"on": "use", "points": 1}]}
            return [keys[1:] for keys, _cause in rule_faults(self.vocabulary, entry, KINDS)]
        if subject_of(part) is None and "on" not in part:
            part = {**part, "allow": self.vocabulary.permissions[0]}
        if lacking := self.outcomes(part):
            key = "points" if "points" in lacking else lacking[0]
            part = {**part, key: self.start(key, self.vocabulary.effect_keys[key], part)}
        entry = {"effects": [part], **({"action": {}} if part.get("on") == "use" else {})}
        return [keys[2:] for keys, _cause in rule_faults(self.vocabulary, entry, KINDS) if keys[2:]]
