"""A whole roster as an army."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vtt.files.armies.duplicate_names import with_distinct_names
from vtt.files.documents.forms import FORMAT
from vtt.files.text.problems import BadInput, Problem, bad_input
from vtt.files.text.titles import title_of
from vtt.games.alternating.files.rosters.bases import Size, read_corrections
from vtt.games.alternating.files.rosters.figures import UnitFigures
from vtt.games.alternating.files.rosters.names import fresh_id, slug
from vtt.games.alternating.files.rosters.reading import read_plain
from vtt.games.alternating.files.rosters.remarks import Remark, Remarks
from vtt.games.alternating.files.rosters.tree import STATS, Force, Profile, Roster, roster_of, rounded
from vtt.games.alternating.files.rosters.units import ImportedFigures, ImportedUnit, unit_of
from vtt.games.alternating.files.scenarios import build_army
from vtt.wording.language import _
from vtt.wording.numbers import decimal

MOST_UNITS, MOST_FIGURES, MOST_IN_A_UNIT = 200, 1000, 100

# The 8th and 9th editions share it.
_GAME_ID = "28ec-711c-d87f-3aeb"
_EDITION = re.compile(r"(?i)40[,. ]?(?:000|k)\W*(?:v|edition )?(\d{1,2})")


@dataclass
class ImportedArmy:
    """The army made from a roster.

    `corrections` are the bases that the player has chosen, by the `key` of a recruit.
    """

    name: str
    description: str
    points: float
    limit: int | None
    units: list[ImportedUnit]
    remarks: list[Remark]
    corrections: dict[str, Size]

    def base(self, recruit: ImportedFigures) -> Size:
        """The base of these figures: the player's correction, or else the guess."""
        return self.corrections.get(recruit.key, recruit.guess)

    def titles(self) -> list[str]:
        """The names of its units, numbered where they would be alike."""
        names = [f"{u.custom_name} ({u.name})" if u.custom_name else u.name for u in self.units]
        totals = Counter(names)
        return [f"{n} {names[: i + 1].count(n)}" if totals[n] > 1 else n for i, n in enumerate(names)]

    def warnings(self) -> list[str]:
        """A line for each thing that was guessed, read from a sentence or not understood."""
        found = [remark.text for remark in self.remarks]
        for title, unit in zip(self.titles(), self.units, strict=True):
            guessed = {
                each.model[1]: each.guess for each in unit.recruits if each.key not in self.corrections
            }
            texts = [
                _("The base of {name} is a guess: {size}.", name=name, size=size.text)
                for name, size in guessed.items()
            ]
            texts += [
                _("Read from its text: {remark}", remark=text) if kind == "prose" else text
                for kind, text in unit.remarks
            ]
            found += [str(Problem("" if text.startswith(title) else title, text)) for text in texts]
        return found

    def document(self) -> dict[str, Any]:
        """The army as an army file holds it."""
        stores: dict[str, dict[str, Any]] = {"weapons": {}, "powers": {}, "profiles": {}}
        units: dict[str, Any] = {}
        for title, unit in zip(self.titles(), self.units, strict=True):
            figures = [
                {"profile": self._profile(each, stores), "count": each.count} for each in unit.recruits
            ]
            name = fresh_id(title, units)
            units[name] = {"id": name, "name": title, **unit.form, "figures": figures}
        heading = {"name": self.name, "description": self.description, "army_points": self.limit}
        given = {key: value for key, value in {**heading, **with_distinct_names(stores)}.items() if value}
        return {"format": FORMAT, "ruleset": "alternating", **given, "units": list(units.values())}

    def _profile(self, recruit: ImportedFigures, stores: Mapping[str, dict[str, Any]]) -> str:
        """Adds the figures' profile, weapons and powers to `stores`, and returns the profile's id."""
        form = {"name": recruit.name, "base": self.base(recruit).written, **recruit.form}
        form["weapons"] = [_stored(weapon.form, stores["weapons"]) for weapon in recruit.weapons]
        if recruit.powers:
            form["psyker"] = {
                **form["psyker"],
                "powers": [_stored(p, stores["powers"]) for p in recruit.powers],
            }
        return _stored(form, stores["profiles"])


def _stored(form: dict[str, Any], store: dict[str, Any]) -> str:
    """Adds an entry to `store` unless it is there, and returns its id.

    Two things of one name that differ have an id each.
    """
    for name, other in store.items():
        if other == form:
            return name
    name = fresh_id(form["name"], store)
    store[name] = form
    return name


def import_roster(path: Path) -> ImportedArmy:
    """The army in a roster file, with the player's corrections of bases. Raises `BadInput`."""
    try:
        army = army_of(roster_of(read_plain(path)), title_of(path))
        build_army(army.document(), "army", illegal_lists=True)
    except BadInput as error:
        raise BadInput(error.problems, str(path)) from error
    try:
        army.corrections = read_corrections()
    except BadInput as error:
        cause = _(
            "Your base sizes cannot be read, so all are guesses. {cause}", cause=str(error).split("\n")[0]
        )
        army.remarks.insert(0, Remark("unknown", cause))
    return army


