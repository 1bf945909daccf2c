"""Placing and changing the units of a document whose sides are spelt out."""

import math
from collections.abc import Collection, Mapping
from typing import Any

from vtt.engine.position import Position
from vtt.files.armies.finding import find_army
from vtt.files.documents.reading import read_document
from vtt.files.editing.entries import (
    Entry,
    changed,
    removed,
    replaced,
    rounded_number,
    rounded_point,
    value_at,
)
from vtt.files.editing.special_rules import naming_rules, rules_named_by, without_bearer
from vtt.files.scenarios.drafts import Document, Draft
from vtt.files.text.problems import Keys
from vtt.geometry.points import Pose

_NOT_HELD_BACK = dict.fromkeys(("reserve", "embarked_in", "arrives"))


def army_of(draft: Draft, side: Entry) -> Entry:
    """The document of the army file that a side names, or an empty one."""
    return read_document(find_army(side["army"], draft.source)) if side.get("army") else {}


def with_sides_written_out(draft: Draft) -> Document:
    """The same scenario, with both its sides written, and the units that they took from army files."""
    sides, position = list(draft.document.get("sides", [])), draft.position
    sides += [{"id": side.id} for side in position.setup.sides[len(sides) :]]
    for index, side in enumerate(sides):
        if side.get("units") is None and (army := army_of(draft, side)):
            ids = [name for name, unit in position.units.items() if unit.side == side["id"]]
            sides[index] = {**side, "units": _with_ids(_units_of(army, ids, position), ids)}
    limits = [
        army_of(draft, side).get("army_points")
        for side in draft.document.get("sides", [])
        if side.get("units") is None
    ]
    if any(limits) and not any(side.get("army_points") for side in sides):
        sums = [sum(unit["points"] for unit in side.get("units") or []) for side in sides]
        sides[0] = {**sides[0], "army_points": math.ceil(max(*filter(None, limits), *sums))}
    return {**draft.document, "sides": sides}


def _units_of(army: Entry, ids: list[str], position: Position) -> list[Entry]:
    """An army's units, each naming the rules that it has in `position`, where they have those `ids`."""
    units = army.get("units", [])
    if not (army.get("special_rules") and len(ids) == len(units) > 0):
        return list(units)
    rules = rules_named_by(position, position.units[ids[0]].side)
    own = {name: rule for name, rule in rules.items() if name in army["special_rules"]}
    return [naming_rules(unit, own, ("units", name)) for unit, name in zip(units, ids, strict=True)]


def _with_ids(units: list[Entry], ids: list[str]) -> list[Entry]:
    """An army's units under the `ids` that they have in play: two lists that share an id get a prefix."""
    if not ids or not (prefix := ids[0].removesuffix(units[0]["id"])):
        return units
    keys = ("id", "embarked_in", "origin")
    return [{"name": u["id"], **u, **{key: prefix + u[key] for key in keys if u.get(key)}} for u in units]


def unit_keys(document: Document) -> dict[str, Keys]:
    """The keys that lead to each unit's entry, by the unit's id."""
    keys: dict[str, Keys] = {}
    for rank, side in enumerate(document["sides"]):
        for index, unit in enumerate(side.get("units") or []):
            keys.setdefault(unit["id"], ["sides", rank, "units", index])
    return keys


def unit_entry(document: Document, unit: str) -> Entry:
    entry: Entry = value_at(document, unit_keys(document)[unit])
    return entry


def figure_entries(unit: Entry) -> dict[str, Entry]:
    """A unit's `figures` with an entry for each single figure, by its id."""
    singles = [
        changed(e, [], count=None) for e in unit.get("figures", []) for _copy in range(e.get("count", 1))
    ]
    return {f"{unit['id']}.{number}": entry for number, entry in enumerate(singles, 1)}


def with_unit(document: Document, unit: str, **values: Any) -> Document:
    """The document with these values in a unit's entry. A value of None loses its key."""
    after: Document = changed(document, unit_keys(document)[unit], **values)
    return after


def with_figures(document: Document, unit: str, values: Mapping[str, Entry]) -> Document:
    """The document with changes to a unit's figures. `values` holds those of each figure, by its id."""
    if not (figures := figure_entries(unit_entry(document, unit))):
        # A dummy with no figures has its place on the unit itself.
        return with_unit(document, unit, at=next(iter(values.values()), {}).get("at"))
    entries = [changed(entry, [], **values.get(name, {})) for name, entry in figures.items()]
    return with_unit(document, unit, figures=entries)


def with_poses(document: Document, unit: str, poses: Mapping[str, Pose]) -> Document:
    """The document with a unit's figures placed on the table, and so neither in reserve nor embarked."""
    places = {
        name: {"at": rounded_point(pose.at), "facing": rounded_number(pose.facing % 360) or None}
        for name, pose in poses.items()
    }
    return with_unit(with_figures(document, unit, places), unit, **_NOT_HELD_BACK)


def poses_in(document: Document, unit: str) -> dict[str, Pose]:
    """The poses of a unit's figures that are on the table, by id."""
    entry = unit_entry(document, unit)
    figures = figure_entries(entry) or {f"{unit}.1": entry}
    return {
        name: Pose(e["at"][0], e["at"][1], e.get("facing", 0)) for name, e in figures.items() if e.get("at")
    }


def with_unit_off_table(document: Document, unit: str) -> Document:
    """The document with a unit taken off the table, to be deployed."""
    off = {name: {"at": None, "facing": None, "level": None} for name in poses_in(document, unit)}
    return with_unit(with_figures(document, unit, off), unit, **_NOT_HELD_BACK)


def without_unit(document: Document, unit: str) -> Document:
    """The document without a unit. Its passengers are left to deploy."""
    for other in unit_keys(document):
        if unit_entry(document, other).get("embarked_in") == unit:
            document = with_unit_off_table(document, other)
    *keys, index = unit_keys(document)[unit]
    document = without_bearer(document, "units", unit)
    return _replanned(removed(document, keys, [int(index)]), unit, {})


def without_figures(document: Document, unit: str, names: Collection[str]) -> Document:
    """The document without those figures of a unit. A team or a unit that is left empty goes too."""
    entry = unit_entry(document, unit)
    if not (left := [figure for name, figure in figure_entries(entry).items() if name not in names]):
        return without_unit(document, unit)
    teams = {
        team: name
        for team, name in entry.get("teams", {}).items()
        if any(f.get("team") == team for f in left)
    }
    after = replaced(
        document, unit_keys(document)[unit], changed(entry, [], figures=left, teams=teams or None)
    )
    kept = [name for name in figure_entries(entry) if name not in names]
    return _replanned(after, unit, {name: f"{unit}.{number}" for number, name in enumerate(kept, 1)})


def _replanned(document: Document, unit: str, names: Mapping[str, str]) -> Document:
    """The document whose plans know the unit's figures by their new `names`, and forget the others."""
    for index, plan in enumerate(document.get("plans") or []):
        for key in ("at", "levels"):
            kept = {
                names.get(name, name): value
                for name, value in (plan.get(key) or {}).items()
                if name in names or name.rpartition(".")[0] != unit
            }
            document = changed(document, ["plans", index], **{key: kept or None})
    return document
