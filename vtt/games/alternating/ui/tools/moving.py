"""A25: planning a move or a sprint, for one unit or for a group."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Self

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from vtt.analysis.formation import MoveSegment
from vtt.drawing.canvas.palette import PAPER_TEXT, PINNED
from vtt.drawing.table.labels import Label
from vtt.drawing.table.overlays import draw_reach
from vtt.drawing.table.pen import Pen
from vtt.engine.events import Refusal
from vtt.engine.movement.paths import Tracks
from vtt.games.alternating.analysis.dragging import LimitedFormation
from vtt.games.alternating.rules.movement.aircraft import flight_limits
from vtt.games.alternating.rules.movement.moving import allowance, judge_move, sprinters
from vtt.games.alternating.rules.movement.paths import cost_of, planning_clearance
from vtt.games.alternating.rules.movement.transports import too_fast_to_leave
from vtt.games.alternating.ui.panels.rows import TickRow, add_rows
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.tool import AlternatingTool
from vtt.geometry.points import Point, Pose
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.moving import Moving
from vtt.ui.play.tools.route_odds import MovingWithOdds
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _
from vtt.wording.numbers import measured_length, stated_length


class AllowanceMoveTool(Moving, AlternatingTool):
    """Plans a move whose figures each have an allowance."""

    formation: LimitedFormation

    def __init__(
        self, table: AlternatingTabletop, column: LimitedFormation, proposal: list[MoveSegment]
    ) -> None:
        self._reach: dict[str, BaseGeometry] = {}
        super().__init__(table, column, proposal)

    @property
    def tracks_by_figure(self) -> Tracks:
        """Each figure's planned track."""
        return dict(zip(self.formation.start, self.tracks, strict=False))

    def total(self) -> str:
        """The distance and allowance of the figure that has used the largest share of its own."""
        setup, most = self.view.setup, self.formation.allowance
        costs = {name: cost_of(self.view, name, track) for name, track in self.tracks_by_figure.items()}
        name = max(most, key=lambda name: (costs.get(name, 0) / max(most[name], 1e-9), most[name]))
        return _(
            "{length} of {most}",
            length=measured_length(setup, costs.get(name, 0)),
            most=stated_length(setup, most[name]),
        )

    def _planned_field(self) -> tuple[str, Mapping[str, Pose]] | None:
        """The field of fire to show, only if the unit is selected or has a weapon with an arc."""
        field = super()._planned_field()
        arcs = field and any(gun.arc is not None for gun in self.view.guns(field[0]))
        return field if field and (arcs or field[0] == self.table.selected) else None

    def draw_reach(self, pen: Pen, guide: str) -> None:
        if guide not in self._reach:
            self._reach[guide] = self.formation.reach(guide)
        draw_reach(pen, [self._reach[guide]], Polygon(), self.colours)


