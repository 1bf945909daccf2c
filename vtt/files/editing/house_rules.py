"""Reading and changing the house rules of a scenario that is being edited."""

from dataclasses import replace
from typing import Any

from vtt.engine.terrain import KINDS
from vtt.files.editing.entries import changed
from vtt.files.editing.pieces import kind_entries, kinds_of
from vtt.files.scenarios.drafts import Document, Draft
from vtt.files.scenarios.variant_references import find_variant, with_variant
from vtt.files.scenarios.variants import open_variant, settings_table, shipped_variants
from vtt.session.house_rules.sets import HouseRules
from vtt.wording.rulebook.settings import TRAITS


def house_rules_of(draft: Draft) -> HouseRules:
    """The rules in force, with the kinds of terrain that are declared and not yet on the table."""
    house = HouseRules.of(draft.position)
    on_table = {piece.kind: house.kinds[piece.kind] for piece in draft.position.setup.table.pieces}
    return replace(house, kinds={**kinds_of(kind_entries(draft)), **on_table})


def with_house_rules(draft: Draft, house: HouseRules, variant: str = "") -> Document:
    """The draft's document, with `house` in force. Raises `BadInput`.

    A shipped `variant` is named. The rules of any other are written out, so that the scenario can be sent.
    """
    before, shipped = house_rules_of(draft), shipped_variants().get(variant)
    if house == before:
        return draft.document
    if shipped and find_variant(variant, draft.source) == shipped:
        document, beneath = {**draft.document, "variant": variant}, open_variant(shipped).house
    elif "variant" in draft.document and not variant:
        document = dict(draft.document)
        beneath = open_variant(find_variant(document["variant"], draft.source)).house
    else:
        document, beneath = changed(draft.document, [], variant=None), HouseRules.standard(house.ruleset)
    document = changed(document, [], rules=settings_table(house, beneath) or None)
    return _with_kinds(draft, document, before, house)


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
