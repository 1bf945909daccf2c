"""The sets of rules that a player can pick from."""

from collections.abc import Sequence
from typing import NamedTuple

from vtt.files.problems import BadInput
from vtt.files.variants import variants_for
from vtt.session.house_rules.sets import HouseRules
from vtt.wording.language import _, spoken


class Entry(NamedTuple):
    """A file that cannot be opened has no `house`, and its `note` says why."""

    id: str
    name: str
    note: str
    house: HouseRules | None


def entries(start: HouseRules, start_name: str) -> list[Entry]:
    """`start` is what the table has now. Each set is as it would be on that table."""
    listed = [
        Entry("start", start_name, "", start),
        Entry("standard", _("Standard rules"), _("Every setting has its default."), start.standard_here()),
    ]
    for path, variant in variants_for(start.ruleset).items():
        # A player's own may have the name of a shipped one.
        key = path.stem + "-own" * any(entry.id == path.stem for entry in listed)
        if isinstance(variant, BadInput):
            listed.append(Entry(key, path.name, str(BadInput(variant.problems[:1], path.name)), None))
        else:
            listed.append(
                Entry(key, spoken(variant.name), spoken(variant.description), start.loading(variant.house))
            )
    return listed


def matching(listed: Sequence[Entry], house: HouseRules, picked: str = "") -> Entry | None:
    """Of several that are alike, the one that was `picked`."""
    alike = [entry for entry in listed if entry.house == house]
    return next((entry for entry in alike if entry.id == picked), alike[0] if alike else None)
