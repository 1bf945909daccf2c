"""Reading the abilities of a saved army again, with today's grammar and the player's corrections."""

import copy
import json
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from vtt.engine.terrain import MILLIMETRES
from vtt.files.documents.reading import read_document
from vtt.files.scenarios.drafts import Document
from vtt.files.text.problems import BadInput
from vtt.files.text.titles import title_of
from vtt.games.alternating.files.abilities.records import AbilityText, Entry
from vtt.games.alternating.files.abilities.table import NamedRules
from vtt.games.alternating.files.rosters.bases import Size
from vtt.games.alternating.files.rosters.imported_army import ImportedArmy, checksum
from vtt.games.alternating.files.rosters.names import folded, slug, words
from vtt.games.alternating.files.rosters.records import ImportedFigures, ImportedUnit, Weapon
from vtt.games.alternating.files.rosters.remarks import Remark
from vtt.games.alternating.files.scenarios import build_army_with_tokens
from vtt.games.alternating.rules.forces import SMITE
from vtt.games.alternating.rules.position import Battle
from vtt.wording.language import _, localised

# What format 1 wrote after the text of an ability.
_APPLIED = re.compile(r"\n?(?:Already applied|Déjà appliqué)\s?:.*")
_SAVES = {
    "invulnerable": r"(\d)\+ invul|invul\D{0,24}(\d)\+",
    "ignore_wounds": r"(?s)(?:lose|perd).*?(?:on a|sur)\D{0,12}(\d)",
}


def has_abilities(document: Document) -> bool:
    """Whether an army has any text that could be read."""
    return any(unit.get("abilities") for unit in document.get("units", ()))


def reread_army(path: Path) -> ImportedArmy:
    """The army in a file, with the rules that came from its abilities made anew. Raises `BadInput`."""
    try:
        document = read_document(path)
        position = build_army_with_tokens(document, path, None, illegal_lists=True)
    except BadInput as error:
        raise BadInput(error.problems, str(path)) from error
    plain: Entry = json.loads(json.dumps(document))
    saved, edited = copy.deepcopy(plain), list[Entry]()
    for unit, before in zip(plain.get("units", ()), saved.get("units", ()), strict=True):
        own = [each for each in _listed(before) if _is_edited(each, saved)]
        unit["abilities"], before["abilities"] = own, [each for each in _listed(before) if each not in own]
        edited += own
    made = {
        name
        for unit in saved.get("units", ())
        for each in unit["abilities"]
        for name in each.get("special_rules", ())
    }
    _drop_rules(plain, made - {name for each in edited for name in each["special_rules"]})
    name = localised(plain.get("name") or title_of(path))
    units = [_unit(plain, saved, index, position, name) for index in range(len(plain.get("units", ())))]
    remarks = []
    if not any(unit.form.get("keywords") for unit in units):
        cause = _(
            "This army has no keywords, so a rule for some of its units may reach none. Import its roster "
            "again."
        )
        remarks.append(Remark("guess", cause))
    for title in dict.fromkeys(localised(each["name"]) for each in edited):
        cause = _("You have changed the rule of “{name}”, so it is kept and not read again.", name=title)
        remarks.append(Remark("guess", cause))
    kept = {key: value for key, value in plain.items() if key != "units"}
    points = sum(unit.points for unit in position.units.values())
    return ImportedArmy(name, "", points, None, units, remarks, {}, kept, NamedRules())


def _listed(unit: Entry) -> list[Entry]:
    return [each if isinstance(each, dict) else {"name": each} for each in unit.get("abilities", ())]


def _is_edited(ability: Entry, army: Entry) -> bool:
    """Whether the player has changed or removed a rule that was made from the ability."""
    made, rules = ability.get("special_rules", ()), army.get("special_rules", {})
    return bool(made) and ability.get("checksum") != checksum(made, rules)


def _drop_rules(part: Any, names: Collection[str]) -> None:
    """Takes those rules out of an army's data, wherever they are defined or given."""
    for inner in part if isinstance(part, list) else list(part.values()) if isinstance(part, dict) else ():
        _drop_rules(inner, names)
    if isinstance(part, dict) and (rules := part.pop("special_rules", None)):
        left = (
            {n: r for n, r in rules.items() if n not in names}
            if isinstance(rules, dict)
            else [n for n in rules if n not in names]
        )
        part |= {"special_rules": left} if left else {}


def _unit(army: Entry, saved: Entry, index: int, position: Battle, army_name: str) -> ImportedUnit:
    """One unit of the `army`, which is the one `saved` without the rules that its abilities made."""
    form = army["units"][index]
    unit, profiles = (
        position.units[form["id"]],
        [army["profiles"][each["profile"]] for each in form["figures"]],
    )
    carried = {name: army["weapons"][name] for profile in profiles for name in profile.get("weapons", ())}
    powers = {
        localised(army["powers"][name].get("name", name))
        for p in profiles
        for name in p.get("psyker", {}).get("powers", ())
        if name != SMITE
    }
    abilities: dict[AbilityText, list[str]] = {}
    modes: dict[AbilityText, dict[str, list[str]]] = {}
    for each in _listed(saved["units"][index]):
        text = AbilityText(
            localised(each["name"]),
            _APPLIED.sub("", localised(each.get("text", ""))),
            each.get("source", "unit"),
        )
        if "enforced" not in each:
            text = _with_source(text, carried, powers)
        abilities[text] = each.get("of") or _who_had_it(text, form, army)
        if text.source in ("weapon", "wargear"):
            modes[text] = _modes_with(each, {name: saved["weapons"][name] for name in carried})
    inherited = {
        *map(folded, (*unit.keywords, *army_name.split(" - "))),
        *["character"] * (unit.character and not unit.keywords),
    }
    recruits = [
        _figures(army, entry, abilities, modes, inherited, position, form) for entry in form["figures"]
    ]
    kept = {key: value for key, value in form.items() if key != "figures" and value != []}
    return ImportedUnit(
        localised(unit.name),
        "",
        {"type": unit.type, "points": unit.points, **kept},
        recruits,
        [],
        list(abilities),
    )


