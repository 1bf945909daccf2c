"""Objectives, deployment zones, edges and the turn limit."""

import math
from collections.abc import Sequence
from functools import partial

import shapely

from vtt.drawing.liveries import livery_of
from vtt.drawing.palette import BRASS
from vtt.drawing.pen import DASHED, Pen
from vtt.engine.setup import Edge, Side
from vtt.files.drafts import Document
from vtt.files.editing.entries import appended, changed, points_of, removed, spot
from vtt.geometry.points import Point, shifted
from vtt.ui.controls import Button
from vtt.ui.editor.bench import Bench
from vtt.ui.editor.games import quartermaster_of
from vtt.ui.editor.handling import Handling
from vtt.ui.editor.outlines import Outlined
from vtt.ui.editor.selection import Handle, Selection
from vtt.ui.editor.sheet import Sheet
from vtt.ui.editor.texts import reworded
from vtt.ui.editor.tool import Tool
from vtt.ui.editor.tracing import Tracing
from vtt.ui.gui import Tip
from vtt.wording.games import names_for
from vtt.wording.language import _, spoken


def objective_at(bench: Bench, point: Point) -> "Objective | None":
    reach, objectives = bench.camera.length_of(16), bench.position.setup.objectives
    return next(
        (Objective(bench, rank) for rank, o in enumerate(objectives) if math.dist(o.at, point) <= reach), None
    )


def _draw_reach(pen: Pen, bench: Bench, at: Point) -> None:
    pen.outline(shapely.Point(at).buffer(bench.position.setup.rules.objective_reach), BRASS, 2, dash=DASHED)
    pen.outline(shapely.Point(at).buffer(bench.camera.length_of(19)), BRASS, 2)


class Objective(Selection):
    def __init__(self, bench: Bench, rank: int) -> None:
        super().__init__(bench)
        self._rank = rank

    def exists(self) -> bool:
        return self._rank < len(self.bench.position.setup.objectives)

    def covers(self, point: Point) -> bool:
        return math.dist(self._at(), point) <= self.bench.camera.length_of(16)

    def moved(self, start: Point, end: Point) -> Document:
        at = spot(self.bench.rounded(shifted(self._at(), start, end)))
        after: Document = changed(self.bench.document, ["objectives", self._rank], at=at)
        return after

    def draw(self, pen: Pen, preview: Document | None) -> None:
        _draw_reach(pen, self.bench, self._at(preview))

    def delete(self) -> None:
        self.bench.change(removed(self.bench.document, ["objectives"], [self._rank]))
        self.bench.select(None)

    def fill(self, sheet: Sheet) -> None:
        objective = self.bench.position.setup.objectives[self._rank]
        put = partial(self.bench.set, ["objectives", self._rank])
        sheet.title(_("Objective {number}", number=self._rank + 1))
        sheet.entry(
            "objective-name",
            _("Name"),
            spoken(objective.name),
            lambda name: put("name", reworded(objective.name, name)),
        )
        sheet.number(
            "objective-points",
            _("Points a turn"),
            objective.points,
            partial(put, "points"),
            (0, 1000),
            whole=True,
        )
        sheet.buttons(self.delete_button())

    def _at(self, document: Document | None = None) -> Point:
        x, y = (document or self.bench.document)["objectives"][self._rank]["at"]
        return (x, y)


class Zone(Outlined):
    def __init__(self, bench: Bench, rank: int) -> None:
        super().__init__(bench)
        self.rank = rank

    def exists(self) -> bool:
        self.corner = None
        return True

    def corners(self) -> list[Point]:
        return list(self.bench.position.setup.sides[self.rank].zone)

    def with_corners(self, *stages: Sequence[Point]) -> Document:
        after: Document = changed(
            self.bench.spelt, ["sides", self.rank], zone=[spot(point) for point in stages[-1]]
        )
        return after

    def covers(self, point: Point) -> bool:
        inside = shapely.intersects_xy(self.bench.position.setup.sides[self.rank].ground, *point)
        return bool(inside) and not objective_at(self.bench, point)

    def moved(self, start: Point, end: Point) -> Document:
        start, end = self.bench.rounded(start), self.bench.rounded(end)
        return self.with_corners([shifted(corner, start, end) for corner in self.corners()])

    def handles(self) -> list[Handle]:
        return self.corner_handles()

    def flaw(self, document: Document) -> str:
        ground = shapely.Polygon(document["sides"][self.rank]["zone"])
        if not ground.is_valid:
            return _(
                "The outline of “{name}” crosses itself, or encloses nothing.", name=_("Deployment zone")
            )
        return (
            ""
            if ground.intersection(self.bench.table.shape).area
            else _("This deployment zone is off the table.")
        )

    def draw(self, pen: Pen, preview: Document | None) -> None:
        corners = points_of(preview["sides"][self.rank], "zone") if preview else self.corners()
        pen.line([*corners, corners[0]], BRASS, 2)

    def delete(self) -> None:
        if self.corner is None:
            self.bench.set(["sides", self.rank], "zone", None)
        else:
            self.remove_corner(self.corner)

    def fill(self, sheet: Sheet) -> None:
        sheet.title(_("Deployment zone"))
        self.fill_corners(sheet)


