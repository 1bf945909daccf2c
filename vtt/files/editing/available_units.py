"""Units that can be added to a scenario, with the profiles, weapons and powers that they need."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from vtt.engine.position import Position
from vtt.engine.setup import Text
from vtt.engine.special.bearers import EVERYONE
from vtt.engine.terrain import KINDS
from vtt.files.armies.duplicate_names import numbered, unnumbered, with_distinct_names
from vtt.files.armies.finding import shipped_armies
from vtt.files.armies.listing import own_armies
from vtt.files.editing.entries import Entry, appended, changed, fresh_id
from vtt.files.editing.special_rules import naming_rules, rules_named_by
from vtt.files.editing.units import army_of, unit_keys, with_sides_written_out
from vtt.files.scenarios.drafts import Document, Draft
from vtt.files.scenarios.opening import read_scenario, shipped_scenarios
from vtt.files.scenarios.tables import COLOURS
from vtt.files.scenarios.variants import kind_entry
from vtt.files.special_rules.entries import rule_entry
from vtt.files.text.problems import BadInput

Armoury = Mapping[str, Mapping[str, Entry]]

_TABLES = ("weapons", "powers", "profiles")
_RULES = "special_rules"
# What befell a unit in its own scenario does not come with it.
_CIRCUMSTANCES = (
    "at",
    "state",
    "camouflaged",
    "alert",
    "reserve",
    "embarked_in",
    "origin",
    "detachment",
    "arrives",
    "commander",
)


class Force(NamedTuple):
    """One side of a scenario, or an army, which has no `scenario`. Its units are also in `position`."""

    scenario: Text
    name: Text
    units: Sequence[Entry]
    armoury: Armoury
    position: Position


def forces_in(draft: Draft) -> list[Force]:
    """The sides of a draft that have units."""
    setup = draft.position.setup
    return [
        Force(setup.title, side.name, entry["units"], _armoury(draft, rank), draft.position)
        for rank, (side, entry) in enumerate(
            zip(setup.sides, with_sides_written_out(draft)["sides"], strict=True)
        )
        if entry.get("units")
    ]


@cache
def shipped_forces(ruleset: str) -> list[Force]:
    """A game's shipped armies, and the sides of its shipped scenarios."""
    forces = _armies(shipped_armies().values(), ruleset)
    for path in shipped_scenarios().values():
        if (document := read_scenario(path))["ruleset"] == ruleset:
            forces += forces_in(Draft(document, path.parent))
    return forces


def own_forces(ruleset: str) -> list[Force]:
    """The player's own armies for a game."""
    return _armies(own_armies(), ruleset)


def _armies(paths: Iterable[Path], ruleset: str) -> list[Force]:
    """The forces in these army files. Those of another game, or with a fault, are left out."""
    forces = []
    for path in paths:
        with suppress(BadInput):
            sides = [{"id": path.stem[:80], "army": path.name}]
            alone = Draft({**Draft.blank(ruleset).document, "sides": sides}, path.parent)
            colour = alone.position.setup.sides[0].colour
            for force in forces_in(alone):
                units = [changed(unit, [], colour=unit.get("colour", colour) or None) for unit in force.units]
                forces.append(force._replace(scenario="", units=units))
    return forces


def _armoury(draft: Draft, rank: int) -> Armoury:
    """The profiles, weapons, powers and special rules that the units of that side can name.

    Each profile and weapon names its own rules, wherever the files give them to it.
    """
    armies = [army_of(draft, side) for side in draft.document.get("sides", [])]
    stores = [
        *(changed(army, [], profiles=None) for army in armies),
        *armies[rank : rank + 1],
        draft.document,
    ]
    armoury = {
        table: {k: entry for store in stores for k, entry in store.get(table, {}).items()}
        for table in _TABLES
    }
    side = draft.position.setup.sides[rank].id
    rules = rules_named_by(draft.position, side)

    def named(entry: Entry, table: str, name: str) -> Entry:
        modes = {
            mode: naming_rules(own, rules, (table, f"{name}:{mode}"), (table, f"{side}/{name}:{mode}"))
            for mode, own in (entry.get("modes") or {}).items()
        }
        return naming_rules(
            changed(entry, [], modes=modes or None), rules, (table, name), (table, f"{side}/{name}")
        )

    for table in ("profiles", "weapons") if rules else ():
        armoury[table] = {name: named(entry, table, name) for name, entry in armoury[table].items()}
    bare = {name: rule_entry(replace(rule, everyone=False, given_to={})) for name, rule in rules.items()}
    return {**armoury, _RULES: bare}


