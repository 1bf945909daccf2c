"""A26: a roster's weapons and their modes, and which figure carries which."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from vtt.engine.amounts import Amount
from vtt.games.alternating.files.abilities.records import AbilityText
from vtt.games.alternating.files.rosters import values
from vtt.games.alternating.files.rosters.figures import Group, Squad, UnitFigures
from vtt.games.alternating.files.rosters.names import folded, fresh_id, split_count, words
from vtt.games.alternating.files.rosters.records import HARMLESS, Weapon
from vtt.games.alternating.files.rosters.remarks import Remarks
from vtt.games.alternating.files.rosters.tree import Profile, Selection
from vtt.games.alternating.files.rosters.values import Stat
from vtt.wording.language import _

MOST_MODES = 10
_MOST_OF_ONE, _MOST_DEALT = 21, 60

_TYPES = {
    "assault": "assault|assaut",
    "heavy": "heavy|lourde?",
    "rapid-fire": "rapid ?fire|tir rapide",
    "grenade": "grenade",
    "pistol": "pistol|pistolet",
    "melee": "melee|corps a corps",
}
# Where a mode keeps its abilities until its weapon is made.
_TEXT, _TOO_NEAR = "text", "too near"
_POISON = re.compile(r"(?i)poison|wounds (?:its target )?on")
_MODE = re.compile(r"(.+?)(?:\s*[,:(\[]| [-–]) ?(.+?)[)\]]?")
_SEVERAL = re.compile(r"(?i)[&/+,]|\b(?:and|with|et|avec)\b")


class _ListedWeapon(NamedTuple):
    """`number` of a weapon, which `source` lists."""

    weapon: Weapon
    number: int
    source: Selection


def weapons_by_figure(unit_figures: UnitFigures, remarks: Remarks) -> dict[Group, list[list[Weapon]]]:
    """The weapons of each figure of each group."""
    hands: dict[Group, list[list[Weapon]]] = {
        g: [[] for _figure in range(g.count)] for g in unit_figures.groups
    }
    gear = (each for group in unit_figures.groups for each in (*group.gear[1:], *group.shared))
    known = {words(each.name): each.own("weapon") for each in gear if each.own("weapon")}
    for group in unit_figures.groups:
        for weapon, number, source in _listed_weapons(group.gear, known, remarks):
            _deal(weapon, group.count if source is group.selection else number, hands[group])
    for squad in unit_figures.squads:
        # The rank and file come first, since a leader chooses his own.
        troops = [group for group in squad.groups if "drone" not in group.selection.keywords] or squad.groups
        figures = [hand for group in sorted(troops, key=lambda g: -g.count) for hand in hands[group]]
        shares = [
            (listed_weapon, _share(listed_weapon, squad, figures, remarks))
            for listed_weapon in _listed_weapons(squad.gear, known, remarks)
        ]
        own = {id(hand): list(hand) for hand in figures}
        for listed_weapon, number in shares:
            weapon = listed_weapon.weapon
            unarmed = [hand for hand in figures if not _has_such(own[id(hand)], weapon)]
            if number > listed_weapon.number and listed_weapon.source is not squad.gear[0] and unarmed:
                # One listed for all is not for those who chose their own.
                _deal(weapon, number // len(figures) * len(unarmed), unarmed)
            else:
                _deal(weapon, number, figures)
                figures = figures[number % len(figures) :] + figures[: number % len(figures)]
    return hands


def _has_such(hand: Sequence[Weapon], weapon: Weapon) -> bool:
    """Whether a figure has a weapon that serves as this one does. Its mount's does not count."""
    own = (other for other in hand if not any("can attack with" in each.text for _mode, each in other.texts))
    return any(weapon.roles <= other.roles for other in own)


def _deal(weapon: Weapon, number: int, hands: Sequence[list[Weapon]]) -> None:
    """Shares out `number` of a weapon among the figures' lists of weapons, as evenly as can be."""
    each, spare = divmod(number, len(hands))
    for index, hand in enumerate(hands):
        # More than a profile can hold are only counted so far as to be reported.
        share = each + 1 if index < spare else each
        hand += [weapon] * min(share, _MOST_OF_ONE, _MOST_DEALT - len(hand))


