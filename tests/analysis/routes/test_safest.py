"""The safest route. Each one offered is played through the engine."""

import math
import random
from dataclasses import replace

import pytest

from benchmarks.routes import deployed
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
    assert math.dist(safest.bounds[-1].path[-1], goal) < 1.5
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
    assert safest.losses <= shortest.losses + 1e-9
    misses = {"morale": [10], "experience": [1]} if seed % 2 else {"hit": [1]}
    for run in (shortest, safest):
        assert play(endless(position), run, 0, dice=misses) == (True, 0)


def test_a_few_steps_aside_can_spoil_the_one_try_that_each_watcher_has():
    evaluator = route_evaluator_for(deployed("village"), "lieutenant", planning=True)
    shortest = evaluator.shortest([(30, 38)])
    assert evaluator.safest((30, 38), shortest).arrives > shortest.arrives + 0.04
