"""B16: a run past opportunity fire, one PA at a time."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from vtt.analysis.formation import Leap, Poses, merged, poses_after
from vtt.analysis.routes.bounds import Bound
from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.analysis.routes.evaluator import RouteEvaluator
from vtt.analysis.routes.halts import halt_on, pause_on
from vtt.analysis.routes.lanes import Lanes, Passage
from vtt.analysis.routes.parties import Course
from vtt.analysis.routes.runs import Run, Turns
from vtt.analysis.routes.strides import Crossing, Manner, Stride, of_one_figure
from vtt.engine.fire.aiming import Gun
from vtt.games.action_points.analysis.journeys import Hop, journey, stage_of
from vtt.games.action_points.analysis.odds import fire_odds
from vtt.games.action_points.analysis.run_odds import RunOdds
from vtt.games.action_points.analysis.wayfinding import Wayfinder
from vtt.games.action_points.rules.camouflage.hiding import seen_in_the_open
from vtt.games.action_points.rules.camouflage.spotting import marker_eye
from vtt.games.action_points.rules.d10 import experience_test
from vtt.games.action_points.rules.morale import morale_test
from vtt.games.action_points.rules.movement.gates import Gate
from vtt.games.action_points.rules.movement.moving import March
from vtt.games.action_points.rules.movement.surprises import brushes_past
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.volley import aim
from vtt.games.action_points.rules.shooting.watchers import Leg, at_moment, exposure_to
from vtt.games.action_points.rules.turn.activation import mean_pa
from vtt.geometry.points import Point
from vtt.geometry.tracks import Track

# More than any way across a table costs.
_ENDLESS = 200
_MOST_TURNS = 60


class ActionPointsRouteEvaluator(RouteEvaluator):
    """Splits a team's route into activations and PA, and gives the odds of each."""

    view: Skirmish
    _formation: Wayfinder

    def __init__(self, view: Skirmish, team: str, watchers: Collection[str] | None, planning: bool) -> None:
        # B3: a die that is still to be rolled is taken at a little under its mean.
        self._pa = int(mean_pa(view.rules, view.unit_of(team)))
        self.bounds_per_turn = max(self._pa, 1)
        if planning:
            view = view.waiving(()).with_team(team, pa=self._pa, state="steady", fired=False)
        super().__init__(view, team, watchers, planning)

    def _unbounded(self) -> Wayfinder:
        return Wayfinder(self.view.with_team(self.team, pa=_ENDLESS, fired=False), self.team)

    def _tries(self, watcher: str, turn: int) -> float:
        spent = 0 if turn or self.planning else self.view.teams[watcher].tries
        limit = self.view.rules.opportunity_fires_per_turn or math.inf
        return max(limit - spent, 0) if self.view.steady(watcher) else 0

    def _harm(self, watcher: str, at: Point) -> float:
        then = self.view.placed({name: pose.moved_to(at) for name, pose in self.start.items()})
        if (volley := aim(then, watcher, self.team)) is None:
            return 0
        stopped = fire_odds(then, volley, self.team).drops * morale_test(then, watcher).chance
        # Chances of getting by multiply, so their logarithms add up along a way.
        return -math.log(max(1 - stopped, 0.01))

    def _passages(self) -> list[Passage]:
        return [
            Passage(
                point.near, point.far, point.gate.cost(self.view.rules) / self._crossing_chance(point.gate)
            )
            for point in self._formation.crossing_points.points
        ]

    def _crossing_chance(self, gate: Gate) -> float:
        """B8: the chance of getting over at one try."""
        return experience_test(self.view, self.team, {}).chance if gate.is_climbed else 1

    def _pass(self, lanes: Lanes, poses: Poses, walk: Sequence[Point], passage: int) -> list[Leap] | None:
        point = self._formation.crossing_points.points[passage]
        behind = walk[-2] if len(walk) > 2 else point.near
        order = sorted(poses, key=lambda name: math.dist(poses[name].at, behind))
        places = lanes.huddle({name: poses[name].moved_to(point.near) for name in order}, point.near)
        if places is None or (approach := lanes.walk(poses, walk, places)) is None:
            return None
        crossing = self._formation.passage(poses_after(poses, [approach]), point)
        return None if crossing is None else [approach, *crossing]

    def _turns(self, leaps: Sequence[Leap], danger: DangerEstimate | None) -> tuple[Turns, bool]:
        turns, todo, poses, left = [list[Leap]()], merged(leaps), self.start, self.view.teams[self.team].pa
        # A referee has waived the price.
        left = _ENDLESS if "too-far" in self.view.waived else left
        while todo:
            leap = todo.pop(0)
            cost = stage_of(self.view, self.team, poses, leap).cost
            fresh = not turns[-1] and left >= self._pa
            divisible = leap.walked and left >= self.view.rules.least_move_cost
            if cost <= left or (fresh and not divisible) or len(turns) > _MOST_TURNS:
                turns[-1].append(leap)
                poses, left = poses_after(poses, [leap]), left - cost
                continue
            if divisible:
                walk = (self._formation.finder, poses, leap, dict.fromkeys(poses, left), _price)
                part, leap = halt_on(*walk, danger) or pause_on(*walk)
                turns[-1].append(part)
                poses = poses_after(poses, [part])
            turns.append([])
            todo, left = merged([leap, *todo]), self._pa
        return tuple(map(tuple, turns)), self._accepted(turns)

    def _accepted(self, turns: Sequence[Sequence[Leap]]) -> bool:
        """Whether the engine would accept every activation's leaps."""
        then = self.view
        for leaps in turns:
            played = journey(then, self.team, leaps)
            if played.refusal:
                return False
            then = then.placed(played.end).with_team(self.team, pa=self._pa, fired=False)
        return True

    def _strides(self, turns: Turns) -> list[Stride]:
        view, poses, strides = self.view, self.start, list[Stride]()
        hidden = view.hidden(self.team)
        for turn, leap in ((turn, leap) for turn, leaps in enumerate(turns) for leap in merged(leaps)):
            stage = stage_of(view, self.team, poses, leap)
            course = Course(view, stage.tracks, walked=leap.walked)
            crossing = self._crossing(stage.gate, course) if stage.gate else None
            stride = partial(Stride, stage.tracks, course, measured=self.guide, turn=turn, crossing=crossing)
            for number in range(1, stage.cost + 1):
                leg = March(self.team, stage.tracks, stage.cost, number).leg()
                if stage.gate is None:
                    strides.append(stride((leg.start, leg.end), draws_fire=not hidden))
                elif number < stage.cost:
                    strides.append(stride((0, 0), draws_fire=False))
                    continue
                else:
                    strides.append(stride((0, 1), draws_fire=not hidden))
                # B18: the PA that costs a team its camouflage draws no fire.
                hidden = hidden and not self._reveals(_leg(strides[-1]))
            poses = poses_after(poses, [leap])
        return strides if self.planning else of_one_figure(strides)

    def _crossing(self, gate: Gate, course: Course) -> Crossing:
        at, kind = gate.nearest(course.middle.at(0.5).at), (gate.opening or gate.piece).kind
        manner: Manner = "through" if gate.opening else "climb" if gate.is_climbed else "over"
        return Crossing(gate.piece.id, kind, manner, at, self._crossing_chance(gate))

    def _reveals(self, leg: Leg) -> bool:
        """B14: whether the leg costs the team its camouflage."""
        then = at_moment(self.view, leg, leg.end)
        return brushes_past(self.view, self.team, leg) or seen_in_the_open(then, self.team)

    def _judged(self, leaps: tuple[Leap, ...], turns: Turns, playable: bool) -> Run:
        run_odds = RunOdds(self.view.with_team(self.team, marker=None), self.team, self.danger)
        strides, bounds, tried = self._strides(turns), [], Counter[tuple[str, int]]()
        for number, stride in enumerate(strides, 1):
            # B14: a dummy is gone before anybody can fire at it.
            shot_at = stride.draws_fire and not self.view.unit_of(self.team).dummy
            able = [
                w for w in self.watchers if shot_at and tried[w, stride.turn] < self._tries(w, stride.turn)
            ]
            chances = run_odds.chances(_leg(stride), [w for w in able if stride.in_reach(self.view, w)])
            tried.update((chance.watcher, stride.turn) for chance in chances)
            spans = {chance.watcher: chance.spans for chance in chances}
            odds = run_odds.take_fire(chances) if chances else (0, 0)
            bounds.append(Bound.of(stride, number, spans, self.danger, odds))
        return Run(
            tuple(bounds),
            leaps,
            arrives=min(sum(run_odds.going.values()), 1),
            losses=run_odds.losses,
            climbs=math.prod(self._crossing_chance(leap.gate) for leap in leaps if isinstance(leap, Hop)),
            markers={
                m: marker_eye(self.view, m).footprint
                for m in self.view.unknown
                if self._overlooks(m, strides)
            },
            turns=turns,
            playable=playable,
        )

    def _overlooks(self, marker: str, strides: Sequence[Stride]) -> bool:
        """B18: whether an enemy marker would be offered opportunity fire, whatever is under it."""
        view, eye = self.view, marker_eye(self.view, marker)
        if view.unknown[marker].side == view.teams[self.team].side:
            return False
        return any(
            view.screen.sees([eye], at_moment(view, leg, 1).eyes(self.team)).any()
            if leg.start == leg.end
            else exposure_to(view, [Gun(eye, math.inf)], leg).spans()
            for leg in (_leg(stride) for stride in strides if stride.draws_fire)
        )


def _leg(stride: Stride) -> Leg:
    """The stride as a leg. T8: a crossing is judged at its final position."""
    leg = Leg(stride.tracks, *stride.span)
    return replace(leg, start=leg.end) if stride.crossing else leg


def _price(_figure: str, track: Track) -> float:
    return track.cost
