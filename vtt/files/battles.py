"""Building the opening position of an alternating game from its scenario and its army files."""

import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from vtt.files.armies import find_army, is_army
from vtt.files.armouries import build_profiles
from vtt.files.battle_forms import ArmouryForm, ArmyForm, BattleForm, BattleSideForm, UnitForm
from vtt.files.battle_lists import Levy, Lists
from vtt.files.documents import read_document
from vtt.files.forms import TableForm, require_format, validated
from vtt.files.problems import BadInput, Keys, Problem, bad_input, key_path
from vtt.files.staging import heading, house_rules, require_few
from vtt.files.tables import Findings, build_objectives, build_sides, build_table
from vtt.rulesets.alternating.battle import Battle, BattleSetup
from vtt.rulesets.alternating.settings import DEFAULT_RULES
from vtt.wording.language import _


def build_battle(
    document: Mapping[str, Any],
    title: str,
    source: Path | None = None,
    *,
    illegal_lists: bool = False,
    lenient: Findings | None = None,
) -> Battle:
    """Its lists are undivided. Army files are sought beside `source`.

    Raises `BadInput`, or tells `lenient` what it can.
    """
    form, findings = validated(BattleForm, document), lenient or Findings()
    armies = [_army(side, source, ["sides", index, "army"]) for index, side in enumerate(form.sides)]
    levies = _levies(form, armies, findings)
    own_limits = [a.army_points or 0 for s, a in zip(form.sides, armies, strict=True) if s.units is None]
    sides = [
        side.model_copy(update={"name": side.name or army.name})
        for side, army in zip(form.sides, armies, strict=True)
    ]
    form = form.model_copy(update={"sides": sides})
    position = _assembled(form, title, levies, max(own_limits, default=0), findings, illegal_lists)
    return position if lenient else _sound(position, findings)


def build_army(document: Mapping[str, Any], title: str, *, illegal_lists: bool = False) -> Battle:
    """The army alone beside an empty table, where a list can be judged. Raises `BadInput`."""
    army, findings = validated(ArmyForm, document), Findings()
    require_few((entry for unit in army.units for entry in unit.figures), "units")
    for number, unit in enumerate(army.units):
        for index in (index for index, entry in enumerate(unit.figures) if entry.at):
            cause = _("An army has no table: only a scenario gives “at”.")
            raise bad_input(key_path(["units", number, "figures", index, "at"]), cause)
    side = BattleSideForm(id=title[:80] or "army", name=army.name, army_points=army.army_points)
    form = BattleForm(ruleset=army.ruleset, table=TableForm(width=72, height=48), sides=[side])
    levy = Levy(side.id, army.units, build_profiles(army, findings), [])
    return _sound(_assembled(form, title, [levy], 0, findings, illegal_lists), findings)


def _army(side: BattleSideForm, source: Path | None, keys: Keys) -> ArmyForm:
    """It is checked alone first, so that its faults are reported at their places in its own file."""
    if side.army is None:
        return ArmyForm()
    place = key_path(keys)
    try:
        path = find_army(side.army, source)
        place = str(Problem(place, path.name))
        document = read_document(path)
        require_format(document)
        if not is_army(document):
            raise bad_input("", _("This is not an army file."))
        build_army(document, path.stem, illegal_lists=True)
    except BadInput as error:
        raise BadInput([Problem(place, str(problem)) for problem in error.problems]) from error
    return validated(ArmyForm, document)


def _levies(form: BattleForm, armies: Sequence[ArmyForm], findings: Findings) -> list[Levy]:
    pairs = list(zip(form.sides, armies, strict=True))
    lists = [army.units if side.units is None else side.units for side, army in pairs]
    clash = len(lists) == 2 and bool({unit.id for unit in lists[0]} & {unit.id for unit in lists[1]})
    # The scenario's own profiles serve both sides, so they may use either army's weapons and powers.
    stores = [army.model_copy(update={"profiles": {}}) for army in armies]
    levies = []
    for index, ((side, army), units) in enumerate(zip(pairs, lists, strict=True)):
        profiles = build_profiles(_merged([*stores, army, form]), findings)
        keys: Keys = ["sides", index]
        if side.units is None and side.army:
            keys, units = [*keys, "army"], [_prefixed(unit, side.id) if clash else unit for unit in units]
        levies.append(Levy(side.id, units, profiles, keys))
    if not levies:
        build_profiles(form, findings)
    require_few(entry for levy in levies for unit in levy.units for entry in unit.figures)
    return levies


def _merged(forms: Sequence[ArmouryForm]) -> ArmouryForm:
    """Of two entries with one id, the later is kept."""
    tables: dict[str, Any] = {
        key: {name: entry for form in forms for name, entry in getattr(form, key).items()}
        for key in ArmouryForm.model_fields
    }
    return ArmouryForm.model_construct(**tables)


def _prefixed(unit: UnitForm, side: str) -> UnitForm:
    named = {"id": unit.id, "embarked_in": unit.embarked_in, "origin": unit.origin}
    ids = {key: f"{re.sub('[.:]', '-', side)}-{name}" for key, name in named.items() if name}
    return unit.model_copy(update={**ids, "name": unit.name or unit.id})


def _limits(form: BattleForm, levies: Sequence[Levy], least: int) -> list[int]:
    """A22: of the two sides, in order. `least` is what their army files say."""
    stated = [side.army_points for side in form.sides if side.army_points]
    sums = [math.ceil(round(math.fsum(unit.points for unit in levy.units), 6)) for levy in levies]
    return (stated or [max([least, *sums])]) * 2


def _assembled(
    form: BattleForm, title: str, levies: Sequence[Levy], least: int, findings: Findings, illegal_lists: bool
) -> Battle:
    rules = house_rules(DEFAULT_RULES, form, findings)
    table = build_table(form, "in", "city", findings)
    sides, lists = build_sides(form.sides, table, findings), Lists(levies, form.kill_points, findings)
    setup = BattleSetup(
        **heading(form, title),
        table=table,
        sides=sides,
        objectives=build_objectives(form, table, findings),
        rules=rules,
        army_points=dict(zip((side.id for side in sides), _limits(form, levies, least), strict=False)),
    )
    position = Battle(
        setup=setup,
        units=lists.units,
        figures=lists.figures,
        status=lists.status,
        wounds=lists.wounds,
        poses=lists.roll.poses,
        score=dict.fromkeys(setup.side, 0),
    )
    # The rules can judge only lists that hold together.
    sound = not findings.problems
    lists.roll.check_room(position)
    if sound:
        lists.check_seats(position)
    if sound and not (illegal_lists or rules.allow_oversize):
        lists.check_worth(position)
    return position


def _sound(position: Battle, findings: Findings) -> Battle:
    if findings.problems:
        raise BadInput(list(dict.fromkeys(findings.problems)))
    return position
