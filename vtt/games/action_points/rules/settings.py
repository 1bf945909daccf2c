"""Every number of the action-points game, with the clause that it comes from."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Ge, Le

from vtt.engine.settings import Clause, Length, PositiveLength, TableRules, table_lengths

Score = Annotated[int, Ge(0), Le(10)]
Modifier = Annotated[int, Ge(-10), Le(10)]
Pips = Annotated[int, Ge(1), Le(6)]
Cost = Annotated[int, Ge(1), Le(6)]
Steps = Annotated[int, Ge(1), Le(4)]


@dataclass(frozen=True)
class Scores:
    """The score of a test, by experience."""

    green: Score
    trained: Score
    veteran: Score


@dataclass(frozen=True)
class Allowances:
    """The PA of an activation, by experience."""

    green: Pips
    trained: Pips
    veteran: Pips


@dataclass(frozen=True)
class Speeds:
    """Centimetres per PA. At 0, difficult ground is impassable."""

    road: PositiveLength
    clear: PositiveLength
    difficult: Length


@dataclass(frozen=True)
class SpeedTable:
    """Speeds, by mobility."""

    foot: Speeds
    tracked: Speeds
    wheeled: Speeds


@dataclass(frozen=True)
class CoverModifiers:
    """What each kind of cover adds to the die."""

    light: Modifier
    dense: Modifier


@dataclass(frozen=True)
class Effects:
    """The highest D10 that gives each effect."""

    lost: Score
    shaken: Score


@dataclass(frozen=True, kw_only=True)
class Rules(TableRules):
    """The settings of the action-points game. The defaults are the standard rules."""

    storey_height: Annotated[PositiveLength, Clause("T13")] = 7.5
    storey_cost: Annotated[Cost, Clause("T13")] = 1
    always_passes: Annotated[Score, Clause("B1")] = 1
    always_fails: Annotated[int, Ge(1), Le(11), Clause("B1")] = 10
    experience: Annotated[Scores, Clause("B1")] = Scores(4, 5, 6)
    morale: Annotated[Score, Clause("B1")] = 6
    end_of_turn_card: Annotated[bool, Clause("B2")] = False
    action_points: Annotated[Literal["fixed", "rolled"], Clause("B3", "reading")] = "fixed"
    fixed_pa: Annotated[Allowances, Clause("B3", "reading")] = Allowances(2, 3, 4)
    leader_pa: Annotated[Pips, Clause("B5")] = 4
    leader_radius: Annotated[Length, Clause("B5")] = 20
    leader_escort: Annotated[Length, Clause("B5")] = 5
    commands_per_turn: Annotated[int, Ge(0), Le(10), Clause("B5")] = 1
    speeds: Annotated[SpeedTable, Clause("B6")] = SpeedTable(
        Speeds(12, 10, 5), Speeds(20, 15, 8), Speeds(30, 12, 0)
    )
    least_move_cost: Annotated[Cost, Clause("B6")] = 1
    contact: Annotated[Length, Clause("B7", "reading")] = 0.5
    contact_all: Annotated[Length, Clause("B7", "reading")] = 10
    crossing_slack: Annotated[Length, Clause("B7")] = 3
    cross_cost: Annotated[Cost, Clause("B7", "text")] = 1
    climb_cost: Annotated[Cost, Clause("B8", "reading")] = 1
    opening_cost: Annotated[Cost, Clause("B9", "text")] = 1
    unsteady_in_combat: Annotated[Modifier, Clause("B10")] = 2
    combat_morale_steps: Annotated[Steps, Clause("B10")] = 1
    combat_fall_back: Annotated[Pips, Clause("B10")] = 1
    fire_cost: Annotated[Cost, Clause("B11", "reading")] = 1
    fire_forbids_move: Annotated[bool, Clause("B11", "reading")] = False
    long_range_from: Annotated[float, Ge(0), Le(1), Clause("B11")] = 0.5
    long_range: Annotated[Modifier, Clause("B11")] = 1
    fire_cover: Annotated[CoverModifiers, Clause("B11")] = CoverModifiers(1, 2)
    effects: Annotated[Effects, Clause("B11")] = Effects(2, 5)
    morale_per_loss: Annotated[Modifier, Clause("B11")] = 1
    fire_morale_steps: Annotated[Steps, Clause("B11")] = 1
    rally_cost: Annotated[Cost, Clause("B13")] = 1
    rally_morale_steps: Annotated[Steps, Clause("B13")] = 1
    rout_fall_back: Annotated[Pips, Clause("B13")] = 1
    camouflage_cost: Annotated[Cost, Clause("B14")] = 1
    camouflage_line_reach: Annotated[Length, Clause("B14")] = 2.5
    camouflage_clearance: Annotated[Length, Clause("B14")] = 5
    spot_cost: Annotated[Cost, Clause("B15")] = 1
    spot_band: Annotated[float, Ge(0.1), Le(1000), Clause("B15")] = 10
    spot_per_band: Annotated[Modifier, Clause("B15")] = 1
    spot_cover: Annotated[CoverModifiers, Clause("B15")] = CoverModifiers(2, 3)
    spot_per_extra_pa: Annotated[Modifier, Clause("B15")] = -1
    opportunity_fires_per_turn: Annotated[int, Ge(0), Le(100), Clause("B16")] = 0
    hatch_reach: Annotated[PositiveLength, Clause("B19")] = 5
    embark_cost: Annotated[Cost, Clause("B19")] = 1


DEFAULT_RULES = Rules(sight="centre", **table_lengths("cm"))
