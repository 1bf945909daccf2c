"""An army as it is read from a roster, before its abilities become rules."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from vtt.games.alternating.files.abilities.keywords import Traits
from vtt.games.alternating.files.abilities.records import AbilityText
from vtt.games.alternating.files.rosters.bases import Size
from vtt.games.alternating.files.rosters.names import folded
from vtt.games.alternating.files.rosters.remarks import Remark

# A key of a weapon's form until its rules are made: it has no Strength and no Damage.
HARMLESS = "harmless"


class Weapon(NamedTuple):
    """A weapon. `form` is as an army file holds it, and `id` is its own there if it has one already.

    Each of its `texts` is an ability, after the key of its mode; or after "" if it is the whole weapon's.
    """

    name: str
    form: dict[str, Any]
    texts: tuple[tuple[str, AbilityText], ...] = ()
    id: str = ""

    @property
    def roles(self) -> set[str]:
        """What its modes serve as: "melee", "pistol", "grenade" or "gun"."""
        types = {mode["type"] for mode in self.form.get("modes", {"": self.form}).values()}
        return {kind if kind in ("melee", "pistol", "grenade") else "gun" for kind in types}


@dataclass(frozen=True)
class ImportedFigures:
    """`count` figures that are alike. The correction of a base is remembered under its `model`.

    They hold the abilities in `gear` themselves. Those of an army that is read again have an `entry` already.
    """

    name: str
    count: int
    form: dict[str, Any]
    weapons: list[Weapon]
    powers: list[dict[str, Any]]
    model: tuple[str, str]
    guess: Size
    keywords: frozenset[str] = frozenset()
    gear: frozenset[AbilityText] = frozenset()
    least_move: float = 0
    entry: dict[str, Any] = field(default_factory=dict)

    @property
    def key(self) -> str:
        """Its catalogue and its profile's name, as the key of its base's correction."""
        return " / ".join(self.model)


@dataclass(frozen=True)
class ImportedUnit:
    """A unit made from a roster.

    `name` is its datasheet's. `form` is as an army file holds it, but for its figures and its `abilities`.
    """

    name: str
    custom_name: str
    form: dict[str, Any]
    recruits: list[ImportedFigures]
    remarks: list[Remark]
    abilities: list[AbilityText] = field(default_factory=list)

    @property
    def figures(self) -> int:
        """How many figures it has."""
        return sum(recruit.count for recruit in self.recruits)

    @property
    def _lead(self) -> ImportedFigures:
        return max(self.recruits, key=lambda each: each.form["wounds"])

    def follows(self, recruit: ImportedFigures) -> bool:
        """Whether those figures only go with the unit: drones, or a character's or a vehicle's helpers."""
        if "drone" in recruit.keywords and "drone" not in self.recruits[0].keywords:
            return True
        stands_out = not self._lead.keywords.isdisjoint(("character", "vehicle", "monster"))
        return stands_out and 2 * recruit.form["wounds"] <= self._lead.form["wounds"]

    def traits(self, recruit: ImportedFigures) -> Traits:
        """What a keyword is matched against, for some of its figures. A follower has only its own name."""
        names, keywords = [recruit.name, recruit.model[1]], recruit.keywords
        if self.follows(recruit):
            keywords -= {folded(self._lead.model[1])} - {folded(recruit.model[1])}
        else:
            names.append(self.name)
        weapons = tuple(weapon.name for weapon in recruit.weapons)
        return Traits(keywords, tuple(dict.fromkeys(names)), weapons, self.form.get("detachment", ""))
