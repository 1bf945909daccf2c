"""What the two armies bring: weapons, powers, profiles and units."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from vtt.engine import position
from vtt.engine.amounts import NONE, ONE, Amount
from vtt.engine.setup import Text
from vtt.engine.special.records import searchable

WeaponType = Literal["assault", "heavy", "rapid-fire", "grenade", "pistol", "melee"]
UnitType = Literal["infantry", "vehicle", "monster"]
Enforced = Literal["whole", "partly", "no"]
Reserve = Literal["edge", "deep-strike", "outflank"]
# `hit`, `wound` and `save` modify the die, so that more is always better.
Stat = Literal["move", "hit", "wound", "save", "strength", "toughness", "attacks", "leadership"]

# A skill or a save that no D6 reaches: "-" on a sheet.
NEVER = 7
SMITE = "smite"


@dataclass(frozen=True, kw_only=True)
class Mode:
    """One way to use a weapon. Its Strength is `strength`, plus the figure's own `times` over.

    The `id` is the weapon's, or WEAPON:MODE if it has several.
    """

    id: str
    # Shots are keys, and a name in two languages has no hash.
    name: Text = field(hash=False)
    type: WeaponType
    range: float = 0.0
    shots: Amount = ONE
    strength: Amount = NONE
    times: int = 1
    ap: int = 0
    damage: Amount = ONE
    to_hit: int = 0
    arc: float | None = None
    # T14: a special rule lets it fire in an assault chain; or with no sight of its target; or only alone.
    handy: bool = False
    blind: bool = False
    alone: bool = False

    @property
    def is_assault_or_pistol(self) -> bool:
        """A6: whether it may fire in an assault chain."""
        return self.handy or self.type in ("assault", "pistol")


BARE_HANDS = Mode(id="bare-hands", name="", type="melee")


@dataclass(frozen=True, kw_only=True)
class Weapon:
    """A weapon, with each mode in which it can be used."""

    id: str
    name: Text
    modes: tuple[Mode, ...]


@dataclass(frozen=True, kw_only=True)
class Power:
    """A30: a psychic power, which deals `mortal_wounds`, lays `modifiers` on a unit, or sets off a rule.

    Its target must have its `keyword`, if it has one, and may have to be the `nearest` in sight. On a test of
    `surge_from` or more it deals `surge_wounds` instead.
    """

    id: str
    name: Text
    charge: int
    range: float
    target: Literal["enemy", "friend"] = "enemy"
    needs_sight: bool = True
    mortal_wounds: Amount | None = None
    modifiers: Mapping[Stat, int] = field(default_factory=dict)
    text: Text = ""
    keyword: str = ""
    nearest: bool = False
    surge_from: int = 0
    surge_wounds: Amount | None = None


@dataclass(frozen=True, kw_only=True)
class Psyker:
    """A figure's casts and denials for a turn, and the `powers` that it knows beside smite."""

    casts: int = 1
    denies: int = 1
    powers: tuple[Power, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Bracket:
    """A27: a row of a damage table, which holds with `wounds` or fewer left. None changes nothing."""

    wounds: int
    move: float | None = None
    ws: int | None = None
    bs: int | None = None
    strength: Amount | None = None
    attacks: Amount | None = None


@dataclass(frozen=True, kw_only=True)
class Profile(position.Profile):
    """A figure's characteristics and weapons."""

    move: float
    ws: int
    bs: int
    strength: Amount
    toughness: int
    wounds: int
    attacks: Amount
    leadership: int
    save: int
    weapons: tuple[Weapon, ...] = ()
    invulnerable: int = NEVER
    ignore_wounds: int = NEVER
    fly: bool = False
    psyker: Psyker | None = None
    damage_table: tuple[Bracket, ...] = ()

    @property
    def weapon_names(self) -> Mapping[str, str]:
        return {mode.id: searchable(mode.name) for weapon in self.weapons for mode in weapon.modes}


@dataclass(frozen=True, kw_only=True)
class Figure(position.Figure):
    """One model. Its `team` is its unit."""

    profile: Profile


@dataclass(frozen=True, kw_only=True)
class Ability:
    """A32: an ability as its text gives it. If it is only partly `enforced`, `left` has the other clauses."""

    name: Text
    text: Text = ""
    enforced: Enforced = "no"
    left: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Unit(position.Unit):
    """A unit of an army list. `arrivals` are the kinds of reserve that it may start in."""

    points: float
    type: UnitType = "infantry"
    entry: str | None = None
    detachment: str = ""
    origin: str | None = None
    character: bool = False
    splits: bool = False
    arrivals: tuple[Reserve, ...] = ("edge",)
    abilities: tuple[Ability, ...] = ()
