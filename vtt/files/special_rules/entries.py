"""Special rules from the entries of a file, and back."""

import copy
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

from pydantic import create_model

from vtt.engine.position import Position
from vtt.engine.special.records import SpecialRule
from vtt.engine.special.vocabulary import MOST_RULES, Vocabulary
from vtt.engine.terrain import KINDS, TerrainKind
from vtt.files.documents.forms import Form, validated
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.special_rules.faults import rule_faults
from vtt.files.special_rules.forms import entry_of, rules_table
from vtt.files.text.problems import BadInput, bad_input
from vtt.wording.language import _


def build_rules(
    vocabulary: Vocabulary,
    forms: Mapping[str, Form],
    kinds: Mapping[str, TerrainKind],
    findings: ProblemCollector,
    source: Literal["army", "scenario", "variant"] = "variant",
) -> dict[str, SpecialRule]:
    """The rules of one file's table, by id.

    One with a fault is left out, and the fault goes in `findings`.
    """
    rules = {}
    for name, form in forms.items():
        entry = entry_of(form)
        faults = list(rule_faults(vocabulary, entry, kinds))
        if not 0 < len(name) <= 170 or name.startswith(":"):
            faults.append(([], _("A rule’s id is a short word that does not start with a colon.")))
        for keys, cause in faults:
            findings.add(["special_rules", name, *keys], cause)
        if not faults:
            placed = {effect["place"]["kind"] for effect in entry["effects"] if "place" in effect}
            entry["effects"] = tuple(entry["effects"])
            entry["given_to"] = {kind: tuple(ids) for kind, ids in entry.get("given_to", {}).items() if ids}
            own = {kind: kinds[kind] for kind in sorted(placed) if kinds[kind] != KINDS.get(kind)}
            rules[name] = SpecialRule(id=name, **entry, source=source, kinds=own)
    return rules


@cache
def _table_form(vocabulary: Vocabulary) -> type[Form]:
    return create_model("SpecialRulesForm", __base__=Form, special_rules=(rules_table(vocabulary), {}))


def read_rules(
    vocabulary: Vocabulary, table: Mapping[str, Any], kinds: Mapping[str, TerrainKind] = KINDS
) -> dict[str, SpecialRule]:
    """The rules in the plain data of a table `special_rules`. Raises `BadInput`."""
    findings, form = ProblemCollector(), validated(_table_form(vocabulary), {"special_rules": table})
    rules = build_rules(vocabulary, dict(form)["special_rules"], kinds, findings)
    if findings.problems:
        raise BadInput(findings.problems)
    return rules


def rule_entry(rule: SpecialRule) -> dict[str, Any]:
    """The rule as a file writes it. It shares no table with the rule."""
    given = {kind: list(names) for kind, names in rule.given_to.items() if names}
    optional = {"name": rule.name, "text": rule.text, "everyone": rule.everyone, "given_to": given}
    action = {} if rule.action is None else {"action": rule.action}
    entry = (
        {key: value for key, value in optional.items() if value} | action | {"effects": list(rule.effects)}
    )
    return copy.deepcopy(entry)


def require_sound_rules(position: Position) -> None:
    """Raises `BadInput` unless a position's rules are such as a file could hold.

    A save may have been edited.
    """
    if len(position.special_rules) > MOST_RULES:
        cause = _(
            "A game takes at most {most} special rules, not {count}.",
            most=MOST_RULES,
            count=len(position.special_rules),
        )
        raise bad_input("special_rules", cause)
    kinds = {name: kind for rule in position.special_rules for name, kind in rule.kinds.items()}
    # What a rule clears need not be on the table.
    cleared = {
        effect["clear"]: KINDS["rough"]
        for rule in position.special_rules
        for effect in rule.effects
        if isinstance(effect.get("clear"), str)
    }
    if position.special_rules:
        read_rules(
            position.vocabulary,
            {rule.id: rule_entry(rule) for rule in position.special_rules},
            {**cleared, **KINDS, **kinds},
        )
