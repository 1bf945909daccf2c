"""Variants: named sets of house rules, each a file that holds what differs from the standard."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from vtt.catalogue import GAMES
from vtt.engine.setup import Text
from vtt.engine.special.records import SpecialRule, given_also
from vtt.engine.terrain import KINDS, TerrainKind
from vtt.files.documents.forms import FORMAT, VariantForm, require_format, validated
from vtt.files.documents.reading import read_document
from vtt.files.documents.references import UNKNOWN_SPECIAL_RULE
from vtt.files.documents.saving import DocumentFile
from vtt.files.scenarios.tables import ProblemCollector, build_kinds
from vtt.files.special_rules.attaching import kind_attachments
from vtt.files.special_rules.entries import build_rules, rule_entry
from vtt.files.text.parsing import with_line_numbers
from vtt.files.text.problems import BadInput, bad_input, unknown
from vtt.files.text.records import overlaid, parsed, plain
from vtt.files.text.titles import number_suffixes, title_of
from vtt.files.user.folders import data_folder, files_in
from vtt.files.user.writing import file_stem
from vtt.session.house_rules.sets import HouseRules, trait_values
from vtt.shipped import ASSETS
from vtt.wording.language import _, localised
from vtt.wording.rulebook.settings import TRAITS, fields_of, settings_of

SUFFIXES = (".toml", ".json")
_FOREIGN_KEYS = {"table", "sides", "terrain", "units", "profiles", "army_points"}


class Variant(NamedTuple):
    """A named set of house rules."""

    name: Text
    description: Text
    house: HouseRules


def is_variant(document: Mapping[str, Any]) -> bool:
    """Whether a document has the keys of a variant, and none of a scenario's or an army's."""
    keys = document.keys()
    return not keys & _FOREIGN_KEYS and bool(
        keys & {"rules", "kinds", "special_rules", "name", "description"}
    )


def variant_folder() -> Path:
    return data_folder() / "variants"


def shipped_variants() -> dict[str, Path]:
    """The files of the variants that come with the product, by name."""
    return {path.stem: path for path in sorted((ASSETS / "variants").glob("*.toml"))}


def own_variants() -> list[Path]:
    """The TOML and JSON files in the player's folder of variants."""
    return [path for path in files_in(variant_folder()) if path.suffix.lower() in SUFFIXES]


def variants_for(ruleset: str) -> dict[Path, Variant | BadInput]:
    """A game's variants by file, the shipped ones first.

    A broken one is listed for every game, so that its author is told what is wrong.
    """
    found: dict[Path, Variant | BadInput] = {}
    for path in (*shipped_variants().values(), *own_variants()):
        try:
            variant = open_variant(path)
        except BadInput as error:
            found[path] = error
        else:
            if variant.house.ruleset == ruleset:
                found[path] = variant
    return found


def open_variant(path: Path, ruleset: str | None = None) -> Variant:
    """The variant in a file. Raises `BadInput`, also if it is not for `ruleset`."""
    try:
        document = read_document(path)
    except BadInput as error:
        raise BadInput(error.problems, str(path)) from error
    try:
        return build_variant(document, title_of(path), ruleset)
    except BadInput as error:
        raise BadInput(with_line_numbers(error.problems, path), str(path)) from error


def build_variant(document: Mapping[str, Any], name: str, ruleset: str | None = None) -> Variant:
    """The variant in a document. `name` is for one that gives none. Raises `BadInput`."""
    require_format(document)
    if document.keys() & _FOREIGN_KEYS:
        raise bad_input("", _("This is not a variant file."))
    if misplaced := [s.name for game in GAMES for s in settings_of(game) if s.name in document]:
        raise bad_input(misplaced[0], _("A setting goes under the heading [rules]."))
    form, findings = validated(VariantForm, document), ProblemCollector()
    if ruleset not in (None, form.ruleset):
        cause = _("This variant is for “{given}”, not “{wanted}”.", given=form.ruleset, wanted=ruleset)
        raise bad_input("ruleset", cause)
    form = validated(GAMES[form.ruleset].files().variant_form, document)
    rules = HouseRules.standard(form.ruleset).rules
    try:
        rules = parsed(type(rules), overlaid(plain(rules), form.rules), ["rules"])
    except BadInput as error:
        findings.problems += error.problems
    if clash := HouseRules(form.ruleset, rules, KINDS).contradiction:
        findings.add(["rules"], clash)
    kinds = build_kinds(form.kinds, findings)
    for key, kind in kinds.items():
        if kind.movement not in trait_values(kind, "movement"):
            cause = _("“{name}” is a line, which has no width and no ground of its own.", name=key)
            findings.add(["kinds", key, "movement"], cause)
        if key in form.kinds and (form.kinds[key].look or kind.shape != KINDS.get(key, kind).shape):
            findings.add(["kinds", key], _("A variant cannot change the look or the shape of terrain."))
    special = _special_rules(form, kinds, findings)
    if findings.problems:
        raise BadInput(findings.problems)
    return Variant(form.name or name, form.description, HouseRules(form.ruleset, rules, kinds, special))


