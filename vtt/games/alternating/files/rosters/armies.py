"""A whole roster as an army."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from vtt.files.text.problems import BadInput, bad_input
from vtt.files.text.titles import title_of
from vtt.games.alternating.files.abilities.table import NINTH_EDITION, NamedRules
from vtt.games.alternating.files.rosters.bases import read_corrections
from vtt.games.alternating.files.rosters.command_points import command_rule
from vtt.games.alternating.files.rosters.figures import UnitFigures
from vtt.games.alternating.files.rosters.imported_army import ImportedArmy
from vtt.games.alternating.files.rosters.keywords import BOOKKEEPING
from vtt.games.alternating.files.rosters.names import fresh_id, slug
from vtt.games.alternating.files.rosters.reading import read_plain
from vtt.games.alternating.files.rosters.records import ImportedUnit
from vtt.games.alternating.files.rosters.remarks import Remark, Remarks
from vtt.games.alternating.files.rosters.tree import STATS, Force, Profile, Roster, roster_of, rounded
from vtt.games.alternating.files.rosters.units import unit_of
from vtt.games.alternating.files.scenarios import build_army
from vtt.wording.language import _
from vtt.wording.numbers import decimal

MOST_UNITS, MOST_FIGURES, MOST_IN_A_UNIT = 200, 1000, 100

# The 8th and 9th editions share it.
_GAME_ID = "28ec-711c-d87f-3aeb"
_EDITION = re.compile(r"(?i)40[,. ]?(?:000|k)\W*(?:v|edition )?(\d{1,2})")


def import_roster(path: Path) -> ImportedArmy:
    """The army in a roster file, with the player's corrections of bases. Raises `BadInput`."""
    try:
        army = army_of(roster_of(read_plain(path)), title_of(path))
        army.use_table(NamedRules())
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
            units.append(unit_of(selection, unit_figures, force, rules, own))
            units[-1].form.update(entry=slug(selection.name), detachment=detachments[-1])
            _list_keywords(units[-1], {NINTH_EDITION} if _edition(roster) == 9 else set())
    points = rounded(math.fsum(each.cost for force in roster.forces for each in force.selections))
    _check_points(roster, points, remarks)
    catalogue = next(
        force.catalogue for force in roster.forces if any(s.holds("unit") for s in force.selections)
    )
    # The name that the program gives would make every army alike.
    name = catalogue if roster.name in ("", "New Roster", "Unnamed list") else roster.name
    limit = math.ceil(roster.limit) if roster.limit >= max(points, 1) else None
    rule = command_rule(roster, points, remarks, ninth=_edition(roster) == 9)
    kept = {"special_rules": {"command-points": rule}} if rule else {}
    return ImportedArmy(name or fallback_name, roster.notes, points, limit, units, remarks.listed(), {}, kept)


def _list_keywords(unit: ImportedUnit, more: set[str]) -> None:
    """Writes the keywords that all the figures have in the unit's form, and the others in their own."""
    unit.recruits[:] = [replace(recruit, keywords=recruit.keywords | more) for recruit in unit.recruits]
    shared = frozenset.intersection(*(recruit.keywords for recruit in unit.recruits))
    for index, recruit in enumerate(unit.recruits):
        if own := recruit.keywords - shared:
            unit.recruits[index] = replace(recruit, form={**recruit.form, "keywords": sorted(own)})
    if shared:
        unit.form["keywords"] = sorted(shared)


def _edition(roster: Roster) -> int | None:
    found = _EDITION.search(roster.game)
    return int(found[1]) if found else None


def _require_our_game(roster: Roster, remarks: Remarks) -> None:
    """Raises `BadInput` for a roster of another game or edition, or with no units or profiles."""
    selections = [each for force in roster.forces for top in force.selections for each in top.walk()]
    lines = [line for each in selections for line in each.own("unit")]
    edition = _edition(roster)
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
    bare = (each.name for option in settings for each in option.walk() if each.is_bare)
    if names := [name for name in bare if not BOOKKEEPING.search(name)]:
        cause = _(
            "{detachment}: the roster gives no rule for these choices: {names}.",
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
