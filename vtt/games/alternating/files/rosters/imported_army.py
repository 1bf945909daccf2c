"""An army on its way from a roster to a file: its review, and the document that it makes."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from vtt.files.armies.duplicate_names import with_distinct_names
from vtt.files.documents.forms import FORMAT
from vtt.files.special_rules.entries import read_rules
from vtt.files.text.problems import Problem
from vtt.games.alternating.files.abilities.enforcing import ArmedFigures, ArmedUnit, Enforcer, Verdict
from vtt.games.alternating.files.abilities.records import Entry
from vtt.games.alternating.files.abilities.table import NamedRules
from vtt.games.alternating.files.rosters.bases import Size
from vtt.games.alternating.files.rosters.names import fresh_id, slug
from vtt.games.alternating.files.rosters.records import ImportedFigures, ImportedUnit
from vtt.games.alternating.files.rosters.remarks import Remark
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY
from vtt.wording.language import _

_COUNTED = {"whole": "enforced", "partly": "partly", "no": "text"}
_MOST_KEYWORDS, _MOST_CLAUSES = 50, 100


@dataclass
class ImportedArmy:
    """The army made from a roster, or from an army file that is read again.

    `corrections` are the bases that the player has chosen, by the `key` of a recruit. `kept` has the keys of
    the file that reading abilities does not make.
    """

    name: str
    description: str
    points: float
    limit: int | None
    units: list[ImportedUnit]
    remarks: list[Remark]
    corrections: dict[str, Size]
    kept: Entry = field(default_factory=dict)
    table: NamedRules = field(default_factory=lambda: NamedRules(own=False))

    @cached_property
    def enforcer(self) -> Enforcer:
        return Enforcer(self.units, self.table, self.kept.get("special_rules", {}))

    def use_table(self, table: NamedRules) -> None:
        """Has the abilities read anew, with those named rules."""
        self.table = table
        vars(self).pop("enforcer", None)

    @property
    def verdicts(self) -> list[Verdict]:
        """What became of each ability of each unit."""
        return [verdict for unit in self.enforcer.units for verdict in unit.verdicts]

    def counts(self) -> dict[str, int]:
        """How many abilities are enforced, partly so, or only text. Each counts once for each unit."""
        counts = Counter(verdict.enforced for verdict in self.verdicts)
        return {
            word: sum(n for kind, n in counts.items() if kind == enforced)
            for enforced, word in _COUNTED.items()
        }

    def base(self, recruit: ImportedFigures) -> Size:
        """The base of these figures: the player's correction, or else the guess."""
        return self.corrections.get(recruit.key, recruit.guess)

    def titles(self) -> list[str]:
        """The names of its units, numbered where they would be alike."""
        names = [f"{u.custom_name} ({u.name})" if u.custom_name else u.name for u in self.units]
        totals = Counter(names)
        return [f"{n} {names[: i + 1].count(n)}" if totals[n] > 1 else n for i, n in enumerate(names)]

    def general_remarks(self) -> list[Remark]:
        """The remarks on the whole army, after one for each file of named rules that cannot be read."""
        unread = (_("A file of abilities is left out. {cause}", cause=cause) for cause in self.table.troubles)
        return [*(Remark("unknown", text) for text in unread), *self.remarks]

    def warnings(self) -> list[str]:
        """A line for each thing that was guessed, and for each clause that is not enforced."""
        found = [remark.text for remark in self.general_remarks()]
        for title, armed in zip(self.titles(), self.enforcer.units, strict=True):
            unit = armed.unit
            guessed = {
                each.model[1]: each.guess
                for each in unit.recruits
                if each.key not in self.corrections and not each.entry
            }
            texts = [
                _("The base of {name} is a guess: {size}.", name=name, size=size.text)
                for name, size in guessed.items()
            ]
            texts += [remark.text for remark in unit.remarks]
            texts += [left_text(verdict) for verdict in armed.verdicts if verdict.left]
            found += [str(Problem("" if text.startswith(title) else title, text)) for text in texts]
        return found

    def document(self) -> dict[str, Any]:
        """The army as an army file holds it."""
        armed = [figures for unit in self.enforcer.units for figures in unit.figures]
        weapons, profiles, powers = (
            _Store(self.kept.get(key, {})) for key in ("weapons", "profiles", "powers")
        )
        carried = [
            (weapon.id, form)
            for each in armed
            for weapon, form in zip(each.recruit.weapons, each.weapons, strict=True)
        ]
        weapon_ids = iter(weapons.ids(carried))
        forms = [
            self._profile(each, [next(weapon_ids) for _weapon in each.weapons], powers) for each in armed
        ]
        ids = profiles.ids(
            [(each.recruit.entry.get("profile", ""), form) for each, form in zip(armed, forms, strict=True)]
        )
        by_figures, units = dict(zip(armed, ids, strict=True)), dict[str, Entry]()
        for title, unit in zip(self.titles(), self.enforcer.units, strict=True):
            name = unit.form.get("id") or fresh_id(title, units)
            units[name] = {"id": name, "name": title, **_unit(unit, by_figures, self.enforcer.rules)}
        stores = {"weapons": weapons.forms, "powers": powers.forms, "profiles": profiles.forms}
        heading = {"name": self.name, "description": self.description, "army_points": self.limit}
        parts = {**heading, **self.kept, **with_distinct_names(stores), "special_rules": self.enforcer.rules}
        given = {key: value for key, value in parts.items() if value}
        return {"format": FORMAT, "ruleset": "alternating", **given, "units": list(units.values())}

    def _profile(self, figures: ArmedFigures, weapons: list[str], powers: "_Store") -> Entry:
        """The figures' profile. Their powers are added to the store."""
        recruit = figures.recruit
        form = {
            "name": recruit.name,
            "base": self.base(recruit).written,
            **figures.profile,
            "weapons": [name for index, name in enumerate(weapons) if index not in figures.replaced],
        }
        if recruit.key in self.corrections:
            form["base"] = self.base(recruit).written
        if figures.powers:
            # A rule knows its power by the id that the name gives.
            known = [power["name"] for power in figures.powers]
            read = {slug(power["name"]): power for power in figures.powers}
            powers.forms |= {
                name: each for name, each in read.items() if recruit.entry or name not in powers.forms
            }
            form["psyker"] = {
                **form["psyker"],
                "powers": list(dict.fromkeys([*form["psyker"].get("powers", ()), *map(slug, known)])),
            }
        return form


