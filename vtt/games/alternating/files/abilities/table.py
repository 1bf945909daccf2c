"""The rules that are known by name: the shipped ones, those of the player's files, and corrections."""

import copy
import hashlib
import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from vtt.engine.special.vocabulary import MOST_EFFECTS
from vtt.files.documents.forms import Form, Switch, Whole, validated
from vtt.files.documents.reading import read_document
from vtt.files.documents.saving import write_document
from vtt.files.special_rules.entries import read_rules, rule_entry
from vtt.files.special_rules.forms import entry_of
from vtt.files.text.problems import BadInput, bad_input
from vtt.files.text.titles import number_suffixes
from vtt.files.user.folders import data_folder, export_folder
from vtt.files.user.writing import file_stem, fresh_path
from vtt.games.alternating.files.abilities.records import AbilityText, Entry, Reading
from vtt.games.alternating.files.abilities.sentences import sentences_of
from vtt.games.alternating.files.rosters.names import folded, slug, words
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY
from vtt.shipped import ASSETS
from vtt.wording.language import _

# The keyword of every unit from a roster of that edition, in which some names mean other rules.
NINTH_EDITION = "9th edition"
OWN_FILE = "my-corrections.toml"
Origin = Literal["text", "table", "yours"]
_Names = Annotated[list[Annotated[str, Field(min_length=1, max_length=120)]], Field(max_length=20)]


class NamedRuleForm(Form):
    """An entry of `abilities`: the effects of the ability that has this `name`.

    With a `wording` it corrects only the text of that fingerprint. With `mentions` it stands for any text
    that has those words. With neither, it serves where a roster gives no more than the name or, in a
    player's file, a text that is not read whole: in the one `edition`, if it has that key.
    """

    name: Annotated[str, Field(min_length=1, max_length=120)]
    wording: Annotated[str, Field(max_length=40)] = ""
    mentions: _Names = []  # noqa: RUF012
    includes: _Names = []  # noqa: RUF012
    leaves: _Names = []  # noqa: RUF012
    edition: Annotated[Whole, Field(ge=8, le=9)] | None = None
    complete: Switch = True
    action: dict[str, Any] | None = None
    effects: Annotated[list[dict[str, Any]], Field(max_length=MOST_EFFECTS)] = []  # noqa: RUF012


class NamedRulesForm(Form):
    """A file of rules that are known by name."""

    ruleset: Literal["alternating"] = "alternating"
    abilities: Annotated[list[NamedRuleForm], Field(max_length=2000)]


class NamedRule(NamedTuple):
    """An entry of the table, as a file holds it, and whether that file is the player's."""

    entry: Entry
    origin: Origin

    def reading(self, text: str, left: Sequence[str]) -> Reading:
        """What it comes to, in place of a `text`. Unless it is `complete`, those clauses are still `left`."""
        entry = self.entry
        found = Reading(entry.get("effects", []), entry.get("action"), includes=entry.get("includes", []))
        found.left = [] if entry.get("complete", True) else list(left)
        for words_left in map(folded, entry.get("leaves", ())):
            found.left += [each.written for each in sentences_of(text) if words_left in folded(each.written)]
        return found


def fingerprint(text: str) -> str:
    """A short code for a text's words. A shared correction holds this, and not the publisher's sentences."""
    return hashlib.sha256(folded(text).encode()).hexdigest()[:12]


def name_key(name: str) -> tuple[str, ...]:
    """A rule's name without its case, its plurals, a heading before a colon or a remark in brackets."""
    return words(re.sub(r"\s*\(.*|^.*: ", "", name) or name)


def table_folder() -> Path:
    return data_folder() / "abilities"


def read_entries(path: Path) -> list[Entry]:
    """The entries of one file, with their rules checked. Raises `BadInput`."""
    try:
        entries = [entry_of(form) for form in validated(NamedRulesForm, read_document(path)).abilities]
        for entry in (each for each in entries if each.get("effects") or "action" in each):
            written = {key: entry[key] for key in ("action", "effects") if key in entry}
            (rule,) = read_rules(VOCABULARY, {entry["name"].lstrip(":"): written}).values()
            entry |= rule_entry(rule)
    except BadInput as error:
        places = (
            each._replace(place=re.sub(r"^special_rules\b", "abilities", each.place))
            for each in error.problems
        )
        raise BadInput(list(places), str(path)) from error
    return entries


def holds_named_rules(path: Path) -> bool:
    """Whether a file can be parsed, and is a table of abilities."""
    try:
        return "abilities" in read_document(path)
    except BadInput:
        return False


@cache
def _shipped() -> list[Entry]:
    return read_entries(ASSETS / "abilities" / "alternating.toml")


