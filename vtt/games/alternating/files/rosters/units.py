"""One unit of a roster: its figures, what it is, and what stays as text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from vtt.games.alternating.files.rosters import bases
from vtt.games.alternating.files.rosters.abilities import abilities_of, unit_keys
from vtt.games.alternating.files.rosters.damage_tables import TABLE, plain_name
from vtt.games.alternating.files.rosters.figures import Group, UnitFigures
from vtt.games.alternating.files.rosters.profiles import powers_of, profile_of, psykers
from vtt.games.alternating.files.rosters.remarks import Remark, Remarks
from vtt.games.alternating.files.rosters.tree import Profile, Selection
from vtt.games.alternating.files.rosters.weapons import Weapon, weapons_by_figure
from vtt.games.alternating.rules.forces import UnitType
from vtt.wording.language import _

MOST_WEAPONS, MOST_POWERS = 20, 20


@dataclass(frozen=True)
class ImportedFigures:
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
        """Its catalogue and its profile's name, as the key of its base's correction."""
        return " / ".join(self.model)


@dataclass(frozen=True)
class ImportedUnit:
    """A unit made from a roster.

    `name` is its datasheet's. `form` is as an army file holds it, but for its id, name and figures.
    """

    name: str
    custom_name: str
    form: dict[str, Any]
    recruits: list[ImportedFigures]
    remarks: list[Remark]

    @property
    def figures(self) -> int:
        """How many figures it has."""
        return sum(recruit.count for recruit in self.recruits)


def unit_of(
    selection: Selection,
    unit_figures: UnitFigures,
    catalogue: str,
    rules: Sequence[Profile],
    remarks: Remarks,
) -> ImportedUnit:
    """The unit that a top selection of a roster describes. `rules` are those of its detachment."""
    groups = unit_figures.groups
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
    form |= unit_keys(selection, sum(group.count for group in groups), form["type"], remarks)
    casters, recruits = psykers(groups, remarks), list[ImportedFigures]()
    for group, hands in weapons_by_figure(unit_figures, remarks).items():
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
            _add_figure(
                recruits,
                ImportedFigures(name, 1, profile, _carried(hand, name, remarks), powers, model, guess),
            )
    for group in groups:
        if not forms[group]["move"] and any(each["move"] for each in forms.values()):
            cause = _("{name} cannot move, and its unit must stay in coherency with it.", name=group.name)
            remarks.add("unknown", cause)
    if selection.holds("damage") and not any("damage_table" in each for each in forms.values()):
        remarks.add("unknown", _("Its damage table fits no figure, and is kept as text."), TABLE)
    if abilities := abilities_of(selection, unit_figures, rules, remarks):
        form["abilities"] = abilities
    return ImportedUnit(selection.name, selection.custom_name, form, recruits, remarks.listed())


def _add_figure(recruits: list[ImportedFigures], recruit: ImportedFigures) -> None:
    """Adds one figure to the list, or counts it with those that are alike."""
    for index, other in enumerate(recruits):
        if replace(other, count=1) == recruit:
            recruits[index] = replace(other, count=other.count + 1)
            return
    recruits.append(recruit)


def _carried(hand: Sequence[Weapon], name: str, remarks: Remarks) -> list[Weapon]:
    """The weapons that a figure keeps, by name, within the most that a profile holds."""
    if len(hand) > MOST_WEAPONS:
        remarks.add("unknown", _("{name} keeps only {most} of its weapons.", name=name, most=MOST_WEAPONS))
    # One of each goes before a second of any.
    firsts = [weapon for index, weapon in enumerate(hand) if index == hand.index(weapon)]
    others = [weapon for index, weapon in enumerate(hand) if index != hand.index(weapon)]
    return sorted([*firsts, *others][:MOST_WEAPONS], key=lambda weapon: weapon.name.casefold())


def _kind(group: Group, form: dict[str, Any], lead: dict[str, Any], remarks: Remarks) -> UnitType:
    """Whether a group's figures are infantry, monsters or vehicles.

    `lead` is the toughest profile of their unit.
    """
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
    """The one type that a unit has, even if its figures are of several."""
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
