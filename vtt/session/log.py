"""The log of the branch being played."""

from bisect import bisect_left
from typing import Generic

from vtt.engine.events import Event
from vtt.engine.steps import P
from vtt.session.journal import Branch, Moment, Remark
from vtt.session.sequences import shared_start


class Log(Generic[P]):
    """The events and remarks up to a branch's present. After a change, only its end is gathered again."""

    def __init__(self) -> None:
        self._events: tuple[Event, ...] = ()
        self._remarks: tuple[Remark, ...] = ()
        # By depth: each moment in the log, and the place of its first event.
        self._path: list[Moment[P]] = []
        self._starts = [0]

    def of(self, branch: Branch[P]) -> tuple[Event, ...]:
        """The branch's events and remarks, in order, up to its present."""
        if self._path[-1:] == [branch.now] and self._remarks is branch.remarks:
            return self._events
        kept = self._depth_kept(branch)
        del self._path[kept:], self._starts[kept + 1 :]
        remarks: dict[int, list[Event]] = {}
        for depth, event in branch.remarks[bisect_left(branch.remarks, kept, key=lambda r: r.depth) :]:
            remarks.setdefault(depth, []).append(event)
        fresh: list[Event] = []
        for moment in branch.now.path(kept):
            fresh += [*moment.events, *remarks.get(moment.depth, ())]
            self._path.append(moment)
            self._starts.append(self._starts[kept] + len(fresh))
        self._events = self._events[: self._starts[kept]] + tuple(fresh)
        self._remarks = branch.remarks
        return self._events

    def _depth_kept(self, branch: Branch[P]) -> int:
        """How many of the moments in the log are on this branch too, with the same remarks."""
        moment: Moment[P] | None = branch.now.ancestor(len(self._path) - 1) if self._path else None
        while moment and self._path[moment.depth] is not moment:
            moment = moment.parent
        kept = moment.depth + 1 if moment else 0
        if self._remarks is branch.remarks:
            return kept
        same = shared_start(self._remarks, branch.remarks)
        changed = (*self._remarks[same : same + 1], *branch.remarks[same : same + 1])
        return min([kept, *(remark.depth for remark in changed)])
