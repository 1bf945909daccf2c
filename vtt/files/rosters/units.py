"""One unit of a roster: its figures, what it is, and what stays as text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from vtt.files.rosters import bases, prose
from vtt.files.rosters.damage_tables import plain_name
from vtt.files.rosters.figures import Group, Muster
from vtt.files.rosters.names import akin, same
from vtt.files.rosters.profiles import powers_of, profile_of, psykers
from vtt.files.rosters.remarks import Remark, Remarks
from vtt.files.rosters.tree import LONGEST_TEXT, Profile, Selection
from vtt.files.rosters.weapons import Weapon, arm, is_harmless
from vtt.rulesets.alternating.forces import UnitType
from vtt.wording.language import _

MOST_WEAPONS, MOST_POWERS, MOST_ABILITIES = 20, 20, 50


@dataclass(frozen=True)
class Recruit:
    """`count` figures that are alike. The correction of a base is remembered under its `model`."""

    name: str
    count: int
    form: dict[str, Any]
    weapons: list[Weapon]
    powers: list[dict[str, Any]]
    model: tuple[str, str]
    guess: bases.Size

    @property
    def key(self) -> str:
        return " / ".join(self.model)


@dataclass(frozen=True)
class ImportedUnit:
    """`name` is its datasheet's. `form` is as an army file holds it, but for its id, name and figures."""

    name: str
    custom_name: str
    form: dict[str, Any]
    recruits: list[Recruit]
    remarks: list[Remark]

    @property
    def figures(self) -> int:
        return sum(recruit.count for recruit in self.recruits)


def unit_of(
    selection: Selection, muster: Muster, catalogue: str, rules: Sequence[Profile], remarks: Remarks
) -> ImportedUnit:
    """`rules` are those of its detachment."""
    groups = muster.groups
    forms = {group: profile_of(group, groups, remarks) for group in groups}
    lead = max(groups, key=lambda group: (forms[group]["wounds"], forms[group]["toughness"]))
    kinds = {group: _kind(group, forms[group], forms[lead], remarks) for group in groups}
    form: dict[str, Any] = {"points": max(selection.cost, 0), "type": _unit_type(kinds, lead, remarks)}
    if lead.keywords & {"character", "personnage"}:
        form["character"] = True
    elif (
        lead.keywords & {"hq", "qg"}
        and [group.count for group in groups] == [1]
        and form["type"] == "infantry"
    ):
        form["character"] = True
        remarks.add("guess", _("It is a lone HQ figure with no Character keyword, and is taken as one."))
    form |= _from_prose(selection, sum(group.count for group in groups), form["type"], remarks)
    own = _abilities(selection, muster, remarks)
    if abilities := _listed([*own, *((rule.name, rule.text) for rule in rules)], remarks):
        form["abilities"] = abilities
    casters, recruits = psykers(groups, remarks), list[Recruit]()
    for group, hands in arm(muster, remarks).items():
        walks = forms[group]["ws"] in ("2+", "3+", "4+") and not forms[group].get("fly")
        guess = bases.guess(kinds[group], group.keywords, forms[group], fights=walks)
        model = (catalogue, plain_name(group.profile))
        if kinds[group] != form["type"]:
            forms[group]["glyph"] = "trooper" if kinds[group] == "infantry" else "walker"
        for index, hand in enumerate(hands):
            # A squad that is one psyker casts once, not once for each figure.
            casts = group in casters and (index == 0 or any(each.own("psyker") for each in group.gear))
            profile = {**forms[group], "psyker": casters[group]} if casts else forms[group]
            powers = powers_of(group, remarks)[:MOST_POWERS] if casts else []
            name = group.name if group.selection is selection else group.selection.custom_name or group.name
            _enlist(recruits, Recruit(name, 1, profile, _carried(hand, name, remarks), powers, model, guess))
    return ImportedUnit(selection.name, selection.custom_name, form, recruits, remarks.listed())


def _enlist(recruits: list[Recruit], recruit: Recruit) -> None:
    for index, other in enumerate(recruits):
        if replace(other, count=1) == recruit:
            recruits[index] = replace(other, count=other.count + 1)
            return
    recruits.append(recruit)


def _carried(hand: Sequence[Weapon], name: str, remarks: Remarks) -> list[Weapon]:
    if len(hand) > MOST_WEAPONS:
        remarks.add("unknown", _("{name} keeps only {most} of its weapons.", name=name, most=MOST_WEAPONS))
    # One of each goes before a second of any.
    firsts = [weapon for index, weapon in enumerate(hand) if index == hand.index(weapon)]
    others = [weapon for index, weapon in enumerate(hand) if index != hand.index(weapon)]
    return sorted([*firsts, *others][:MOST_WEAPONS], key=lambda weapon: weapon.name.casefold())


