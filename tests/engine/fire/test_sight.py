"""T4, T5, and the sight column of T6."""

import pytest

from tests.builders import SHAPES, block, opening, piece, position, start, unit
from vtt.engine.orders import Shoot
from vtt.geometry.points import step

BASE = {"sight": "base"}
modes = pytest.mark.parametrize("rules", [{}, BASE])


def sees(a, b, terrain=(), others=(), profile="rifleman", **keys):
    table = position(
        [unit("a", a, profile=profile), *others], [unit("b", b, profile=profile)], terrain, **keys
    )
    ((there,),), ((back,),) = (table.sight_blockers.sees(*map(table.eyes, pair)) for pair in ("ab", "ba"))
    assert there == back == table.sight_blockers.line(*table.eyes("a"), *table.eyes("b")).clear
    return there


@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
def test_base_sight_takes_any_clear_line_and_centre_sight_only_one(profile, along, across):
    def past(end, **keys):
        return sees((10, 20), (50, 20), [piece("high-wall", (30, 0), (30, end))], profile=profile, **keys)

    assert [past(end) for end in (19.99, 20, 20.01)] == [True, False, False]
    assert [past(20 + across + more, rules=BASE) for more in (-0.01, 0, 0.01)] == [True, False, False]


def test_base_sight_finds_a_slit_that_sampled_rays_would_miss():
    walls = [piece("high-wall", (30, 0), (30, 20.7)), piece("high-wall", (30, 20.701), (30, 40), id="other")]
    assert sees((10, 20), (50, 20), walls, rules=BASE)


@modes
def test_sight_has_no_maximum_distance(rules):
    assert sees((2, 2), (1900, 80), table={"width": 2000, "height": 90}, rules=rules)


@pytest.mark.parametrize(("rules", "farthest"), [({}, 60), (BASE, 62.5)])
def test_weapon_range_is_measured_as_sight_is(rules, farthest):
    def shot(length):
        return start([unit("a", (10, 10))], [unit("b", (10 + length, 10))], rules=rules).refusal(Shoot("b"))

    assert (shot(farthest), shot(farthest + 0.01)) == (None, "B11 out-of-range")


@modes
@pytest.mark.parametrize(("profile", "seen"), [("gunner", True), ("tank", False), ("truck", False)])
def test_of_all_figures_only_vehicles_block_sight(rules, profile, seen):
    assert sees((10, 20), (50, 20), others=[unit("c", (30, 20), profile=profile)], rules=rules) == seen


@modes
def test_a_vehicle_does_not_block_its_own_sight(rules):
    assert sees((10, 20), (50, 20), profile="tank", rules=rules)


def test_a_camouflaged_vehicle_blocks_nothing():
    assert sees((10, 20), (50, 20), others=[unit("c", (30, 20), profile="tank", camouflaged=True)])


def test_a_figure_with_no_arc_fires_all_round():
    assert start([unit("a", (50, 50, 0))], [unit("b", (30, 50))]).refusal(Shoot("b")) is None


@pytest.mark.parametrize("facing", [0, 170, 350])
@pytest.mark.parametrize(
    ("aside", "refusal"), [(45, None), (-45, None), (45.1, "B11 outside-arc"), (180, "B11 outside-arc")]
)
def test_a_weapon_with_an_arc_needs_the_targets_centre_inside_it(facing, aside, refusal):
    gunner = unit("a", (50, 50, facing), profile="gunner")
    game = start([gunner], [unit("b", step((50, 50), facing + aside, 20))])
    assert game.refusal(Shoot("b")) == refusal


@pytest.mark.parametrize(("facing", "decision"), [(180, "reaction"), (90, "action")])
def test_the_arc_holds_in_reactions(facing, decision):
    game = start([unit("a", (10, 50))], [unit("b", (50, 50, facing), profile="gunner")])
    game.advance("a", 5)
    assert game.decision.kind == decision


@modes
@pytest.mark.parametrize(
    ("kind", "seen"),
    [
        *((kind, True) for kind in ("road", "rough", "water", "crater", "rubble", "hedge", "low-wall")),
        *(
            (kind, False)
            for kind in ("woods", "hill", "rock", "bocage", "ruin-wall", "high-wall", "building")
        ),
    ],
)
def test_what_each_kind_of_terrain_does_to_sight_across_it(rules, kind, seen):
    assert sees((10, 20), (50, 20), [block(kind, 25, 0, 35, 40)], rules=rules) == seen


@modes
@pytest.mark.parametrize("kind", ["woods", "hill"])
def test_sight_goes_into_and_out_of_woods_and_hills_by_the_centre(rules, kind):
    area = [block(kind, 25, 0, 35, 40)]
    assert sees((10, 20), (34.9, 20), area, rules=rules)
    assert not sees((10, 20), (35.1, 20), area, rules=rules)
    assert not sees((10, 20), (34.9, 20), [*area, block(kind, 15, 0, 20, 40, id="other")], rules=rules)


@modes
@pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
def test_bocage_is_seen_through_when_either_base_is_near_it(rules, profile, along, across):
    bocage = [piece("bocage", (30, 0), (30, 40))]
    assert sees((10, 20), (32.5 + along, 20), bocage, profile=profile, rules=rules)
    assert not sees((10, 20), (32.51 + along, 20), bocage, profile=profile, rules=rules)


@modes
@pytest.mark.parametrize("kind", ["door", "window", "breach"])
def test_an_opening_lets_sight_through(rules, kind):
    house = [block("building", 30, 10, 50, 40, openings=[opening((30, 18), (30, 22), kind)])]
    assert sees((10, 20), (40, 20), house, rules=rules)
    assert not sees((10, 20), (35, 35), house, rules=rules)
    assert not sees((10, 20), (60, 20), house, rules=rules)
    assert sees((45, 15), (35, 35), house, rules=rules)


@modes
def test_sight_passes_through_the_notch_of_a_concave_area(rules):
    rock = piece("rock", (20, 10), (40, 10), (40, 15), (25, 15), (25, 25), (40, 25), (40, 30), (20, 30))
    assert sees((30, 20), (60, 20), [rock], rules=rules)
    assert not sees((30, 20), (30, 40), [rock], rules=rules)
