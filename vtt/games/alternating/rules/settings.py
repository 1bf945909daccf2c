"""Every number of the alternating game, with the clause that it comes from."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Ge, Le

from vtt.engine.settings import Clause, Length, PositiveLength, TableRules, table_lengths

Percent = Annotated[float, Ge(1), Le(100)]
Count = Annotated[int, Ge(0), Le(20)]
Modifier = Annotated[int, Ge(-6), Le(6)]
DiceCount = Annotated[int, Ge(1), Le(6)]


@dataclass(frozen=True, kw_only=True)
class Rules(TableRules):
    """The settings that house rules may change."""

    storey_height: Annotated[PositiveLength, Clause("T13")] = 3
    sprint_and_shoot: Annotated[Modifier, Clause("A6", "text")] = -1
    assaults_per_turn: Annotated[Count, Clause("A11", "text")] = 2
    ripostes_per_turn: Annotated[Count, Clause("A11", "reading")] = 2
    overwatch_hits_on: Annotated[int, Ge(2), Le(7), Clause("A14")] = 6
    flee_dice: Annotated[DiceCount, Clause("A15")] = 2
    flee_distance_dice: Annotated[DiceCount, Clause("A15")] = 1
    arrival_clearance: Annotated[Length, Clause("A16")] = 9
    outflank_depth: Annotated[PositiveLength, Clause("A16")] = 6
    disembark_speed: Annotated[Length, Clause("A18", "text")] = 6
    hatch_reach: Annotated[PositiveLength, Clause("A18")] = 3
    wreck_loses_on: Annotated[int, Ge(0), Le(6), Clause("A18")] = 1
    formation: Annotated[PositiveLength, Clause("A21", "text")] = 4
    activation_cap_percent: Annotated[Percent, Clause("A22", "text")] = 20
    joined_cap_percent: Annotated[Percent, Clause("A22", "text")] = 25
    list_gap_percent: Annotated[float, Ge(0), Le(100), Clause("A22")] = 10
    allow_oversize: Annotated[bool, Clause("A22")] = False
    sprint_dice: Annotated[DiceCount, Clause("A25")] = 1
    difficult_cost: Annotated[float, Ge(1), Le(10), Clause("A25")] = 1
    low_obstacle_cost: Annotated[Length, Clause("A25")] = 0
    engagement: Annotated[PositiveLength, Clause("A25")] = 1
    character_wounds: Annotated[int, Ge(0), Le(100), Clause("A26")] = 10
    heavy_on_the_move: Annotated[Modifier, Clause("A26")] = -1
    rapid_fire_within: Annotated[float, Ge(0), Le(1), Clause("A26")] = 0.5
    grenades_per_unit: Annotated[Count, Clause("A26")] = 1
    cover_save: Annotated[Modifier, Clause("A27")] = 1
    charge_range: Annotated[PositiveLength, Clause("A28")] = 12
    charge_dice: Annotated[DiceCount, Clause("A28")] = 2
    pile_in: Annotated[Length, Clause("A29")] = 3
    consolidation: Annotated[Length, Clause("A29")] = 3
    denial_range: Annotated[Length, Clause("A30")] = 24
    smite_charge: Annotated[int, Ge(2), Le(13), Clause("A30")] = 5
    smite_range: Annotated[Length, Clause("A30")] = 18
    smite_surge: Annotated[int, Ge(2), Le(13), Clause("A30")] = 11
    standing_still_gives_up_move: Annotated[bool, Clause("T14")] = True
    morale_dice: Annotated[DiceCount, Clause("A31")] = 1


DEFAULT_RULES = Rules(sight="base", **table_lengths("in"))
