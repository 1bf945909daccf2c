"""Putting house rules in force."""

import pytest

from tests.builders import block, opening, position, start, unit
from tests.games.alternating import kit
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.games.action_points.rules.position import END_OF_TURN
from vtt.session.house_rules.amending import amended, amended_in_play
from vtt.session.house_rules.checks import ImpossibleRules
from vtt.session.house_rules.sets import HouseRules
from vtt.wording.rulebook.settings import fields_of

SQUAD = [unit("squad", (10, 10))]


def setting(place, name, value):
    house = HouseRules.of(place)
    return house.with_value(fields_of(house.ruleset)[name], value)


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_tables_own_rules_change_nothing(name):
    scenario = open_scenario(shipped_scenarios()[name])
    assert amended(scenario, HouseRules.of(scenario)) == scenario


def test_a_pieces_own_trait_outlasts_a_change_to_its_kind():
    terrain = [block("woods", 30, 0, 40, 9, id="plain"), block("woods", 50, 0, 60, 9, id="own", cover="none")]
    before = position(SQUAD, None, terrain)
    after = amended(before, HouseRules.of(before).with_traits("woods", cover="dense", movement="clear"))
    traits = [(piece.traits.cover, piece.traits.movement) for piece in after.setup.table.pieces]
    assert traits == [("dense", "clear"), ("none", "clear")]


@pytest.mark.parametrize(("hidden", "who"), [(False, "squad"), (True, "A hidden figure")])
def test_terrain_cannot_turn_solid_round_a_figure(hidden, who):
    before = position([unit("squad", (10, 10), camouflaged=hidden)], None, [block("woods", 0, 0, 20, 20)])
    with pytest.raises(ImpossibleRules, match=f"{who} would be left standing in an obstacle: woods"):
        amended(before, HouseRules.of(before).with_traits("woods", movement="impassable"))


def test_what_has_doors_stays_an_obstacle():
    before = position(SQUAD, None, [block("building", 30, 0, 40, 9, openings=[opening((32, 9), (36, 9))])])
    with pytest.raises(ImpossibleRules, match="must stay an obstacle"):
        amended(before, HouseRules.of(before).with_traits("building", movement="clear"))


def test_the_end_of_turn_card_joins_the_pile_at_once():
    game = start(SQUAD).game
    assert END_OF_TURN in amended_in_play(game, setting(game.position, "end_of_turn_card", True)).pile


def test_a_lower_cap_must_not_strand_a_unit():
    game = kit.start([kit.unit("squad", (10, 10))]).game
    house = setting(game.position, "activation_cap_percent", 5)
    with pytest.raises(ImpossibleRules, match="over the cap"):
        amended_in_play(game, house)
    assert amended_in_play(game, house.with_value(fields_of("alternating")["allow_oversize"], True))