def army_of(roster: Roster, fallback_name: str) -> ImportedArmy:
    """The army that a roster lists. `fallback_name` is for one that gives no name. Raises `BadInput`."""
    remarks = Remarks()
    units: list[ImportedUnit] = []
    detachments: list[str] = []
    _require_our_game(roster, remarks)
    for force in roster.forces:
        detachments.append(fresh_id(re.sub(r"[+-]?\d+ ?CP", "", force.name), detachments))
        rules = _options(force, remarks)
        for selection in (each for each in force.selections if each.holds("unit")):
            own = Remarks()
            unit_figures = UnitFigures(selection, own)
            _require_few(selection.name, sum(group.count for group in unit_figures.groups), units)
            units.append(unit_of(selection, unit_figures, force.catalogue, rules, own))
            units[-1].form.update(entry=slug(selection.name), detachment=detachments[-1])
    points = rounded(math.fsum(each.cost for force in roster.forces for each in force.selections))
    _check_points(roster, points, remarks)
    catalogue = next(
        force.catalogue for force in roster.forces if any(s.holds("unit") for s in force.selections)
    )
    # The name that the program gives would make every army alike.
    name = catalogue if roster.name in ("", "New Roster", "Unnamed list") else roster.name
    limit = math.ceil(roster.limit) if roster.limit >= max(points, 1) else None
    return ImportedArmy(name or fallback_name, roster.notes, points, limit, units, remarks.listed(), {})


def _require_our_game(roster: Roster, remarks: Remarks) -> None:
    """Raises `BadInput` for a roster of another game or edition, or with no units or profiles."""
    selections = [each for force in roster.forces for top in force.selections for each in top.walk()]
    lines = [line for each in selections for line in each.own("unit")]
    found = _EDITION.search(roster.game)
    edition = int(found[1]) if found else None
    ours = edition in (8, 9) or (edition is None and roster.game_id == _GAME_ID)
    if not ours and (edition or not any(len(line.values) == len(STATS) for line in lines)):
        cause = _(
            "This is a roster for “{game}”. Only those for the 8th and 9th editions of Warhammer 40,000 "
            "can be imported.",
            game=roster.game or _("another game"),
        )
        raise bad_input("", cause)
    if (
        not any(each.type in ("unit", "model") and (each.cost or each.holds("weapon")) for each in selections)
        and not lines
    ):
        raise bad_input("", _("This roster is empty: it has no units."))
    if not lines:
        raise bad_input("", _("No unit of this roster has a profile. Export it again, with its profiles."))
    if not ours:
        cause = _(
            "This roster is for “{game}”, and is read as one of the 8th edition.",
            game=roster.game or _("another game"),
        )
        remarks.add("guess", cause)


def _require_few(name: str, figures: int, earlier: Sequence[ImportedUnit]) -> None:
    if figures > MOST_IN_A_UNIT:
        raise bad_input(
            name, _("A unit takes at most {most} figures, not {count}.", most=MOST_IN_A_UNIT, count=figures)
        )
    if len(earlier) >= MOST_UNITS or figures + sum(unit.figures for unit in earlier) > MOST_FIGURES:
        limits = {"units": MOST_UNITS, "figures": MOST_FIGURES}
        raise bad_input("", _("A roster takes at most {units} units and {figures} figures.", **limits))


def _options(force: Force, remarks: Remarks) -> list[Profile]:
    """The rules that hold for a whole detachment, from what it lists beside its units."""
    options = [each for each in force.selections if not each.holds("unit")]
    for option in options:
        if option.cost or option.holds("weapon"):
            cause = _(
                "{name} ({points} points) has no figure’s profile, and is left out.",
                name=option.name,
                points=decimal(option.cost, "0.##"),
            )
            remarks.add("unknown", cause)
    settings = [option for option in options if not (option.cost or option.holds("weapon"))]
    if names := [each.name for option in settings for each in option.walk() if not each.children]:
        cause = _(
            "{detachment}: these choices are not enforced: {names}.",
            detachment=force.name,
            names=", ".join(names),
        )
        remarks.add("unknown", cause)
    return [*(line for option in settings for each in option.walk() for line in each.profiles), *force.rules]


def _check_points(roster: Roster, points: float, remarks: Remarks) -> None:
    numbers = {"points": decimal(points, "0.##"), "stated": decimal(roster.points, "0.##")}
    if not points:
        remarks.add("unknown", _("The roster gives no points, so the caps of A22 do not limit it."))
    if roster.points and abs(roster.points - points) > 0.01:
        remarks.add(
            "unknown", _("The roster says {stated} points, but its entries add up to {points}.", **numbers)
        )
    if 0 < roster.limit < points:
        cause = _("The roster is over its own limit of {limit} points.", limit=decimal(roster.limit, "0.##"))
        remarks.add("unknown", cause)