class NamedRules:
    """The whole table. Where two entries fit, a correction wins, and then one from a file that was added.

    `troubles` says why any file was left out.
    """

    def __init__(self, *, own: bool = True) -> None:
        self.troubles: list[str] = []
        self._own: list[Entry] = []
        self._rules: dict[tuple[str, ...], list[NamedRule]] = {}
        files = (
            [path for pattern in ("*.toml", "*.json") for path in table_folder().glob(pattern)] if own else []
        )
        for path in sorted(files, key=lambda path: (path.name != OWN_FILE, path.name)):
            try:
                self._add(entries := read_entries(path), "yours")
                self._own += entries
            except BadInput as error:
                self.troubles.append(str(error).split("\n")[0])
        self._add(_shipped(), "table")

    def _add(self, entries: Sequence[Entry], origin: Origin) -> None:
        for entry in entries:
            self._rules.setdefault(name_key(entry["name"]), []).append(NamedRule(entry, origin))

    def without(self, ability: AbilityText) -> "NamedRules":
        """The same table, but for that ability, of which it enforces nothing."""
        table, key = copy.copy(self), name_key(ability.name)
        blank = NamedRule({**_naming(ability), "complete": False}, "yours")
        table._rules = {**self._rules, key: [blank, *self._rules.get(key, ())]}
        return table

    def is_corrected(self, ability: AbilityText) -> bool:
        """Whether one of the player's files has an entry for this ability."""
        return any(_is_for(entry, ability) for entry in self._own)

    def for_text(self, ability: AbilityText) -> NamedRule | None:
        """The entry that takes the place of reading the ability's text, if any."""
        text = f" {folded(ability.text)} "
        for rule in self._rules.get(name_key(ability.name), ()):
            wording, mentions = rule.entry.get("wording"), rule.entry.get("mentions")
            if wording == fingerprint(ability.text) or (
                mentions and not wording and all(f" {folded(each)} " in text for each in mentions)
            ):
                return rule
        return None

    def for_name(self, name: str, keywords: Collection[str]) -> NamedRule | None:
        """The entry for a rule of which only the name is known, for a bearer with those keywords."""
        editions = (None, 9 if NINTH_EDITION in keywords else 8)
        rules = self._rules.get(name_key(name), ())
        return next(
            (r for r in rules if not r.entry.get("wording") and r.entry.get("edition") in editions), None
        )


def as_cast(effect: Entry, ability: AbilityText) -> Entry:
    """An effect of an ability. A power's is laid on the target of its cast, unless it says otherwise."""
    if ability.source != "power" or "on" in effect:
        return effect
    lasting = {"while": effect["if"]} if "if" in effect else {}
    until = {"until": "next-activation"} if effect else {}
    recipient = {} if "for" in effect else {"to": "target"}
    return {"on": "cast", **recipient, **until, **effect, **lasting, "if": {"power": slug(ability.name)}}


def _naming(ability: AbilityText) -> Entry:
    return {"name": ability.name, "wording": fingerprint(ability.text)}


def _corrects(entry: Entry, ability: AbilityText) -> bool:
    return name_key(entry["name"]) == name_key(ability.name) and entry.get("wording") == fingerprint(
        ability.text
    )


def _is_for(entry: Entry, ability: AbilityText) -> bool:
    """Whether an entry is for the ability's very text, or for any of its name."""
    return _corrects(entry, ability) or (
        not entry.get("wording") and name_key(entry["name"]) == name_key(ability.name)
    )


def _forget(ability: AbilityText) -> None:
    """Takes the ability out of the player's corrections and added files. Raises `BadInput`."""
    for path in sorted(table_folder().glob("*.toml")):
        try:
            entries = read_entries(path)
        except BadInput:
            # It is not in force, and the review says so.
            continue
        if (kept := [each for each in entries if not _is_for(each, ability)]) != entries:
            write_document({"ruleset": "alternating", "abilities": kept}, path)


def remember_correction(ability: AbilityText, entry: Mapping[str, Any] | None) -> None:
    """Saves the player's rule for an ability, or with None forgets his rules for it. Raises `BadInput`."""
    if entry is None:
        _forget(ability)
        return
    path = table_folder() / OWN_FILE
    kept = [each for each in (read_entries(path) if path.exists() else ()) if not _corrects(each, ability)]
    kept.append({**_naming(ability), **entry})
    write_document({"ruleset": "alternating", "abilities": kept}, path)


def export_corrections() -> Path:
    """Copies the player's corrections to a new file that he can send, and returns it. Raises `BadInput`."""
    own = table_folder() / OWN_FILE
    if not (entries := read_entries(own) if own.exists() else []):
        raise bad_input("", _("You have not corrected any ability yet."))
    path = fresh_path(export_folder(), _("Ability corrections"), ".toml")
    write_document({"ruleset": "alternating", "abilities": entries}, path)
    return path


def add_table(path: Path) -> int:
    """Copies a file of named rules among the player's, and says how many it holds. Raises `BadInput`."""
    document = {"ruleset": "alternating", "abilities": read_entries(path)}
    stem = "shared-corrections" if path.name == OWN_FILE else file_stem(path.stem)
    if path.resolve().parent != table_folder().resolve():
        copies = (table_folder() / f"{stem}{number}.toml" for number in number_suffixes("-{}"))
        write_document(document, next(c for c in copies if not c.exists() or _holds(c, document)))
    return len(document["abilities"])


def _holds(path: Path, document: Mapping[str, Any]) -> bool:
    try:
        return read_document(path) == document
    except BadInput:
        return False
