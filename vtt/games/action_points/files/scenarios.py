"""Building the opening position of an action-points game from its scenario and its army files."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from vtt.files.armies.duplicate_names import duplicate_names
from vtt.files.armies.sides import (
    Army,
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
from vtt.files.text.problems import BadInput, Keys, bad_input, key_path
from vtt.files.text.titles import title_of
from vtt.games.action_points.files.forms import ActionPointsScenarioForm, ActionPointsSideForm, ArmyForm
from vtt.games.action_points.files.units import SideList, UnitBuilder, build_profiles
from vtt.games.action_points.rules.camouflage.hiding import concealed
from vtt.games.action_points.rules.position import Skirmish, SkirmishSetup
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.games.action_points.rules.settings import DEFAULT_RULES
from vtt.games.action_points.rules.turn.pile import full_pile
from vtt.wording.language import _

_Armies = Sequence[Army[ArmyForm]]


def build_skirmish(
    document: Mapping[str, Any],
    title: str,
    lenient: ProblemCollector | None = None,
    source: Path | None = None,
    brought: Brought = (None, None),
) -> Skirmish:
    """The opening position of a scenario's document.

    `title` is for a scenario that gives none. Army files are sought beside `source`.
    Raises `BadInput`, or tells `lenient` what it can.
    """
    form, findings = validated(ActionPointsScenarioForm, document), lenient or ProblemCollector()
    findings.problems += duplicate_names(document)
    reader = ArmyReader(ArmyForm, form.ruleset, build_army_with_tokens)
    named = [reader.read(side.army, source, rank) for rank, side in enumerate(form.sides)]
    armies = [
        reader.read(brought[rank], source, rank) if brought[rank] else a for rank, a in enumerate(named)
    ]
    side_lists = _side_lists(form, named, armies, findings)
    require_few_in_entries(
        entry for side_list in side_lists for unit in side_list.units for entry in unit.figures
    )
    forces = [
        SideFiles(own.side, army.form, own.units, own.keys, army is not named[rank])
        for rank, (own, army) in enumerate(zip(side_lists, armies, strict=True))
    ]
    position = _assembled(form, title, side_lists, forces, findings, lenient is not None)
    position = with_army_looks(position, armies, (form.profiles, source), brought, findings)
    if findings.problems and not lenient:
        raise BadInput(list(dict.fromkeys(findings.problems)))
    return position


def build_army_with_tokens(
    document: Mapping[str, Any], path: Path, lenient: ProblemCollector | None = None
) -> Skirmish:
    """The army alone beside an empty table. Raises `BadInput`, or tells `lenient` what it can."""
    army, findings = validated(ArmyForm, document), lenient or ProblemCollector()
    findings.problems += duplicate_names(document)
    require_unplaced([unit.figures for unit in army.units])
    for number, unit in enumerate(army.units):
        if unit.at:
            cause = _("An army has no table: only a scenario gives “at”.")
            raise bad_input(key_path(["units", number, "at"]), cause)
    side = ActionPointsSideForm(id=title_of(path)[:80] or "army", name=army.name)
    form = ActionPointsScenarioForm(ruleset=army.ruleset, table=TableForm(width=120, height=80), sides=[side])
    side_list = SideList(side, army.units, build_profiles(army.profiles, army.weapons, findings), [])
    position = _assembled(
        form,
        title_of(path),
        [side_list],
        [SideFiles(side, army, army.units, [])],
        findings,
        lenient is not None,
    )
    own = with_colour_and_tokens(position.setup.sides[0], army.colour, [(army.profiles, path)], findings)
    if findings.problems and not lenient:
        raise BadInput(findings.problems)
    return with_side(position, own)


def _side_lists(
    form: ActionPointsScenarioForm, named: _Armies, armies: _Armies, findings: ProblemCollector
) -> list[SideList]:
    """Each side's list of units, with the profiles that it may use.

    `armies` are those that the scenario has `named`, but for any that the players brought.
    """
    pairs = list(zip(form.sides, armies, strict=True))
    lists = [army.form.units if side.units is None else side.units for side, army in pairs]
    # The scenario's own profiles serve both sides, so they may use either army's weapons.
    stores = {name: weapon for army in named for name, weapon in army.form.weapons.items()}
    side_lists = []
    for rank, ((side, army), units) in enumerate(zip(pairs, lists, strict=True)):
        profiles, weapons = army.form.profiles, army.form.weapons
        if army is named[rank]:
            profiles, weapons = profiles | form.profiles, stores | weapons | form.weapons
        keys: Keys = ["sides", rank]
        if side.units is None and army.path:
            keys = [*keys, "army"]
            if share_an_id(lists):
                units = [with_side_prefix(unit, side.id, "embarked_in") for unit in units]
        side = side.model_copy(update={"name": side.name or army.form.name})
        side_lists.append(SideList(side, units, build_profiles(profiles, weapons, findings), keys))
    if not side_lists:
        build_profiles(form.profiles, form.weapons, findings)
    return side_lists


def _assembled(
    form: ActionPointsScenarioForm,
    title: str,
    side_lists: Sequence[SideList],
    forces: Sequence[SideFiles],
    findings: ProblemCollector,
    lenient: bool,
) -> Skirmish:
    """The position of a scenario's form with these lists.

    Raises `BadInput` for any fault, unless `lenient`.
    """
    rules = house_rules(DEFAULT_RULES, form, findings)
    table = build_table(form, ACTION_POINTS.unit, "countryside", findings)
    builder = UnitBuilder(side_lists, form.kill_points, findings)
    first, second = map(
        builder.with_secrecy, build_sides([side_list.side for side_list in side_lists], table, findings)
    )
    setup = SkirmishSetup(
        **setup_fields(form, title),
        table=table,
        sides=(first, second),
        objectives=build_objectives(form, table, findings),
        rules=rules,
    )
    position = Skirmish(
        setup=setup,
        units=builder.units,
        figures=builder.figures,
        teams=builder.teams,
        poses=builder.placer.poses,
        score=dict.fromkeys(setup.side, 0),
    )
    builder.placer.check_room(position)
    position = builder.placer.upstairs(position)
    builder.check_rides(position)
    position = with_special_rules(position, form, forces, findings)
    position = with_commanders(position, lambda unit: bool(unit.leader and not unit.dummy))
    # Both sides build the scenario's profiles, and so find the same faults in them.
    findings.problems[:] = dict.fromkeys(findings.problems)
    if findings.problems and not lenient:
        raise BadInput(findings.problems)
    # Numbered across the table, so that a marker's number says nothing of the army list.
    for team in sorted(filter(position.standing.__contains__, builder.camouflaged), key=position.centre):
        position = concealed(position, team)
    return replace(position, pile=full_pile(position))
