"""`python -m benchmarks.routes`: the time that a run and a safest route take on the shipped tables."""

import math
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from vtt.analysis.routes.evaluator import route_evaluator_for
from vtt.catalogue import ruleset_of
from vtt.engine.game import Game
from vtt.engine.orders import Default
from vtt.engine.position import Position
from vtt.files.scenarios.opening import find_scenario, open_scenario

SCENARIOS = ("village", "ash-market", "broken-spire")
ROUTES = 10
# How far off the goal is, as a share of the table's width.
NEAREST, FARTHEST = 0.15, 0.4


def deployed(name: str) -> Position:
    opening = open_scenario(find_scenario(name))
    game, _ = Game.new(ruleset_of(opening), opening, 0).resumed()
    while game.decision and game.decision.kind not in ("action", "activation"):
        game, _ = game.apply(Default())
    return game.position


@contextmanager
def timed(seconds: list[float]) -> Iterator[None]:
    start = time.process_time()
    yield
    seconds.append(time.process_time() - start)


def measure(name: str, chance: random.Random) -> None:
    """Each route has a new scout, and every enemy watches."""
    view, seconds, found, safer = deployed(name), defaultdict[str, list[float]](list), 0, 0
    table = view.setup.table
    for team in chance.choices(list(view.standing), k=ROUTES):
        evaluator, start = route_evaluator_for(view, team, planning=True), view.centre(team)
        goal = start
        while not NEAREST < math.dist(start, goal) / table.width < FARTHEST:
            goal = (chance.uniform(2, table.width - 2), chance.uniform(2, table.height - 2))
        with timed(seconds["shortest, with its odds"]):
            shortest = evaluator.shortest([goal])
        if shortest is None:
            continue
        with timed(seconds["safest, with its odds"]):
            safest = evaluator.safest(goal, shortest)
        with timed(seconds["glance"]):
            evaluator.glance(shortest.segments)
        found, safer = found + 1, safer + (safest is not shortest)
    print(f"{name}: {found} of {ROUTES} goals reached, {safer} by a safer way")
    for task, times in seconds.items():
        print(f"  {task}: median {statistics.median(times):.3f} s, worst {max(times):.3f} s")


if __name__ == "__main__":
    for scenario in sys.argv[1:] or SCENARIOS:
        measure(scenario, random.Random(0))