class UnitMoveTool(AllowanceMoveTool, MovingWithOdds):
    """Plans the move or the sprint of the active units. Any of a group can be unticked to stay."""

    def __init__(self, table: AlternatingTabletop) -> None:
        view = table.seat.view
        wide = planning_clearance(view)
        self._cautions: tuple[object, list[str]] = (None, [])
        column = LimitedFormation(view, table.able("move"), partial(allowance, view), wide, wide)
        if runners := sprinters(view):
            # Those that were left out of the sprint do not follow it.
            column.held = {unit: {} for unit in column.teams if unit not in runners}
        super().__init__(table, column, [])

    @property
    def turns(self) -> bool:
        """T14: not for an aircraft, which faces the way that it flies."""
        return all(flight_limits(self.view, unit).pivot is None for unit in self.formation.teams)

    def outdated(self) -> bool:
        return False

    def resume(self, earlier: Self, overruled: Refusal) -> None:
        if earlier.formation.start == self.formation.start:
            self.formation.held = earlier.formation.held
        super().resume(earlier, overruled)

    def prompt(self) -> tuple[str, str]:
        if self.tracks:
            return super().prompt()
        if runners := sprinters(self.view):
            most = stated_length(self.view.setup, max(self.view.deeds(unit).sprint or 0 for unit in runners))
            return _("Sprint up to {most}", most=most), _("Drag a figure, and its unit follows")
        return _("Move, or choose an action"), _("Drag a figure, and its unit follows")

    def cautions(self) -> list[str]:
        """The warnings about the planned move. They are slow to work out, so there are none during a drag."""
        if self.dragged or self.refusal or not self.tracks:
            return []
        if self._cautions[0] is not self.tracks:
            self._cautions = (self.tracks, self._find_cautions())
        return self._cautions[1]

    def _find_cautions(self) -> list[str]:
        view, advance, found = self.view, judge_move(self.view, self.paths), []
        units = list(dict.fromkeys(view.figures[name].unit for name in advance.tracks))
        if advance.left:
            found.append(_("Left behind, and so not activated: {units}.", units=self.names_of(advance.left)))
        limit = view.rules.disembark_speed
        for unit in (u for u in units if not all(view.status[p].activated for p in view.passengers(u))):
            travelled = view.status[unit].travelled
            length = max(advance.tracks[name].length for name in view.standing[unit])
            if too_fast_to_leave(view, travelled + length) and not too_fast_to_leave(view, travelled):
                found.append(
                    _(
                        "Over {limit}: its passengers cannot disembark this turn.",
                        limit=stated_length(view.setup, limit),
                    )
                )
        return found

    def notes(self) -> Mapping[str, Label]:
        return {unit: Label(_("Stays"), PINNED, PAPER_TEXT) for unit in self.formation.staying()}

    def start_card(self, gui: Gui) -> Card:
        title, icon = (_("Sprint"), "sprint") if sprinters(self.view) else (_("Move"), "move")
        card = Card(gui, title, icon, self.colours, self.total())
        if len(self.formation.teams) > 1:
            card.note(_("The ticked units move together. The others stay."))
            add_rows(card, "followers", [self._row(unit) for unit in self.formation.teams])
        for words in self.cautions():
            card.warning(words)
        return card

    def card(self, gui: Gui) -> Card | None:
        grouped = len(self.formation.teams) > 1 and not self.tracks and not self.dragged
        return self.start_card(gui) if grouped else super().card(gui)

    def judge(self) -> None:
        super().judge()
        for unit in self.formation.held:
            self.formation.held[unit] = {
                n: path for n, path in self.paths.items() if n in self.view.standing[unit]
            }

    def cancel(self) -> bool:
        had = super().cancel()
        if not self.tracks:
            self.formation.held = {unit: {} for unit in self.formation.held}
        return had

    def _plan(self, segments: list[MoveSegment], *, stop: bool = False) -> None:
        """Plans the move without the unticked units. Dragging one of them ticks it."""
        dragged = self.view.figures[self._grip.guide].unit if self._grip and self.dragged else None
        staying = [unit for unit in self.formation.staying() if unit != dragged]
        super()._plan(self.formation.without(segments, staying), stop=stop)

    def _guide(self, point: Point) -> str:
        """The nearest figure of those that move."""
        ends, figures = self._ghosts.footprints, self.view.figures
        followers = [name for name in ends if figures[name].unit not in self.formation.held]
        return min(followers or self.formation.movers() or ends, key=lambda n: math.dist(ends[n].at, point))

    def _toggle(self, unit: str) -> None:
        """Ticks or unticks a unit of the group."""
        column = self.formation
        if unit in column.staying():
            del column.held[unit]
            if self.tracks:
                self._plan(column.joined_by(self.segments, unit))
        else:
            column.held[unit] = {}
            self._stops = [column.without(segments, [unit]) for segments in self._stops]
            self.judge()

    def _row(self, unit: str) -> TickRow:
        most = max(self.formation.allowance[name] for name in self.view.standing[unit])
        return TickRow(
            f"follows-{unit}",
            self.name_of(unit),
            unit not in self.formation.staying(),
            partial(self._toggle, unit),
            stated_length(self.view.setup, most),
        )
