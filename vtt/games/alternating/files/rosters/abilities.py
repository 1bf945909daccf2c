"""A unit's abilities: the few that become keys of its own, and all of them as text (A32)."""

from collections.abc import Iterator, Sequence
from typing import Any

from vtt.games.alternating.files.rosters import prose
from vtt.games.alternating.files.rosters.damage_tables import TABLE
from vtt.games.alternating.files.rosters.figures import UnitFigures
from vtt.games.alternating.files.rosters.names import same, similar, words
from vtt.games.alternating.files.rosters.remarks import Remarks
from vtt.games.alternating.files.rosters.tree import LONGEST_TEXT, Profile, Selection
from vtt.games.alternating.files.rosters.weapons import is_harmless
from vtt.games.alternating.rules.forces import UnitType
from vtt.wording.language import N_, _

MOST_ABILITIES = 50

_ARRIVALS = {
    "deep-strike": N_("“{name}” lets it deep strike (A16)."),
    "outflank": N_("“{name}” lets it outflank (A16)."),
}


def unit_keys(unit: Selection, figures: int, kind: UnitType, remarks: Remarks) -> dict[str, Any]:
    """The keys of a unit that only its abilities' text gives: `transport`, `splits` and `may_arrive`."""
    lines = [p for each in unit.walk() for p in each.profiles if p.shape in ("prose", "transport")]
    wargear = {name for each in unit.walk() for name in (each.name, *each.keywords)}
    form = _transport(lines, remarks)
    for line in dict.fromkeys(lines):
        if kind == "infantry" and prose.splits(line.text, figures):
            form["splits"] = True
            remarks.add("prose", _("“{name}” lets it split in two (A23).", name=line.name), line.name)
        way, needs = prose.arrival(line.text) or (None, "")
        if way and (not needs or any(similar(needs, name) for name in wargear)):
            form["may_arrive"] = sorted({*form.get("may_arrive", []), way})
            remarks.add("prose", _(_ARRIVALS[way], name=line.name), line.name)
    return form


def _transport(lines: Sequence[Profile], remarks: Remarks) -> dict[str, Any]:
    form: dict[str, Any] = {}
    for line in sorted(lines, key=lambda line: line.shape != "transport"):
        seats = prose.capacity(line.text, labelled=line.shape == "transport")
        if seats and not form:
            form["capacity"] = seats
            cause = _("Its capacity is {count}. Who may ride is not enforced.", count=seats)
            remarks.add("prose", cause, line.name)
        elif line.shape == "transport" and not seats:
            remarks.add("unknown", _("The capacity in “{name}” is not understood.", name=line.name))
    if not form:
        return {}
    for line in lines:
        if prose.is_open_topped(line.text):
            form["firing_points"] = form["capacity"]
            remarks.add("prose", _("“{name}” lets its passengers shoot (A18).", name=line.name), line.name)
        if prose.must_disembark(line.text):
            form["must_disembark"] = True
            remarks.add("prose", _("“{name}” makes it a drop pod (A19).", name=line.name), line.name)
    return {"transport": form}


def abilities_of(
    unit: Selection, unit_figures: UnitFigures, rules: Sequence[Profile], remarks: Remarks
) -> list[dict[str, str]]:
    """A unit's `abilities`, as an army file holds them.

    It is asked last, since each says what was applied of it: the players must not apply that again.
    """
    texts = [
        *_texts(unit, unit_figures, remarks),
        *_names(unit, unit_figures, remarks),
        *((r.name, r.text) for r in rules),
    ]
    found = list(dict.fromkeys(texts))
    if left_out := found[MOST_ABILITIES:]:
        names = ", ".join(name for name, _text in left_out[:MOST_ABILITIES])
        cause = _(
            "A sheet holds {most} abilities. These are left out: {names}.", most=MOST_ABILITIES, names=names
        )
        remarks.add("unknown", cause)
    abilities = []
    for name, text in found[:MOST_ABILITIES]:
        if prose.mentions_invulnerable_save(text) and not remarks.about(name, "prose"):
            cause = _("“{name}”: this invulnerable save has a condition, or is for others.", name=name)
            remarks.add("unknown", cause)
        applied = [_("Already applied: {remark}", remark=each) for each in remarks.about(name, "prose")[:3]]
        whole = "\n".join([text[: LONGEST_TEXT + 1], *applied])
        abilities.append({"name": name, "text": whole} if whole else {"name": name})
    return abilities


def _texts(unit: Selection, unit_figures: UnitFigures, remarks: Remarks) -> Iterator[tuple[str, str]]:
    """The name and the text of each profile or rule that is kept as text."""
    for selection in unit.walk():
        for line in selection.profiles:
            if line.shape in ("unit", "psyker") or (line.shape == "weapon" and not is_harmless(line)):
                if line.prose:
                    yield line.name, line.prose
            elif line.shape != "damage":
                yield line.name, line.text
        if (rows := selection.own("damage")) and remarks.about(TABLE, "unknown"):
            yield _(TABLE), "\n".join(row.text for row in rows)
    for line in unit_figures.spare:
        if not any(same(line.name, group.profile.name) for group in unit_figures.groups):
            remarks.add(
                "unknown", _("No figure has the profile {name}, which is kept as text.", name=line.name)
            )
            yield line.name, line.text


def _names(unit: Selection, unit_figures: UnitFigures, remarks: Remarks) -> Iterator[tuple[str, str]]:
    """Wargear of which the roster says nothing more, and the names that the player gave to his own."""
    bodies = {unit, *(group.selection for group in unit_figures.groups)}
    weapons = {words(each.name) for each in unit.walk() if each.own("weapon")}
    gear = [each for each in unit.walk() if each not in bodies]
    bare = [each for each in gear if each.is_bare and words(each.name) not in weapons]
    if names := dict.fromkeys(each.name for each in bare if not each.keywords):
        remarks.add("unknown", _("The roster has only the name of: {names}.", names=", ".join(names)))
    yield from ((each.name, each.custom_name) for each in gear if each.custom_name or each in bare)