def _share(
    listed_weapon: _ListedWeapon, squad: Squad, figures: Sequence[list[Weapon]], remarks: Remarks
) -> int:
    """How many there are of a weapon that the squad lists: one may be meant for all."""
    weapon, number, source = listed_weapon
    if source is squad.gear[0] or (len(figures) > 1 and number % len(figures) == 0):
        return max(number, len(figures))
    if len(figures) == 1:
        return number
    lacking = sum(not _has_such(hand, weapon) for hand in figures)
    if source.number == 1 and (2 * lacking > len(figures) or source.name.endswith("s")):
        cause = _(
            "{name} is listed once for the whole unit, and goes to each figure that has no such weapon.",
            name=weapon.name,
        )
        remarks.add("guess", cause)
        return number * len(figures)
    cause = _(
        "{name} (×{count}) is listed for no figure, and goes to the rank and file.",
        name=weapon.name,
        count=number,
    )
    remarks.add("guess", cause)
    return number


def _listed_weapons(
    gear: Sequence[Selection], known: Mapping[tuple[str, ...], list[Profile]], remarks: Remarks
) -> Iterator[_ListedWeapon]:
    """The weapons that the gear lists, each with its number.

    A weapon that is only named has the profiles that are `known` under that name in its unit.
    """
    # “Two lances” may be a mere heading over one lance, or over two.
    factors = {
        child: split_count(each.name)[0]
        for each in gear[1:]
        for child in each.children
        if len(each.children) == 1 and child.number == each.number and not each.own("weapon")
    }
    listed = {profile.name for each in gear[1:] for profile in each.own("weapon")}
    headings_of_modes = [each for each in gear[1:] if _has_modes_below(each)]
    modes = [child for each in headings_of_modes for child in each.children]
    for selection in (each for each in gear if each not in modes):
        bearer = selection is gear[0]
        profiles = [each for each in selection.own("weapon") if not (bearer and each.name in listed)]
        if selection in headings_of_modes:
            profiles = [each for child in selection.children for each in child.own("weapon")]
        if selection.is_bare and not bearer:
            profiles = known.get(words(selection.name), [])
        weapons = _weapons(selection.name, profiles, remarks, bearer=bearer)
        # What a weapon's own selection says besides may be about that weapon.
        prose = [] if bearer else selection.own("prose")
        said = [("", AbilityText(p.name, p.text, "wargear")) for p in prose]
        headings = [p for p in profiles if is_a_heading(p) and p.prose and not bearer]
        said += [("", AbilityText(p.name, p.prose, "wargear")) for p in headings]
        said = said or [("", AbilityText(p.name, p.text, "wargear")) for p in _said_above(selection, gear)]
        for weapon in (each._replace(texts=(*each.texts, *said)) for each in weapons):
            parts = [part.strip() for part in _SEVERAL.split(selection.name)]
            part = selection.name if len(weapons) == 1 else _part(weapon, parts)
            times = split_count(part)[0] if split_count(weapon.name)[0] == 1 and not bearer else 1
            yield _ListedWeapon(weapon, selection.number * max(times, factors.get(selection, 1)), selection)


def _has_modes_below(selection: Selection) -> bool:
    """Whether it is a weapon that lists each of its modes as a selection, such as “Bess - ball”."""
    below = [child.own("weapon") for child in selection.children]
    stems = {folded(_split(each.name)[0]) for own in below for each in own}
    return len(below) > 1 and all(below) and not selection.own("weapon") and stems == {folded(selection.name)}


def _said_above(selection: Selection, gear: Sequence[Selection]) -> list[Profile]:
    """The prose of the wargear that is a mere heading over the selection."""
    return [line for each in gear[1:] if selection in each.children for line in each.own("prose")]


def _part(weapon: Weapon, parts: Sequence[str]) -> str:
    """Of “Two claws and a lash”, the words for that weapon."""
    named = (part for part in parts if folded(weapon.name).removesuffix("s") in folded(part))
    return next(named, "")


def _weapons(called: str, profiles: Sequence[Profile], remarks: Remarks, *, bearer: bool) -> list[Weapon]:
    """The weapons that one selection's profiles make.

    Those that share the start of a name are modes of one.
    """
    stems: dict[str, list[tuple[Profile, dict[str, Any]]]] = {}
    for profile in profiles:
        if mode := _mode(profile, remarks):
            stems.setdefault(folded(_split(profile.name)[0]), []).append((profile, mode))
    modes = [pair for pairs in stems.values() for pair in pairs]
    types = Counter(mode["type"] for _profile, mode in modes)
    # A launcher lists its missiles, under names of their own.
    if len(stems) > 1 and not (bearer or _SEVERAL.search(called) or types["melee"] or types["grenade"]):
        remarks.add("guess", _("The profiles of {name} are taken as modes of one weapon.", name=called))
        return [_with_modes(split_count(called)[1], [(each.name, mode) for each, mode in modes], remarks)]
    return [
        _weapon(pairs[0][0].name, {"name": pairs[0][0].name, **pairs[0][1]})
        if len(pairs) == 1
        else _with_modes(_split(pairs[0][0].name)[0], [(_split(p.name)[1], m) for p, m in pairs], remarks)
        for pairs in stems.values()
    ]


