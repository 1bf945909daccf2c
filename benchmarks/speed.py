"""`python -m benchmarks.speed [MEASURE...]`: the figures of the performance page. It needs no display."""

import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import product

import pygame
import pymunk

from benchmarks.tables import reference_table
from benchmarks.timed_window import FRAMES, TimedWindow, milliseconds
from vtt.analysis.coverage import trooper
from vtt.analysis.planning.fields_of_fire import FieldsOfFire, watchers_of
from vtt.bots.choosing import bot_for, consult
from vtt.engine.orders import Default, End, Move
from vtt.files.scenarios.opening import find_scenario, open_scenario
from vtt.games.alternating.rules.orders import Activate
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.points import Point, step
from vtt.session.commands import GiveOrder
from vtt.session.deploying import automatic_deployment

_DRAGS = 5


def spread(times: list[float]) -> str:
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return f"median {median:.1f} ms, 95th percentile {high:.1f} ms, longest {max(times):.0f} ms"


def looking(position: Battle) -> Iterator[str]:
    timed = TimedWindow(position)
    middle = timed.table.camera.frame.center
    timed.point_at(middle)
    zooms = [timed.scroll(0.1) for _ in range(FRAMES // 2)]
    timed.settle()
    yield "panning: " + spread(timed.circle(middle, 500, pygame.BUTTON_RIGHT))
    yield "zooming: " + spread(zooms + [timed.scroll(-0.1) for _ in range(FRAMES // 2)])


def dragging(position: Battle) -> Iterator[str]:
    """Several times over, each in a new window: one drag is so short that a busy second can decide it."""
    yield "dragging ten figures: " + spread([frame for _ in range(_DRAGS) for frame in _drag(position)])


def _drag(position: Battle) -> list[float]:
    timed, table = TimedWindow(position), position.setup.table
    decision = timed.table.seat.decision
    assert decision
    unit = min(
        decision.units, key=lambda unit: math.dist(position.centre(unit), (table.width / 2, table.height / 2))
    )
    timed.table.give(Activate([unit]))
    # A selected unit shows its field of fire.
    timed.table.select(unit)
    timed.settle()
    return _spiral(timed, position.poses[f"{unit}.6"].at, 6)


def _spiral(timed: TimedWindow, start: Point, radius: float) -> list[float]:
    viewport = timed.table.camera.viewport
    times = timed.circle(viewport.pixel(start), radius * viewport.zoom, pygame.BUTTON_LEFT)
    assert timed.window.gui.find("wheel-left"), "Nothing was dragged."
    return times


def skirmishing(_position: Battle) -> Iterator[str]:
    """The first four teams to act in the village, whose moves may cross hedges, doors and windows."""
    timed, times = TimedWindow(open_scenario(find_scenario("village"))), []
    table = timed.table
    while len(times) < 4 * FRAMES and (decision := table.seat.decision):
        if team := table.actor:
            table.select(team)
            timed.settle()
            times += _spiral(timed, table.seat.view.eyes(team)[0].footprint.at, 25)
        table.give(
            automatic_deployment(table.seat.session.game) if decision.kind == "deployment" else Default()
        )
    yield "dragging a team in the village: " + spread(times)


def first_pictures(_position: Battle) -> Iterator[str]:
    """The frame in which a team is picked up, or the card of a charge opens, between two bots' orders."""
    picks, charges = [], []
    for scenario in ("village", "broken-spire"):
        timed = TimedWindow(open_scenario(find_scenario(scenario)))
        table, count, seen = timed.table, 0, set[object]()
        while table.seat.decision and table.seat.view.turn <= 3:
            offers = table.offers(table.actor) if table.actor else {}
            for action, times in (("move", picks), ("charge", charges)):
                step = (table.seat.view.turn, table.actor, action)
                if action in offers and not offers[action].refusal and step not in seen:
                    seen.add(step)
                    timed.settle()
                    times.append(_pick_up(timed) if action == "move" else timed.click("charge"))
                    table.choose("move")
            game, count = table.seat.session.game, count + 1
            table.give(consult(bot_for(game.position, "tactical"), game, 1, count).order)
    yield f"picking a team up, {len(picks)} times: {spread(picks)}"
    yield f"opening Charge, {len(charges)} times: {spread(charges)}"


def _pick_up(timed: TimedWindow) -> float:
    table = timed.table
    x, y = start = table.camera.viewport.pixel(table.seat.view.eyes(table.actor or "")[0].footprint.at)
    timed.point_at(start)
    taken = timed.frame(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT) + timed.point_at(
        (x + 12, y)
    )
    timed.frame(pygame.WINDOWFOCUSLOST)
    return taken


def sight(position: Battle) -> Iterator[str]:
    """Every figure against every figure, for pairs of enemy units within 36" of each other."""
    space, screen = pymunk.Space(), position.sight_blockers
    for edge in (edge for blocker in screen.blockers for edge in blocker.edges.tolist()):
        space.add(pymunk.Segment(space.static_body, *edge, 0))
    everything = pymunk.ShapeFilter()

    def sampled(a: str, b: str) -> list[bool]:
        first, second = (
            [
                [step(base.at, 45 * n, base.base.radius) for n in range(8)]
                for base in position.standing[unit].values()
            ]
            for unit in (a, b)
        )
        return [
            any(space.segment_query_first(p, q, 0, everything) is None for p, q in product(*rims))
            for rims in product(first, second)
        ]

    pairs = product(position.teams_of("blue"), position.teams_of("red"))
    near = [(a, b) for a, b in pairs if math.dist(position.centre(a), position.centre(b)) <= 36]
    chosen = random.Random(1).sample(near, min(len(near), 40))
    exact = statistics.mean(
        milliseconds(lambda a=a, b=b: screen.sees(position.eyes(a), position.eyes(b))) for a, b in chosen
    )
    rays = statistics.mean(milliseconds(lambda a=a, b=b: sampled(a, b)) for a, b in chosen)
    yield f"exact sight: {exact:.2f} ms, against {rays:.1f} ms for 8x8 rays: {rays / exact:.1f} times faster"


def coverage(position: Battle) -> Iterator[str]:
    survey, watchers, target = FieldsOfFire(), watchers_of(position, "red"), trooper(position)
    first = milliseconds(lambda: survey.update(position, watchers, target, budget=0))
    rest = milliseconds(lambda: survey.update(position, watchers, target))
    yield f"a side's coverage: first picture {first:.0f} ms, final {first + rest:.0f} ms"


def orders(position: Battle) -> Iterator[str]:
    """Activations, moves of ten figures, and ends."""
    session, times = TimedWindow(position).table.seat.session, []
    while len(times) < 90 and (decision := session.game.decision):
        unit, game = decision.units[0], session.game
        paths = {
            name: [(base.at[0] + 0.1, base.at[1])] for name, base in game.position.standing[unit].items()
        }
        for order in (Activate([unit]), Move(paths), End()):
            times.append(
                milliseconds(
                    lambda order=order: session.game.check(order) or session.execute(GiveOrder(order))
                )
            )
    yield "an order, checked, applied and autosaved: " + spread(times[1:])


def resting(position: Battle) -> Iterator[str]:
    """In a new process, so that its memory is the game's alone."""
    times = len(position.figures) // len(reference_table().figures)
    yield from _output("benchmarks.memory_and_idle", str(times)).splitlines()


def launching(_position: Battle) -> Iterator[str]:
    """Each in a new process, through the command itself."""
    for what in ("menu", "village", "broken-spire"):
        yield sorted(_output("benchmarks.launch", what, str(time.time())) for _ in range(5))[2]


def _output(module: str, *arguments: str) -> str:
    return subprocess.check_output([sys.executable, "-m", module, *arguments], text=True).strip()


MEASURES = {
    measure.__name__: measure
    for measure in (
        looking,
        dragging,
        skirmishing,
        first_pictures,
        sight,
        coverage,
        orders,
        launching,
        resting,
    )
}
_REFERENCE_ONLY = (skirmishing, first_pictures, coverage, launching)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["VTT_HOME"] = home
        for times in (1, 10):
            print("The reference table" if times == 1 else "Ten times larger", flush=True)
            for measure in (MEASURES[name] for name in sys.argv[1:] or MEASURES):
                for line in (
                    measure(reference_table(times)) if times == 1 or measure not in _REFERENCE_ONLY else ()
                ):
                    print(f"  {line}", flush=True)
