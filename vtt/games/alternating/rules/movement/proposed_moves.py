"""A move that follows a roll, or comes in a melee: the engine proposes it, and a player may change it."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from vtt.engine.events import Refusal
from vtt.engine.movement.paths import Tracks
from vtt.engine.orders import Move, Order, Paths
from vtt.engine.steps import Decision, Frames, Question
from vtt.games.alternating.rules.movement.paths import arrived, judge_paths
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.points import Pose


@dataclass(frozen=True)
class Manoeuvre(Question[Battle]):
    """It is answered with a `move`; with no paths, nobody moves."""

    kind: ClassVar[str]
    rule: ClassVar[str]
    unit: str

    @abstractmethod
    def allowance(self, view: Battle, figure: str) -> float: ...

    @abstractmethod
    def candidates(self, view: Battle) -> Iterator[Mapping[str, list[Pose]]]:
        """Best first. They need not be legal."""

    @abstractmethod
    def require(self, before: Battle, after: Battle, tracks: Tracks) -> None:
        """What this kind of move demands, beyond its length. Raises `Refusal`."""

    @abstractmethod
    def outcome(self, tracks: Tracks) -> Frames[Battle]:
        """With no tracks, the unit stays put."""

    def applies(self, position: Battle) -> bool:
        return self.unit in position.standing

    def decision(self, position: Battle) -> Decision:
        return Decision(position.units[self.unit].side, self.kind, (self.unit,), minor=True)

    def proposal(self, view: Battle) -> Mapping[str, list[Pose]]:
        if self not in view.proposals:
            view.proposals[self] = self._first_legal(view)
        return view.proposals[self]

    def _first_legal(self, view: Battle) -> Mapping[str, list[Pose]]:
        for paths in self.candidates(view):
            try:
                if paths and self.tracks(view, paths):
                    return paths
            except Refusal:
                continue
        return {}

    def tracks(self, view: Battle, paths: Paths) -> Tracks:
        tracks = judge_paths(view, [self.unit], paths, lambda name: self.allowance(view, name), self.rule)
        if not any(paths.values()):
            return {}
        self.require(view, arrived(view, tracks), tracks)
        return tracks

    def default(self, view: Battle) -> Frames[Battle]:
        return self.outcome(self.tracks(view, self.proposal(view)))

    def judge(self, view: Battle, order: Order) -> Frames[Battle]:
        if not isinstance(order, Move) or order.unit not in (None, self.unit):
            raise self.out_of_place(view, order)
        return self.outcome(self.tracks(view, order.paths))
