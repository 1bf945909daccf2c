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
class ProposedMove(Question[Battle]):
    """Asks for one unit's move, which the engine proposes. A `move` with no paths leaves it where it is."""

    kind: ClassVar[str]
    rule: ClassVar[str]
    unit: str

    @abstractmethod
    def allowance(self, view: Battle, figure: str) -> float:
        """How far the figure may go."""

    @abstractmethod
    def candidates(self, view: Battle) -> Iterator[Mapping[str, list[Pose]]]:
        """Paths to try, best first. They need not be legal."""

    @abstractmethod
    def require(self, before: Battle, after: Battle, tracks: Tracks) -> None:
        """Raises `Refusal` unless the move does what its kind demands, its length aside."""

    @abstractmethod
    def outcome(self, tracks: Tracks) -> Frames[Battle]:
        """The frames that make the move. With no tracks, the unit stays put."""

    def applies(self, position: Battle) -> bool:
        return self.unit in position.standing

    def decision(self, position: Battle) -> Decision:
        return Decision(position.units[self.unit].side, self.kind, (self.unit,), minor=True)

    def proposal(self, view: Battle) -> Mapping[str, list[Pose]]:
        """The first legal candidate, or no paths."""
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
        """The tracks for these paths, or none if nobody moves. Raises `Refusal`."""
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
