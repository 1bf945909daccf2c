import re
from collections import Counter
from functools import cache
from itertools import combinations
from typing import get_args

import pytest

from tests.files.samples import parts
from vtt.engine.game import Game
from vtt.engine.movement.coherency import incoherence
from vtt.engine.orders import Default
from vtt.engine.special.bearers import borne_by
from vtt.files.armies.finding import shipped_armies
from vtt.files.documents.reading import read_document
from vtt.files.scenarios.opening import check_file, open_scenario, shipped_scenarios
from vtt.games.alternating.rules.forces import NEVER, Reserve, WeaponType
from vtt.games.alternating.rules.ruleset import ALTERNATING
from vtt.games.alternating.rules.turn import muster
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Pose, between

NAMES = ["first-blood", "ash-market", "broken-spire", "cold-harbour", "high-quarter"]
ARMIES = ["cinder-brood", "iron-vigil", "ninth-foundry"]
FILES = {name: (shipped_scenarios() | shipped_armies())[name] for name in NAMES + ARMIES}
every_scenario = pytest.mark.parametrize("name", NAMES)


@cache
def opening(name):
    return open_scenario(FILES[name])


def test_they_are_listed_easiest_first_after_the_other_games():
    assert list(shipped_scenarios())[6:] == NAMES
    assert [opening(name).setup.teaching for name in NAMES] == [True, False, False, False, False]


@pytest.mark.parametrize("name", ["iron-vigil", "cinder-brood", "ninth-foundry"])
def test_an_army_is_legal_and_worth_1500_points(name):
    position = check_file(FILES[name])
    assert muster.worth(position, list(position.units)) == 1500


@pytest.mark.parametrize("name", FILES)
def test_everything_is_named_in_both_languages_and_labels_are_short(name):
    position, found = check_file(FILES[name]), dict(parts(read_document(FILES[name])))
    profiles = [figure.profile for figure in position.figures.values()]
    named = [*position.units.values(), *position.setup.objectives, *profiles]
    named += [mode for profile in profiles for weapon in profile.weapons for mode in weapon.modes]
    named += [power for profile in profiles if profile.psyker for power in profile.psyker.powers]
    assert [thing.name for thing in named if set(thing.name) != {"en", "fr"}] == []
    assert [
        label for unit in position.units.values() for label in unit.name.values() if len(label) > 14
    ] == []
    assert [
        text for keys, text in found.items() if keys[-1] == "fr" and re.search("[^\xa0][:;?!]", text)
    ] == []
    assert all(60 <= len(text.split()) <= 95 for keys, text in found.items() if keys[:-1] == ("briefing",))


@every_scenario
def test_the_lists_are_legal_even_and_of_a_playable_size(name):
    position = muster.divided(opening(name))
    first, second = (muster.worth(position, position.units_of(side)) for side in position.setup.side)
    assert muster.list_faults(position) == []
    assert not position.rules.allow_oversize
    assert abs(first - second) <= 5
    assert max(Counter(unit.side for unit in position.units.values()).values()) <= 13
    assert max(Counter(figure.side for figure in position.figures.values()).values()) <= 70


@every_scenario
def test_default_deployment_finds_room_for_everyone(name):
    game = Game.new(ALTERNATING, opening(name), 1).resumed()[0]
    while game.decision.kind == "deployment":
        game = game.apply(Default())[0]
    position = game.position
    assert position.poses.keys() == {
        f.id for f in position.figures.values() if not position.held_back(f.unit)
    }


@every_scenario
def test_the_table_is_the_same_from_both_sides(name):
    setup = opening(name).setup
    table = setup.table
    spots = {(piece.kind, round(x, 1), round(y, 1)) for piece in table.pieces for x, y in piece.points}
    spots |= {(objective.points, *objective.at) for objective in setup.objectives}
    spots |= {("zone", *point) for side in setup.sides for point in side.zone}
    assert {(kind, round(table.width - x, 1), round(table.height - y, 1)) for kind, x, y in spots} == spots
    assert 3 <= len(setup.objectives) <= 5