def _kind(group: Group, form: dict[str, Any], lead: dict[str, Any], remarks: Remarks) -> UnitType:
    keywords = group.keywords
    # A gun and its crew share their keywords.
    if form["toughness"] < lead["toughness"] and form["wounds"] <= 2:
        return "infantry"
    if keywords & {"vehicle", "building", "vehicule", "batiment"}:
        return "vehicle"
    if keywords & {"monster", "monstre"}:
        return "monster"
    if (
        form["toughness"] >= 6
        and form["wounds"] >= 8
        and not keywords & {"infantry", "infanterie", "character"}
    ):
        remarks.add(
            "guess", _("{name} has no keyword for its type, and is taken as a vehicle.", name=group.name)
        )
        return "vehicle"
    return "infantry"


def _unit_type(kinds: dict[Group, UnitType], lead: Group, remarks: Remarks) -> UnitType:
    numbers = Counter[UnitType]()
    for group, kind in kinds.items():
        numbers[kind] += group.count
    if len(numbers) == 1:
        return kinds[lead]
    if numbers["infantry"] > 3 * numbers[kinds[lead]]:
        remarks.add("guess", _("Its figures are of several types. The whole unit counts as infantry."))
        return "infantry"
    remarks.add(
        "guess", _("Its figures are of several types. The whole unit has that of {name}.", name=lead.name)
    )
    return kinds[lead]


def _from_prose(unit: Selection, figures: int, kind: UnitType, remarks: Remarks) -> dict[str, Any]:
    lines = [p for each in unit.walk() for p in each.profiles if p.shape in ("prose", "transport")]
    wargear = [name for each in unit.walk() for name in (each.name, *each.keywords)]
    form: dict[str, Any] = {}
    for line in dict.fromkeys(lines):
        seats = prose.capacity(line.text, labelled=line.shape == "transport")
        if seats and "transport" not in form:
            form["transport"] = {"capacity": seats}
            cause = _("It carries {count} figures. Who may ride is not enforced.", count=seats)
            remarks.add("prose", cause)
        elif line.shape == "transport" and not seats:
            remarks.add("unknown", _("The capacity in “{name}” is not understood.", name=line.name))
        if kind == "infantry" and prose.splits(line.text, figures):
            form["splits"] = True
            remarks.add("prose", _("“{name}” lets it split in two (A23).", name=line.name))
        way, needs = prose.arrival(line.text) or (None, "")
        if way and (not needs or any(akin(needs, name) for name in wargear)):
            form["may_arrive"] = sorted({*form.get("may_arrive", []), way})
            deep, flank = (
                _("“{name}” lets it deep strike (A16).", name=line.name),
                _("“{name}” lets it outflank (A16).", name=line.name),
            )
            remarks.add("prose", deep if way == "deep-strike" else flank)
    for line in lines if "transport" in form else ():
        if prose.is_open_topped(line.text):
            form["transport"]["firing_points"] = form["transport"]["capacity"]
            remarks.add("prose", _("“{name}” lets its passengers shoot (A18).", name=line.name))
        if prose.must_disembark(line.text):
            form["transport"]["must_disembark"] = True
            remarks.add("prose", _("“{name}” makes it a drop pod (A19).", name=line.name))
    return form


def _abilities(unit: Selection, muster: Muster, remarks: Remarks) -> Iterator[tuple[str, str]]:
    """A32: every word that the roster has for the unit."""
    bodies = {group.selection for group in muster.groups} | {squad.gear[0] for squad in muster.squads}
    for selection in unit.walk():
        if not (selection in bodies or selection.profiles or selection.children):
            yield selection.name, ""
        if selection.custom_name and selection not in bodies:
            yield selection.name, selection.custom_name
        for line in selection.profiles:
            if (line.shape == "weapon" and not is_harmless(line)) or line.shape in ("unit", "psyker"):
                yield from [(line.name, line.prose)] if line.prose else []
            elif line.shape != "damage":
                yield line.name, line.text
            if (
                line.shape == "prose"
                and prose.mentions_invulnerable_save(line.text)
                and not any(f"“{line.name}”" in remark.text for remark in remarks.listed())
            ):
                remarks.add(
                    "unknown",
                    _(
                        "“{name}”: this invulnerable save has a condition, or is for others.",
                        name=line.name,
                    ),
                )
        if rows := selection.own("damage"):
            yield (
                _("Damage table"),
                "\n".join(" | ".join(value or "-" for _key, value in row.cells) for row in rows),
            )
    for line in muster.spare:
        if not any(same(line.name, group.profile.name) for group in muster.groups):
            remarks.add(
                "unknown", _("No figure has the profile {name}, which is kept as text.", name=line.name)
            )
            yield line.name, line.text


def _listed(abilities: Sequence[tuple[str, str]], remarks: Remarks) -> list[dict[str, str]]:
    found = list(dict.fromkeys(abilities))
    if left_out := found[MOST_ABILITIES:]:
        names = ", ".join(name for name, _text in left_out[:MOST_ABILITIES])
        cause = _(
            "A sheet holds {most} abilities. These are left out: {names}.", most=MOST_ABILITIES, names=names
        )
        remarks.add("unknown", cause)
    return [
        {"name": name, "text": text[: LONGEST_TEXT + 1]} if text else {"name": name}
        for name, text in found[:MOST_ABILITIES]
    ]
