"""The safest route. Each one offered is played through the engine."""

import math
import random
from dataclasses import replace

import pytest

from benchmarks.route_cases import case_of
from tests.analysis.routes.runs import nest, play, skirmish, squad
from tests.builders import block, column, opening, piece
from tests.games.alternating import kit
from vtt.analysis.routes.evaluator import route_evaluator_for

GUN = [nest("g", 60, 10, 90)]
# So that nobody can go round behind it.
MOAT = block("water", 40, 0, 80, 7.9, id="moat")
TEN = [*column(5, 36, 5), *column(8, 36, 5)]
DOORS = [opening((36, 66), (36, 70)), opening((84, 66), (84, 70), "window")]
BEHIND = [piece("high-wall", (10, 56), (36, 62)), piece("high-wall", (84, 62), (110, 56), id="east")]
# Each has a covered lane, and whatever it must cross.
LANES = {
    "one base wide": lambda: (
        skirmish(
            TEN, GUN, [MOAT, piece("high-wall", (10, 60), (110, 60)), block("water", 20, 63.2, 100, 90)]
        ),
        (113, 45),
        [],
    ),
    "over a hedge": lambda: (
        skirmish(
            column(8, 40, 3),
            GUN,
            [MOAT, piece("high-wall", (12, 55), (108, 55)), piece("hedge", (60, 55), (60, 90))],
        ),
        (112, 43),
        ["hedge"],
    ),
    "through a house": lambda: (
        skirmish(
            column(6, 42, 3),
            GUN,
            [MOAT, *BEHIND, block("building", 36, 62, 84, 90, openings=DOORS)],
        ),
        (114, 45),
        ["building", "building"],
    ),
    "for a tank": lambda: (
        skirmish([{"profile": "tank", "at": [8, 40]}], GUN, [MOAT, piece("high-wall", (14, 54), (106, 54))]),
        (112, 40),
        [],
    ),
    "through a door": lambda: (
        kit.position(
            [kit.unit("a", (2, 26), (3.5, 26), (0.8, 27), (2.3, 27.4), (0.8, 25))],
            [squad("w", 20, 6.5, 1)],
            [
                piece("high-wall", (6, 25), (8, 30), (32, 30), (34, 25)),
                piece("high-wall", (20, 30), (20, 40), openings=[opening((20, 34.1), (20, 35.3))]),
            ],
        ),
        (38, 26.5),
        [],
    ),
}


def endless(position):
    return replace(position, setup=replace(position.setup, turns=99))


@pytest.mark.parametrize("name", LANES)
def test_a_covered_lane_is_found_and_the_engine_lets_nobody_fire_at_it(name):
    position, goal, crossings = LANES[name]()
    evaluator = route_evaluator_for(position, "a", planning=True)
    straight = evaluator.shortest([goal])
    safest = evaluator.safest(goal)
    assert (safest.watchers, safest.arrives, safest.exposed_length) == ((), 1, 0)
    assert [bound.crossing.piece for bound in safest.bounds if bound.crossing] == crossings
    assert straight.watchers
    assert math.dist(safest.bounds[-1].path[-1], goal) < 3
    deadly = kit.DEADLY if name == "through a door" else {"morale": [1], "accuracy": [1], "effect": [1]}
    assert play(endless(position), safest, 0, dice=deadly) == (True, 0)


def test_with_no_covered_lane_it_crosses_the_street_where_that_is_narrowest():
    rocks = [MOAT, block("rock", 0, 20, 56, 24), block("rock", 64, 20, 120, 24, id="east")]
    evaluator = route_evaluator_for(skirmish([(20, 70)], GUN, rocks), "a", planning=True)
    shortest, safest = evaluator.shortest([(100, 70)]), evaluator.safest((100, 70))
    assert 0 < safest.exposed_length < shortest.exposed_length / 2
    assert safest.arrives > shortest.arrives + 0.15


