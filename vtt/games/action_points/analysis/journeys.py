"""A journey: walks and crossings one after another, priced and judged as the orders that they will be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from vtt.analysis.formation import MoveSegment, Poses, merged, poses_after
from vtt.engine.events import Refusal
from vtt.engine.offers import refusal_of
from vtt.engine.orders import Action, Move
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.games.action_points.rules.movement.gates import Gate
from vtt.games.action_points.rules.movement.moving import price
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.activation import Acting
from vtt.geometry.tracks import Track


@dataclass(frozen=True)
class Hop(MoveSegment):
    """A crossing: each figure's landing place beyond a `gate`."""

    walked = False
    gate: Gate


@dataclass(frozen=True)
class Stage:
    """One order of a journey, with its tracks and its cost in PA. A crossing has a `gate`."""

    order: Action
    start: Poses
    tracks: Mapping[str, Track]
    cost: int
    gate: Gate | None = None

    @property
    def dearest(self) -> Track:
        """The track that costs most."""
        return max(self.tracks.values(), key=lambda track: track.cost)


@dataclass(frozen=True)
class Journey:
    """Orders to give one after another, where they `end`, and why they would be refused, if they would."""

    stages: tuple[Stage, ...]
    end: Poses
    refusal: Refusal | None

    @property
    def cost(self) -> int:
        return sum(stage.cost for stage in self.stages)

    @property
    def length(self) -> float:
        """The length of the longest way that any figure goes."""
        return max(sum(stage.tracks[name].length for stage in self.stages) for name in self.end)


def stage_of(view: Skirmish, team: str, start: Poses, segment: MoveSegment) -> Stage:
    """The leap as an order from `start`, priced but not judged."""
    tracks = {
        name: view.movement_terrain(name).ground.track([start[name], *segment.paths.get(name, ())])
        for name in start
    }
    if not isinstance(segment, Hop):
        paths = {name: path for name, path in segment.paths.items() if path}
        return Stage(Move(paths, unit=team), start, tracks, price(view, tracks))
    order = Cross(segment.gate.piece.id, poses_after(start, [segment]), unit=team)
    return Stage(order, start, tracks, segment.gate.cost(view.rules_of(team)), segment.gate)


def journey(view: Skirmish, team: str, segments: Sequence[MoveSegment]) -> Journey:
    """The leaps, priced and judged. The refusal is the engine's first, if no die goes wrong on the way."""
    poses = {name: view.poses[name] for name in view.standing[team]}
    stages: list[Stage] = []
    refusal, left = None, view.teams[team].pa
    for segment in merged(segments):
        stages.append(stage_of(view, team, poses, segment))
        if refusal is None:
            then = view.placed(poses).with_team(team, pa=max(left, 0)) if len(stages) > 1 else view
            refusal = refusal_of(partial(Acting(view.teams[team].unit).judge, then, stages[-1].order))
        poses, left = poses_after(poses, [segment]), left - stages[-1].cost
    if refusal and len(stages) > 1 and refusal.code in ("too-far", "no-pa", "short-of-pa"):
        pa = view.teams[team].pa
        refusal = view.unless_waived(Refusal(refusal.rule, "way-too-dear", refusal.at, cost=pa - left, pa=pa))
    return Journey(tuple(stages), poses, refusal)
