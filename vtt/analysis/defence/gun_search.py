"""The gun planner: it proposes layouts for a brief, and judges each by the attacker's safest route."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.defence.attack import Attack, Way
from vtt.analysis.defence.briefs import Brief, Layout, Post, lifted, own_zone
from vtt.analysis.defence.duel import Duel, Trial
from vtt.analysis.defence.shades import shaded
from vtt.analysis.defence.sites import Sites, armament_of, likely_spots
from vtt.analysis.planning.fields_of_fire import watchers_of
from vtt.analysis.planning.plans import MOST_EXTRAS, Plan, laid_out
from vtt.analysis.routes.evaluator import RouteEvaluator, planning_evaluator
from vtt.analysis.routes.runs import Run
from vtt.analysis.routes.scout import Scout
from vtt.analysis.stepwise import Steps
from vtt.engine.deployment.automatic import places_around
from vtt.engine.movement.paths import poses_of
from vtt.engine.position import Position
from vtt.geometry.points import Flags, Point, step

Trouble = Literal["too-many", "no-attacker", "no-way", "no-room", "no-guns"]

LAYOUTS = 3
# The spots and the rounds of the first answer; then the rounds of the best layout, and of each other one.
_FIRST_SPOTS, _FIRST_ROUNDS, _ROUNDS, _OTHER_ROUNDS = 60, 7, 45, 16
# How many of the best trials get their exact odds, for the best layout and for each other one.
_JUDGED, _OTHER_JUDGED = 5, 1
_SPOTS_AT_ONCE = 12


class GunSearch:
    """One search, over a `plan` of a `position`. Its `layouts` get better as its `steps` are taken.

    The attacker is the plan's runner, or else a `stand_in` of the stock that may start anywhere in its zone.
    If nothing can be proposed, `trouble` says why.
    """

    def __init__(self, position: Position, stock: Position, plan: Plan, brief: Brief, stand_in: str) -> None:
        self._position, self._stock, self.brief = position, stock, brief
        self.layouts: list[Layout] = []
        self.trouble: Trouble | None = None
        # The slot of a gun that cannot hurt the attacker.
        self.harmless: int | None = None
        self.units: list[str] = []
        self._trials: dict[tuple[Post, ...], Trial] = {}
        self._duel: Duel | None = None
        enemy = position.setup.opponent(brief.side)
        self._roams = plan.runner not in laid_out(position, stock, plan).teams_of(enemy)
        for unit, own in brief.guns:
            plan = plan if own else plan.adding(position, unit, brief.side)
            self.units.append(unit if own else plan.extras[-1].id)
        if self._roams:
            plan = plan.routeless().adding(position, stand_in, enemy)
            plan = replace(plan, runner=plan.extras[-1].id)
        self._runner, laid = plan.runner or "", laid_out(position, stock, plan)
        self._bare = lifted(laid, self.units)
        moved = {team for unit in self.units for team in (laid.figures[n].team for n in laid.survivors[unit])}
        self._plan = replace(plan, name="", ignored=tuple(team for team in plan.ignored if team not in moved))
        self.start: BaseGeometry = (
            own_zone(position.setup, enemy) if self._roams else shapely.Point(laid.centre(self._runner))
        )
        # No gun is proposed on top of the attacker.
        self.zone = brief.zone - self.start.buffer(2 * position.setup.rules.coherency)
        self._apart = 0.2 * math.sqrt(self.zone.area)

    def steps(self) -> Steps[bool]:
        """Searches, and says whether it found any layout."""
        if (duel := (yield from self.prepared())) is None:
            return False
        spots = likely_spots(self._bare, self.zone)
        yield from self._add(duel, spots[:_FIRST_SPOTS])
        yield from self._play(duel, _FIRST_ROUNDS)
        self.layouts = [layout for trial in self._best(duel, [])[:1] if (layout := self._layout(duel, trial))]
        judged = yield from self._judged(duel, self._best(duel, [])[:1], [])
        yield from self._add(duel, spots[_FIRST_SPOTS:])
        yield from self._play(duel, _ROUNDS)
        for reach in (0.25, 0.1):
            posts = [post for trial in self._best(duel, [])[:1] for post in duel.posts(trial)]
            near = (
                step(post.at, angle, reach * self._apart) for post in posts for angle in range(0, 360, 45)
            )
            yield from self._add(duel, [at for at in near if shapely.intersects_xy(self.zone, *at)])
            yield from self._play(duel, _OTHER_ROUNDS // 2)
        judged = yield from self._judged(duel, self._best(duel, [])[:_JUDGED], judged)
        # A better layout may oust two that are like it, so there are spare tries.
        for count in range(1, 2 * LAYOUTS):
            if count >= LAYOUTS == len(self.layouts):
                break
            rivals = self.layouts[: min(count, LAYOUTS - 1)]
            yield from self._play(duel, _OTHER_ROUNDS, self._beside(duel, rivals))
            judged = yield from self._judged(duel, self._best(duel, rivals)[:_OTHER_JUDGED], judged)
        self.trouble = None if self.layouts else "no-room"
        return bool(self.layouts)

    def prepared(self) -> Steps[Duel | None]:
        """The duel, with no site yet. None if there is `trouble`."""
        plan, goal, corridor = self._plan, self.brief.goal, None
        view = self._with_attacker(self._bare, self.start.representative_point().coords[0][:2])  # type: ignore[arg-type]
        if len(plan.extras) > MOST_EXTRAS or view is None or (goal is None and not plan.route):
            self.trouble = "too-many" if len(plan.extras) > MOST_EXTRAS else "no-attacker"
            return None
        evaluator = self._evaluator(view)
        for watcher in evaluator.watchers:
            yield
            evaluator.danger.field(watcher)
        if goal is None:
            run = evaluator.shortest(plan.route)
            way = [
                view.centre(self._runner),
                *(at for bound in (run.bounds if run else ()) for at in bound.path),
            ]
            goal = shapely.Point(plan.route[-1])
            corridor = shapely.LineString([*way, plan.route[-1]]).buffer(view.setup.rules.coherency)
            # A gun that stood on the route would make it another route.
            self.zone -= corridor.buffer(view.setup.rules.coherency)
        yield
        self._attack = Attack(evaluator, self.start, goal, corridor)
        yield
        guns = [armament_of(view, unit, self._runner, evaluator.harm_per_loss) for unit in self.units]
        first = self._attack.best_way(np.zeros((0, len(self._attack.nodes))))
        self.harmless = next((slot for slot, gun in enumerate(guns) if not gun.weapons), None)
        if first is None or self.zone.is_empty or self.harmless is not None:
            self.trouble = "no-way" if first is None else "no-room" if self.zone.is_empty else "no-guns"
            return None
        crowd = max(math.sqrt(len(view.survivors[unit])) for unit in self.units)
        widest = max(view.figures[gun.figure].profile.base.radius for gun in guns)
        yield
        self._duel = Duel(
            self._attack, Sites(view, self._runner, self._attack.nodes), guns, 2.6 * widest * crowd
        )
        self._duel.add_way(first)
        return self._duel

    def _add(self, duel: Duel, spots: Sequence[Point]) -> Steps[None]:
        for first in range(0, len(spots), _SPOTS_AT_ONCE):
            yield
            duel.add_spots(spots[first : first + _SPOTS_AT_ONCE])

    def _play(self, duel: Duel, rounds: int, shunned: Flags | None = None) -> Steps[None]:
        for _ in range(rounds):
            yield
            duel.play(shunned)

    def _beside(self, duel: Duel, layouts: Sequence[Layout]) -> Flags:
        """The sites that are near a gun of those layouts."""
        taken = np.reshape([post.at for layout in layouts for post in layout.posts], (-1, 2))
        return np.asarray(
            (np.linalg.norm(duel.sites.spots[:, None] - taken, axis=2) < self._apart).any(axis=1)
        )

    def _best(self, duel: Duel, rivals: Sequence[Layout]) -> list[Trial]:
        """The trials that differ from all the `rivals`, the most harmful first."""
        trials = sorted(duel.trials.values(), key=lambda trial: -trial.harm)
        return [t for t in trials if all(self._differ(duel.posts(t), rival.posts) for rival in rivals)]

    def _differ(self, posts: Sequence[Post], others: Sequence[Post]) -> bool:
        """Whether at least half the guns stand well away from every gun of the other layout."""
        away = sum(all(math.dist(post.at, other.at) >= self._apart for other in others) for post in posts)
        return 2 * away >= len(posts)

    def _judged(self, duel: Duel, trials: Sequence[Trial], judged: list[Layout]) -> Steps[list[Layout]]:
        """The `judged` layouts and those of some more trials. The best that differ become the `layouts`."""
        for trial in trials:
            if all(duel.posts(trial) != other.posts for other in judged) and (
                new := self._layout(duel, trial)
            ):
                judged = sorted([*judged, (yield from self.with_odds(new))], key=lambda layout: layout.rank)
                chosen = list[Layout]()
                for layout in judged:
                    chosen += [layout] * all(self._differ(layout.posts, other.posts) for other in chosen)
                self.layouts = chosen[:LAYOUTS]
        return judged

    def _layout(self, duel: Duel, trial: Trial) -> Layout | None:
        self._trials[duel.posts(trial)] = trial
        return self.layout_of(duel.posts(trial), trial.way)

    def layout_of(self, posts: tuple[Post, ...], way: Way) -> Layout | None:
        """The plan with the guns at those posts, and the attacker where a way starts, if all fit."""
        plan, position = self._plan, self._bare
        for unit, (at, level, facing) in zip(self.units, posts, strict=True):
            if not (places := places_around(position, unit, at, facing, zone=position.setup.table.shape)):
                return None
            poses = {name: pose._replace(facing=facing) for name, pose in poses_of(places).items()}
            plan, position = plan.placing(poses).on_storey(poses, level), position.placed(poses)
        start, end = ((x, y) for x, y in self._attack.nodes[way.nodes[[0, -1]]].tolist())
        return self._attacked(Layout(posts, plan), start, end)

    def _attacked(self, layout: Layout, start: Point, end: Point) -> Layout | None:
        """The layout with the attacker sent from `start` to `end`, if it has room there."""
        plan, position = layout.plan, laid_out(self._position, self._stock, layout.plan)
        if (placed := self._with_attacker(lifted(position, [self._runner] * self._roams), start)) is None:
            return None
        if self._roams:
            plan = plan.placing(poses_of(placed.standing[self._runner]))
        if self.brief.goal is not None:
            plan = replace(plan, route=((round(end[0], 2), round(end[1], 2)),), safest=True)
        return layout._replace(plan=plan)

    def with_odds(self, layout: Layout) -> Steps[Layout]:
        """The layout with the attacker's best run: the one that its plan will show."""
        evaluator, goal = self.evaluator_of(layout), self.brief.goal
        if goal is None:
            return layout._replace(run=(yield from evaluator.following(layout.plan.route)))
        # The estimate that chose its two ends is too rough to judge it by, so other ends are tried too.
        searched = yield from Scout(evaluator, evaluator.danger).best_ends(self.start, goal)
        start, end = evaluator.view.centre(self._runner), layout.plan.route[-1]
        plain = [(start, end), *self._nearest_ends(goal, [start, *(searched or ())[:1]], end)]
        tried = []
        for ends in dict.fromkeys(plain):
            if other := self._attacked(layout, *ends):
                run = yield from self.evaluator_of(other).following(other.plan.route)
                tried += [other._replace(run=run)] * self._reaches(run)
        hopeful = [
            max(tried, key=lambda each: each.rank, default=layout),
            searched and self._attacked(layout, *searched),
        ]
        for each in filter(None, hopeful):
            other = yield from self._by_safest(each)
            layout = other if other.run and (layout.run is None or other.rank > layout.rank) else layout
        return layout

    def _nearest_ends(
        self, goal: BaseGeometry, starts: Sequence[Point], end: Point
    ) -> Iterator[tuple[Point, Point]]:
        """The ends of the ways that a player would try first: the straightest from each start, and of all."""
        pairs = [
            (self.start, goal),
            (self.start, shapely.Point(end)),
            *((shapely.Point(at), goal) for at in starts),
        ]
        for pair in pairs:
            (x, y), (u, v) = shapely.get_coordinates(shapely.shortest_line(*pair)).tolist()
            yield (x, y), (u, v)

    def _reaches(self, run: Run | None) -> bool:
        """Whether the run ends with a figure about the goal, and not short of it for want of room."""
        reach = self._position.setup.rules.coherency / 2
        return bool(run and shapely.dwithin(self.brief.goal, shapely.Point(run.bounds[-1].path[-1]), reach))

    def _by_safest(self, layout: Layout) -> Steps[Layout]:
        evaluator = self.evaluator_of(layout)
        run = yield from evaluator.following(layout.plan.route)
        return layout._replace(run=run and (yield from evaluator.searching(layout.plan.route[-1], run)))

    def evaluator_of(self, layout: Layout) -> RouteEvaluator:
        return self._evaluator(laid_out(self._position, self._stock, layout.plan))

    def _evaluator(self, view: Position) -> RouteEvaluator:
        watchers = [team for team in watchers_of(view, self.brief.side) if team not in self._plan.ignored]
        return planning_evaluator(view, self._runner, watchers)

    def _with_attacker(self, position: Position, at: Point) -> Position | None:
        """The position with a stand-in about that point. The plan's own runner stays where it is."""
        if not self._roams:
            return position
        forward = position.setup.side[position.units[self._runner].side].forward
        places = places_around(position, self._runner, at, forward, zone=self.start)
        places = places or places_around(position, self._runner, at, forward, zone=position.setup.table.shape)
        return position.placed(poses_of(places)) if places else None

    def shades(self, slot: int, layout: Layout, count: int) -> list[BaseGeometry]:
        """The zone in `count` shades, from the least to the most that one gun of a layout would add there.

        The ground where it would add next to nothing is in none of them.
        """
        if self._duel is None or layout.posts not in self._trials:
            return []
        spots, sites = np.unique(self._duel.sites.spots, axis=0, return_inverse=True)
        worth = np.zeros(len(spots))
        np.maximum.at(worth, sites.ravel(), self._duel.worth(slot, self._trials[layout.posts]))
        return shaded(self.zone, spots, np.minimum(worth * (count + 1), count).astype(int), count)
