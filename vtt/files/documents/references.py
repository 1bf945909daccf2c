"""The places where a document names one of its own ids, found even in a document that has other faults."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from vtt.catalogue import GAMES
from vtt.engine.terrain import KINDS
from vtt.files.text.problems import Keys, Problem, is_typo_for, key_path, unknown
from vtt.files.text.spellings import Names
from vtt.wording.language import N_

Document = Mapping[str, Any]

_UNITS = ("units", "sides.*.units")
_BEARERS = ("weapons", "weapons.*.modes", "profiles", "sides", "kinds", "terrain", *_UNITS)
UNKNOWN_SPECIAL_RULE = N_("Unknown special rule “{name}”.")


class _IdTable(NamedTuple):
    """A table of ids, under `key`, and the `places` that name them.

    `unknown` is the message for a bad one.
    """

    key: str
    places: Sequence[str]
    unknown: str
    built_in: Sequence[str] = ()


_ID_TABLES = (
    _IdTable("kinds", ["terrain.*.kind", "kinds.*.like"], N_("Unknown kind “{name}”."), list(KINDS)),
    _IdTable("weapons", ["profiles.*.weapons.*"], N_("Unknown weapon “{name}”.")),
    _IdTable("powers", ["profiles.*.psyker.powers.*"], N_("Unknown power “{name}”.")),
    _IdTable("profiles", [f"{u}.*.figures.*.profile" for u in _UNITS], N_("Unknown profile “{name}”.")),
    _IdTable("special_rules", [f"{bearer}.*.special_rules.*" for bearer in _BEARERS], UNKNOWN_SPECIAL_RULE),
)


def strings_at(data: Any, *patterns: str) -> Iterator[tuple[Keys, Any, str]]:
    """Each string at a place such as "units.*.id", as (keys, the table or list that holds it, string).

    `*` is any key.
    """
    for pattern in patterns:
        level: list[tuple[Keys, Any, Any]] = [((), None, data)]
        for step in pattern.split("."):
            level = [((*keys, k), part, part[k]) for keys, _holder, part in level for k in _keys(part, step)]
        yield from (entry for entry in level if isinstance(entry[2], str))


def _keys(part: Any, step: str) -> Sequence[Any]:
    """The keys or indexes of `part` that one step of a pattern matches."""
    if isinstance(part, dict):
        if step == "*":
            return list(part)
        return [step] if step in part else []
    return range(len(part)) if isinstance(part, list) and step == "*" else ()


def _ids(id_table: _IdTable, documents: Sequence[Document]) -> Names:
    tables = (document.get(id_table.key) for document in documents)
    in_games = (name for game in GAMES.values() for name in game.files().built_in.get(id_table.key, ()))
    return Names(
        [*id_table.built_in, *in_games, *(name for t in tables if isinstance(t, dict) for name in t)]
    )


def _respell(data: Any, patterns: Sequence[str], names: Names) -> None:
    for keys, holder, name in strings_at(data, *patterns):
        holder[keys[-1]] = names.meant(name)


def respell_references(document: dict[str, Any], companions: Sequence[Document] = ()) -> None:
    """Respells, in place, each reference as the id that it means.

    That may be one of the `companions`' ids.
    """
    if isinstance(kinds := document.get("kinds"), dict):
        # With no “like”, an entry can only be changing a kind that exists.
        known = _ids(_ID_TABLES[0], companions)
        meant = {n: known.meant(n) for n, kind in kinds.items() if "like" not in _keys(kind, "*")}
        renamed = {n: m for n, m in meant.items() if isinstance(m, str) and m not in kinds}
        if len(set(renamed.values())) == len(renamed):
            document["kinds"] = {renamed.get(name, name): kind for name, kind in kinds.items()}
    for id_table in _ID_TABLES:
        _respell(document, id_table.places, _ids(id_table, [*companions, document]))
    units = list(strings_at(document, *(f"{place}.*.id" for place in _UNITS)))
    _respell(document, [f"{place}.*.embarked_in" for place in _UNITS], Names(name for *_, name in units))
    for _keys_of_id, unit, _name in units:
        if isinstance(teams := unit.get("teams"), dict):
            _respell(unit, ["figures.*.team"], Names(teams))


def dangling_references(document: Document, companions: Sequence[Document]) -> Iterator[Problem]:
    """A problem for each reference that names nothing."""
    for id_table in _ID_TABLES:
        # If the table itself is misspelt, that is the one fault.
        misspelt = id_table.key not in document and any(
            is_typo_for(key, id_table.key) for key in document.keys() - {each.key for each in _ID_TABLES}
        )
        if not misspelt and isinstance(document.get(id_table.key, {}), dict):
            ids = _ids(id_table, [*companions, document]).exact
            for keys, _holder, name in strings_at(document, *id_table.places):
                if name not in ids:
                    yield Problem(key_path(keys), unknown(id_table.unknown, name, list(ids)))