def _split(name: str) -> tuple[str, str]:
    """The weapon's name and the mode's, in one such as “Plasma gun (supercharge)”."""
    found = _MODE.fullmatch(name)
    return (found[1], found[2][:1].upper() + found[2][1:]) if found else (name, name)


def _with_modes(name: str, modes: Sequence[tuple[str, dict[str, Any]]], remarks: Remarks) -> Weapon:
    table: dict[str, Any] = {}
    for called, mode in sorted(modes, key=lambda pair: pair[0])[:MOST_MODES]:
        table[fresh_id(called, table)] = {"name": called, **mode}
    if len(modes) > MOST_MODES:
        remarks.add("unknown", _("{name} keeps only {most} of its modes.", name=name, most=MOST_MODES))
    return _weapon(name, {"name": name, "modes": table})


def _weapon(name: str, form: dict[str, Any]) -> Weapon:
    """The weapon, with the abilities taken out of its form."""
    modes = form.get("modes", {"": form})
    texts = [
        (key, mode.pop(kind)) for key, mode in modes.items() for kind in (_TEXT, _TOO_NEAR) if kind in mode
    ]
    return Weapon(name, form, tuple(texts))


def is_harmless(profile: Profile) -> bool:
    """Whether a weapon's profile has no Strength and no Damage, like a smoke grenade or a mere heading."""
    return all(
        values.bare(profile.values[key]).strip("*") in ("", "-", "n/a") for key in ("strength", "damage")
    )


def is_a_heading(profile: Profile) -> bool:
    """Whether a weapon's profile is only a heading over others, or a note on them."""
    return is_harmless(profile) and (
        values.is_blank(profile.values["type"]) or not values.inches(profile.values["range"])
    )


def _mode(profile: Profile, remarks: Remarks) -> dict[str, Any] | None:
    """A weapon's profile as an army file holds a mode, or None if it is a mere heading."""
    given, name = profile.values, profile.name
    headings = dict(zip(given, (heading for heading, _value in profile.cells), strict=False))

    def read(key: str, stat: Stat, text: str | None = None) -> values.Value:
        return values.read(stat, given[key] if text is None else text, name, headings[key], remarks)

    if is_a_heading(profile):
        return None
    kind, shots = _type(profile, remarks)
    mode: dict[str, Any] = {"type": kind}
    if kind != "melee":
        mode["range"] = read("range", Stat(lambda text: values.inches(text) or None, 12))
        mode["shots"] = read("type", Stat(lambda text: values.amount(text) or None, 1), shots)
        if least := values.minimum(given["range"]):
            mode[_TOO_NEAR] = AbilityText(name, f'This weapon cannot target units within {least}".', "weapon")
    if profile.prose:
        mode[_TEXT] = AbilityText(name, profile.prose, "weapon")
    if is_harmless(profile):
        remarks.add("guess", _("{name} has no Strength and no Damage, so it only rolls to hit.", name=name))
        return {**mode, "strength": 1, HARMLESS: True}
    dice = Amount.read(values.bare(given["ap"]).removeprefix("-"))
    usual: values.Value = "user" if kind == "melee" else 4
    poisoned = _POISON.search(profile.prose) and not values.bare(given["strength"]).strip("*-")
    mode["strength"] = usual if poisoned else read("strength", Stat(values.weapon_strength, usual))
    mode["ap"] = read("ap", Stat(values.armour_penetration, -min(int(dice.mean), 6) if dice else 0))
    mode["damage"] = read("damage", Stat(lambda text: values.amount(text) or None, 1))
    return mode


def _type(profile: Profile, remarks: Remarks) -> tuple[str, str]:
    """A weapon's type, and its shots as they are written."""
    given = profile.values["type"]
    found = re.search(r"(?i)\d|\bd[36]|\*", given)
    word, shots = (given[: found.start()], given[found.start() :]) if found else (given, "1")
    for kind, pattern in _TYPES.items():
        if re.fullmatch(pattern, folded(word)):
            return kind, shots
    if re.fullmatch(_TYPES["melee"], folded(profile.values["range"])):
        return "melee", shots
    cause = _(
        "{name}: the type “{given}” has no rule here, so it fires as an assault weapon.",
        name=profile.name,
        given=given[:40],
    )
    remarks.add("unknown", cause)
    # Of two numbers, the second is for full range.
    return "assault", shots.rpartition("/")[2]
