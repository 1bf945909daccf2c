"""`python -m tests.analysis.routes.runs [GAMES]`: the odds of a run, against the engine's own results."""

import math
import statistics
import sys
from dataclasses import replace
from typing import NamedTuple

from tests import builders
from tests.builders import Trial, block, column, piece
from tests.games.alternating import kit
from vtt.analysis.formation import MoveSegment
from vtt.analysis.routes.evaluator import route_evaluator_for
from vtt.catalogue import ruleset_of
from vtt.engine.dice import Dice
from vtt.engine.game import Game
from vtt.engine.orders import Default, End, Move, React
from vtt.games.action_points.analysis.journeys import stage_of
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.alternating.rules.orders import Activate, Pass

# In standard errors of the engine's mean, on top of what the odds leave out.
SIGMAS, SLACK = 3, 0.01


def skirmish(blue, red, terrain=(), **keys):
    return builders.position([builders.unit("a", *blue, **keys.pop("own", {}))], red, terrain, **keys)


def rifles(name, x, y, count, **keys):
    return builders.unit(name, *column(x, y, count), **keys)


def nest(name, *at, **keys):
    return builders.unit(name, at, profile="gunner", **keys)


def squad(name, x, y, count, **keys):
    return kit.unit(name, *column(x, y, count, 1.5), **keys)


STREET = [block("rock", 5, 30, 24, 34), block("rock", 31, 30, 60, 34, id="east")]
# Each is a position, and where the unit "a" goes.
SCENES = {
    "open ground": lambda: (skirmish(column(10, 40, 3), [nest("g", 60, 43, 180)]), (38, 43)),
    "a street": lambda: (
        skirmish([(14, 40), (17, 40), (20, 40)], [nest("g", 28, 8, 90), rifles("r", 26, 14, 2)], STREET),
        (44, 40),
    ),
    "crossfire, with leaders": lambda: (
        builders.position(
            [rifles("a", 10, 40, 5), builders.unit("sir", (20, 52), leader={"aptitude": 2})],
            [
                nest("g", 50, 20, 135),
                rifles("r", 45, 60, 6),
                rifles("s", 70, 40, 4, morale=4),
                builders.unit("herr", (55, 66), leader={"aptitude": 1}),
            ],
            [block("crater", 20, 35, 32, 58)],
        ),
        (28, 46),
    ),
    "a hedge, then a climb": lambda: (
        skirmish(
            column(18.4, 40, 2),
            [nest("g", 30, 80, 270)],
            [piece("hedge", (20, 0), (20, 70)), piece("high-wall", (23.1, 0), (23.1, 70))],
        ),
        (30, 41),
    ),
    "one try a turn, over two turns": lambda: (
        skirmish(column(10, 40, 3), [nest("g", 90, 43, 180)], rules={"opportunity_fires_per_turn": 1}),
        (65, 43),
    ),
    "deadly house rules": lambda: (
        skirmish(
            column(10, 40, 4),
            [rifles("r", 45, 20, 3), rifles("s", 45, 60, 3), nest("g", 70, 45, 180)],
            rules={"effects": {"lost": 4, "shaken": 7}, "fire_morale_steps": 2, "morale_per_loss": 2},
        ),
        (28, 44),
    ),
    "out of hiding": lambda: (
        skirmish(
            column(10, 40, 2),
            [nest("g", 70, 43, 180)],
            [block("woods", 5, 30, 16, 55)],
            own={"camouflaged": True},
        ),
        (32, 40),
    ),
    "alert": lambda: (kit.position([squad("a", 10, 10, 3)], [squad("w", 22, 10, 4)]), (15, 11.5)),
    "a tank, before two guns": lambda: (
        kit.position(
            [kit.tank("a", (10, 10))],
            [squad("w", 35, 5, 2, profile="gunner"), squad("x", 25, 20, 1, profile="gunner")],
        ),
        (20, 10),
    ),
    "two moves through rubble, with morale": lambda: (
        kit.position(
            [squad("a", 10, 10, 8)],
            [squad("w", 28, 10, 8), squad("x", 20, 30, 5)],
            [block("rubble", 8, 5, 17, 25)],
            rules={"cover_save": 2, "morale_dice": 2},
        ),
        (21, 14.5),
    ),
}