def _special_rules(
    form: VariantForm, kinds: Mapping[str, TerrainKind], findings: ProblemCollector
) -> tuple[SpecialRule, ...]:
    """A variant's special rules, given to the kinds of terrain that name them."""
    vocabulary = GAMES[form.ruleset].ruleset().position.vocabulary
    rules = build_rules(vocabulary, form.special_rules, kinds, findings)
    for kind, keys, names in kind_attachments(form.kinds):
        for index, name in enumerate(names):
            if name in rules:
                rules[name] = given_also(rules[name], "kinds", kind)
            elif name not in form.special_rules:
                findings.add(
                    [*keys, "special_rules", index],
                    unknown(UNKNOWN_SPECIAL_RULE, name, list(form.special_rules)),
                )
    return tuple(rules.values())


def variant_path(name: str, ruleset: str) -> Path:
    """The file for a variant of that name: the player's own that is shown under it, or else a new one.

    It passes over a broken file, or one for the other game: the player does not mean to replace those.
    """
    for path in own_variants():
        if (variant := _variant_in(path, ruleset)) and localised(variant.name) == name:
            return path
    paths = (variant_folder() / f"{file_stem(name)}{number}.toml" for number in number_suffixes(" ({})"))
    return next(path for path in paths if not os.path.lexists(path) or _variant_in(path, ruleset))


def _variant_in(path: Path, ruleset: str) -> Variant | None:
    """The variant in a file, or None if it is broken or for another game."""
    try:
        return open_variant(path, ruleset)
    except BadInput:
        return None


def keep_variant(name: str, house: HouseRules, loaded: Sequence[DocumentFile] = ()) -> tuple[Path, str]:
    """Saves the rules among the player's own. Returns the file, and any news for him. Raises `BadInput`.

    One that it replaces hands on its description, its comments, its name in each language, and the kinds
    of terrain that `house` does not have. If it is among those `loaded`, edits made to it since are kept.
    """
    path = variant_path(name, house.ruleset)
    before = _variant_in(path, house.ruleset) or Variant(name, "", house)
    file = next((file for file in loaded if file.path == path), None)
    names = name if isinstance(before.name, str) else before.name
    house = replace(house, kinds={**before.house.kinds, **house.kinds})
    return path, save_variant(Variant(names, before.description, house), path, file)


def save_variant(variant: Variant, path: Path, file: DocumentFile | None = None) -> str:
    """Writes what a variant changes from the standard rules, and returns any news for the player.

    Raises `BadInput`.
    """
    house = variant.house
    rules = settings_table(house, HouseRules.standard(house.ruleset))
    placed = {name: kind for rule in house.special for name, kind in rule.kinds.items()}
    kinds = {
        name: entry for name, kind in {**placed, **house.kinds}.items() if (entry := kind_entry(name, kind))
    }
    heading = {"format": FORMAT, "ruleset": house.ruleset, "name": variant.name}
    special = {rule.id: rule_entry(rule) for rule in house.special if rule.source == "variant"}
    optional = {"description": variant.description, "rules": rules, "kinds": kinds, "special_rules": special}
    document = heading | {key: part for key, part in optional.items() if part}
    check = partial(build_variant, name=path.stem)
    return (file or DocumentFile.open(path)).save(document, path, check).news


def settings_table(house: HouseRules, beneath: HouseRules) -> dict[str, Any]:
    """The `rules` of a file: the settings of `house` that differ from those `beneath` it."""
    rules: dict[str, Any] = {}
    for dial in fields_of(house.ruleset).values():
        if (value := dial.of(house.rules)) != dial.of(beneath.rules):
            table = rules
            for key in dial.keys[:-1]:
                table = table.setdefault(key, {})
            table[dial.keys[-1]] = int(value) if isinstance(value, float) and value.is_integer() else value
    return rules


def kind_entry(name: str, kind: TerrainKind) -> dict[str, Any]:
    """A kind's entry in a variant's `kinds`: how it differs from the standard kind that it is like."""
    like = next(
        other for other in (name, kind.look, *KINDS) if other in KINDS and KINDS[other].shape == kind.shape
    )
    if name in KINDS and like != name:
        # The scenario has given a standard name to something else, which no other table would know.
        return {}
    traits = {t: getattr(kind, t) for t in TRAITS if getattr(kind, t) != getattr(KINDS[like], t)}
    return traits if like == name else {"like": like, **traits}