def _modes_with(ability: Entry, weapons: Mapping[str, Entry]) -> dict[str, list[str]]:
    """The keys of the modes that have an ability, by weapon: those that had its rules, or else its name."""
    rules = set(ability.get("special_rules", ()))
    had = {
        name: [
            key
            for key, mode in {"": weapon, **weapon.get("modes", {})}.items()
            if rules.intersection(mode.get("special_rules", ()))
        ]
        for name, weapon in weapons.items()
    }
    named = {name: _modes_named(localised(ability["name"]), weapon) for name, weapon in weapons.items()}
    # Rules that are alike have one id, so another weapon's ability may have made the same.
    both = {name: [key for key in keys if key in named[name]] for name, keys in had.items()}
    return next((each for each in (both, had) if any(each.values())), named)


def _modes_named(name: str, weapon: Entry) -> list[str]:
    """The keys of the modes that a roster's line of that name is, or "" if it is the whole weapon."""
    title, modes = re.sub(r" \d+$", "", localised(weapon.get("name", ""))), weapon.get("modes", {})
    if not modes or words(name) == words(title):
        return [""] * (words(name) == words(title))
    called = {key: localised(mode.get("name", key)) for key, mode in modes.items()}
    return [key for key, own in called.items() if words(name) in (words(own), words(f"{title} {own}"))]


def _with_source(ability: AbilityText, weapons: Mapping[str, Entry], powers: Collection[str]) -> AbilityText:
    """An ability of an army that does not say whose each is."""
    if ability.name in powers or ability.text.startswith("Warp Charge:"):
        return AbilityText(
            ability.name,
            ability.text.rpartition("Details: ")[2],
            "power" if ability.name in (*powers, "Smite") else "unit",
        )
    return (
        ability._replace(source="weapon")
        if any(_modes_named(ability.name, each) for each in weapons.values())
        else ability
    )


def _saves_in(ability: AbilityText) -> Iterator[tuple[str, str]]:
    """The keys of a profile that an earlier reading may have set from the text, each with its score."""
    for key, pattern in _SAVES.items():
        yield from (
            (key, f"{next(filter(None, found.groups()))}+") for found in re.finditer(pattern, ability.text)
        )


def _who_had_it(ability: AbilityText, unit: Entry, army: Entry) -> list[str]:
    """The profiles that an earlier reading gave the ability's save to."""
    names = [each["profile"] for each in unit["figures"]]
    return [
        name
        for name in names
        if any(army["profiles"][name].get(key) == score for key, score in _saves_in(ability))
    ]


def _figures(
    army: Entry,
    entry: Entry,
    abilities: Mapping[AbilityText, list[str]],
    modes: Mapping[AbilityText, Mapping[str, list[str]]],
    inherited: set[str],
    position: Battle,
    unit: Entry,
) -> ImportedFigures:
    form = copy.deepcopy(army["profiles"][entry["profile"]])
    figure = next(
        f for f in position.figures.values() if (f.unit, f.profile.id) == (unit["id"], entry["profile"])
    )
    weapons = []
    for name in form.pop("weapons", ()):
        weapon = copy.deepcopy(army["weapons"][name])
        texts = tuple((key, text) for text, keys in modes.items() for key in keys[name])
        weapons.append(Weapon(localised(weapon.get("name", name)), weapon, texts, name))
    gear = {
        each for each, holders in abilities.items() if entry["profile"] in holders and each.source != "weapon"
    }
    for key, score in (found for each in gear for found in _saves_in(each)):
        if form.get(key) == score:
            del form[key]
    gear |= {text for weapon in weapons for _mode, text in weapon.texts}
    base, title = figure.profile.base, localised(figure.profile.name)
    size = Size(base.shape, *(round(side * MILLIMETRES["in"], 1) for side in (base.length, base.width)))
    keywords = frozenset({*inherited, *map(folded, position.keywords_of(figure.id))})
    if figure.profile.wounds < max(
        position.figures[name].profile.wounds for name in position.survivors[figure.unit]
    ):
        # The unit gives these to all its figures, but a drone or a gunner is none of them.
        keywords -= {"character", "vehicle", "monster"} - set(figure.profile.keywords)
    count = int(entry.get("count", 1))
    form = {**form, "leadership": figure.profile.leadership, "wounds": figure.profile.wounds}
    powers = _powers_read(army, form, abilities)
    return ImportedFigures(
        title, count, form, weapons, powers, ("", title), size, keywords, frozenset(gear), entry=entry
    )


def _powers_read(army: Entry, profile: Entry, abilities: Collection[AbilityText]) -> list[Entry]:
    """Copies of the profile's powers that have a text to read. Their readings replace those in the army."""
    names = {slug(each.name): each.name for each in abilities if each.source == "power"}
    known = [name for name in profile.get("psyker", {}).get("powers", ()) if name in names and name != SMITE]
    return [{**copy.deepcopy(army["powers"][name]), "name": names[name]} for name in known]