class _Zoning(Tracing):
    def __init__(self, bench: Bench, rank: int) -> None:
        super().__init__(bench)
        self.zone = Zone(bench, rank)

    def accept(self, corners: list[Point]) -> bool:
        if accepted := self.zone.apply(self.zone.with_corners(corners)):
            self.bench.select(self.zone)
        return accepted


class _Marking(Tool):
    def hint(self) -> str:
        return _("Click where the objective goes.")

    def draw(self, pen: Pen) -> None:
        if self.bench.pointer:
            _draw_reach(pen, self.bench, self.bench.pointer)

    def click(self, point: Point) -> None:
        bench = self.bench
        if not shapely.intersects_xy(bench.table.shape, *point):
            bench.notice = _("This objective is off the table.")
        elif bench.change(appended(bench.document, ["objectives"], {"at": spot(bench.rounded(point))})):
            bench.select(Objective(bench, len(bench.position.setup.objectives) - 1))


class Mission(Handling):
    def hint(self) -> str:
        return _("Click an objective or a deployment zone to change it.")

    def pick(self, point: Point) -> Selection | None:
        zones = (Zone(self.bench, rank) for rank in (0, 1))
        return objective_at(self.bench, point) or next((zone for zone in zones if zone.covers(point)), None)

    def fill(self, sheet: Sheet) -> None:
        bench, setup = self.bench, self.bench.position.setup
        sheet.title(_("Mission"))
        sheet.number(
            "turns", _("Turn limit"), setup.turns, partial(bench.set, [], "turns"), (1, 1000), whole=True
        )
        kills = bench.document.get("kill_points", 0)
        sheet.number(
            "kill-points",
            _("Points a kill"),
            kills,
            partial(bench.set, [], "kill_points"),
            (0, 1000),
            whole=True,
        )
        marking = isinstance(bench.errand, _Marking)
        add = partial(bench.send, None if marking else _Marking(bench))
        sheet.buttons(
            Button(
                "add-objective",
                _("Add an objective"),
                add,
                icon="flag",
                style="chosen" if marking else "plain",
            )
        )
        for rank, side in enumerate(setup.sides):
            self._fill_side(sheet, rank, side)
        if bench.selection:
            sheet.row(2)
            bench.selection.fill(sheet)

    def _fill_side(self, sheet: Sheet, rank: int, side: Side) -> None:
        bench, put = self.bench, partial(self.bench.set, ["sides", rank])
        sheet.heading(names_for(bench.position).side(side.id), livery_of(bench.position.setup, side.id))
        written_side = bench.spelt["sides"][rank]
        own = side.name if written_side.get("name") or written_side.get("army") else None
        sheet.entry(
            f"side-name-{rank}",
            _("Name"),
            spoken(own or ""),
            lambda name: put("name", reworded(own, name)),
        )
        edges: dict[Edge, str] = {
            "left": _("Left"),
            "right": _("Right"),
            "top": _("Top"),
            "bottom": _("Bottom"),
        }
        sheet.pick(f"edge-{rank}", _("Own edge"), edges, side.edge, partial(put, "edge"))
        zoning = isinstance(bench.errand, _Zoning) and bench.errand.zone.rank == rank
        draw = partial(bench.send, None if zoning else _Zoning(bench, rank))
        reset = partial(put, "zone", None) if bench.spelt["sides"][rank].get("zone") else None
        sheet.buttons(
            Button(
                f"zone-{rank}", _("Draw its zone"), draw, icon="pencil", style="chosen" if zoning else "plain"
            ),
            Button(
                f"usual-zone-{rank}",
                _("Usual"),
                reset,
                tip=Tip(_("The fifth of the table along its own edge.")),
            ),
        )
        quartermaster_of(bench).fill_side(sheet, rank)
