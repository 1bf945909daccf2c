"""Showing what an order led to, one event after another."""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import shapely

from vtt.engine.events import Event
from vtt.engine.position import Position
from vtt.geometry.points import Point

# How long the events of the table rules are shown for. Each game adds its own.
SECONDS = {"turn": 0.7, "moved": 0.32, "fires": 0.45, "roll": 0.8, "lost": 0.4, "objective": 0.5}
SECONDS |= dict.fromkeys(("uses", "rule-strikes", "automatic", "terrain-placed", "revived"), 0.55)
SECONDS |= dict.fromkeys(("lands", "terrain-found", "bonus"), 0.6)

# The share of a throw's time after which its dice lie still.
AT_REST = 0.25


@dataclass(frozen=True)
class AnimatedEvent:
    """An event to animate, with the `view` just after it. `log_length` is the length of the log then."""

    event: Event
    view: Position
    log_length: int


def point_along(path: Sequence[Sequence[float]], share: float) -> Point:
    """The point at `share` of the path's length."""
    line = shapely.LineString(path)
    point = line.interpolate(share * line.length)
    return (point.x, point.y)


class Playback:
    """The queue of events to animate. `progress` goes from 0 to 1 for each, and a `speed` of 0 skips all."""

    def __init__(self, seconds: Mapping[str, float]) -> None:
        self._seconds = seconds
        self.speed = 1.0
        self.progress = 0.0
        # Whether any dice are thrown in what was last queued.
        self.has_dice = False
        self._queue: deque[AnimatedEvent] = deque()
        self._began: float | None = None

    @property
    def current(self) -> AnimatedEvent | None:
        """The event being animated, if there is one."""
        return self._queue[0] if self._queue else None

    @property
    def tumbling(self) -> bool:
        """Whether dice are in the air, so that their faces must not show yet."""
        return self.current is not None and self.current.event.kind == "roll" and self.progress < AT_REST

    def queue(
        self, events: Sequence[Event], scenes: Sequence[Position], sides: Collection[str], log_length: int
    ) -> None:
        """Replaces the queue with the events that `sides` may know. `log_length` counts all `events` too."""
        self.skip()
        for count, (event, scene) in enumerate(
            zip(events, scenes, strict=True), log_length - len(events) + 1
        ):
            known = event.known(sides)
            if self.speed and known and known.kind in self._seconds:
                self._queue.append(AnimatedEvent(known, scene.known(sides), count))
        self.has_dice = any(animated.event.kind in ("roll", "initiative") for animated in self._queue)

    def skip(self) -> None:
        self._queue.clear()
        self._began, self.progress = None, 0.0

    def advance(self, now: float) -> None:
        if not self.speed:
            self.skip()
        while self._queue:
            self._began = now if self._began is None else self._began
            self.progress = (now - self._began) * self.speed / self._seconds[self._queue[0].event.kind]
            if self.progress < 1:
                return
            self._queue.popleft()
            self._began = None

    def view(self) -> Position | None:
        """The table during the animation, with whatever is moving part of the way along its path."""
        if self.current is None:
            return None
        view, event = self.current.view, self.current.event
        if event.kind == "moved":
            paths = event.values["paths"]
            return view.placed(
                {n: view.poses[n].moved_to(point_along(p, self.progress)) for n, p in paths.items()}
            )
        return view
