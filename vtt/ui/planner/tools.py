"""The planner's tools. With any of them but the ruler, figures are dragged and turned."""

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
from vtt.engine.referee.interventions import places_to_bring_on
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, bearing, between, shifted, step
from vtt.geometry.sight.lines import Eye
from vtt.ui.planner.state import PlannerState
from vtt.ui.play.table.gestures import DragHandler
from vtt.wording.language import _
from vtt.wording.numbers import measured_length
from vtt.wording.refusals import refusal_text

_KNOB_REACH = 44


class PlannerTool(DragHandler):
    """The Select tool, which chooses, drags and turns figures. The other tools build on it."""

    def __init__(self, state: PlannerState) -> None:
        self.state = state
        self._held: dict[str, Pose] = {}
        self._grabbed: Point = (0, 0)
        self._turning = False

    def hint(self) -> str:
        """What the line under the table tells the player to do next."""
        return _("Drag a unit to move it, and its knob to turn it. Click it for its range bands.")

    def cancel(self) -> bool:
        begun = self.state.dragged_plan is not None
        self._held = {}
        self.state.dragged_plan = None
        return begun

    def grab(self, point: Point) -> bool:
        state, position = self.state, self.state.position
        reach = state.camera.length_of(KNOB_RADIUS + 3)
        knob = next((name for name, at in self._knobs().items() if math.dist(at, point) <= reach), None)
        name = knob or state.under(point)
        if name is None or name not in position.poses:
            return False
        alone = bool(knob) or state.scope == "figure"
        held = [name] if alone else position.standing[position.figures[name].team]
        self._held = {figure: position.poses[figure] for figure in held}
        self._grabbed, self._turning = point, bool(knob)
        state.choose(name)
        return True

    def drag(self, point: Point) -> None:
        if self._held:
            self.state.dragged_plan = self.state.plan.placing(
                {name: self._dragged(pose, point) for name, pose in self._held.items()}
            )

    def _dragged(self, pose: Pose, point: Point) -> Pose:
        if self._turning:
            return Pose(*pose.at, round(bearing(pose.at, point)) % 360)
        return pose.moved_to(shifted(pose.at, self._grabbed, point))

    def drop(self) -> None:
        state = self.state
        if refusal := self._refusal():
            state.notice = refusal_text(refusal, state.names)
        elif state.dragged_plan:
            state.change(state.dragged_plan)
        self.cancel()

    def click(self, point: Point) -> None:
        if not any(
            math.dist(at, point) <= self.state.camera.length_of(KNOB_RADIUS + 3)
            for at in self._knobs().values()
        ):
            self.state.choose(self.state.under(point))

    def put_down(self, plan: Plan, unit: str, point: Point) -> Plan | None:
        """The plan with a unit that is off the table put about `point`.

        If the unit has no room, or the plan has too many, it sets the notice and returns None.
        """
        state = self.state
        position = laid_out(state.source.position, state.source.stock, plan)
        if len(plan.extras) > MOST_EXTRAS:
            state.notice = _("A plan takes at most {most} units of its own.", most=MOST_EXTRAS)
        elif places := places_to_bring_on(position, unit, point):
            state.choose(next(iter(places)))
            return plan.placing(poses_of(places))
        else:
            state.notice = _("There is no room for it there.")
        return None

    def _refusal(self) -> Refusal | None:
        """Why the dragged figures cannot stand where they are, if they cannot."""
        position = self.state.position
        places = {name: position.footprints[name] for name in self._held if self.state.dragged_plan}
        return refusal_of(partial(require_room, position, places))

    def _knobs(self) -> Mapping[str, Point]:
        """Where the turning knob is, for each figure of the chosen team that has a facing."""
        state, position = self.state, self.state.position
        return {
            name: step(pose.at, pose.facing, base.length / 2 + state.camera.length_of(_KNOB_REACH))
            for name, (base, pose) in position.standing.get(state.team or "", {}).items()
            if faces_a_way(position, name)
        }

    def draw(self, pen: Pen) -> None:
        """Draws what it shows over the table, under the labels."""
        state, position = self.state, self.state.position
        if state.figure and state.team:
            bases = (
                [position.footprints[state.figure]]
                if state.scope == "figure"
                else position.standing[state.team].values()
            )
            draw_halo(pen, bases, WHITE)
        for name, knob in self._knobs().items():
            draw_knob(pen, position.footprints[name], knob)

    def label(self, pen: Pen) -> None:
        """Draws its labels."""
        if (refusal := self._refusal()) and refusal.at:
            draw_cross(pen, refusal.at, EXPOSED)
            label_point(pen, refusal.at, fault_label(None, refusal_text(refusal, self.state.names)))


