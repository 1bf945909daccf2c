"""Building the opening position of an alternating game from its scenario and its army files."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from vtt.files.armies.duplicate_names import duplicate_names
from vtt.files.armies.sides import (
    ArmyReader,
    require_unplaced,
    share_an_id,
    with_army_looks,
    with_colour_and_tokens,
    with_side,
    with_side_prefix,
)
from vtt.files.documents.forms import TableForm, validated
from vtt.files.game_files import Brought
from vtt.files.scenarios.starting_position import (
    house_rules,
    require_few_in_entries,
    setup_fields,
    with_commanders,
)
from vtt.files.scenarios.tables import ProblemCollector, build_objectives, build_sides, build_table
from vtt.files.special_rules.attaching import SideFiles, with_special_rules
from vtt.files.text.problems import BadInput, Keys
from vtt.files.text.titles import title_of
from vtt.games.alternating.files.forms import (
    AlternatingScenarioForm,
    AlternatingSideForm,
    ArmouryForm,
    ArmyForm,
)
from vtt.games.alternating.files.profiles import build_profiles
from vtt.games.alternating.files.units import SideList, UnitBuilder
from vtt.games.alternating.rules.position import Battle, BattleSetup
from vtt.games.alternating.rules.settings import DEFAULT_RULES


def build_battle(
    document: Mapping[str, Any],
    title: str,
    source: Path | None = None,
    *,
    illegal_lists: bool = False,
    lenient: ProblemCollector | None = None,
    brought: Brought = (None, None),
) -> Battle:
    """The opening position of a scenario's document.

    Its lists are undivided. Army files are sought beside `source`.
    Raises `BadInput`, or tells `lenient` what it can.
    """
    form, findings = validated(AlternatingScenarioForm, document), lenient or ProblemCollector()
    findings.problems += duplicate_names(document)
    reader = ArmyReader(ArmyForm, form.ruleset, partial(build_army_with_tokens, illegal_lists=True))
    named = [reader.read(side.army, source, rank) for rank, side in enumerate(form.sides)]
    files = [reader.read(brought[rank], source, rank) if brought[rank] else a for rank, a in enumerate(named)]
    armies = [file.form for file in files]
    side_lists = _side_lists(form, [file.form for file in named], armies, findings)
    own_limits = [a.army_points or 0 for s, a in zip(form.sides, armies, strict=True) if s.units is None]
    sides = [
        side.model_copy(update={"name": side.name or army.name})
        for side, army in zip(form.sides, armies, strict=True)
    ]
    form = form.model_copy(update={"sides": sides})
    position = _assembled(form, title, side_lists, max(own_limits, default=0), findings, illegal_lists)
    forces = [
        SideFiles(side, file.form, own.units, own.keys, file is not named[rank])
        for rank, (side, file, own) in enumerate(zip(sides, files, side_lists, strict=True))
    ]
    position = with_special_rules(position, form, forces, findings)
    position = with_commanders(position, lambda unit: unit.character)
    position = with_army_looks(position, files, (form.profiles, source), brought, findings)
    return position if lenient else _sound(position, findings)


def build_army(
    document: Mapping[str, Any],
    title: str,
    *,
    illegal_lists: bool = False,
    lenient: ProblemCollector | None = None,
) -> Battle:
    """The army alone beside an empty table, where a list can be judged. Raises `BadInput`."""
    army, findings = validated(ArmyForm, document), lenient or ProblemCollector()
    findings.problems += duplicate_names(document)
    require_unplaced([unit.figures for unit in army.units])
    side = AlternatingSideForm(id=title[:80] or "army", name=army.name, army_points=army.army_points)
    form = AlternatingScenarioForm(ruleset=army.ruleset, table=TableForm(width=72, height=48), sides=[side])
    side_list = SideList(side.id, army.units, build_profiles(army, findings), [])
    position = _assembled(form, title, [side_list], 0, findings, illegal_lists)
    position = with_special_rules(position, form, [SideFiles(side, army, army.units, [])], findings)
    return position if lenient else _sound(position, findings)


def build_army_with_tokens(
    document: Mapping[str, Any],
    path: Path,
    lenient: ProblemCollector | None = None,
    *,
    illegal_lists: bool = False,
) -> Battle:
    """As `build_army`, in its colours and with the pictures beside its file."""
    army, findings = validated(ArmyForm, document), lenient or ProblemCollector()
    position = build_army(document, title_of(path), illegal_lists=illegal_lists, lenient=findings)
    side = with_colour_and_tokens(position.setup.sides[0], army.colour, [(army.profiles, path)], findings)
    return with_side(position, side) if lenient else _sound(with_side(position, side), findings)


def _side_lists(
    form: AlternatingScenarioForm,
    named: Sequence[ArmyForm],
    armies: Sequence[ArmyForm],
    findings: ProblemCollector,
) -> list[SideList]:
    """Each side's list of units, with the profiles that it may use.

    `armies` are those that the scenario has `named`, but for any that the players brought.
    """
    pairs = list(zip(form.sides, armies, strict=True))
    lists = [army.units if side.units is None else side.units for side, army in pairs]
    # The scenario's own profiles serve both sides, so they may use either army's weapons and powers.
    stores = [army.model_copy(update={"profiles": {}}) for army in named]
    side_lists = []
    for index, ((side, army), units) in enumerate(zip(pairs, lists, strict=True)):
        profiles = build_profiles(_merged([*stores, army, form]) if army is named[index] else army, findings)
        keys: Keys = ["sides", index]
        if side.units is None and army.units:
            keys = [*keys, "army"]
            if share_an_id(lists):
                units = [with_side_prefix(unit, side.id, "embarked_in", "origin") for unit in units]
        side_lists.append(SideList(side.id, units, profiles, keys))
    if not side_lists:
        build_profiles(form, findings)
    require_few_in_entries(
        entry for side_list in side_lists for unit in side_list.units for entry in unit.figures
    )
    return side_lists


def _merged(forms: Sequence[ArmouryForm]) -> ArmouryForm:
    """The weapons, powers and profiles of all the forms. Of two entries with one id, the later is kept."""
    tables: dict[str, Any] = {
        key: {name: entry for form in forms for name, entry in getattr(form, key).items()}
        for key in ArmouryForm.model_fields
    }
    return ArmouryForm.model_construct(**tables)


def _limits(form: AlternatingScenarioForm, side_lists: Sequence[SideList], least: int) -> list[int]:
    """A22: the points limits of the two sides, in order. `least` is what their army files say."""
    stated = [side.army_points for side in form.sides if side.army_points]
    sums = [
        math.ceil(round(math.fsum(unit.points for unit in side_list.units), 6)) for side_list in side_lists
    ]
    if len(stated) == 2:
        return stated
    shared = stated[0] if stated else max([least, *sums])
    return [shared, shared]


def _assembled(
    form: AlternatingScenarioForm,
    title: str,
    side_lists: Sequence[SideList],
    least: int,
    findings: ProblemCollector,
    illegal_lists: bool,
) -> Battle:
    """The position of a scenario's form with these lists. Its faults go in `findings`."""
    rules = house_rules(DEFAULT_RULES, form, findings)
    table = build_table(form, "in", "city", findings)
    sides = build_sides(form.sides, table, findings)
    builder = UnitBuilder(side_lists, form.kill_points, findings)
    setup = BattleSetup(
        **setup_fields(form, title),
        table=table,
        sides=sides,
        objectives=build_objectives(form, table, findings),
        rules=rules,
        army_points=dict(zip((side.id for side in sides), _limits(form, side_lists, least), strict=False)),
    )
    position = Battle(
        setup=setup,
        units=builder.units,
        figures=builder.figures,
        status=builder.status,
        wounds=builder.wounds,
        poses=builder.placer.poses,
        score=dict.fromkeys(setup.side, 0),
    )
    # The rules can judge only lists that hold together.
    sound = not findings.problems
    builder.placer.check_room(position)
    position = builder.placer.upstairs(position)
    if sound:
        builder.check_seats(position)
    if sound and not (illegal_lists or rules.allow_oversize):
        builder.check_points(position)
    return position


def _sound(position: Battle, findings: ProblemCollector) -> Battle:
    """The position unchanged. Raises `BadInput` if there are any findings."""
    if findings.problems:
        raise BadInput(list(dict.fromkeys(findings.problems)))
    return position
