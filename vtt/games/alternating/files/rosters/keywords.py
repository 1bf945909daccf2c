"""The keywords of a roster's figures. Rosters give them patchily, so their detachment fills the gaps."""

import re
from collections.abc import Collection

from vtt.games.alternating.files.abilities.keywords import TYPES
from vtt.games.alternating.files.rosters.abilities import WARLORD
from vtt.games.alternating.files.rosters.figures import Group
from vtt.games.alternating.files.rosters.names import folded
from vtt.games.alternating.files.rosters.tree import Force, Selection

_MOST = 24
_FRENCH = {
    "infanterie": "infantry", "vehicule": "vehicle", "monstre": "monster", "personnage": "character",
    "vol": "fly",
    "motard": "biker", "cavalerie": "cavalry", "titanesque": "titanic", "seigneur de guerre": "warlord",
}  # fmt: skip
_DETACHMENTS = ("spearhead", "vanguard", "outrider")
# The choices of a detachment that are about the list, and not about who its troops are.
BOOKKEEPING = re.compile(
    r"(?i)\bcp\b|command cost|battle size|game ?type|total pl|^matched$|^open$|^narrative$"
)


def of_detachment(force: Force, unit: Selection) -> set[str]:
    """The keywords that a unit has from its detachment: its catalogue's, and those of its choices."""
    units = [each for each in force.selections if each.holds("unit")]
    options = [each for top in force.selections if top not in units for each in top.walk() if each is not top]
    chosen = [re.split(r": | \(", each.name) for each in options if not BOOKKEEPING.search(each.name)]
    found = {folded(name) for names in chosen for name in names[:2] if len(name) < 40}
    found |= {kind for kind in _DETACHMENTS if kind in folded(force.name)}
    if not any(each.has_faction for each in unit.walk()):
        factions = [each.keywords for each in units if each.has_faction]
        shared = frozenset.intersection(*factions) if len(factions) > 1 else frozenset()
        found |= shared - {*TYPES, "character", "fly", "hq", "troops", "psyker"} | set(
            map(folded, force.catalogue.split(" - "))
        )
    return found - {""}


def of_group(group: Group, kind: str, inherited: Collection[str], *, own_only: bool) -> frozenset[str]:
    """The keywords of a group of figures of that type. Some have only those of their `own` selection."""
    listed = frozenset().union(*(each.keywords for each in group.gear)) if own_only else group.keywords
    found = {_FRENCH.get(keyword, keyword) for keyword in listed}
    found |= (
        {"warlord"} if any(folded(each.name) in WARLORD for each in (*group.gear, *group.shared)) else set()
    )
    if found.isdisjoint(TYPES) or (kind == "infantry" and found & {"vehicle", "monster"}):
        found = found - {"vehicle", "monster"} | {kind}
    ranked = sorted({*found, *inherited} - {""}, key=lambda keyword: (keyword not in found, keyword))
    return frozenset(keyword[:60] for keyword in ranked[:_MOST])
