"""The planner's tools. With any of them but the tape, figures are dragged and turned."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from vtt.analysis.measuring import measure
from vtt.analysis.planning.plans import MOST_EXTRAS, MOST_WAYPOINTS, Plan, laid_out
from vtt.drawing.canvas.palette import BRASS, EXPOSED, INK, WHITE
from vtt.drawing.table.labels import Label, fault_label, label_point
from vtt.drawing.table.overlays import KNOB_RADIUS, draw_cross, draw_halo, draw_knob
from vtt.drawing.table.pen import DASHED, Pen
from vtt.drawing.table.troops import faces_a_way
from vtt.engine.events import Refusal
from vtt.engine.movement.paths import poses_of, require_room
from vtt.engine.offers import refusal_of
from vtt.engine.referee.interventions import huddled
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, bearing, between, shifted, step
from vtt.geometry.sight.lines import Eye
from vtt.ui.planner.state import PlannerState
from vtt.ui.play.table.gestures import Hand
from vtt.wording.language import _
from vtt.wording.numbers import measured
from vtt.wording.refusals import refusal_text

_KNOB_REACH = 44


class Arranging(Hand):
    def __init__(self, study: PlannerState) -> None:
        self.study = study
        self._held: dict[str, Pose] = {}
        self._grabbed: Point = (0, 0)
        self._turning = False

    def hint(self) -> str:
        return _("Drag a unit to move it, and its knob to turn it. Click it for its range bands.")

    def cancel(self) -> bool:
        had, self._held, self.study.draft = self.study.draft is not None, {}, None
        return had

    def grab(self, point: Point) -> bool:
        study, position = self.study, self.study.position
        reach = study.camera.length_of(KNOB_RADIUS + 3)
        knob = next((name for name, at in self._knobs().items() if math.dist(at, point) <= reach), None)
        name = knob or study.under(point)
        if name is None or name not in position.poses:
            return False
        alone = bool(knob) or study.scope == "figure"
        held = [name] if alone else position.standing[position.figures[name].team]
        self._held = {figure: position.poses[figure] for figure in held}
        self._grabbed, self._turning = point, bool(knob)
        study.choose(name)
        return True

    def drag(self, point: Point) -> None:
        if self._held:
            self.study.draft = self.study.plan.placing(
                {name: self._dragged(pose, point) for name, pose in self._held.items()}
            )

    def _dragged(self, pose: Pose, point: Point) -> Pose:
        if self._turning:
            return Pose(*pose.at, round(bearing(pose.at, point)) % 360)
        return pose.moved_to(shifted(pose.at, self._grabbed, point))

    def drop(self) -> None:
        study = self.study
        if fault := self._fault():
            study.notice = refusal_text(fault, study.names)
        elif study.draft:
            study.change(study.draft)
        self.cancel()

    def click(self, point: Point) -> None:
        if not any(
            math.dist(at, point) <= self.study.camera.length_of(KNOB_RADIUS + 3)
            for at in self._knobs().values()
        ):
            self.study.choose(self.study.under(point))

    def put_down(self, plan: Plan, unit: str, point: Point) -> Plan | None:
        """With the unit, which is off the table, about `point`. None, and a notice, if it has no room."""
        study = self.study
        position = laid_out(study.bench.position, study.bench.stock, plan)
        if len(plan.extras) > MOST_EXTRAS:
            study.notice = _("A plan takes at most {most} units of its own.", most=MOST_EXTRAS)
        elif places := huddled(position, unit, point):
            study.choose(next(iter(places)))
            return plan.placing(poses_of(places))
        else:
            study.notice = _("There is no room for it there.")
        return None

    def _fault(self) -> Refusal | None:
        position = self.study.position
        places = {name: position.footprints[name] for name in self._held if self.study.draft}
        return refusal_of(partial(require_room, position, places))

    def _knobs(self) -> Mapping[str, Point]:
        study, position = self.study, self.study.position
        return {
            name: step(pose.at, pose.facing, base.length / 2 + study.camera.length_of(_KNOB_REACH))
            for name, (base, pose) in position.standing.get(study.team or "", {}).items()
            if faces_a_way(position, name)
        }

    def draw(self, pen: Pen) -> None:
        study, position = self.study, self.study.position
        if study.figure and study.team:
            bases = (
                [position.footprints[study.figure]]
                if study.scope == "figure"
                else position.standing[study.team].values()
            )
            draw_halo(pen, bases, WHITE)
        for name, knob in self._knobs().items():
            draw_knob(pen, position.footprints[name], knob)

    def label(self, pen: Pen) -> None:
        if (fault := self._fault()) and fault.at:
            draw_cross(pen, fault.at, EXPOSED)
            label_point(pen, fault.at, fault_label(None, refusal_text(fault, self.study.names)))


class Arming(Arranging):
    """`choice` is a unit of the stock; or one of the side's own that is off the table, if it is `own`."""

    def __init__(self, study: PlannerState) -> None:
        super().__init__(study)
        self.choice, self.own = next(iter(study.bench.stock.units)), False

    def hint(self) -> str:
        return _("Choose a weapon on the right, then click where it should stand.")

    def take(self, choice: str, own: bool) -> None:
        self.choice, self.own = choice, own

    def click(self, point: Point) -> None:
        study = self.study
        if study.under(point):
            super().click(point)
            return
        plan = study.plan if self.own else study.plan.adding(study.position, self.choice, study.side)
        if placed := self.put_down(plan, self.choice if self.own else plan.extras[-1].id, point):
            study.change(placed)
            study.tool = "select"


