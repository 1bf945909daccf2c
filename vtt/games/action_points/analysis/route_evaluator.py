"""B16: a run past opportunity fire, one PA at a time."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from vtt.analysis.formation import Dash, MoveSegment, Pause, Poses, merged, poses_after
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.analysis.routes.bounds import Bound
from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.analysis.routes.evaluator import RouteEvaluator, counted_foes
from vtt.analysis.routes.halts import halt_on, pause_on
from vtt.analysis.routes.hazards import Hazard, hazards_along
from vtt.analysis.routes.parties import CentreLine, centre_line_of
from vtt.analysis.routes.planned_bounds import Crossing, CrossingManner, PlannedBound, measured_on_farthest
from vtt.analysis.routes.runs import Run, Turns
from vtt.analysis.routes.step_graph import Passage
from vtt.analysis.stepwise import Steps
from vtt.engine.fire.aiming import Gun
from vtt.engine.special.lookup import allows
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
    moving: Skirmish
    formation: Wayfinder

    def __init__(self, view: Skirmish, team: str, watchers: Collection[str] | None, planning: bool) -> None:
        # B3: a die that is still to be rolled is taken at a little under its mean.
        self._pa = int(mean_pa(view, team))
        self.bounds_per_turn = max(self._pa, 1)
        if planning:
            view = view.waiving(()).with_team(team, pa=self._pa, state="steady", fired=False)
            view = fire_model_of(view).prepared(counted_foes(view, team, watchers))
        self.rate_of_fire = min(view.rules.opportunity_fires_per_turn / self.bounds_per_turn, 1) or 1
        self.bounds_spent = self._pa - view.teams[team].pa
        super().__init__(view, team, watchers, planning)

    def _unlimited_formation(self) -> Wayfinder:
        return Wayfinder(self.view.with_team(self.team, pa=_ENDLESS, fired=False), self.team)

    def _fire_chances(self, watcher: str, turn: int) -> float:
        spent = 0 if turn or self.planning else self.view.teams[watcher].tries
        limit = self.view.rules_of(watcher).opportunity_fires_per_turn or math.inf
        able = self.view.steady(watcher) or allows(self.view, watcher, "act-unsteady")
        return min(max(limit - spent, 0), self._volleys_left(watcher)) if able else 0

    def _harm(self, watcher: str, at: Point) -> float:
        then = self.moving.placed({name: pose.moved_to(at) for name, pose in self.start.items()})
        if (volley := aim(then, watcher, self.team, reaction=True)) is None:
            return 0
        stopped = (
            fire_odds(then, volley, self.team).drops * morale_test(then, watcher, reason="opportunity").chance
        )
        # Chances of getting by multiply, so their logarithms add up along a way.
        return -math.log(max(1 - stopped, 0.01))

    def _hazard_harm(self, hazards: Sequence[Hazard]) -> float:
        stopped, losses = RunOdds(
            self.moving, self.team, DangerEstimate(self.moving, self.team, [], self._harm)
        ).take_fire([], hazards)
        return -math.log(max(1 - stopped, 0.01)) + losses / len(self.start)

    def passages(self) -> list[Passage]:
        rules = self.view.rules_of(self.team)
        return [
            Passage(point.near, point.far, point.gate.cost(rules), self._crossing_chance(point.gate))
            for point in self.formation.crossing_points.points
        ]

    def _crossing_chance(self, gate: Gate) -> float:
        """B8: the chance of getting over at one try."""
        return experience_test(self.view, self.team, {}, 1, "climb").chance if gate.is_climbed else 1

    def crossing(self, poses: Poses, passage: int) -> list[MoveSegment] | None:
        return self.formation.passage(poses, self.formation.crossing_points.points[passage])

    def _turns(self, segments: Sequence[MoveSegment], danger: DangerEstimate | None) -> tuple[Turns, bool]:
        turns, todo, poses, left = (
            [list[MoveSegment]()],
            merged(segments),
            self.start,
            self.view.teams[self.team].pa,
        )
        # A referee has waived the price.
        left = _ENDLESS if "too-far" in self.view.waived else left
        while todo:
            segment = todo.pop(0)
            if isinstance(segment, Pause):
                turns, left = [*turns, []] if turns[-1] else turns, self._pa if turns[-1] else left
                continue
            cost = stage_of(self.view, self.team, poses, segment).cost
            fresh = not turns[-1] and left >= self._pa
            divisible = segment.walked and left >= self.view.rules.least_move_cost
            if cost <= left or (fresh and not divisible) or len(turns) > _MOST_TURNS:
                turns[-1].append(segment)
                poses, left = poses_after(poses, [segment]), left - cost
                continue
            # After a halt, a walk that the next activation can pay for in full waits for it, if that is free.
            waits = turns[-1] and isinstance(turns[-1][-1], Dash) and cost <= self._pa
            if divisible and not (waits and self.rate_of_fire == 1):
                walk = (self.formation.finder, poses, segment, dict.fromkeys(poses, left), _price)
                part, rest = halt_on(*walk, danger) or pause_on(*walk)
                segment = replace(segment, paths=rest.paths)
                turns[-1].append(part)
                poses = poses_after(poses, [part])
            turns.append([])
            todo, left = merged([segment, *todo]), self._pa
        return tuple(map(tuple, turns)), self._accepted(turns)

    def _accepted(self, turns: Sequence[Sequence[MoveSegment]]) -> bool:
        """Whether the engine would accept every activation's leaps."""
        then = self.view
        for segments in turns:
            played = journey(then, self.team, segments)
            if played.refusal:
                return False
            then = then.placed(played.end).with_team(self.team, pa=self._pa, fired=False)
        return True

    def _planned_bounds(self, turns: Turns) -> list[PlannedBound]:
        view, poses, planned_bounds = self.view, self.start, list[PlannedBound]()
        hidden = view.hidden(self.team)
        for turn, segment in (
            (turn, segment) for turn, segments in enumerate(turns) for segment in merged(segments)
        ):
            stage = stage_of(view, self.team, poses, segment)
            centre_line = centre_line_of(view, stage.tracks, walked=segment.walked)
            crossing = self._crossing(stage.gate, centre_line) if stage.gate else None
            planned = partial(
                PlannedBound, stage.tracks, centre_line, measured=self.guide, turn=turn, crossing=crossing
            )
            for number in range(1, stage.cost + 1):
                leg = March(self.team, stage.tracks, stage.cost, number).leg()
                if stage.gate is None:
                    planned_bounds.append(planned((leg.start, leg.end), draws_fire=not hidden))
                elif number < stage.cost:
                    planned_bounds.append(planned((0, 0), draws_fire=False))
                    continue
                else:
                    planned_bounds.append(planned((0, 1), draws_fire=not hidden))
                # B18: the PA that costs a team its camouflage draws no fire.
                hidden = hidden and not self._reveals(_leg(planned_bounds[-1]))
            poses = poses_after(poses, [segment])
        return planned_bounds if self.planning else measured_on_farthest(planned_bounds)

    def _crossing(self, gate: Gate, centre_line: CentreLine) -> Crossing:
        at, kind = gate.nearest(centre_line.middle.at(0.5).at), (gate.opening or gate.piece).kind
        manner: CrossingManner = "through" if gate.opening else "climb" if gate.is_climbed else "over"
        return Crossing(gate.piece.id, kind, manner, at, self._crossing_chance(gate))

    def _reveals(self, leg: Leg) -> bool:
        """B14: whether the leg costs the team its camouflage."""
        then = at_moment(self.view, leg, leg.end)
        return brushes_past(self.view, self.team, leg) or seen_in_the_open(then, self.team)

    def _judged(self, segments: tuple[MoveSegment, ...], turns: Turns, playable: bool) -> Steps[Run]:
        run_odds = RunOdds(self.moving.with_team(self.team, marker=None), self.team, self.danger)
        planned_bounds, bounds, tried = self._planned_bounds(turns), [], Counter[tuple[str, int]]()
        met = hazards_along(self.moving, planned_bounds)
        for number, (planned, hazards) in enumerate(zip(planned_bounds, met, strict=True), 1):
            yield
            # B14: a dummy is gone before anybody can fire at it.
            shot_at = planned.draws_fire and not self.view.unit_of(self.team).dummy
            able = [
                w
                for w in self.watchers
                if shot_at and tried[w, planned.turn] < self._fire_chances(w, planned.turn)
            ]
            chances = run_odds.chances(
                _leg(planned), [w for w in able if planned.in_reach(self.view, self.danger.guns(w))]
            )
            tried.update((chance.watcher, planned.turn) for chance in chances)
            spans = {chance.watcher: chance.spans for chance in chances}
            odds = run_odds.take_fire(chances, hazards) if chances or hazards else (0, 0)
            bounds.append(Bound.of(planned, number, spans, self.danger, odds, hazards))
        return Run(
            tuple(bounds),
            segments,
            arrives=min(sum(run_odds.going.values()), 1),
            losses=run_odds.losses,
            climbs=math.prod(
                self._crossing_chance(segment.gate) for segment in segments if isinstance(segment, Hop)
            ),
            markers={
                m: marker_eye(self.view, m).footprint
                for m in self.view.unknown
                if self._overlooks(m, planned_bounds)
            },
            turns=turns,
            playable=playable,
        )

    def _overlooks(self, marker: str, planned_bounds: Sequence[PlannedBound]) -> bool:
        """B18: whether an enemy marker would be offered opportunity fire, whatever is under it."""
        view, eye = self.view, marker_eye(self.view, marker)
        if view.unknown[marker].side == view.teams[self.team].side:
            return False
        return any(
            view.sight_blockers.sees([eye], at_moment(view, leg, 1).eyes(self.team)).any()
            if leg.start == leg.end
            else exposure_to(view, [Gun(eye, math.inf)], leg).spans()
            for leg in (_leg(planned) for planned in planned_bounds if planned.draws_fire)
        )


def _leg(planned: PlannedBound) -> Leg:
    """The stride as a leg. T8: a crossing is judged at its final position."""
    leg = Leg(planned.tracks, *planned.span)
    return replace(leg, start=leg.end) if planned.crossing else leg


def _price(_figure: str, track: Track) -> float:
    return track.cost
