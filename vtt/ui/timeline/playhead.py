"""Where the timeline stands: the branch and the stop being looked at, and playing them back."""

from collections.abc import Mapping

from vtt.engine.events import Event
from vtt.engine.position import Position
from vtt.report.story import StepSize, Story
from vtt.session.hot_seat import HotSeat
from vtt.session.journal import Branch

_SECONDS: Mapping[StepSize, float] = {"order": 0.7, "activation": 1.4, "turn": 2.8}


class Playhead:
    """The stop being looked at: number `index` of `story`."""

    def __init__(self, seat: HotSeat[Position]) -> None:
        self.seat, self.journal = seat, seat.session.journal
        self.stories = {branch: Story(seat, branch) for branch in self.journal.branches}
        self.story = self.stories[self.journal.branch]
        self.index = self.story.now
        self.stride: StepSize = "order"
        self.playing = False
        self._shown_at: float | None = None

    @property
    def since(self) -> int:
        """The stop one stride back. What happened after it is drawn on the table."""
        return self.story.step(self.index, self.stride, -1) if self.index else -1

    @property
    def events(self) -> list[Event]:
        """What has happened in the last stride."""
        return self.story.events(self.since, self.index)

    def look_at(self, branch: Branch[Position]) -> None:
        self.story = self.stories[branch]
        self.go(self.story.now)

    def go(self, index: int) -> None:
        self.index, self.playing = min(max(index, 0), self.story.last), False

    def step(self, way: int, stride: StepSize | None = None) -> None:
        self.stride = stride or self.stride
        self.go(self.story.step(self.index, self.stride, way))

    def toggle(self) -> None:
        """Plays or pauses. At the end, it plays from the start."""
        if not self.playing and self.index == self.story.last:
            self.index = 0
        self.playing, self._shown_at = not self.playing, None

    def advance(self, now: float) -> None:
        if not self.playing:
            return
        if self._shown_at is None:
            self._shown_at = now
        elif now - self._shown_at >= _SECONDS[self.stride]:
            self.index, self._shown_at = self.story.step(self.index, self.stride, 1), now
        self.playing = self.index < self.story.last
