"""`python -m benchmarks.guns [SCENARIO ...]`: the gun planner against random legal layouts.

On each shipped table, bare of its armies, the second side defends the objective nearest to its own edge (or
else that edge) with two guns that stand in its own half. Both kinds of layout are judged alike: the attacker
starts and ends where the planner's estimate says is best for it, and takes its safest route between.
"""

import random
import sys
import time
from dataclasses import replace

import shapely

from benchmarks.route_cases import GAMES, bare_tables
from vtt.analysis.defence.briefs import Brief, GunChoice, Layout, about_objective, along_edge, own_half
from vtt.analysis.defence.gun_search import GunSearch
from vtt.analysis.planning.plans import Plan
from vtt.analysis.stepwise import finished
from vtt.engine.position import Position
from vtt.files.scenarios.stock_units import stock_of

RIVALS = 200
GUNS = (GunChoice("machine-gun"),) * 2


def search_on(position: Position, ruleset: str) -> GunSearch:
    setup = position.setup
    side = setup.sides[1]
    edge = along_edge(setup, side.edge)
    spots = sorted((each.at for each in setup.objectives), key=lambda at: edge.distance(shapely.Point(at)))
    goal = about_objective(setup, spots[0]) if spots else edge
    brief = Brief(side=side.id, goal=goal, zone=own_half(setup, side.id), guns=GUNS)
    return GunSearch(replace(position), stock_of(ruleset), Plan(), brief, "squad")


def as_good(search: GunSearch, best: Layout, chance: random.Random) -> int:
    """How many random legal layouts leave the attacker no better off than the `best` does."""
    duel, count, tried = finished(search.prepared()), 0, 0
    assert duel is not None
    left, top, right, bottom = search.zone.bounds
    while tried < RIVALS:
        known = len(duel.sites.levels)
        spots = [(chance.uniform(left, right), chance.uniform(top, bottom)) for _ in GUNS]
        picks = []
        for at in (at for at in spots if shapely.intersects_xy(search.zone, *at)):
            duel.add_spots([at])
            if len(duel.sites.levels) > known:
                picks.append((chance.randrange(known, len(duel.sites.levels)), chance.randrange(24)))
            known = len(duel.sites.levels)
        if len(picks) < len(GUNS):
            continue
        trial = duel.answered(tuple(picks))
        if (layout := search.layout_of(duel.posts(trial), trial.way)) is None:
            continue
        tried += 1
        # The safest route is no worse than the shortest, which settles most of them quickly.
        shortest = layout._replace(run=search.evaluator_of(layout).shortest(layout.plan.route))
        if shortest.run and shortest.rank <= best.rank:
            count += finished(search.with_odds(layout)).rank <= best.rank
    return count


def measure(name: str, position: Position, ruleset: str) -> None:
    began, first = time.process_time(), None
    search = search_on(position, ruleset)
    for _step in search.steps():
        first = first or (time.process_time() - began if search.layouts else None)
    seconds = time.process_time() - began
    figures = ", ".join(f"{layout.run.arrives:.1%}" for layout in search.layouts if layout.run)
    print(f"{name}: first answer {first:.1f} s, last {seconds:.1f} s; the attacker arrives {figures}", end="")
    rivals = as_good(search_on(position, ruleset), search.layouts[0], random.Random(0))
    print(f"; {rivals} of {RIVALS} random layouts are as good", flush=True)


if __name__ == "__main__":
    for game in GAMES:
        for scenario, table in bare_tables(game).items():
            if scenario in sys.argv[1:] or len(sys.argv) == 1:
                measure(scenario, table, game)
