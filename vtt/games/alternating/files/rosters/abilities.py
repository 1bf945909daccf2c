"""A unit's abilities as texts, and which of its figures hold each."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from vtt.games.alternating.files.abilities.records import AbilityText
from vtt.games.alternating.files.forms import AbilitySource
from vtt.games.alternating.files.rosters.damage_tables import TABLE
from vtt.games.alternating.files.rosters.figures import Group, UnitFigures
from vtt.games.alternating.files.rosters.names import folded, same, words
from vtt.games.alternating.files.rosters.remarks import Remarks
from vtt.games.alternating.files.rosters.tree import Profile, Selection
from vtt.games.alternating.files.rosters.weapons import is_a_heading
from vtt.wording.language import _

MOST_ABILITIES = 100
WARLORD = ("warlord", "seigneur de guerre")
_CAPACITY = re.compile(
    r"(?i)(?:transport capacity of|can transport|transporter|transport de)\D{0,16}(\d{1,3})\b"
)


def transport_of(unit: Selection, remarks: Remarks) -> dict[str, Any]:
    """A18: a unit's `transport`, if a text gives it a capacity. Under that heading, any number will do."""
    lines = [p for each in unit.walk() for p in each.profiles if p.shape in ("prose", "transport")]
    for line in sorted(lines, key=lambda line: line.shape != "transport"):
        labelled = line.shape == "transport"
        found = _CAPACITY.search(line.text) or (re.search(r"\b(\d{1,3})\b", line.text) if labelled else None)
        if found and int(found[1]):
            return {"transport": {"capacity": int(found[1])}}
        if labelled:
            remarks.add("unknown", _("The capacity in “{name}” is not understood.", name=line.name))
    return {}


def text_of(line: Profile, source: AbilitySource) -> AbilityText | None:
    """The ability that a line of a roster holds, if any. `source` is that of a line of prose."""
    if line.shape == "weapon" and not is_a_heading(line):
        return AbilityText(line.name, line.prose, "weapon") if line.prose else None
    if line.shape == "weapon":
        return AbilityText(line.name, line.prose, source) if line.prose else None
    if line.shape in ("unit", "psyker"):
        return AbilityText(line.name, line.prose, source) if line.prose else None
    if line.shape == "power":
        return AbilityText(line.name, line.prose, "power")
    return None if line.shape == "damage" else AbilityText(line.name, line.text, source)


def held_by(selection: Selection, unit_figures: UnitFigures) -> list[AbilityText]:
    """The abilities that a selection lists. One that is only a name is an ability itself."""
    groups = unit_figures.groups
    body = any(selection is group.selection for group in groups) or any(
        selection is s.gear[0] for s in unit_figures.squads
    )
    source: AbilitySource = "unit" if body else "wargear"
    found = [text for line in selection.profiles if (text := text_of(line, source))]
    # A choice that only gives keywords, such as a mark, is no ability.
    if body or folded(selection.name) in WARLORD or (selection.is_bare and selection.keywords):
        return found
    if selection.custom_name:
        return [*found, AbilityText(selection.name, selection.custom_name, source)]
    weapons = {
        words(each.name) for group in groups for each in (*group.gear, *group.shared) if each.own("weapon")
    }
    return (
        [AbilityText(selection.name, "", source)]
        if selection.is_bare and words(selection.name) not in weapons
        else found
    )


def gear_by_figure(unit_figures: UnitFigures, remarks: Remarks) -> dict[Group, list[set[AbilityText]]]:
    """The abilities that each figure of each group holds. Wargear bought for a few goes to so many."""
    held = {group: [set[AbilityText]() for _figure in range(group.count)] for group in unit_figures.groups}
    for group, figures in held.items():
        _share_out(group.gear, figures, unit_figures, remarks)
    for squad in unit_figures.squads:
        # The rank and file come first, since a leader chooses his own.
        ranks = sorted(squad.groups, key=lambda group: -group.count)
        _share_out(squad.gear, [figure for group in ranks for figure in held[group]], unit_figures, remarks)
    return held


def _share_out(
    gear: Sequence[Selection], figures: list[set[AbilityText]], unit_figures: UnitFigures, remarks: Remarks
) -> None:
    start = 0
    for selection in gear:
        texts = held_by(selection, unit_figures)
        for_all = selection is gear[0] or selection.number >= len(figures) or _is_for_all(selection, texts)
        if not for_all:
            cause = _(
                "{name} (×{count}) goes to that many of the figures.",
                name=selection.name,
                count=selection.number,
            )
            remarks.add("guess", cause)
        for index in range(len(figures) if for_all else selection.number):
            figures[(start + index) % len(figures)].update(texts)
        start += 0 if for_all else selection.number


def _is_for_all(selection: Selection, texts: Sequence[AbilityText]) -> bool:
    """Whether wargear that a unit lists fewer times than it has figures is still meant for all of them."""
    said = " ".join(text.text for text in texts)
    of_the_unit = re.search(r"(?i)\bthis unit\b", said) and not re.search(r"includes|contains|bearer", said)
    plural, power = selection.name.endswith("s"), any(text.source == "power" for text in texts)
    return bool(of_the_unit or plural or power or not said.strip() or selection.holds("weapon"))


def abilities_of(
    unit: Selection, unit_figures: UnitFigures, rules: Sequence[Profile], remarks: Remarks
) -> list[AbilityText]:
    """All a unit's abilities, with the `rules` of its detachment, and any line that could not be used."""
    own = [text for selection in unit.walk() for text in held_by(selection, unit_figures)]
    of_detachment = [AbilityText(rule.name, rule.text, "detachment") for rule in rules]
    found = list(
        {
            text[:2]: text for text in reversed([*own, *_unused(unit, unit_figures, remarks), *of_detachment])
        }.values()
    )
    order = {text: number for number, text in reversed(list(enumerate([*own, *of_detachment])))}
    found.sort(key=lambda text: order.get(text, len(own) - 0.5))
    if left_out := found[MOST_ABILITIES:]:
        names = ", ".join(text.name for text in left_out[:MOST_ABILITIES])
        cause = _(
            "A sheet holds {most} abilities. These are left out: {names}.", most=MOST_ABILITIES, names=names
        )
        remarks.add("unknown", cause)
    return found[:MOST_ABILITIES]


def _unused(unit: Selection, unit_figures: UnitFigures, remarks: Remarks) -> Iterator[AbilityText]:
    """The damage tables and the profiles that no figure has, as text."""
    for selection in unit.walk():
        if (rows := selection.own("damage")) and remarks.about(TABLE, "unknown"):
            yield AbilityText(_(TABLE), "\n".join(row.text for row in rows))
    for line in unit_figures.spare:
        if not any(same(line.name, group.profile.name) for group in unit_figures.groups):
            remarks.add(
                "unknown", _("No figure has the profile {name}, which is kept as text.", name=line.name)
            )
            yield AbilityText(line.name, line.text)