@every_scenario
def test_a_40_mm_base_fits_every_door_and_breach_even_if_it_is_not_infantry(name):
    setup = opening(name).setup
    gaps = [gap for piece in setup.table.pieces for gap in piece.openings if gap.kind != "window"]
    bases = [Footprint(Base.round(40 / 25.4), Pose(*between(*gap.points, 0.5))) for gap in gaps]
    assert bases
    assert [base.at for base in bases if not setup.movement_terrains[False, False].solids.fits(base)] == []


def test_a_tank_can_drive_down_both_avenues_and_round_the_spire():
    position = opening("broken-spire")
    ways = [((16.5, 45), (16.5, 3)), ((55.5, 45), (55.5, 3)), ((36, 45), (36, 32)), ((43.5, 26), (43.5, 21))]
    for start, end in ways:
        assert position.movement_terrain("tanks.1").solids.passes(
            position.base_at("tanks.1", Pose(*start, 270)), end
        )


def test_the_teaching_game_starts_placed_with_groups_ready_and_a_charge_in_reach():
    position = opening("first-blood")
    assert position.poses.keys() == position.figures.keys()
    for figures in position.standing.values():
        assert incoherence(position.rules, figures) is None
    for side, entry, leader in (("vigil", "wardens", "marshal"), ("brood", "gnashers", "matriarch")):
        group = [f"{entry}-1", f"{entry}-2"]
        assert position.within(*group, position.rules.formation)
        assert position.within(group[0], leader, position.rules.coherency)
        assert muster.worth(position, group) <= muster.cap(position, side)
        assert muster.worth(position, [group[0], leader]) <= muster.cap(position, side, joined=True)
    assert position.gap("gnashers-1", "wardens-1") - position.move_of("gnashers-1.1") < 7


def test_every_rule_can_come_up_at_the_broken_spire():
    position = opening("broken-spire")
    units, after = position.units.values(), muster.divided(position)
    profiles = [figure.profile for figure in position.figures.values()]
    weapons = [weapon for profile in profiles for weapon in profile.weapons]
    modes = [mode for weapon in weapons for mode in weapon.modes]
    carriers = [unit.transport for unit in units if unit.transport and position.passengers(unit.id)]
    alike = [(a, b) for a, b in combinations(units, 2) if a.entry and a.entry == b.entry]
    assert {status.reserve for status in position.status.values()} == {None, *get_args(Reserve)}
    assert {mode.type for mode in modes} == set(get_args(WeaponType))
    assert {a.detachment == b.detachment for a, b in alike} == {True, False}
    assert {muster.oversize(position, unit.id) for unit in units if unit.splits} == {True, False}
    assert [after.units[f"tanks:{number}"].points for number in (1, 2, 3)] == [150] * 3
    for side in position.setup.side:
        psykers = [f.profile.psyker for f in position.figures.values() if f.side == side and f.profile.psyker]
        assert {bool(power.modifiers) for psyker in psykers for power in psyker.powers} == {True, False}
        assert any(unit.character and unit.side == side for unit in units)
    present = {
        "drop pod": any(seats.must_disembark for seats in carriers),
        "firing points": any(seats.firing_points for seats in carriers),
        "fly": any(profile.fly for profile in profiles),
        "monster": position.units["ox"].type == "monster" and position.profile("ox.1").base.shape == "oval",
        "damage table": any(profile.damage_table for profile in profiles),
        "invulnerable": any(profile.invulnerable < NEVER for profile in profiles),
        "ignore wounds": any(profile.ignore_wounds < NEVER for profile in profiles),
        "modes": any(len(weapon.modes) > 1 for weapon in weapons),
        "dice": any(mode.shots.dice for mode in modes) and any(mode.damage.dice for mode in modes),
        "arc": any(mode.arc for mode in modes),
        "special rules": any(borne_by(position, unit.id) for unit in units),
    }
    assert [name for name, found in present.items() if not found] == []