class Outcome(NamedTuple):
    arrived: bool
    losses: int


def opened(position):
    return Game.new(ruleset_of(position), position, 0)


def play(position, run, seed, dice=None, team="a"):
    """Every watcher fires at each chance, and nobody else does anything. A refused order raises."""
    trial = Trial(replace(opened(position), dice=Dice(seed)).forcing(dice or {}))
    skirmishing, size = isinstance(position, Skirmish), len(position.standing[team])
    todo = [list(segments) for segments in run.turns]

    def going():
        return team in trial.position.standing and (not skirmishing or trial.position.steady(team))

    def give(order):
        trial.do(order)
        while trial.decision and trial.decision.kind == "reaction":
            trial.do(React(trial.decision.units))

    while any(todo) and going() and trial.decision:
        if not skirmishing:
            _move(trial, give, team, todo, position.foes_of(team))
        elif trial.decision.kind != "action" or team not in trial.decision.units:
            trial.do(End() if trial.decision.kind == "action" else Default())
        else:
            _activation(trial, give, team, todo, going)
    return Outcome(going() and not any(todo), size - len(trial.alive(team)))


def _left(trial, segment):
    return replace(segment, paths={n: path for n, path in segment.paths.items() if n in trial.position.poses})


def _activation(trial, give, team, todo, going):
    segments = todo.pop(0)
    while segments and going() and trial.decision:
        start = {name: trial.position.poses[name] for name in trial.alive(team)}
        stage = stage_of(trial.position, team, start, _left(trial, segments[0]))
        if stage.cost > trial.position.teams[team].pa and "roll" in trial.log.kinds:
            # A failed climb has put it behind.
            todo.insert(0, segments)
            break
        give(stage.order)
        if not going() or any(trial.position.poses.get(name) != pose for name, pose in start.items()):
            segments.pop(0)
    if trial.decision and any(todo) and going():
        trial.do(End())


def _move(trial, give, team, todo, watchers):
    if trial.decision.kind != "activation":
        trial.do(Default())
    elif team not in trial.decision.units:
        trial.do(Pass())
    else:
        trial.do(Activate([team]))
        position = trial.position
        for watcher in watchers:
            position = position.with_status(watcher, alert=True)
        trial.game = replace(trial.game, position=position)
        (segment,) = todo.pop(0)
        give(Move(_left(trial, MoveSegment(segment.paths)).paths))
        if trial.decision and trial.position.activation and any(todo):
            trial.do(End())


def _deviation(seen, odds):
    """A small sample may understate it, but whole numbers with that mean cannot vary less than this."""
    return max(statistics.pstdev(seen), math.sqrt(odds % 1 * (1 - odds % 1)))


def compare(name, games):
    """For arriving and for losses: the odds, the engine's mean, and how far apart they may be."""
    position, goal = SCENES[name]()
    position = replace(position, setup=replace(position.setup, turns=99))
    run = route_evaluator_for(position, "a", planning=True).shortest([goal])
    outcomes = [play(position, run, seed) for seed in range(games)]
    return [
        (odds, statistics.fmean(seen), SIGMAS * _deviation(seen, odds) / math.sqrt(games) + SLACK)
        for odds, seen in zip((run.arrives, run.losses), zip(*outcomes, strict=True), strict=True)
    ]


if __name__ == "__main__":
    faults = 0
    for scene in sys.argv[2:] or SCENES:
        rows = compare(scene, int(sys.argv[1]) if sys.argv[1:] else 1000)
        faults += sum(abs(odds - mean) > limit for odds, mean, limit in rows)
        cells = (f"{odds:.3f} against {mean:.3f} ± {limit:.3f}" for odds, mean, limit in rows)
        print("{}: arrives {}; losses {}".format(scene, *cells), flush=True)
    sys.exit(bool(faults))
