"""The sets of rules that a player can pick from."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from vtt.files.scenarios.variants import variant_folder, variants_for
from vtt.files.text.problems import BadInput
from vtt.session.house_rules.sets import HouseRules
from vtt.wording.language import _, localised
from vtt.wording.rulebook.changes import change_text

_SUMMARISED = 3


class VariantEntry(NamedTuple):
    """One set of rules in the list. `own` is its file, if that is the player's.

    A file that cannot be opened has no `house`, and its `note` says why.
    """

    id: str
    name: str
    note: str
    house: HouseRules | None
    own: Path | None = None


def variant_entries(start: HouseRules, start_name: str) -> list[VariantEntry]:
    """The rules to pick from: the table's own (`start`), the standard ones, and each variant.

    Each set is as it would be on that table.
    """
    listed = [
        VariantEntry("start", start_name, "", start),
        VariantEntry(
            "standard", _("Standard rules"), _("Every setting has its default."), start.standard_here()
        ),
    ]
    for path, variant in variants_for(start.ruleset).items():
        # A player's own may have the name of a shipped one.
        key = f"{path.stem}-own" if any(entry.id == path.stem for entry in listed) else path.stem
        own = path if path.parent == variant_folder() else None
        if isinstance(variant, BadInput):
            listed.append(
                VariantEntry(key, path.name, str(BadInput(variant.problems[:1], path.name)), None, own)
            )
        else:
            house = start.loading(variant.house)
            listed.append(
                VariantEntry(
                    key, localised(variant.name), localised(variant.description) or summary(house), house, own
                )
            )
    return listed


def mix_entries(mixes: Sequence[HouseRules]) -> list[VariantEntry]:
    """The entries for rules that were edited and not saved. All but the first are numbered."""
    numbers = ["" if rank == 1 else f" {rank}" for rank in range(1, len(mixes) + 1)]
    return [
        VariantEntry("mix" + number.strip(), _("Your own mix") + number, summary(house), house)
        for number, house in zip(numbers, mixes, strict=True)
    ]


def summary(house: HouseRules) -> str:
    """The rules' first few changes from the standard, one to a line."""
    changes = house.changes_from(house.standard_here())
    lines = [change_text(house.ruleset, change, from_default=True) for change in changes[:_SUMMARISED]]
    if len(changes) > _SUMMARISED:
        lines.append("…")
    return "\n".join(lines)


def matching_entry(
    listed: Sequence[VariantEntry], house: HouseRules, picked: str = ""
) -> VariantEntry | None:
    """The entry that has these rules, if any. Of several, it is the one that was `picked`."""
    alike = [entry for entry in listed if entry.house and entry.house.plays_as(house)]
    return next((entry for entry in alike if entry.id == picked), alike[0] if alike else None)
