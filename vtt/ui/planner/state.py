"""What the planner's tools and panels share: the plan in hand, and what is being looked at."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, Literal, TypeVar

from vtt.analysis.coverage import trooper
from vtt.analysis.planning.plans import Plan, laid_out
from vtt.analysis.planning.survey import watchers_of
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
from vtt.wording.planning import letter

T = TypeVar("T")
Scope = Literal["side", "unit", "figure"]
Size = Literal["trooper", "monster", "tank"]

_MILLIMETRES = {"monster": 60, "tank": 100}
_PICK_PIXELS = 4


def plan_name(index: int) -> str:
    return _("Plan B") if index else _("Plan A")


class PlannerState:
    """A `draft` of the plan stands in for it during a drag. The `scope` is that of the chosen `figure`."""

    def __init__(self, bench: PlanSource) -> None:
        self.bench = bench
        self.camera = Camera(bench.position.setup.table, centred=True)
        self.index = 0
        self.draft: Plan | None = None
        self.side = bench.side
        self.kind: MapKind = "coverage"
        self.scope: Scope = "side"
        self.size: Size = "trooper"
        self.tool = "select"
        self.notice = ""
        self._figure: str | None = None
        self._memos: dict[Hashable, tuple[tuple[object, ...], Any]] = {}

    def memo(self, name: Hashable, premises: tuple[object, ...], work: Callable[[], T]) -> T:
        """`work` is done again only when one of its `premises` has changed."""
        if name not in self._memos or self._memos[name][0] != premises:
            self._memos[name] = (premises, work())
        found: T = self._memos[name][1]
        return found

    @property
    def plan(self) -> Plan:
        return self.draft or self.bench.plans[self.index]

    def change(self, plan: Plan) -> None:
        first, second = self.bench.plans
        self.bench.keep((first, plan) if self.index else (plan, second))
        self.draft = None

    def take_other(self) -> None:
        """This plan becomes a copy of the other."""
        self.change(self.bench.plans[1 - self.index])

    @property
    def position(self) -> Position:
        bench, plan = self.bench, self.plan
        with_extras = (bench.position, plan.extras, plan.at)
        return self.memo("position", with_extras, lambda: laid_out(bench.position, bench.stock, plan))

    @property
    def names(self) -> Names:
        return names_for(self.position)

    @property
    def enemy(self) -> str:
        return self.position.setup.opponent(self.side)

    def turn_tables(self) -> None:
        self.side, self.scope, self._figure = self.enemy, "side", None

    @property
    def figure(self) -> str | None:
        return self._figure if self._figure in self.position.poses else None

    @property
    def team(self) -> str | None:
        return self.position.figures[self.figure].team if self.figure else None

    def choose(self, figure: str | None) -> None:
        self._figure = figure

    @property
    def runner(self) -> str | None:
        runner, position = self.plan.runner, self.position
        return runner if runner in position.teams_of(self.enemy) else None

    @property
    def listed(self) -> dict[str, list[Gun]]:
        """The side's watchers, ticked or not."""
        return self.memo("listed", (self.position, self.side), lambda: watchers_of(self.position, self.side))

    @property
    def letters(self) -> dict[str, str]:
        return {team: letter(index) for index, team in enumerate(self.listed)}

    @property
    def narrowed(self) -> Scope:
        """The scope in force: only a watcher that is chosen can be looked at alone."""
        return self.scope if self.team in self.listed else "side"

    @property
    def watchers(self) -> dict[str, list[Gun]]:
        """Those that the map counts."""
        if self.narrowed == "side" or self.figure is None:
            return {team: guns for team, guns in self.listed.items() if team not in self.plan.ignored}
        figure = self.position.figures[self.figure]
        if self.narrowed == "unit":
            return {
                team: self.listed[team] for team in self.position.teams_in(figure.unit) if team in self.listed
            }
        own = [gun for gun in self.listed[figure.team] if gun.eye.id == figure.id]
        return {figure.team: own} if own else {}

    def tick(self, team: str) -> None:
        self.scope = "side"
        self.change(replace(self.plan, ignored=tuple(sorted({*self.plan.ignored} ^ {team}))))

    @property
    def target(self) -> Base:
        """T4: its size matters only under base sight."""
        setup = self.position.setup
        if self.size == "trooper" or setup.rules.sight == "centre":
            return trooper(self.position)
        return Base.round(_MILLIMETRES[self.size] / MILLIMETRES[setup.table.unit])

    @property
    def slack(self) -> float:
        return _PICK_PIXELS / self.camera.viewport.zoom

    def under(self, point: Point) -> str | None:
        """The figure or the marker there."""
        return pick({**self.position.footprints, **marker_footprints(self.position)}, point, self.slack)