def with_units_added(draft: Draft, rank: int, force: Force, units: Sequence[Entry]) -> Document:
    """The draft's document with `units` of a force added, last, to the side at index `rank`.

    They are left to deploy. A nameless side takes the force's name.
    """
    document, stores = with_sides_written_out(draft), _EntryCopier(draft, rank, force.armoury)
    side, names = document["sides"][rank], [side.name for side in draft.position.setup.sides]
    if not any(side.get(key) for key in ("name", "units", "army")) and force.name not in (*names, *COLOURS):
        document = changed(document, ["sides", rank], name=force.name)
    for unit in units:
        figures = [
            changed(
                figure,
                [],
                profile=stores.profile(figure["profile"]),
                at=None,
                facing=None,
                level=None,
                wounds_lost=None,
            )
            for figure in unit.get("figures", [])
        ]
        name = fresh_id(unit["id"], unit_keys(document))
        arrivals = list(dict.fromkeys(filter(None, [unit.get("reserve"), *unit.get("may_arrive", [])])))
        recruit = changed(
            unit,
            [],
            **dict.fromkeys(_CIRCUMSTANCES),
            id=name,
            figures=figures or None,
            may_arrive=arrivals or None,
            **_belongings(draft, rank, force, unit, stores),
        )
        taken = [other.get("name", "") for other in document["sides"][rank].get("units") or []]
        if unit.get("name"):
            recruit = changed(recruit, [], name=numbered(unit["name"], taken))
        document = appended(document, ["sides", rank, "units"], recruit)
    grown = {key: {**document.get(key, {}), **new} for key, new in stores.added.items() if new}
    brought = [rule for rule in force.position.special_rules if rule.written_id in stores.rules_copied]
    placed = {name: kind_entry(name, kind) for rule in brought for name, kind in rule.kinds.items()}
    if kinds := {name: entry for name, entry in placed.items() if name not in KINDS}:
        grown["kinds"] = kinds | document.get("kinds", {})
    return with_distinct_names({**document, **grown})


def _belongings(draft: Draft, rank: int, force: Force, unit: Entry, stores: "_EntryCopier") -> dict[str, Any]:
    """The `special_rules` and `keywords` of a unit's copy: its own, and those that its side or army gave it.

    Those that its new side gives to all are left out.
    """
    if (own := force.position.units.get(unit["id"])) is None:
        return {}
    side, entry = draft.position.setup.sides[rank].id, with_sides_written_out(draft)["sides"][rank]
    rules = rules_named_by(force.position, own.side)
    names = naming_rules({}, rules, ("units", own.id), ("sides", own.side)).get(_RULES, [])
    shared = naming_rules({}, rules_named_by(draft.position, side), EVERYONE, ("sides", side)).get(_RULES, [])
    common = [*entry.get("keywords", []), *army_of(draft, entry).get("keywords", [])]
    return {
        _RULES: [name for name in stores.rules(names) if name not in shared] or None,
        "keywords": [word for word in own.keywords if word not in common] or None,
    }


def _is_copy(known: Entry, entry: Entry, key: str) -> bool:
    """Whether `known` is a copy of `entry`, whose name may have been numbered when it was added."""
    return known == entry or {**known, "name": unnumbered(known.get("name") or "")} == {"name": key, **entry}


class _EntryCopier:
    """Copies a force's profiles, weapons, powers and special rules into a scenario.

    An entry is given a new id if either side knows its own as something else.
    """

    def __init__(self, draft: Draft, rank: int, source: Armoury) -> None:
        self._own, self._other, self._source = _armoury(draft, rank), _armoury(draft, 1 - rank), source
        self.added: dict[str, dict[str, Entry]] = {table: {} for table in (*_TABLES, _RULES)}
        self.rules_copied: set[str] = set()

    def profile(self, name: str) -> str:
        """Copies a profile with its weapons and powers, and returns its id in the scenario."""
        if name not in self._source["profiles"]:
            return name
        # Its picture is in the folder of its army, where a scenario may not look.
        profile: Any = changed(self._source["profiles"][name], [], token=None)
        if self._own["profiles"].get(name) == self._source["profiles"][name]:
            profile = self._source["profiles"][name]
        if profile.get("weapons"):
            profile = changed(profile, [], weapons=self._all("weapons", profile["weapons"]))
        if (profile.get("psyker") or {}).get("powers"):
            profile = changed(profile, ["psyker"], powers=self._all("powers", profile["psyker"]["powers"]))
        return self._stocked("profiles", name, self._with_rules(profile))

    def rules(self, names: Sequence[str]) -> list[str]:
        """Copies special rules, and returns their ids in the scenario."""
        self.rules_copied.update(names)
        return self._all(_RULES, names)

    def _with_rules(self, entry: Entry) -> Entry:
        """The entry with its rules copied, and those of its modes."""
        if modes := entry.get("modes"):
            entry = {**entry, "modes": {name: self._with_rules(mode) for name, mode in modes.items()}}
        return {**entry, _RULES: self.rules(entry[_RULES])} if entry.get(_RULES) else entry

    def _all(self, table: str, names: Sequence[str]) -> list[str]:
        known = self._source[table]
        return [
            self._stocked(table, name, self._with_rules(known[name])) if name in known else name
            for name in names
        ]

    def _stocked(self, table: str, name: str, entry: Entry) -> str:
        """Adds an entry unless the scenario has it already, and returns its id there."""
        own, other = {**self._own[table], **self.added[table]}, self._other[table]
        if name in own and _is_copy(own[name], entry, name):
            return name
        if name in own or other.get(name, entry) != entry:
            entry = {"name": name, **entry}
            twin = next(
                (key for key, known in own.items() if key.startswith(name) and _is_copy(known, entry, name)),
                None,
            )
            if twin:
                return twin
            name = fresh_id(name, {*own, *other})
        self.added[table][name] = entry
        return name