class WeaponTool(PlannerTool):
    """The Weapon tool, which puts a unit down.

    `choice` is a unit of the stock; or, if `own`, one of the side's own that is off the table.
    """

    def __init__(self, state: PlannerState) -> None:
        super().__init__(state)
        self.choice, self.own = next(iter(state.source.stock.units)), False

    def hint(self) -> str:
        return _("Choose a weapon on the right, then click where it should stand.")

    def take(self, choice: str, own: bool) -> None:
        self.choice, self.own = choice, own

    def click(self, point: Point) -> None:
        state = self.state
        if state.under(point):
            super().click(point)
            return
        plan = state.plan if self.own else state.plan.adding(state.position, self.choice, state.side)
        if placed := self.put_down(plan, self.choice if self.own else plan.extras[-1].id, point):
            state.change(placed)
            state.tool = "select"


class WaypointTool(PlannerTool):
    """The Route tool, which sets the waypoints of an enemy team, or of a `stand_in` from the stock."""

    def __init__(self, state: PlannerState) -> None:
        super().__init__(state)
        self.stand_in = "squad"
        self._waypoint: int | None = None

    def hint(self) -> str:
        if self.state.runner is None:
            return _("Click the unit that moves, or bare ground to put an attacker down.")
        return _("Click each spot that it goes through. Drag a spot to move it.")

    def grab(self, point: Point) -> bool:
        state = self.state
        route, reach = state.plan.route if state.runner else (), state.camera.length_of(14)
        self._waypoint = next(
            (index for index, at in enumerate(route) if math.dist(at, point) <= reach), None
        )
        return self._waypoint is not None or super().grab(point)

    def drag(self, point: Point) -> None:
        if self._waypoint is None:
            super().drag(point)
            return
        route = list(self.state.plan.route)
        route[self._waypoint] = self._on_table(point)
        self.state.dragged_plan = replace(self.state.plan, route=tuple(route))

    def click(self, point: Point) -> None:
        state, plan, name = self.state, self.state.plan, self.state.under(point)
        figure = state.position.figures.get(name or "")
        if figure and (figure.side == state.enemy or not state.runner):
            # Whoever runs, it is the other side's fire that counts.
            if figure.side == state.side:
                state.swap_sides()
            state.choose(figure.id)
            state.change(replace(plan, runner=figure.team))
        elif self._waypoint is not None:
            return
        elif state.runner:
            state.change(replace(plan, route=(*plan.route[: MOST_WAYPOINTS - 1], self._on_table(point))))
        elif name is None:
            plan = plan.routeless().adding(state.position, self.stand_in, state.enemy)
            if placed := self.put_down(plan, plan.extras[-1].id, point):
                state.change(replace(placed, runner=plan.extras[-1].id))

    def _on_table(self, point: Point) -> Point:
        table = self.state.position.setup.table
        return (round(min(max(point[0], 0), table.width), 2), round(min(max(point[1], 0), table.height), 2))

    def draw(self, pen: Pen) -> None:
        state = self.state
        super().draw(pen)
        if state.runner and (route := state.plan.route):
            if state.dragged_plan:
                pen.line([state.position.centre(state.runner), *route], WHITE, 2, dash=DASHED)
            for at in route:
                ring = Footprint.point(at).core().buffer(state.camera.length_of(17))
                pen.outline(ring, BRASS, 2)


class PlannerRulerTool(PlannerTool):
    """The Ruler tool, which measures between two bases or points."""

    def __init__(self, state: PlannerState) -> None:
        super().__init__(state)
        self._ends: tuple[Point, Point] | None = None

    def hint(self) -> str:
        return _("Drag between two bases, or any two points.")

    def grab(self, point: Point) -> bool:
        self._grabbed, self._ends = point, None
        return True

    def drag(self, point: Point) -> None:
        self._ends = (self._grabbed, point)

    def _eye(self, point: Point) -> Eye:
        name = self.state.under(point) or ""
        position = self.state.position
        return position.eye(name) if name in position.poses else Eye(name, Footprint.point(point))

    def label(self, pen: Pen) -> None:
        if self._ends:
            position = self.state.position
            reading = measure(position, *map(self._eye, self._ends))
            pen.line(reading.tape, BRASS, 3, keep_clear=True)
            for end in reading.tape:
                pen.dot(end, 4, BRASS)
            words = measured_length(position.setup, reading.distance)
            label_point(pen, between(*reading.tape, 0.5), Label(words, BRASS, INK, icon="ruler"))
