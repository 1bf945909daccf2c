"""Reading and changing the house rules of a scenario that is being edited."""

from dataclasses import replace
from typing import Any

from vtt.engine.special.records import SpecialRule
from vtt.engine.terrain import KINDS
from vtt.files.editing.entries import changed
from vtt.files.editing.pieces import kind_entries, kinds_of
from vtt.files.editing.special_rules import with_rule, without_rule
from vtt.files.editing.units import army_of
from vtt.files.scenarios.drafts import Document, Draft
from vtt.files.scenarios.variant_references import find_variant, with_variant
from vtt.files.scenarios.variants import kind_entry, open_variant, settings_table, shipped_variants
from vtt.session.house_rules.sets import HouseRules, comparable
from vtt.wording.rulebook.settings import TRAITS


def house_rules_of(draft: Draft) -> HouseRules:
    """The rules in force, with the kinds of terrain that are declared and not yet on the table."""
    house = HouseRules.of(draft.position)
    on_table = {piece.kind: house.kinds[piece.kind] for piece in draft.position.setup.table.pieces}
    own = draft.document.get("special_rules", {})
    named = with_variant(draft.document, draft.source).get("special_rules", {}).keys() - own.keys()
    special = tuple(replace(rule, source="variant") if rule.id in named else rule for rule in house.special)
    return replace(house, kinds={**kinds_of(kind_entries(draft)), **on_table}, special=special)


def with_house_rules(draft: Draft, house: HouseRules, variant: str = "") -> Document:
    """The draft's document, with `house` in force. Raises `BadInput`.

    A shipped `variant` is named. The rules of any other are written out, so that the scenario can be sent.
    """
    before, shipped = house_rules_of(draft), shipped_variants().get(variant)
    if house == before:
        return draft.document
    document: Document
    beneath: HouseRules | None = None
    if shipped and find_variant(variant, draft.source) == shipped:
        document, beneath = {**draft.document, "variant": variant}, open_variant(shipped).house
    elif "variant" in draft.document and not variant:
        document = dict(draft.document)
        beneath = open_variant(find_variant(document["variant"], draft.source)).house
    # A scenario is laid over its variant key by key, so it can take no key from a variant's special rule.
    if beneath is None or not all(_is_in_force(rule, house) for rule in beneath.special):
        document, beneath = changed(draft.document, [], variant=None), HouseRules.standard(house.ruleset)
    document = changed(document, [], rules=settings_table(house, beneath) or None)
    document = _with_kinds(draft, document, before, house)
    return _with_special_rules(draft, document, house) if house.special or before.special else document


def _is_in_force(rule: SpecialRule, house: HouseRules) -> bool:
    return comparable(rule) in map(comparable, house.special)


def _with_special_rules(draft: Draft, document: Document, house: HouseRules) -> Document:
    """The document that gives the special rules of `house`. It holds only those that no other file gives.

    An army's rule that is not wanted is replaced by one that is given to nothing.
    """
    armies = [army_of(draft, side).get("special_rules", {}) for side in document.get("sides", [])]
    wanted = house.special_by_id
    for rule in draft.position.special_rules:
        if rule.id not in wanted:
            document = without_rule(document, rule.id)
    placed = {name: kind for rule in house.special for name, kind in rule.kinds.items() if name not in KINDS}
    kinds = {name: kind_entry(name, kind) for name, kind in placed.items()} | document.get("kinds", {})
    document = changed(document, [], kinds=kinds or None)
    # Replacing one army's rule replaces the other's of the same id, which a second round puts back.
    for _round in range(2):
        given = HouseRules.of(draft.position_of(document)).special_by_id
        off = [
            replace(rule, everyone=False, given_to={}) for name, rule in given.items() if name not in wanted
        ]
        for rule in (*house.special, *off):
            if rule.id not in given or comparable(given[rule.id]) != comparable(rule):
                document = with_rule(document, rule, regiven=any(rule.written_id in army for army in armies))
    return document


def _with_kinds(draft: Draft, document: Document, before: HouseRules, house: HouseRules) -> Document:
    """The document with the `kinds` that give its terrain the traits of `house`."""
    declared = kind_entries(draft)
    inherited = with_variant(changed(document, [], kinds=None), draft.source).get("kinds", {})
    # A kind that the former variant defined may be on the table.
    entries = {name: entry for name, entry in declared.items() if name not in KINDS and name not in inherited}
    entries |= document.get("kinds", {})
    for name, kind in kinds_of(declared).items():
        was, now = before.kinds[name], house.kinds.get(name, before.kinds[name])
        altered = {
            trait: getattr(now, trait) for trait in TRAITS if getattr(now, trait) != getattr(was, trait)
        }
        present = kinds_of(with_variant({**document, "kinds": entries}, draft.source)["kinds"])[name]
        wanted = {trait: altered.get(trait, getattr(kind, trait)) for trait in TRAITS}
        if traits := {trait: value for trait, value in wanted.items() if value != getattr(present, trait)}:
            entries[name] = {**entries.get(name, {}), **traits}
        document = _following(document, name, {trait: getattr(was, trait) for trait in altered})
    after: Document = changed(document, [], kinds=entries or None)
    return after


def _following(document: Document, kind: str, usual: dict[str, Any]) -> Document:
    """The document in which no piece of that kind states a `usual` trait, so that all follow its change."""
    for index, piece in enumerate(document.get("terrain", []) if usual else ()):
        stated = [trait for trait, value in usual.items() if piece.get(trait) == value]
        if piece["kind"] == kind and stated:
            document = changed(document, ["terrain", index], **dict.fromkeys(stated))
    return document
