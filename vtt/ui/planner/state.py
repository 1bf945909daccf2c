"""What the planner's tools and panels share: the open plan, and what is being looked at."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, Literal, TypeVar

from vtt.analysis.coverage import trooper
from vtt.analysis.planning.fields_of_fire import watchers_of
from vtt.analysis.planning.plans import MOST_PLANS, Plan, at_least_two, laid_out
from vtt.drawing.plans.plan_map import MapKind
from vtt.drawing.table.troops import marker_footprints
from vtt.engine.fire.aiming import Gun
from vtt.engine.position import Position
from vtt.engine.terrain import MILLIMETRES
from vtt.geometry.bases import Base
from vtt.geometry.contact import pick
from vtt.geometry.points import Point
from vtt.ui.planner.sources import PlanSource
from vtt.ui.play.table.camera import Camera
from vtt.wording.language import _
from vtt.wording.names import Names
from vtt.wording.phrasebook import names_for
from vtt.wording.planning import watcher_letter

T = TypeVar("T")
Scope = Literal["side", "unit", "figure"]
Size = Literal["trooper", "monster", "tank"]

_MILLIMETRES = {"monster": 60, "tank": 100}
_PICK_PIXELS = 4


class PlannerState:
    """The open plan, the chosen figure, and the settings of the map.

    The `scope` says whether the map is for the whole side, or for the chosen `figure` or its unit.
    """

    def __init__(self, source: PlanSource) -> None:
        self.source = source
        self.camera = Camera(source.position.setup.table)
        # Which plan is open, and which it is compared with.
        self._pair = (0, 1)
        # A layout of the gun planner's, which is shown in place of the open plan.
        self.preview: Plan | None = None
        # The plan as it would be if the drag ended here.
        self.dragged_plan: Plan | None = None
        # The side whose fire is shown.
        self.side = source.side
        self.kind: MapKind = "coverage"
        self.scope: Scope = "side"
        # How large a target the map is drawn for.
        self.size: Size = "trooper"
        self.tool = "select"
        self.notice = ""
        self._figure: str | None = None
        self._memos: dict[Hashable, tuple[tuple[object, ...], Any]] = {}
        self._face_runner()

    def memo(self, name: Hashable, inputs: tuple[object, ...], work: Callable[[], T]) -> T:
        """The result of `work`, kept under `name` and worked out again only when `inputs` change."""
        if name not in self._memos or self._memos[name][0] != inputs:
            self._memos[name] = (inputs, work())
        found: T = self._memos[name][1]
        return found

    @property
    def index(self) -> int:
        """Which plan is open. An undo may have taken away the one that was."""
        return min(self._pair[0], len(self.source.plans) - 1)

    @property
    def other(self) -> int:
        """Which plan the open one is compared with."""
        other = min(self._pair[1], len(self.source.plans) - 1)
        return other if other != self.index else int(not other)

    def open(self, index: int) -> None:
        """Opens a plan, and compares it with the one that was open."""
        if index != self.index:
            self._pair = (index, self.index)
            self._face_runner()

    def _face_runner(self) -> None:
        """Turns to the fire of the side that the open plan's runner runs past."""
        if self.plan.runner in self.position.teams_of(self.side):
            self.swap_sides()

    def plan_name(self, index: int) -> str:
        return self.source.plans[index].name or _("Plan {letter}", letter=watcher_letter(index))

    @property
    def plan(self) -> Plan:
        """The open plan; during a drag, as it would be after the drop."""
        return self.dragged_plan or self.preview or self.source.plans[self.index]

    def change(self, plan: Plan) -> None:
        """Replaces the open plan, as one step to undo."""
        plans = self.source.plans
        self.source.set_plans((*plans[: self.index], plan, *plans[self.index + 1 :]))
        self.dragged_plan = None

    def copy_other_plan(self) -> None:
        """Makes the open plan a copy of the other. It keeps its name."""
        plans = self.source.plans
        self.change(replace(plans[self.other], name=plans[self.index].name))

    @property
    def has_room(self) -> bool:
        """Whether another plan can be added."""
        return len(self.source.plans) < MOST_PLANS or Plan() in self.source.plans

    def add_plan(self, plan: Plan) -> None:
        """Puts a plan in the first free place, and opens it."""
        plans = self.source.plans
        index = plans.index(Plan()) if Plan() in plans and plan != Plan() else len(plans)
        self.source.set_plans((*plans[:index], plan, *plans[index + 1 :]))
        self.open(index)

    def delete_plan(self) -> None:
        """Deletes the open plan."""
        plans = self.source.plans
        self.source.set_plans(at_least_two((*plans[: self.index], *plans[self.index + 1 :])))

    @property
    def position(self) -> Position:
        """The source's position, with the plan's units added and its figures moved."""
        source, plan = self.source, self.plan
        with_extras = (source.position, plan.extras, plan.at, plan.levels)
        return self.memo("position", with_extras, lambda: laid_out(source.position, source.stock, plan))

    @property
    def names(self) -> Names:
        return names_for(self.position)

    @property
    def enemy(self) -> str:
        return self.position.setup.opponent(self.side)

    def swap_sides(self) -> None:
        """Changes to the other side's fire, with nothing chosen."""
        self.side, self.scope, self._figure = self.enemy, "side", None

    @property
    def figure(self) -> str | None:
        """The chosen figure, if it is on the table."""
        return self._figure if self._figure in self.position.poses else None

    @property
    def team(self) -> str | None:
        """The chosen figure's team."""
        return self.position.figures[self.figure].team if self.figure else None

    def choose(self, figure: str | None) -> None:
        self._figure = figure

    @property
    def runner(self) -> str | None:
        """The enemy team that follows the plan's route, if there is one."""
        runner, position = self.plan.runner, self.position
        return runner if runner in position.teams_of(self.enemy) else None

    @property
    def all_watchers(self) -> dict[str, list[Gun]]:
        """The guns of each of the side's watchers, ticked or not."""
        return self.memo("listed", (self.position, self.side), lambda: watchers_of(self.position, self.side))

    @property
    def letters(self) -> dict[str, str]:
        """The letter that stands for each watcher on the map."""
        return {team: watcher_letter(index) for index, team in enumerate(self.all_watchers)}

    @property
    def scope_in_force(self) -> Scope:
        """The scope in force: only a watcher that is chosen can be looked at alone."""
        return self.scope if self.team in self.all_watchers else "side"

    @property
    def watchers(self) -> dict[str, list[Gun]]:
        """The guns that the map counts, by team: those that are ticked, or those in the scope."""
        if self.scope_in_force == "side" or self.figure is None:
            return {team: guns for team, guns in self.all_watchers.items() if team not in self.plan.ignored}
        figure = self.position.figures[self.figure]
        if self.scope_in_force == "unit":
            return {
                team: self.all_watchers[team]
                for team in self.position.teams_in(figure.unit)
                if team in self.all_watchers
            }
        own = [gun for gun in self.all_watchers[figure.team] if gun.eye.id == figure.id]
        return {figure.team: own} if own else {}

    def tick(self, team: str) -> None:
        """Ticks or unticks a watcher."""
        self.scope, plan = "side", self.source.plans[self.index]
        self.change(replace(plan, ignored=tuple(sorted({*plan.ignored} ^ {team}))))

    @property
    def target(self) -> Base:
        """The base that the watchers fire at. T4: its size matters only under base sight."""
        setup = self.position.setup
        if self.size == "trooper" or setup.rules.sight == "centre":
            return trooper(self.position)
        return Base.round(_MILLIMETRES[self.size] / MILLIMETRES[setup.table.unit])

    def under(self, point: Point) -> str | None:
        """The id of the figure or marker under a point."""
        footprints = {**self.position.footprints, **marker_footprints(self.position)}
        return pick(footprints, point, _PICK_PIXELS / self.camera.viewport.zoom)
