"""One unit of a roster: its figures, what it is, and what stays as text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from vtt.games.alternating.files.abilities.records import AbilityText
from vtt.games.alternating.files.rosters import bases, keywords
from vtt.games.alternating.files.rosters.abilities import (
    MOST_ABILITIES,
    abilities_of,
    gear_by_figure,
    transport_of,
)
from vtt.games.alternating.files.rosters.damage_tables import TABLE, plain_name
from vtt.games.alternating.files.rosters.figures import Group, UnitFigures
from vtt.games.alternating.files.rosters.profiles import powers_of, profile_of, psykers
from vtt.games.alternating.files.rosters.records import ImportedFigures, ImportedUnit, Weapon
from vtt.games.alternating.files.rosters.remarks import Remarks
from vtt.games.alternating.files.rosters.tree import Force, Profile, Selection
from vtt.games.alternating.files.rosters.weapons import weapons_by_figure
from vtt.games.alternating.rules.forces import UnitType
from vtt.wording.language import _

MOST_WEAPONS, MOST_POWERS = 20, 20


def unit_of(
    selection: Selection,
    unit_figures: UnitFigures,
    force: Force,
    rules: Sequence[Profile],
    remarks: Remarks,
) -> ImportedUnit:
    """The unit that a top selection of a roster describes. `rules` are those of its detachment."""
    groups = unit_figures.groups
    forms = {group: profile_of(group, remarks) for group in groups}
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
    form |= transport_of(selection, remarks)
    gear, inherited = gear_by_figure(unit_figures, remarks), keywords.of_detachment(force, selection)
    casters, recruits = psykers(groups, remarks), list[ImportedFigures]()
    for group, hands in weapons_by_figure(unit_figures, remarks).items():
        walks = forms[group]["ws"] in ("2+", "3+", "4+") and not forms[group].get("fly")
        guess = bases.guess(kinds[group], group.keywords, forms[group], fights=walks)
        model = (force.catalogue, plain_name(group.profile))
        if kinds[group] != form["type"]:
            forms[group]["glyph"] = "trooper" if kinds[group] == "infantry" else "walker"
        # A drone has keywords of its own, and not those of the squad that it goes with.
        own_only = group is not groups[0] and "drone" in group.selection.keywords
        known = keywords.of_group(group, kinds[group], inherited, own_only=own_only)
        known |= {"character"} if form.get("character") and group is lead else set()
        least_move = forms[group].pop("least_move", 0)
        for index, hand in enumerate(hands):
            # A squad that is one psyker casts once, not once for each figure.
            casts = group in casters and (index == 0 or any(each.own("psyker") for each in group.gear))
            profile = {**forms[group], "psyker": casters[group]} if casts else forms[group]
            powers = powers_of(group, remarks)[:MOST_POWERS] if casts else []
            name = group.name if group.selection is selection else group.selection.custom_name or group.name
            weapons = _carried(hand, name, remarks)
            # A weapon's abilities are held by those who carry it.
            held = {text for text in gear[group][index] if not _is_about_weapons(text, unit_figures)}
            held |= {text for weapon in weapons for _mode, text in weapon.texts}
            held = {text for text in held if casts or text.source != "power"}
            figure = ImportedFigures(
                name, 1, profile, weapons, powers, model, guess, known, frozenset(held), least_move
            )
            _add_figure(recruits, figure)
    for group in groups:
        if not forms[group]["move"] and any(each["move"] for each in forms.values()):
            cause = _("{name} cannot move, and its unit must stay in coherency with it.", name=group.name)
            remarks.add("unknown", cause)
    if selection.holds("damage") and not any("damage_table" in each for each in forms.values()):
        remarks.add("unknown", _("Its damage table fits no figure, and is kept as text."), TABLE)
    abilities = abilities_of(selection, unit_figures, rules, remarks)
    abilities += dict.fromkeys(
        t
        for r in recruits
        for w in r.weapons
        for _mode, t in w.texts
        if t[:2] not in [a[:2] for a in abilities]
    )
    return ImportedUnit(
        selection.name, selection.custom_name, form, recruits, remarks.listed(), abilities[:MOST_ABILITIES]
    )


def _is_about_weapons(text: AbilityText, unit_figures: UnitFigures) -> bool:
    """Whether an ability is a weapon's own, or is listed by the wargear that a weapon is."""
    gear = (each for group in unit_figures.groups for each in (*group.gear, *group.shared))
    armed = (each for each in gear if each.own("weapon") and not each.holds("unit"))
    return text.source == "weapon" or (
        text.source == "wargear" and any(p.name == text.name for e in armed for p in e.own("prose"))
    )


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