class Routing(Arranging):
    """A route starts from an enemy team, or from a `stand_in` of the stock."""

    def __init__(self, study: PlannerState) -> None:
        super().__init__(study)
        self.stand_in = "squad"
        self._waypoint: int | None = None

    def hint(self) -> str:
        if self.study.runner is None:
            return _("Click the unit that moves, or bare ground to put an attacker down.")
        return _("Click each spot that it goes through. Drag a spot to move it.")

    def grab(self, point: Point) -> bool:
        study = self.study
        route, reach = study.plan.route if study.runner else (), study.camera.length_of(14)
        self._waypoint = next(
            (index for index, at in enumerate(route) if math.dist(at, point) <= reach), None
        )
        return self._waypoint is not None or super().grab(point)

    def drag(self, point: Point) -> None:
        if self._waypoint is None:
            super().drag(point)
            return
        route = list(self.study.plan.route)
        route[self._waypoint] = self._on_table(point)
        self.study.draft = replace(self.study.plan, route=tuple(route))

    def click(self, point: Point) -> None:
        study, plan, name = self.study, self.study.plan, self.study.under(point)
        figure = study.position.figures.get(name or "")
        if figure and (figure.side == study.enemy or not study.runner):
            # Whoever runs, it is the other side's fire that counts.
            if figure.side == study.side:
                study.turn_tables()
            study.choose(figure.id)
            study.change(replace(plan, runner=figure.team))
        elif self._waypoint is not None:
            return
        elif study.runner:
            study.change(replace(plan, route=(*plan.route[: MOST_WAYPOINTS - 1], self._on_table(point))))
        elif name is None:
            plan = plan.routeless().adding(study.position, self.stand_in, study.enemy)
            if placed := self.put_down(plan, plan.extras[-1].id, point):
                study.change(replace(placed, runner=plan.extras[-1].id))

    def _on_table(self, point: Point) -> Point:
        table = self.study.position.setup.table
        return (round(min(max(point[0], 0), table.width), 2), round(min(max(point[1], 0), table.height), 2))

    def draw(self, pen: Pen) -> None:
        study = self.study
        super().draw(pen)
        if study.runner and (route := study.plan.route):
            if study.draft:
                pen.line([study.position.centre(study.runner), *route], WHITE, 2, dash=DASHED)
            for at in route:
                ring = Footprint.point(at).core().buffer(study.camera.length_of(17))
                pen.outline(ring, BRASS, 2)


class Taping(Arranging):
    def __init__(self, study: PlannerState) -> None:
        super().__init__(study)
        self._ends: tuple[Point, Point] | None = None

    def hint(self) -> str:
        return _("Drag between two bases, or any two points.")

    def grab(self, point: Point) -> bool:
        self._grabbed, self._ends = point, None
        return True

    def drag(self, point: Point) -> None:
        self._ends = (self._grabbed, point)

    def _eye(self, point: Point) -> Eye:
        name = self.study.under(point) or ""
        return Eye(name, self.study.position.footprints.get(name) or Footprint.point(point))

    def label(self, pen: Pen) -> None:
        if self._ends:
            position = self.study.position
            reading = measure(position, *map(self._eye, self._ends))
            pen.line(reading.tape, BRASS, 3, keep_clear=True)
            for end in reading.tape:
                pen.dot(end, 4, BRASS)
            words = measured(position.setup, reading.distance)
            label_point(pen, between(*reading.tape, 0.5), Label(words, BRASS, INK, icon="ruler"))
