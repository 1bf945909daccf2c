"""A13: a run past units on alert, one move at a time."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.formation import Formation, MoveSegment, Pause, Poses, merged, poses_after
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.analysis.routes.bounds import Bound
from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.analysis.routes.evaluator import RouteEvaluator
from vtt.analysis.routes.halts import halt_on, pause_on, tracks_of
from vtt.analysis.routes.hazards import Hazard, hazards_along
from vtt.analysis.routes.parties import CentreLine
from vtt.analysis.routes.planned_bounds import PlannedBound, measured_on_farthest
from vtt.analysis.routes.runs import Run, Turns
from vtt.analysis.stepwise import Steps
from vtt.engine.fire.exposure import Exposure, Span
from vtt.engine.movement.paths import figures_of, poses_of
from vtt.engine.movement.regrouping import require_regrouped
from vtt.engine.offers import refusal_of
from vtt.engine.special.occasions import foreseen
from vtt.engine.special.records import Situation
from vtt.games.alternating.analysis.dragging import OffWallPathfinder
from vtt.games.alternating.analysis.hazard_odds import wounds_after_hazard
from vtt.games.alternating.analysis.odds import expected_losses, figures_lost, wounds_after
from vtt.games.alternating.analysis.passengers import at_ports, volleys_on_alert
from vtt.games.alternating.rules.damage.allocation import wounded_first
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.movement.moving import allowance
from vtt.games.alternating.rules.movement.paths import (
    arrived,
    cost_of,
    enemy_clearance,
    judge_paths,
    planning_clearance,
    require_clear_paths,
)
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.alert import (
    Opportunity,
    Reaction,
    chances,
    exposure,
)
from vtt.games.alternating.rules.shooting.volley import salvos_of
from vtt.games.alternating.rules.totals import morale_test
from vtt.geometry.points import Floats, Point, bearing, centre, step
from vtt.geometry.tracks import Track

_MOST_MOVES = 40
# In inches: how often a plan asks whether a character is still screened (A26).
_SCREEN_STEP = 1.5


class AlternatingRouteEvaluator(RouteEvaluator):
    """Works out the odds of a route past units on alert.

    In play, the leaps may be those of a whole group (A21): the odds are then for all of it.
    """

    view: Battle
    moving: Battle

    def __init__(self, view: Battle, team: str, watchers: Collection[str] | None, planning: bool) -> None:
        if planning:
            view = replace(view, activation=None, active=(), waived=())
        counted = [foe for foe in view.foes_of(team) if watchers is None or foe in watchers]
        if planning:
            view = fire_model_of(view).prepared(counted)
            counted = [foe for foe in counted if fire_model_of(view).guns(foe)]
        alert = [foe for foe in counted if planning or view.status[foe].alert]
        super().__init__(_alerted(view, alert), team, watchers, planning)
        self.rearms, self.harm_per_loss = planning, 1 / len(self.start)
        self.pace = min(map(view.move_of, self.start)) or 1

    def _unlimited_formation(self) -> Formation:
        table, wide = self.view.setup.table, planning_clearance(self.view)
        return Formation(OffWallPathfinder(self.view, self.team, table.width + table.height, wide, wide))

    def _fire_chances(self, watcher: str, turn: int) -> float:
        return self.view.status[watcher].alert

    def _harm(self, watcher: str, at: Point) -> float:
        then = self.moving.placed({name: pose.moved_to(at) for name, pose in self.start.items()})
        wounds = expected_losses(then, _salvos(then, watcher, self.team), self.team).wounds
        return wounds / sum(map(then.wounds_left, self.start))

    def _hazard_harm(self, hazards: Sequence[Hazard]) -> float:
        spread: Floats = np.eye(len(figures_lost(self.view, self.team)))[0]
        for hazard in hazards:
            spread = wounds_after_hazard(self.moving, hazard, spread)
        return float(spread @ np.linspace(0, 1, len(spread)))

    def awkward_ground(self) -> BaseGeometry:
        radius = max(footprint.base.radius for footprint in self.view.standing[self.team].values())
        walls = [piece.barrier for piece in self.view.setup.table.pieces if piece.traits.infantry_pass]
        ground: BaseGeometry = shapely.GeometryCollection(walls).buffer(1.15 * radius, quad_segs=2)
        shapely.prepare(ground)
        return ground

    def doorways(self) -> list[Point]:
        reach = 1.1 * max(footprint.base.radius for footprint in self.view.standing[self.team].values())
        return [
            step(centre(opening.points), bearing(*opening.points) + 90, reach * side)
            for piece in self.view.setup.table.pieces
            for opening in piece.openings
            if opening.kind != "window"
            for side in (-1, 1)
        ]

    def _allowances(self, turn: int, poses: Poses) -> dict[str, float]:
        """How far each figure may go from there, in that turn. T14: its Move may turn on where it starts."""
        view = self.view.placed(poses) if turn and self.view.has_special_rules else self.view
        return {
            name: allowance(view, name) if view.activation and not turn else view.move_of(name)
            for name in poses
        }

    def _starts(self, segments: Sequence[MoveSegment]) -> Poses:
        moved = (
            self.view.figures[name].unit
            for segment in segments
            for name, path in segment.paths.items()
            if path
        )
        return poses_of(figures_of(self.view, list(dict.fromkeys(moved)) or self.team))

    def _turns(self, segments: Sequence[MoveSegment], peril: DangerEstimate | None) -> tuple[Turns, bool]:
        moves, todo, poses, playable = list[MoveSegment](), merged(segments), self._starts(segments), True
        cost, alone = partial(cost_of, self.view), poses.keys() == self.start.keys()
        while todo:
            move, *todo = todo
            if isinstance(move, Pause):
                continue
            budgets = self._allowances(len(moves), poses)
            tracks, slack = tracks_of(self.view, poses, move.paths), self.view.rules.tolerance
            too_far = any(cost(name, track) > budgets[name] + slack for name, track in tracks.items())
            if (
                too_far
                and alone
                and min(budgets.values())
                and len(moves) < _MOST_MOVES
                and not self.view.waived
            ):
                walk = (self.formation.finder, poses, move, budgets, cost)
                part, rest = halt_on(*walk, peril) or pause_on(*walk)
                move, todo = part, merged([replace(move, paths=rest.paths), *todo])
            playable = playable and not refusal_of(partial(self._judge, poses, move, budgets))
            moves.append(move)
            poses = poses_after(poses, [move])
        return tuple((move,) for move in moves), playable

    def _judge(self, poses: Poses, move: MoveSegment, budgets: Mapping[str, float]) -> None:
        """A25: raises `Refusal` if the move is illegal. The unit need not be active."""
        then, units = self.view.placed(poses), self._units(poses)
        paths = {name: path for name, path in move.paths.items() if path}
        tracks = judge_paths(then, units, paths, budgets.__getitem__, "A25")
        require_clear_paths(then, tracks)
        for unit in units:
            places = arrived(then, tracks).standing[unit]
            require_regrouped(
                then, unit, places, min(budgets[name] for name in places), enemy_clearance(then)
            )

    def _units(self, figures: Collection[str]) -> list[str]:
        return list(dict.fromkeys(self.view.figures[name].unit for name in figures))

    def _planned_bounds(self, turns: Turns) -> list[PlannedBound]:
        moves = [move for segments in turns for move in merged(segments)]
        poses, planned_bounds = self._starts(moves), []
        for turn, move in enumerate(moves):
            tracks = tracks_of(self.view, poses, move.paths)
            dearest = max(tracks, key=lambda name: tracks[name].cost)
            course = CentreLine(self.view, tracks)
            planned_bounds.append(
                PlannedBound(tracks, course, (0, 1), self.guide if self.planning else dearest, turn)
            )
            poses = poses_after(poses, [move])
        return planned_bounds if self.planning else measured_on_farthest(planned_bounds)

    def _judged(self, segments: tuple[MoveSegment, ...], turns: Turns, playable: bool) -> Steps[Run]:
        planned_bounds, alert, bounds = self._planned_bounds(turns), self.watchers, []
        lost = {unit: figures_lost(self.view, unit) for unit in self._units(self._starts(segments))}
        # The chance of each number of wounds lost so far.
        spreads: dict[str, Floats] = {unit: np.eye(len(lost[unit]))[0] for unit in lost}

        def alive() -> float:
            return math.prod(max(1 - float(spread[-1]), 0) for spread in spreads.values())

        def losses() -> float:
            return sum(float(spreads[unit] @ lost[unit]) for unit in lost)

        moving = foreseen(self.view, "move", *map(Situation, lost))
        met = hazards_along(moving, planned_bounds)
        for number, (planned, hazards) in enumerate(zip(planned_bounds, met, strict=True), 1):
            yield
            starts = {name: track.poses[0] for name, track in planned.tracks.items()}
            near = [watcher for watcher in alert if planned.in_reach(self.view, self.danger.guns(watcher))]
            then = _alerted(moving.placed(starts), near)
            at, reached, before = cache(partial(arrived, then, planned.tracks)), alive(), losses()
            taken = _chances_taken(then, list(lost), planned.tracks, at, self.planning)
            for unit in lost:
                # (wounds lost before this move, and after it)
                both: Floats = np.diag(spreads[unit])
                for watcher, _, moment in (chance for chance in taken if chance.target == unit):
                    there = at(moment)
                    both = wounds_after(there, _salvos(there, watcher, unit), unit, both)
                for hazard in (hazard for hazard in hazards if hazard.team == unit):
                    both = wounds_after_hazard(at(1), hazard, both)
                # T14: the test is taken where the move ends.
                tested = at(1) if then.has_special_rules else then
                spreads[unit] = (
                    _after_morale(tested, unit, both) if number < len(planned_bounds) else both.sum(axis=0)
                )
            spans = {chance.watcher: own for chance, own in taken.items()}
            odds = (max(1 - alive() / reached, 0), (losses() - before) / reached) if reached > 0 else (1, 0)
            bounds.append(Bound.of(planned, number, spans, self.danger, odds, hazards))
            if not self.planning:
                alert = [watcher for watcher in alert if watcher not in bounds[-1].watchers]
        wounds = sum(float(spread @ np.arange(len(spread))) for spread in spreads.values())
        return Run(tuple(bounds), segments, alive(), losses(), wounds, turns=turns, playable=playable)


def _alerted(view: Battle, units: Collection[str]) -> Battle:
    """The position with those units on alert, and nobody else but any passengers who already are."""
    alert = {unit: s.alert if s.embarked_in else unit in units for unit, s in view.status.items()}
    return replace(view, status={unit: replace(s, alert=alert[unit]) for unit, s in view.status.items()})


def _salvos(position: Battle, watcher: str, target: str) -> list[Salvo]:
    volleys = volleys_on_alert(position, watcher, target)
    return [salvo for shots in volleys for salvo in salvos_of(position, shots, "alert")]


def _chances_taken(
    position: Battle,
    units: Sequence[str],
    tracks: Mapping[str, Track],
    at: Callable[[float], Battle],
    rough: bool,
) -> dict[Opportunity, list[Span]]:
    """The watchers' opportunities in path order, each with the spans over which it could fire.

    `at` gives the position at a share of the move.
    """
    watchers = [foe for foe in position.foes_of(units[0]) if position.status[foe].alert]
    manned = [watcher for watcher in watchers if at_ports(position, watcher)]
    if len(units) > 1 or (position.rules.sight == "centre" and not manned):
        # Each watcher fires once, at the unit that the engine would choose for it.
        reaction = Reaction("move", chances(position, units, tracks), tracks)
        best = [chance for chance in reaction.chances if chance == reaction.best(position, chance.watcher)]
        return {
            c: seen.spans() if (seen := exposure(position, c.watcher, c.target, tracks)) else [] for c in best
        }
    # As `chances` does, but sight is slow, and so is looked for only once.
    (unit,), found = units, {}
    longest = max(track.length + 1e-9 for track in tracks.values())
    gap = _SCREEN_STEP / longest if rough and position.units[unit].character else 0

    def fires(watcher: str, refused: list[float], share: float) -> bool:
        if any(abs(share - other) < gap for other in refused):
            return False
        refused.append(share)
        return bool(volleys_on_alert(at(share), watcher, unit))

    for watcher in watchers:
        if watcher in manned:
            seen = Exposure(position, fire_model_of(position).guns(watcher), tracks, (0, 1))
        else:
            seen = exposure(position, watcher, unit, tracks)
        if seen and (moment := seen.moment(partial(fires, watcher, []))) is not None:
            found[Opportunity(watcher, unit, moment)] = seen.spans()
    return dict(sorted(found.items(), key=lambda item: item[0].moment))


def _after_morale(position: Battle, unit: str, both: Floats) -> Floats:
    """A31: the wounds lost by the next turn, from the chance of those lost before this one and in it."""
    lost, order = figures_lost(position, unit), wounded_first(position, unit)
    spread = np.zeros(len(lost))
    for before, after in np.argwhere(both).tolist():
        fallen, left = int(lost[after] - lost[before]), order[lost[after] :]
        if not (fallen and left):
            spread[after] += both[before, after]
            continue
        test = morale_test(position, unit, fallen, left)
        for rolled, share in test.totals.items():
            fled = min(test.missed_by(rolled), len(left))
            wounds = int(np.searchsorted(lost, lost[after] + fled)) if fled else after
            spread[wounds] += both[before, after] * share
    return spread