def left_text(verdict: Verdict) -> str:
    """The line that says what is not enforced of an ability."""
    name = verdict.ability.name
    if verdict.enforced == "no":
        return _("“{name}” is kept as text.", name=name)
    return _("“{name}” is enforced but for: {clauses}", name=name, clauses=" / ".join(verdict.left))


def checksum(names: Sequence[str], rules: Mapping[str, Entry]) -> str:
    """A short code for what the named rules do, however a file spells them."""
    return _checksum(json.dumps([rules.get(name) for name in names])) if names else ""


@lru_cache(1024)
def _checksum(written: str) -> str:
    entries = {str(number): entry for number, entry in enumerate(json.loads(written)) if entry}
    read = [(rule.action, rule.effects) for rule in read_rules(VOCABULARY, entries).values()]
    return hashlib.sha256(json.dumps(read, sort_keys=True).encode()).hexdigest()[:8]


def _unit(unit: ArmedUnit, profiles: Mapping[ArmedFigures, str], rules: Mapping[str, Entry]) -> Entry:
    """A unit's entry, but for its id and its name."""
    figures: list[Entry] = []
    for each in unit.figures:
        entry = {**(each.recruit.entry or {"count": each.recruit.count}), "profile": profiles[each]}
        alike = next((other for other in figures if other["profile"] == entry["profile"]), None)
        if alike and not each.recruit.entry:
            alike["count"] += entry["count"]
        else:
            figures.append({"profile": "", **entry})
    abilities = list(unit.form.get("abilities", ()))
    for verdict in unit.verdicts:
        name, text, source = verdict.ability
        holders = [profiles[each] for each in unit.figures if verdict.ability in each.recruit.gear]
        keys = {
            "text": text,
            "enforced": verdict.enforced,
            "left": verdict.left[:_MOST_CLAUSES] if verdict.enforced == "partly" else [],
            "source": source if source != "unit" else "",
            "of": list(dict.fromkeys(holders)) if len(holders) < len(unit.figures) else [],
            "special_rules": verdict.ids,
            "checksum": checksum(verdict.ids, rules),
        }
        abilities.append({"name": name, **{key: value for key, value in keys.items() if value}})
    keywords = {"keywords": unit.form["keywords"][-_MOST_KEYWORDS:]} if "keywords" in unit.form else {}
    return {**unit.form, **keywords, **({"abilities": abilities} if abilities else {}), "figures": figures}


class _Store:
    """The weapons, the powers or the profiles of an army, by id."""

    def __init__(self, kept: Mapping[str, Entry]) -> None:
        self.forms: dict[str, Entry] = dict(kept)

    def ids(self, forms: Sequence[tuple[str, Entry]]) -> list[str]:
        """Stores the forms, each after the id that it had, if any, and returns the id of each.

        Two of one name that differ have an id each. One that differs only by its rules is numbered last, so
        that reading abilities better changes no other id.
        """
        plain: dict[str, str] = {}
        for wanted, form in forms:
            if (key := wanted or repr(_without_rules(form))) not in plain:
                plain[key] = wanted or fresh_id(form["name"], self.forms)
                self.forms[plain[key]] = form
        ids, variants = [], dict[str, str]()
        for wanted, form in forms:
            name = plain[wanted or repr(_without_rules(form))]
            if self.forms[name] != form:
                name = variants.setdefault(repr(form), fresh_id(wanted or form["name"], self.forms))
                self.forms[name] = form
            ids.append(name)
        return ids


def _without_rules(part: Any) -> Any:
    if not isinstance(part, dict):
        return part
    return sorted(
        (key, _without_rules(value))
        for key, value in part.items()
        if key not in ("special_rules", "keywords", "powers")
    )
