"""A roster as its program wrote it: forces, selections and profiles."""

import html
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from vtt.files.text.problems import bad_input
from vtt.games.alternating.files.rosters.names import folded
from vtt.games.alternating.files.rosters.reading import DEEPEST, too_deep
from vtt.wording.language import _

MOST_SELECTIONS, MOST_OF_ONE, MOST_POINTS = 10_000, 1000, 100_000
LONGEST_NAME, LONGEST_TEXT = 120, 4000

ProfileKind = Literal["unit", "weapon", "psyker", "power", "transport", "damage", "prose"]
STATS = ("move", "ws", "bs", "strength", "toughness", "wounds", "attacks", "leadership", "save")

# As English and French catalogues head their columns.
_HEADINGS = {
    "move": "m|move|movement|mouvement",
    "ws": "ws|weapon skill|cc",
    "bs": "bs|ballistic skill|ct",
    "strength": "s|str|strength|f|force",
    "toughness": "t|toughness|e|endurance",
    "wounds": "w|wounds|pv|remaining w|remaining wounds|wounds remaining|w remaining|pv restants",
    "attacks": "a|attacks|attaques",
    "leadership": "ld|leadership|cd|commandement",
    "save": "save|sv|svg|sauvegarde",
    "range": "range|portee",
    "type": "type",
    "ap": "ap|pa",
    "damage": "d|damage|dmg|degats",
    "casts": "cast|casts|manifest|manifester|lancer",
    "denies": "deny|denies|abjurer",
    "charge": "warp charge|charge warp",
    "capacity": "capacity|transport capacity|capacite",
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split("|")}
_KINDS: Mapping[ProfileKind, set[str]] = {
    "unit": set(STATS),
    "weapon": {"range", "type", "strength", "ap", "damage"},
    "psyker": {"casts", "denies"},
    "power": {"charge"},
    "transport": {"capacity"},
}


def column_of(heading: str) -> str:
    """The army file's key for a column's heading, or else the heading itself."""
    return _COLUMNS.get(folded(heading), heading)


@dataclass(frozen=True)
class Profile:
    """A line of characteristics, or a rule. Its type's name is open-ended, so its columns say what it is."""

    name: str
    cells: tuple[tuple[str, str], ...]

    @cached_property
    def values(self) -> Mapping[str, str]:
        """Its cells, by the army file's key for each column."""
        return {column_of(heading): value for heading, value in self.cells}

    @cached_property
    def shape(self) -> ProfileKind:
        """What it describes, judged by its columns."""
        tracks = len(self.values) > 1 and next(iter(self.values)) == "wounds"
        fitting = (shape for shape, columns in _KINDS.items() if columns <= self.values.keys())
        return next(fitting, "damage" if tracks else "prose")

    @property
    def prose(self) -> str:
        """What is written outside the columns that have a meaning here."""
        cells = (text for key, text in self.values.items() if key not in _HEADINGS and text.strip("-"))
        # Some catalogues escape a sign twice.
        return html.unescape(" ".join(cells))

    @cached_property
    def text(self) -> str:
        """All its cells that are filled, as one text."""
        filled = [(heading, value) for heading, value in self.cells if value.strip("-")]
        return filled[0][1] if len(filled) == 1 else "; ".join(f"{key}: {value}" for key, value in filled)


@dataclass(frozen=True, eq=False)
class Selection:
    """An entry of a roster, such as a unit, a figure or a weapon.

    `number` is a total, not one for each parent. `points` leave out its children's.
    """

    name: str
    custom_name: str
    type: str
    number: int
    points: float
    keywords: frozenset[str]
    profiles: tuple[Profile, ...]
    children: tuple["Selection", ...]
    command_points: float = 0
    has_faction: bool = False

    def walk(self) -> Iterator["Selection"]:
        """Itself, and every selection under it."""
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def is_bare(self) -> bool:
        """Whether it is only a name, with no profile and nothing under it."""
        return not (self.profiles or self.children)

    def own(self, shape: ProfileKind) -> list[Profile]:
        """Its own profiles of that kind."""
        return [profile for profile in self.profiles if profile.shape == shape]

    def holds(self, shape: ProfileKind) -> bool:
        """Whether it, or any selection under it, has a profile of that kind."""
        return any(each.own(shape) for each in self.walk())

    @property
    def cost(self) -> float:
        """Its points, with those of all that is under it."""
        return rounded(math.fsum(each.points for each in self.walk()))


@dataclass(frozen=True)
class Force:
    """A detachment of a roster."""

    name: str
    catalogue: str
    rules: tuple[Profile, ...]
    selections: tuple[Selection, ...]


