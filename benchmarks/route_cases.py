"""Seeded positions in which a team must cross watched ground, and the routes that a player might try."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from vtt.analysis.planning.fire_model import fire_model_of
from vtt.analysis.planning.plans import Plan, laid_out
from vtt.analysis.routes.evaluator import RouteEvaluator, route_evaluator_for
from vtt.analysis.routes.runs import Run
from vtt.engine.deployment.automatic import places_around
from vtt.engine.movement.paths import poses_of
from vtt.engine.position import Position
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.files.scenarios.stock_units import stock_of
from vtt.geometry.points import Point, bearing, between, step

GAMES = ("action-points", "alternating")
WATCHERS = {
    "action-points": ("machine-gun", "machine-gun", "light-gun", "squad"),
    "alternating": ("machine-gun", "machine-gun", "anti-tank", "squad"),
}
# How far off the goal is, as a share of the table's width.
NEAREST, FARTHEST = 0.25, 0.55


class Case(NamedTuple):
    """A position, the `team` that runs in it, and its `goal`."""

    name: str
    position: Position
    team: str
    goal: Point

    def reached_by(self, run: Run) -> bool:
        return math.dist(run.bounds[-1].path[-1], self.goal) < self.position.setup.table.width / 30

    def evaluator(self) -> RouteEvaluator:
        """A new evaluator, which has worked nothing out yet."""
        return route_evaluator_for(replace(self.position), self.team, planning=True)


@cache
def bare_tables(ruleset: str) -> dict[str, Position]:
    """The game's shipped scenarios, with no figure on the table."""
    opened = {name: open_scenario(path) for name, path in shipped_scenarios().items()}
    kind = type(stock_of(ruleset))
    return {name: replace(start, poses={}) for name, start in opened.items() if isinstance(start, kind)}


def put_down(
    position: Position, ruleset: str, stock: str, side: str, at: Point, facing: float
) -> tuple[Position, str] | None:
    """The position with one more stock unit about that point, and its id. None if it has no room."""
    plan = Plan().adding(position, stock, side)
    unit, position = plan.extras[-1].id, laid_out(position, stock_of(ruleset), plan)
    places = places_around(position, unit, at, facing, zone=position.setup.table.shape)
    return (position.placed(poses_of(places)), unit) if places else None


def case_of(seed: int) -> Case:
    """A rifle team whose shortest way past one to three watchers is neither safe nor hopeless.

    Even seeds are of the action-points game, and a fifth of those allow one opportunity fire a turn.
    """
    chance, ruleset = random.Random(seed), GAMES[seed % 2]
    while True:
        name, position = chance.choice(list(bare_tables(ruleset).items()))
        if seed % 10 == 0:
            rules = replace(position.setup.rules, opportunity_fires_per_turn=1)  # type: ignore[call-arg]
            position = replace(position, setup=replace(position.setup, rules=rules))
        if (case := _drawn(name, position, ruleset, chance)) is None:
            continue
        shortest = case.evaluator().shortest([case.goal])
        if shortest and case.reached_by(shortest) and 0.02 < shortest.arrives < 0.97:
            return case


def _drawn(name: str, position: Position, ruleset: str, chance: random.Random) -> Case | None:
    table, (own, enemy) = position.setup.table, position.setup.side
    start = goal = _anywhere(position, chance)
    while not NEAREST < math.dist(start, goal) / table.width < FARTHEST:
        goal = _anywhere(position, chance)
    if (placed := put_down(position, ruleset, "squad", own, start, bearing(start, goal))) is None:
        return None
    (position, team), watchers = placed, []
    for _ in range(chance.randint(1, 3)):
        at, aim = _anywhere(position, chance), between(start, goal, chance.uniform(0.2, 0.8))
        placed = put_down(position, ruleset, chance.choice(WATCHERS[ruleset]), enemy, at, bearing(at, aim))
        if placed is None or min(math.dist(at, start), math.dist(at, goal)) < table.width / 8:
            return None
        position = placed[0]
        watchers.append(placed[1])
    return Case(name, fire_model_of(position).on_watch(watchers), team, goal)


def _anywhere(position: Position, chance: random.Random) -> Point:
    table = position.setup.table
    return chance.uniform(3, table.width - 3), chance.uniform(3, table.height - 3)


def tries(case: Case, count: int, chance: random.Random) -> Iterator[list[Point]]:
    """So many routes, as waypoints. Every other one is hand-like, and the rest go by random points.

    A hand-like route goes by one to three spots that are out of sight or beside terrain, in the order in
    which they lie along the way.
    """
    position, danger = case.position, case.evaluator().danger
    start, table = position.centre(case.team), position.setup.table
    length = math.dist(start, case.goal)

    def near_the_way(spread: float) -> Point:
        at = step(
            between(start, case.goal, chance.random()), chance.uniform(0, 360), spread * chance.random()
        )
        return min(max(at[0], 2), table.width - 2), min(max(at[1], 2), table.height - 2)

    def sheltered() -> Point:
        for _ in range(30):
            at = near_the_way(0.7 * length)
            spot = position.setup.probe(at).core()
            if not danger.watched.intersects(spot) or any(p.shape.dwithin(spot, 2) for p in table.covering):
                break
        return at

    for number in range(count):
        points = [sheltered() if number % 2 else near_the_way(length) for _ in range(chance.randint(1, 3))]
        yield [*sorted(points, key=lambda at: math.dist(start, at) - math.dist(at, case.goal)), case.goal]
