"""The army editor's pages for the alternating game: its profiles, weapons and powers."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from vtt.files.editing.armies import Kind
from vtt.files.editing.entries import Entry, changed, fresh_id
from vtt.games.alternating.rules.forces import WeaponType
from vtt.games.alternating.wording.terms import word
from vtt.ui.armies.entry_page import EntryPage
from vtt.ui.widgets.controls import Button
from vtt.wording.language import _, ngettext
from vtt.wording.terms import capitalised

_SKILLS = ("2+", "3+", "4+", "5+", "6+", "-")
_AMOUNTS = (*map(str, range(1, 7)), "D3", "D6", "2D3", "2D6", "3D6")
_COUNTS = tuple(map(str, range(1, 21)))
_STRENGTHS = ("x2", "+3", "+2", "+1", "user", *_COUNTS)
_MOST_MODES = 10


def starter(kind: Kind) -> Entry:
    """A new profile, weapon or power."""
    trooper = {"move": 6, "ws": "4+", "bs": "4+", "strength": 3, "toughness": 3, "wounds": 1, "attacks": 1}
    starters: dict[Kind, Entry] = {
        "profiles": {"name": _("Rifleman"), "base": 28, **trooper, "leadership": 7, "save": "4+"},
        "weapons": {"name": _("Rifle"), "type": "rapid-fire", "range": 20, "strength": 4},
        "powers": {"name": _("Mind blast"), "charge": 6, "range": 18, "mortal_wounds": "D3"},
    }
    return starters[kind]


def caption(kind: Kind, entry: Entry) -> str:
    """The caption of an entry in the editor's list."""
    if kind == "powers":
        return _("Cast on {charge}+", charge=entry["charge"])
    if modes := entry.get("modes"):
        return ngettext("{count} mode", "{count} modes", len(modes))
    return capitalised(word(entry["type"])) if entry.get("type") else ""


def icon(kind: Kind, entry: Entry) -> str:
    if kind == "powers":
        return "psychic"
    modes = (entry.get("modes") or {"": entry}).values()
    return "strike" if all(mode.get("type") == "melee" for mode in modes) else "shoot"


def expand_modes(weapon: Entry) -> Entry:
    """The weapon with its shared keys copied into each mode. A single mode becomes the weapon itself."""
    shared, modes = changed(weapon, [], name=None, modes=None, special_rules=None), weapon.get("modes") or {}
    whole = {name: {**shared, **mode} for name, mode in modes.items()}
    named = {key: weapon[key] for key in ("name", "special_rules") if weapon.get(key)}
    if len(whole) > 1:
        return {**named, "modes": whole}
    only = next(iter(whole.values()), shared)
    rules = list(dict.fromkeys([*weapon.get("special_rules", []), *only.get("special_rules", [])]))
    single: Entry = changed({**named, **changed(only, [], name=None)}, [], special_rules=rules or None)
    return single


def fill_weapon(card: EntryPage, fill_arc: Callable[[EntryPage], None]) -> None:
    modes = card.get("modes", {})
    for name in modes:
        remove = partial(card.put, modes={other: mode for other, mode in modes.items() if other != name})
        card.heading(_("Mode"))
        with card.within("modes", name):
            card.removable(card.id_of("row"), remove, partial(card.words, "name", _("Name"), usual=name))
            _fill_mode(card, fill_arc)
            card.special_rules(_("Special rules of this mode"), name)
    if not modes:
        _fill_mode(card, fill_arc)
        first = changed(card.table, [], name=None, special_rules=None)
        modes = {"mode": {"name": _("Mode {number}", number=1), **first}}
    another = {**list(modes.values())[-1], "name": _("Mode {number}", number=len(modes) + 1)}
    add = partial(card.put, modes={**modes, fresh_id("mode", modes): another})
    card.explain(_("For a weapon that can be used in several ways."), 36)
    card.buttons(Button("modes-add", _("Add a mode"), add if len(modes) < _MOST_MODES else None, icon="plus"))


