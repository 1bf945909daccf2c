"""A figure's profile, as an army file holds it, but for its base and its weapons."""

import re
from collections.abc import Sequence
from typing import Any

from vtt.games.alternating.files.rosters import values
from vtt.games.alternating.files.rosters.damage_tables import TABLE, Row, rows_of
from vtt.games.alternating.files.rosters.figures import Group
from vtt.games.alternating.files.rosters.names import likeness, similar, words
from vtt.games.alternating.files.rosters.remarks import Remarks
from vtt.games.alternating.files.rosters.tree import Profile, ProfileKind, Selection
from vtt.games.alternating.files.rosters.values import STAT_READERS, Stat
from vtt.wording.language import _

_MOST_ROWS = 20
# In inches, for a power whose range is no number.
_USUAL_RANGE = 18


def profile_of(group: Group, remarks: Remarks) -> dict[str, Any]:
    """A group's characteristics and saves, as an army file's profile holds them."""
    form = _stats(group, remarks)
    if found := re.search(r"([2-6])\+\+", group.profile.values["save"]):
        form["invulnerable"] = f"{found[1]}+"
    if group.keywords & {"fly", "vol"}:
        form["fly"] = True
    return form


def _profiles(gear: Sequence[Selection], *shapes: ProfileKind) -> list[Profile]:
    return [profile for each in gear for profile in each.profiles if profile.shape in shapes]


def _stats(group: Group, remarks: Remarks) -> dict[str, Any]:
    """A group's line of characteristics, with its damage table if it has one."""
    line = group.profile
    starred = any("*" in value for value in line.values.values())
    nearby = _profiles(group.gear, "unit", "damage") + _profiles(group.shared, "unit")
    if starred and not _profiles(group.gear, "damage"):
        nearby += _profiles(group.shared, "damage")
    rows = rows_of(line, nearby, remarks)
    given = {**line.values, **(rows[0].values if rows else {})}
    if rows and values.whole(given["wounds"]) is None:
        given["wounds"] = str(rows[0].most)
    headings = dict(zip(line.values, (heading for heading, _value in line.cells), strict=False))

    def read(key: str, text: str, stat: Stat) -> values.Value:
        return values.read(stat, text, group.name, headings[key], remarks)

    form: dict[str, Any] = {key: read(key, given[key], stat) for key, stat in STAT_READERS.items()}
    if least := values.minimum(given["move"]):
        form["least_move"] = least
    table = [
        {"wounds": row.most}
        | {
            key: read(key, text, Stat(STAT_READERS[key].reader, form[key]))
            for key, text in row.values.items()
        }
        for row in _lower(rows, form["wounds"], remarks)
    ]
    return {**form, "damage_table": table} if table else form


def _lower(rows: Sequence[Row], wounds: int, remarks: Remarks) -> list[Row]:
    """The rows below the healthiest that fit a figure with that many wounds."""
    fitting = {row.most: row for row in rows[1:] if 0 < row.most < wounds}
    kept = list(fitting.values())[:_MOST_ROWS]
    if len(kept) < len(rows) - 1:
        remarks.add(
            "unknown", _("Some rows of the damage table do not fit the profile, and are not enforced."), TABLE
        )
    return kept


def psykers(unit: Sequence[Group], remarks: Remarks) -> dict[Group, dict[str, Any]]:
    """A30: how many powers each group of psykers casts and denies.

    Where the squad is the psyker, one figure casts for it.
    """
    lines = {group: found[0] for group in unit if (found := _profiles(group.gear, "psyker"))}
    for line in dict.fromkeys(each for group in unit for each in _profiles(group.shared, "psyker")):
        caster = max(
            unit,
            key=lambda group: (similar(line.name, group.name), -group.count, likeness(line.name, group.name)),
        )
        lines.setdefault(caster, line)
    forms: dict[Group, dict[str, Any]] = {
        group: {
            key: values.read(
                Stat(lambda text: 0 if values.is_blank(text) else values.whole(text), 1),
                line.values[key],
                group.name,
                heading,
                remarks,
            )
            for key, (heading, _value) in zip(line.values, line.cells, strict=False)
            if key in ("casts", "denies")
        }
        for group, line in lines.items()
    }
    if not forms and (marked := [group for group in unit if "psyker" in group.keywords]):
        caster = min(marked, key=lambda group: group.count)
        cause = _(
            "{name} is a psyker with no psyker’s profile: it casts one power and denies one.",
            name=caster.name,
        )
        remarks.add("guess", cause)
        forms[caster] = {"casts": 1, "denies": 1}
    return forms


def powers_of(group: Group, remarks: Remarks) -> list[dict[str, Any]]:
    """A group's psychic powers as an army file holds them, before their texts are read. Smite is left out."""
    powers = []
    for line in dict.fromkeys(_profiles([*group.gear, *group.shared], "power")):
        if words(line.name) in (("smite",), ("chatiment",)):
            continue
        charge = values.whole(line.values["charge"], 2, 12)
        if not charge:
            remarks.add(
                "unknown", _("The power “{name}” has no warp charge, so it cannot be cast.", name=line.name)
            )
            continue
        friendly = "friendly" in line.prose or "enemy" not in line.prose
        power = {
            "name": line.name,
            "charge": charge,
            "range": values.inches(line.values.get("range", "")) or _USUAL_RANGE,
        }
        aim = {"target": "friend" if friendly else "enemy", "needs_sight": "visible" in line.prose}
        powers.append({**power, **aim, "text": line.prose or line.name})
    return powers
