"""The rule being written, which may be unfinished."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from vtt.engine.position import Position
from vtt.engine.special.records import BearerKind, Effect, SpecialRule, subject_of
from vtt.engine.terrain import KINDS
from vtt.files.armies.duplicate_names import numbered
from vtt.files.editing.armies import id_for
from vtt.files.editing.entries import changed, replaced, value_at
from vtt.files.special_rules.entries import read_rules, rule_entry
from vtt.files.special_rules.faults import rule_faults
from vtt.files.special_rules.warnings import warnings_for
from vtt.files.text.problems import BadInput
from vtt.ui.special_rules.fitting import Fitting
from vtt.ui.special_rules.setting import RuleSetting
from vtt.wording.language import _, localised
from vtt.wording.referee import modifier_text
from vtt.wording.special_rules.labels import choice_label, choice_words
from vtt.wording.terms import capitalised

Path = tuple[str | int, ...]
ACTION: Path = ("action",)
BEARERS: Path = ("given_to",)


class Finding(NamedTuple):
    """Something to tell about the `part` of a rule at that path. A `fault` keeps it from being used."""

    words: str
    fault: bool = True
    part: Path = ()


class RuleState:
    """One state of the rule being written: its `entry`, as a file would hold it, and what follows."""

    def __init__(self, entry: Mapping[str, Any], name: str, setting: RuleSetting, fitting: Fitting) -> None:
        self.entry, self._id, self._setting, self._fitting = entry, name, setting, fitting

    @cached_property
    def rule(self) -> SpecialRule:
        """The rule as it stands, finished or not. A new one is named after what it does."""
        entry, name = self.entry, self.entry.get("name") or ("" if self._id else self._own_name())
        return SpecialRule(
            id=self._id or id_for(localised(name), list(self._setting.taken)),
            name=name,
            text=entry.get("text", ""),
            everyone=entry.get("everyone", False),
            given_to={kind: tuple(ids) for kind, ids in entry.get("given_to", {}).items() if ids},
            action=entry.get("action"),
            effects=tuple(entry["effects"]),
        )

    @cached_property
    def finished(self) -> SpecialRule | None:
        """The rule as it would be read from a file; None if it has a fault."""
        read = self._read
        return read if isinstance(read, SpecialRule) else None

    @cached_property
    def findings(self) -> list[Finding]:
        """Its faults, or else why it might never apply."""
        read, setting = self._read, self._setting
        if not isinstance(read, SpecialRule):
            return read
        warnings = warnings_for(setting.position, read, whole_game=setting.whole_game)
        return [Finding(words, fault=False) for words in dict.fromkeys(warnings)]

    @cached_property
    def _read(self) -> SpecialRule | list[Finding]:
        vocabulary, kinds, rule = self._fitting.vocabulary, {**KINDS, **self._setting.kinds}, self.rule
        unfinished = [
            Finding(
                _("Effect {number} does nothing yet. Add something under “Then”.", number=n + 1),
                part=("effects", n),
            )
            for n, effect in enumerate(rule.effects)
            if self._fitting.outcomes(effect)
        ]
        faults = unfinished or [
            Finding(cause, part=ACTION if keys[0] == "action" else tuple(keys[:2]))
            for keys, cause in rule_faults(vocabulary, self.entry, kinds)
        ]
        if not (rule.everyone or rule.given_to or faults) and self._setting.whole_game:
            faults = [Finding(_("Nothing has this rule yet. Choose what it is given to."), part=BEARERS)]
        try:
            return faults or read_rules(vocabulary, {rule.id: rule_entry(rule)}, kinds)[rule.id]
        except BadInput as error:
            return [Finding(problem.cause) for problem in error.problems]

    def _own_name(self) -> str:
        position, effects = self._setting.position, self.entry["effects"]
        tokens = [effect["give"] for effect in effects if "give" in effect]
        subjects = filter(None, (_change_name(position, effect) for effect in effects))
        name = capitalised(next(iter([*tokens, *subjects]), _("New rule")))
        return localised(numbered(name, [rule.name or rule.id for rule in position.special_rules]))


def _change_name(position: Position, effect: Effect) -> str:
    """A few words for what an effect changes, as in "+1 to wound rolls". Empty if it has no subject yet."""
    if not ((subject := subject_of(effect)) and subject[1]):
        return ""
    if by := effect.get("modifier"):
        return _("{modifier} to {rolls}", modifier=modifier_text(by), rolls=choice_words(position, *subject))
    if effect.get("reroll"):
        return _("Re-roll of {rolls}", rolls=choice_words(position, *subject))
    label, by = choice_label(position, *subject), effect.get("add")
    return f"{modifier_text(by)} {label}" if by and isinstance(by, int) else label


class RuleDraft:
    """The rule being written, with its undo history. A `rule` with no id is given one from its name.

    It has an action just when one of its effects waits for one.
    """

    def __init__(self, rule: SpecialRule, setting: RuleSetting) -> None:
        self.setting, self._id = setting, rule.id
        self.fitting = Fitting(setting.position.vocabulary, setting.position.setup.table.unit)
        self.now = RuleState(rule_entry(rule), rule.id, setting, self.fitting)
        self.past: list[RuleState] = []
        self.future: list[RuleState] = []

    def at(self, path: Path) -> Any:
        return value_at(self.now.entry, list(path))

    def put(self, path: Path, value: Any) -> None:
        """Sets the value at `path`. An index just past the end of a list adds to it."""
        *within, key = path
        holder = value_at(self.now.entry, within)
        if isinstance(key, int):
            holder = [*holder[:key], value, *holder[key + 1 :]]
        else:
            holder = self.fitting.with_key(holder, key, value)
        self._change(replaced(self.now.entry, within, holder))

    def remove(self, path: Path) -> None:
        """Takes out what is at `path`, and any condition or table that this leaves empty."""
        *within, key = path
        holder = value_at(self.now.entry, within)
        left = (
            [*holder[:key], *holder[key + 1 :]]
            if isinstance(key, int)
            else changed(holder, [], **{key: None})
        )
        if not left and len(within) > (2 if path[0] == "effects" else 1):
            self.remove(tuple(within))
        else:
            self._change(replaced(self.now.entry, within, left))

    def add_effect(self, effect: Effect) -> Path:
        """Adds an effect, and returns its path. It takes the place of a first one that is still blank."""
        effects = self.now.entry["effects"]
        path = ("effects", 0 if effects == [{}] else len(effects))
        self.put(path, effect)
        return path

    def give(self, kind: BearerKind, name: str) -> None:
        """Gives the rule to one bearer, and so no longer to everyone; or takes it from that one."""
        given = self.now.entry.get("given_to", {})
        names = given.get(kind, [])
        names = [other for other in names if other != name] if name in names else [*names, name]
        self._change(changed(self.now.entry, [], given_to={**given, kind: names}, everyone=None))

    def undo(self) -> None:
        self.future.append(self.now)
        self.now = self.past.pop()

    def redo(self) -> None:
        self.past.append(self.now)
        self.now = self.future.pop()

    def _change(self, entry: Mapping[str, Any]) -> None:
        fitting, action = self.fitting, None
        effects = [fitting.tidied(effect) for effect in entry["effects"]] or [{}]
        if any(effect.get("on") == "use" for effect in effects):
            cost = {key: fitting.start(key, value, {}) for key, value in fitting.vocabulary.costs.items()}
            action = fitting.tidied(entry.get("action", cost), action=True)
        entry = changed(entry, [], effects=effects, action=action)
        if entry != self.now.entry:
            self.past, self.future = [*self.past, self.now], []
            self.now = RuleState(entry, self._id, self.setting, fitting)