@dataclass(frozen=True)
class Roster:
    """A whole roster, with its nested `forces` in one list.

    `points` and `limit` are as its header states them, or 0.
    """

    name: str
    game: str
    game_id: str
    points: float
    limit: float
    notes: str
    forces: tuple[Force, ...]


def rounded(number: float) -> float:
    """The number as an int if it is whole, or else rounded to three decimals."""
    return int(number) if number == int(number) else round(number, 3)


def roster_of(plain: Mapping[str, Any]) -> Roster:
    """The roster in the data that `read_plain` gives. Raises `BadInput`."""
    if not isinstance(plain, Mapping):
        raise bad_input("", _("This is not a roster from BattleScribe or New Recruit."))
    _require_small(plain)
    return Roster(
        name=_name(plain, "customName") or _name(plain),
        game=_name(plain, "gameSystemName"),
        game_id=_name(plain, "gameSystemId"),
        points=_points(plain, "costs"),
        limit=_points(plain, "costLimits"),
        notes=_text(plain, "customNotes"),
        forces=tuple(_forces(plain)),
    )


def _require_small(plain: Mapping[str, Any]) -> None:
    level, count = [plain], 0
    # In the file, each of these levels is a list and then an item of it.
    for _depth in range(DEEPEST // 2):
        level = [item for each in level for key in ("forces", "selections") for item in _items(each, key)]
        if (count := count + len(level)) > MOST_SELECTIONS:
            raise bad_input("", _("The roster has more than {most} selections.", most=MOST_SELECTIONS))
    if level:
        raise too_deep()


def _forces(parent: Mapping[str, Any]) -> Iterator[Force]:
    for plain in _items(parent, "forces"):
        name = _name(plain, "customName") or _name(plain)
        yield Force(name, _name(plain, "catalogueName"), _profiles(plain), _selections(plain))
        yield from _forces(plain)


def _selections(parent: Mapping[str, Any]) -> tuple[Selection, ...]:
    return tuple(
        Selection(
            name=_name(plain) or "?",
            custom_name=_name(plain, "customName"),
            type=_name(plain, "type"),
            number=number,
            points=_points(plain, "costs"),
            has_faction=any(
                folded(_name(each)).startswith("faction ") for each in _items(plain, "categories")
            ),
            keywords=frozenset(
                folded(_name(category)).removeprefix("faction ") for category in _items(plain, "categories")
            ),
            profiles=_profiles(plain),
            children=_selections(plain),
            command_points=_points(plain, "costs", ("cp", "pc")),
        )
        for plain in _items(parent, "selections")
        if (number := max(int(_number(plain, _name(plain, "number") or "1", MOST_OF_ONE)), 0))
    )


def _profiles(parent: Mapping[str, Any]) -> tuple[Profile, ...]:
    found = [
        Profile(
            _name(plain) or "?",
            # Older files have the value as an attribute.
            tuple(
                (_name(c), _text(c, "$text") or _text(c, "value")) for c in _items(plain, "characteristics")
            ),
        )
        for plain in _items(parent, "profiles")
    ]
    found += [Profile(_name(r) or "?", (("", _text(r, "description")),)) for r in _items(parent, "rules")]
    if notes := _text(parent, "customNotes"):
        found.append(Profile(_("Notes"), (("", notes),)))
    return tuple(dict.fromkeys(found))


def _points(parent: Mapping[str, Any], key: str, names: Sequence[str] = ("pts", "pt", "points")) -> float:
    costs = (cost for cost in _items(parent, key) if folded(_name(cost)) in names)
    return rounded(sum(_number(parent, _name(cost, "value") or "0", MOST_POINTS) for cost in costs))


def _number(parent: Mapping[str, Any], text: str, most: int) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not abs(number) <= most:
        cause = _("A number up to {most} is needed here, not “{given}”.", most=most, given=text[:40])
        raise bad_input(_name(parent), cause)
    return number


def _items(parent: Mapping[str, Any], key: str) -> list[Mapping[str, Any]]:
    items = parent.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, Mapping) for item in items):
        raise bad_input(_name(parent), _("The roster is damaged: “{key}” is not a list of entries.", key=key))
    return items


def _text(parent: Mapping[str, Any], key: str) -> str:
    given = parent.get(key)
    text = given.strip() if isinstance(given, str) else ""
    cut = text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"
    return re.sub(r"[^\S\n]+|[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]", " ", cut).strip()


def _name(parent: Mapping[str, Any], key: str = "name") -> str:
    return " ".join(_text(parent, key).split())[:LONGEST_NAME]
