"""The Defend tool: the player marks what to defend and where guns may stand, and the planner places them."""

from dataclasses import replace
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.defence import briefs
from vtt.analysis.defence.briefs import Brief, GunChoice, Layout
from vtt.analysis.defence.gun_search import GunSearch
from vtt.analysis.stepwise import Steps, advanced
from vtt.drawing.plans.defence import SHADES, draw_brief, label_brief
from vtt.drawing.plans.plan_map import PlanMap
from vtt.drawing.table.fields import GroundOverlay
from vtt.drawing.table.pen import Pen
from vtt.engine.setup import TOWARDS
from vtt.geometry.points import Point
from vtt.ui.planner.state import PlannerState
from vtt.ui.planner.tools import PlannerTool
from vtt.wording.language import _

GoalKind = Literal["objective", "edge", "route", "area"]
ZoneKind = Literal["zone", "half", "table", "drawn"]

_SEARCH_SECONDS = 0.06


class DefendTool(PlannerTool):
    """Keeps the player's brief, runs its `search`, and shows the layout that is `chosen`.

    The ground is shaded for the gun in the slot `shaded`.
    """

    def __init__(self, state: PlannerState) -> None:
        super().__init__(state)
        self.goal_kind: GoalKind = "objective" if state.position.setup.objectives else "edge"
        self.zone_kind: ZoneKind = "half"
        self.guns = [GunChoice(next(iter(state.source.stock.units)))]
        self.stand_in = "squad"
        self.search: GunSearch | None = None
        self.chosen = 0
        self.shaded: int | None = 0
        self._goal: BaseGeometry | None = None
        self._drawn_zone: BaseGeometry | None = None
        self._box: BaseGeometry | None = None
        self._steps: Steps[bool] | None = None
        self._inputs: object = None
        self._side = state.side

    def hint(self) -> str:
        if self._draws_zone:
            return _("Drag a box where the guns may stand.")
        return {
            "objective": _("Click the objective to defend, or any other spot."),
            "edge": _("Click near the edge to defend."),
            "route": _("The guns defend the route of this plan. Draw it with Route."),
            "area": _("Drag a box over the ground to defend."),
        }[self.goal_kind]

    @property
    def _draws_zone(self) -> bool:
        """Whether the next box that is dragged is where the guns may stand."""
        return self.zone_kind == "drawn" and self._drawn_zone is None

    def choose_goal(self, kind: GoalKind) -> None:
        self.goal_kind, self._goal = kind, None

    def choose_zone(self, kind: ZoneKind) -> None:
        self.zone_kind, self._drawn_zone = kind, None

    def click(self, point: Point) -> None:
        setup, spot = self.state.position.setup, shapely.Point(point)
        if self.goal_kind == "edge":
            self._goal = min((briefs.along_edge(setup, edge) for edge in TOWARDS), key=spot.distance)
        elif self.goal_kind == "objective" and setup.table.shape.intersects(spot):
            held = (briefs.about_objective(setup, objective.at) for objective in setup.objectives)
            near = [ground for ground in held if ground.intersects(spot)]
            self._goal = min(
                near,
                key=lambda ground: ground.centroid.distance(spot),
                default=briefs.about_objective(setup, point),
            )

    def grab(self, point: Point) -> bool:
        self._grabbed = point
        return self._draws_zone or self.goal_kind == "area"

    def drag(self, point: Point) -> None:
        self._box = (
            shapely.MultiPoint([self._grabbed, point]).envelope & self.state.position.setup.table.shape
        )

    def drop(self) -> None:
        if self._box and self._box.area and self._draws_zone:
            self._drawn_zone = self._box
        elif self._box and self._box.area:
            self._goal = self._box
        self._box = None

    def cancel(self) -> bool:
        begun, self._box = self._box is not None, None
        return begun

    @property
    def _zone(self) -> BaseGeometry | None:
        state, setup = self.state, self.state.source.position.setup
        if self.zone_kind in ("zone", "half"):
            find = briefs.own_zone if self.zone_kind == "zone" else briefs.own_half
            return state.memo("zone", (setup, state.side, find), lambda: find(setup, state.side))
        return setup.table.shape if self.zone_kind == "table" else self._drawn_zone

    @property
    def layout(self) -> Layout | None:
        """The layout that is shown."""
        layouts = self.search.layouts if self.search else []
        return layouts[min(self.chosen, len(layouts) - 1)] if layouts else None

    @property
    def searching(self) -> bool:
        return self._steps is not None

    def advance(self) -> None:
        """Does one frame's share of the search, which starts afresh when the brief or the plan changes."""
        state, source, zone = self.state, self.state.source, self._zone
        plan = source.plans[state.index]
        if state.side != self._side:
            self._side, self._goal = state.side, None
        known = {*source.position.survivors, *(extra.id for extra in plan.extras)}
        sides = {
            **{u.id: u.side for u in source.position.units.values()},
            **{e.id: e.side for e in plan.extras},
        }
        self.guns = [g for g in self.guns if not g.own or (g.unit in known and sides[g.unit] == state.side)]
        marked = self._goal is not None or (self.goal_kind == "route" and bool(plan.route))
        brief = (
            Brief(side=state.side, goal=self._goal, zone=zone, guns=tuple(self.guns))
            if marked and zone and self.guns
            else None
        )
        if (inputs := (source.position, plan, brief, self.stand_in)) != self._inputs:
            self._inputs, self.chosen = inputs, 0
            self.search = (
                GunSearch(source.position, source.stock, plan, brief, self.stand_in) if brief else None
            )
            self._steps = self.search.steps() if self.search else None
        if self._steps and advanced(self._steps, _SEARCH_SECONDS) is not None:
            self._steps = None
        # Its route is known already, and the map need not search for it again.
        state.preview = self.layout and replace(self.layout.plan, route=())

    def keep(self) -> None:
        """Makes the chosen layout a plan of its own, and opens that."""
        if layout := self.layout:
            self.state.add_plan(layout.plan)
            self.state.choose(None)
            self.state.tool, self._goal = "select", None

    def on_map(self, plan_map: PlanMap) -> PlanMap:
        """The map with the chosen layout's route, and with the ground shaded for the chosen gun."""
        layout, search, slot = self.layout, self.search, self.shaded
        if not (layout and search):
            return plan_map
        if slot is None or slot >= len(layout.posts):
            return replace(plan_map, run=layout.run)
        inputs = (search, layout.posts, slot, self.searching)
        shades = self.state.memo("shades", inputs, lambda: search.shades(slot, layout, len(SHADES)))
        # Over the hatching of the fields of fire, the shades could not be told apart.
        table = plan_map.position.setup.table
        bare = self.state.memo("bare", (table,), lambda: GroundOverlay(table, [], pale=True))
        return replace(plan_map, run=layout.run, places=shades, field=bare if shades else plan_map.field)

    def draw(self, pen: Pen) -> None:
        zone, goal = (self._box, self._goal) if self._draws_zone else (self._zone, self._box or self._goal)
        draw_brief(pen, zone, goal)

    def label(self, pen: Pen) -> None:
        label_brief(pen, self._goal)
