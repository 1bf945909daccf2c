"""Adding, renaming and removing the entries of an army, without leaving a reference to nothing."""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, Literal, NamedTuple

from vtt.catalogue import GAMES
from vtt.files.armies.duplicate_names import numbered, unnumbered
from vtt.files.documents.references import strings_at
from vtt.files.editing.entries import Entry, fresh_id
from vtt.files.scenarios.drafts import Document
from vtt.files.text.problems import Keys
from vtt.files.text.spellings import folded
from vtt.wording.language import localised

Kind = Literal["army", "units", "profiles", "weapons", "powers", "special_rules"]

_REFERENCES: dict[Kind, str] = {
    "units": "units.*.embarked_in",
    "profiles": "units.*.figures.*.profile",
    "weapons": "profiles.*.weapons.*",
    "powers": "profiles.*.psyker.powers.*",
}


class EntryRef(NamedTuple):
    """One entry of an army, known by its kind and its index, which outlasts a change of id."""

    kind: Kind
    rank: int = 0

    def keys(self, army: Document) -> Keys:
        """The keys that lead to the entry in the army's document."""
        if self.kind == "army":
            return []
        return [self.kind, self.rank if self.kind == "units" else list(army[self.kind])[self.rank]]


def listed(army: Document, kind: Kind) -> list[tuple[str, Entry]]:
    """The army's entries of that kind, as (id, entry)."""
    if kind == "units":
        return [(unit["id"], unit) for unit in army.get("units", [])]
    return [("", army)] if kind == "army" else list(army.get(kind, {}).items())


def names_of(army: Document, kind: Kind) -> dict[str, str]:
    """The names of the army's entries of that kind, by id, in the language in use."""
    return {name: localised(entry.get("name") or name) for name, entry in listed(army, kind)}


def with_values(tree: Any, keys: Keys, **values: Any) -> Any:
    """The tree with these values in the table at `keys`, which may be missing.

    A value of None loses its key.
    """
    if not keys:
        return {key: value for key, value in {**(tree or {}), **values}.items() if value is not None}
    copy: Any = (tree or {}).copy()
    inner = copy[keys[0]] if isinstance(tree, list) else copy.get(keys[0])
    copy[keys[0]] = with_values(inner, keys[1:], **values)
    return copy


def added(army: Document, kind: Kind, entry: Entry) -> Document:
    """The army with a new entry, last of its kind, and with a number after its name if that is taken."""
    taken, name = names_of(army, kind).values(), localised(entry["name"])
    name = localised(numbered(unnumbered(name) if name in taken else name, taken))
    key = id_for(name, [key for key, _entry in listed(army, kind)])
    entry = {**entry, "name": name}
    if kind == "units":
        return {**army, kind: [*army.get(kind, []), {"id": key, **entry} | {"id": key}]}
    return {**army, kind: {**army.get(kind, {}), key: entry}}


def renamed(army: Document, place: EntryRef, name: Any) -> Document:
    """The army with an entry renamed. Its id follows its name, so that the file stays readable."""
    after: dict[str, Any] = deepcopy(with_values(army, place.keys(army), name=name))
    if place.kind == "army":
        return after
    ids = [key for key, _entry in listed(army, place.kind)]
    old = ids.pop(place.rank)
    new = id_for(localised(name), ids)
    for keys, holder in list(_references(after, place.kind, old)):
        holder[keys[-1]] = new
    if place.kind == "units":
        after["units"][place.rank]["id"] = new
    else:
        after[place.kind] = {new if key == old else key: entry for key, entry in after[place.kind].items()}
    return after


def holders(army: Document, kind: Kind, name: str) -> set[str | int]:
    """The ids of the profiles that have that weapon or power."""
    return {keys[1] for keys, _holder in _references(army, kind, name)}


def users(army: Document, place: EntryRef) -> list[str]:
    """The names of the entries that refer to the one at `place`."""
    name = listed(army, place.kind)[place.rank][0]
    owners = {keys[1]: army[str(keys[0])][keys[1]] for keys, _holder in _references(army, place.kind, name)}
    return [localised(owner.get("name") or owner.get("id") or str(key)) for key, owner in owners.items()]


def deleted(army: Document, place: EntryRef) -> Document:
    """The army without an entry. Its users do without it, and a unit that is left with no figure goes too."""
    after, name = deepcopy(dict(army)), listed(army, place.kind)[place.rank][0]
    emptied = set()
    for keys, holder in reversed(list(_references(after, place.kind, name))):
        if place.kind == "profiles":
            figures = after["units"][keys[1]]["figures"]
            del figures[keys[3]]
            if not figures:
                emptied.add(int(keys[1]))
        else:
            del holder[keys[-1]]
    del after[place.kind][place.keys(army)[1]]
    result: Document = after
    for rank in sorted(emptied, reverse=True):
        result = deleted(result, EntryRef("units", rank))
    return result


def _references(army: Document, kind: Kind, name: str) -> Iterator[tuple[Keys, Any]]:
    return ((keys, holder) for keys, holder, text in strings_at(army, _REFERENCES[kind]) if text == name)


def id_for(name: str, taken: list[str]) -> str:
    """An id made from a name, which is neither taken nor reserved by any game."""
    stem = re.sub(r"[\W_]+", "-", folded(name)).strip("-")[:40] or "a"
    reserved = any(game.files().is_reserved(stem) for game in GAMES.values())
    return fresh_id(f"a-{stem}" if reserved else stem, taken)
