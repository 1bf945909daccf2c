"""`python -m benchmarks.speed [MEASURE...]`: the figures of the performance page. It needs no display."""

import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import product

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame
import pymunk

from benchmarks.tables import reference_table
from vtt.analysis.coverage import trooper
from vtt.analysis.planning.survey import Survey, watchers_of
from vtt.engine.orders import End, Move
from vtt.geometry.points import Point, step
from vtt.rulesets.alternating.battle import Battle
from vtt.rulesets.alternating.orders import Activate
from vtt.ui.launch import Lobby
from vtt.ui.matches import Match
from vtt.ui.play.screen import PlayScreen
from vtt.ui.window import Window

_FRAMES = 120


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def spread(times: list[float]) -> str:
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return f"median {median:.1f} ms, 95th percentile {high:.1f} ms"


class Seat:
    """A real window on the table, painted, with events sent as the mouse would."""

    def __init__(self, position: Battle) -> None:
        self.window = Window((1920, 1080))
        lobby = Lobby(self.window)
        lobby.remember(speed=0)
        lobby.play(Match(position, seed=1, mustered=True))
        assert isinstance(self.window.screen, PlayScreen)
        self.table = self.window.screen.table
        self.settle()

    def settle(self) -> None:
        self.window.draw()
        while self.window.busy:
            self.window.draw()

    def frame(self, kind: int, **fields: object) -> float:
        return milliseconds(lambda: self.window.step([pygame.Event(kind, fields)]))

    def point_at(self, pixel: Point) -> float:
        return self.frame(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))

    def scroll(self, steps: float) -> float:
        return self.frame(pygame.MOUSEWHEEL, x=0, y=0, precise_x=0.0, precise_y=steps)

    def circle(self, start: Point, radius: float, button: int) -> list[float]:
        self.point_at(start)
        self.frame(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        turns = ((n / _FRAMES, 720 * n / _FRAMES) for n in range(1, _FRAMES + 1))
        times = [self.point_at(step(start, angle, radius * share)) for share, angle in turns]
        self.frame(pygame.MOUSEBUTTONUP, pos=self.window.gui.mouse, button=button)
        return times


def looking(position: Battle) -> Iterator[str]:
    seat = Seat(position)
    middle = seat.table.camera.frame.center
    seat.point_at(middle)
    zooms = [seat.scroll(0.1) for _ in range(_FRAMES // 2)]
    seat.settle()
    yield "panning: " + spread(seat.circle(middle, 500, pygame.BUTTON_RIGHT))
    yield "zooming: " + spread(zooms + [seat.scroll(-0.1) for _ in range(_FRAMES // 2)])


def dragging(position: Battle) -> Iterator[str]:
    seat, table = Seat(position), position.setup.table
    decision = seat.table.seat.decision
    assert decision
    unit = min(
        decision.units, key=lambda unit: math.dist(position.centre(unit), (table.width / 2, table.height / 2))
    )
    seat.table.give(Activate([unit]))
    # A selected unit shows its field of fire.
    seat.table.select(unit)
    seat.settle()
    viewport = seat.table.camera.viewport
    yield "dragging ten figures: " + spread(
        seat.circle(viewport.pixel(position.poses[f"{unit}.6"].at), 6 * viewport.zoom, 1)
    )


def sight(position: Battle) -> Iterator[str]:
    """Every figure against every figure, for pairs of enemy units within 36" of each other."""
    space, screen = pymunk.Space(), position.screen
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
    survey, watchers, target = Survey(), watchers_of(position, "red"), trooper(position)
    first = milliseconds(lambda: survey.update(position, watchers, target, budget=0))
    rest = milliseconds(lambda: survey.update(position, watchers, target))
    yield f"a side's coverage: first picture {first:.0f} ms, final {first + rest:.0f} ms"


def orders(position: Battle) -> Iterator[str]:
    """Activations, moves of ten figures, and ends."""
    session, times = Seat(position).table.seat.session, []
    while len(times) < 90 and (decision := session.game.decision):
        unit, game = decision.units[0], session.game
        paths = {
            name: [(base.at[0] + 0.1, base.at[1])] for name, base in game.position.standing[unit].items()
        }
        for order in (Activate([unit]), Move(paths), End()):
            times.append(milliseconds(lambda order=order: session.game.check(order) or session.give(order)))
    yield "an order, checked, applied and autosaved: " + spread(times[1:])


def launching(_position: Battle) -> Iterator[str]:
    """Each in a new process, through the command itself."""
    for what in ("menu", "village", "broken-spire", "game", "idle"):
        command = [sys.executable, "-m", "benchmarks.launch", what]
        runs = 1 if what in ("game", "idle") else 5
        lines = [
            subprocess.check_output([*command, str(time.time())], text=True).strip() for _ in range(runs)
        ]
        yield sorted(lines)[runs // 2]


MEASURES = {measure.__name__: measure for measure in (looking, dragging, sight, coverage, orders, launching)}
_REFERENCE_ONLY = (coverage, launching)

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
