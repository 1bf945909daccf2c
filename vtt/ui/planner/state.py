"""What the planner's tools and panels share: the open plan, and what is being looked at."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, Literal, TypeVar

from vtt.analysis.coverage import trooper
from vtt.analysis.planning.fields_of_fire import watchers_of
from vtt.analysis.planning.plans import Plan, laid_out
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


def plan_name(index: int) -> str:
    return _("Plan B") if index else _("Plan A")


class PlannerState:
    """The open plan, the chosen figure, and the settings of the map.

    The `scope` says whether the map is for the whole side, or for the chosen `figure` or its unit.
    """

    def __init__(self, source: PlanSource) -> None:
        self.source = source
        self.camera = Camera(source.position.setup.table)
        # Which plan is open: 0 for A, 1 for B.
        self.index = 0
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

    def memo(self, name: Hashable, inputs: tuple[object, ...], work: Callable[[], T]) -> T:
        """The result of `work`, kept under `name` and worked out again only when `inputs` change."""
        if name not in self._memos or self._memos[name][0] != inputs:
            self._memos[name] = (inputs, work())
        found: T = self._memos[name][1]
        return found

    @property
    def plan(self) -> Plan:
        """The open plan; during a drag, as it would be after the drop."""
        return self.dragged_plan or self.source.plans[self.index]

    def change(self, plan: Plan) -> None:
        """Replaces the open plan, as one step to undo."""
        first, second = self.source.plans
        self.source.set_plans((first, plan) if self.index else (plan, second))
        self.dragged_plan = None

    def copy_other_plan(self) -> None:
        """Makes the open plan a copy of the other."""
        self.change(self.source.plans[1 - self.index])

    @property
    def position(self) -> Position:
        """The source's position, with the plan's units added and its figures moved."""
        source, plan = self.source, self.plan
        with_extras = (source.position, plan.extras, plan.at)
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
        self.scope = "side"
        self.change(replace(self.plan, ignored=tuple(sorted({*self.plan.ignored} ^ {team}))))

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