def _fill_mode(card: EntryPage, fill_arc: Callable[[EntryPage], None]) -> None:
    put, melee = card.put, card.get("type") == "melee"

    def retype(kind: str) -> None:
        if kind == "melee":
            put(type=kind, range=None, shots=None, arc=None)
        else:
            put(type=kind, **({"range": 12} if melee else {}))

    types = {code: capitalised(word(code)) for code in get_args(WeaponType)}
    card.pick(card.id_of("type"), _("Type"), types, card.get("type", ""), retype)
    if not melee:
        card.amount("range", _("Range (inches)"), (1, 10_000), usual=0, whole=False, unit="in")
        card.value("shots", _("Shots"), _AMOUNTS, _("A number, or dice: you can type D3, 2D6 or D3+3."), "1")
    tip = _("A number; or “{user}”, the figure’s own, which +1 or x2 raise.", user=_("user"))
    card.value("strength", _("Strength"), _STRENGTHS, tip, "user", {"user": _("user")})
    card.amount("ap", _("Armour piercing"), (-20, 0), _("Added to the saving roll."), 0)
    card.value("damage", _("Damage"), _AMOUNTS, _("Wounds lost to each unsaved hit."), "1")
    card.amount("to_hit", _("To hit"), (-6, 6), _("Added to the hit roll."), 0)
    if not melee:
        fill_arc(card)


def fill_characteristics(card: EntryPage) -> None:
    card.amount("move", _("Move (inches)"), (0, 10_000), whole=False, unit="in")
    card.value("ws", _("Weapon skill"), _SKILLS, _("The roll that hits in melee."))
    card.value("bs", _("Ballistic skill"), _SKILLS, _("The roll that hits when shooting."))
    card.value("strength", _("Strength"), _COUNTS)
    card.amount("toughness", _("Toughness"), (1, 100))
    card.amount("wounds", _("Wounds"), (1, 1000))
    card.value("attacks", _("Attacks"), _AMOUNTS, _("A number, or dice: you can type D3, 2D6 or D3+3."))
    card.amount("leadership", _("Leadership"), (0, 100))
    card.value("save", _("Armour save"), _SKILLS, _("A dash is for none."))
    card.value("invulnerable", _("Invulnerable save"), _SKILLS, _("Armour piercing does not change it."), "-")
    card.value(
        "ignore_wounds", _("Ignores wounds on"), _SKILLS, _("Rolled for each wound that it would lose."), "-"
    )
    card.flag("fly", _("It flies"))


def fill_specialities(card: EntryPage) -> None:
    """Adds a profile's psychic powers and its damage table."""
    card.heading(_("Psychic powers"))
    if card.has("psyker", _("It is a psyker"), {"casts": 1}, _("Every psyker knows Smite.")):
        with card.within("psyker"):
            card.amount("casts", _("Powers cast"), (0, 100), usual=1)
            card.amount("denies", _("Powers denied"), (0, 100), usual=1)
            card.references("powers", "powers", _("Add a power"))
    rows = card.get("damage_table", [])
    card.heading(_("Damage table"))
    for index in range(len(rows)):
        remove = card.without("damage_table", index)
        with card.within("damage_table", index):
            left = partial(card.amount, "wounds", _("Wounds left, at most"), (1, 1000))
            card.removable(card.id_of("row"), remove, left)
            card.value("move", _("Move (inches)"), ("", *_COUNTS))
            card.value("ws", _("Weapon skill"), ("", *_SKILLS))
            card.value("bs", _("Ballistic skill"), ("", *_SKILLS))
            card.value("strength", _("Strength"), ("", *_COUNTS))
            card.value("attacks", _("Attacks"), ("", *_AMOUNTS))
        card.top += card.gui.px(10)
    least = min([card.get("wounds"), *(row["wounds"] for row in rows)])
    tip = _("A row changes the profile once it has lost wounds.")
    card.more("damage_table", _("Add a row"), {"wounds": least // 2}, 20 * (least > 1), tip)


def fill_power(card: EntryPage) -> None:
    card.amount("charge", _("Warp charge"), (2, 12), _("The score to reach on 2D6."))
    card.amount("range", _("Range (inches)"), (0, 10_000), whole=False, unit="in")
    card.option("target", _("Target"), {"enemy": _("An enemy"), "friend": _("A friend")}, usual="enemy")
    card.flag("needs_sight", _("It needs line of sight"), usual=True)
    if card.has("mortal_wounds", _("It deals mortal wounds"), "D3"):
        card.value("mortal_wounds", _("Mortal wounds"), _AMOUNTS)
    labels = {
        "move": _("Move (inches)"), "hit": _("To hit"), "wound": _("To wound"), "save": _("Armour save"),
        "strength": _("Strength"), "toughness": _("Toughness"), "attacks": _("Attacks"),
        "leadership": _("Leadership"),
    }  # fmt: skip
    card.heading(_("Modifiers to its target"))
    with card.within("modifiers"):
        for key, label in labels.items():
            card.amount(key, label, (-20, 20), usual=0)