def test_a_hull_halts_between_moves_facing_the_way_that_it_came():
    walls = [
        block("rock", 9, 0, 20, 17),
        block("rock", 0, 21, 24, 40, id="south"),
        block("rock", 24, 5, 30, 40),
    ]
    position = kit.position([kit.tank("a", (4, 3, 90))], terrain=walls)
    run = route_evaluator_for(position, "a", planning=True).shortest([(22, 4)])
    assert len(run.turns) > 3
    assert play(endless(position), run, 0) == (True, 0)


def test_there_is_no_way_into_a_sealed_room():
    position = skirmish([(10, 40)], GUN, [block("building", 40, 40, 60, 60)])
    assert route_evaluator_for(position, "a", planning=True).safest((50, 50)) is None


@pytest.mark.parametrize("seed", range(2))
def test_among_random_walls_it_is_never_worse_than_the_shortest_and_can_be_played(seed):
    chance, scale = random.Random(seed), 1 if seed % 2 else 0.45
    spots = [(chance.uniform(25, 85) * scale, chance.uniform(20, 70) * scale) for _ in range(7)]
    walls = [
        piece(chance.choice(["high-wall", "hedge", "high-wall"]), (x, y), (x + 18 * scale, y + 4), id=f"w{x}")
        for x, y in spots
    ]
    if seed % 2:
        position = skirmish(column(10, 45, 3), GUN, walls)
    else:
        position = kit.position([squad("a", 4, 20, 3)], [squad("w", 25, 3, 2)], walls)
    evaluator, goal = route_evaluator_for(position, "a", planning=True), (110 * scale, 50 * scale)
    shortest, safest = evaluator.shortest([goal]), evaluator.safest(goal)
    assert safest.arrives >= shortest.arrives - 1e-9
    misses = {"morale": [10], "experience": [1]} if seed % 2 else {"hit": [1]}
    for run in (shortest, safest):
        assert play(endless(position), run, 0, dice=misses) == (True, 0)


def test_it_halts_short_of_a_street_so_as_to_cross_it_in_one_pa():
    rocks = [block("rock", 0, 0, 57, 24), block("rock", 63, 0, 120, 24, id="east")]
    position = skirmish([(41, 28)], [nest("g", 60, 3, 90)], rocks)
    evaluator = route_evaluator_for(position, "a", planning=True)
    shortest, safest = evaluator.shortest([(80, 28)]), evaluator.safest((80, 28))
    assert [sum(bound.risky for bound in run.bounds) for run in (shortest, safest)] == [2, 1]
    assert play(endless(position), safest, 0, dice={"morale": [10]}) == (True, 0)


# Each game, and each with the best chance of 200 random and hand-like routes.
@pytest.mark.parametrize(("seed", "rival"), [(4, 0.61), (5, 0.99), (9, 0.93), (20, 0.33)])
def test_it_is_as_safe_as_the_best_of_many_tries_and_its_waypoints_make_it_again(seed, rival):
    case = case_of(seed)
    safest = case.evaluator().safest(case.goal)
    again = case.evaluator().shortest([*safest.waypoints, case.goal])
    assert safest.arrives > rival - 0.02
    assert case.evaluator().shortest(safest.waypoints).arrives == pytest.approx(safest.arrives)
    assert again.arrives == pytest.approx(safest.arrives, abs=0.005)


def test_passengers_at_firing_points_count_in_a_plan_and_not_in_play():
    def losses(firing_points, planning):
        hull = kit.carrier("hull", (20, 5)) | {"transport": {"capacity": 10, "firing_points": firing_points}}
        position = kit.position([squad("a", 14, 14, 5)], [hull, kit.riders("crew", "hull", 4)])
        evaluator = route_evaluator_for(position.with_status("hull", alert=True), "a", planning=planning)
        return evaluator.shortest([(19, 14)]).losses

    assert losses(0, True) < losses(2, True) < losses(4, True) == losses(6, True)
    assert losses(4, False) == losses(0, False)
