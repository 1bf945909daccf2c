"""The referee's handling of figures: picking any one up, and putting it down wherever it fits."""

from collections.abc import Collection
from dataclasses import replace

import pygame

from vtt.drawing.canvas.palette import BRASS, INK
from vtt.drawing.table.labels import Label, label_beside
from vtt.drawing.table.overlays import draw_ring
from vtt.drawing.table.pen import Pen
from vtt.engine.deployment.places import unplaced
from vtt.engine.events import Refusal
from vtt.engine.movement.paths import poses_of, require_room
from vtt.engine.offers import refusal_of
from vtt.engine.position import Position
from vtt.engine.referee.interventions import (
    AddFigure,
    BringOn,
    MoveFigures,
    needs_a_place,
    places_to_bring_on,
    table_refusal,
)
from vtt.engine.referee.troops import PutBack, places_to_put_back, teams_taken_off
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, shifted
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.ghosts import Ghosts
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Tip
from vtt.wording.language import _


class FigureHandling(Tool):
    """The tool that picks, drags and adds figures for the referee.

    It outlasts decisions, so it keeps only names, and looks each up in what the screen may show now.
    """

    def __init__(self, table: Tabletop) -> None:
        super().__init__(table)
        self.whole_team = False
        # The figure that comes back, or is copied, at the next click.
        self.adding: str | None = None
        # The unit, or the team that was taken off, that is put on the table at the next click.
        self.bringing: str | None = None
        self._figure: str | None = None
        self._grabbed: Point | None = None
        self._dragged: dict[str, Pose] = {}
        self._huddled: tuple[object, dict[str, Pose]] = (None, {})

    def catch_up(self) -> None:
        """Takes the current view, and forgets the figures and units that it no longer has."""
        table = self.table
        self.view = view = table.seat.view
        if self.adding not in view.figures:
            self.adding = None
        if self.bringing not in (*self.absent, *self.taken_off):
            self.bringing = None
        if not self._dragged.keys() <= view.poses.keys():
            self._grabbed, self._dragged = None, {}
        # A unit that is off the table can only be picked from a list.
        if table.selected in view.survivors and self._figure not in view.survivors[table.selected or ""]:
            self._figure = view.survivors[table.selected or ""][0]

    @property
    def figure(self) -> str | None:
        """The picked figure, unless it is lost, hidden or taken off."""
        present = self._figure in self.view.figures and self._figure not in (
            *self.view.lost,
            *self.view.withdrawn,
        )
        return self._figure if present else None

    @property
    def absent(self) -> list[str]:
        """The units in reserve, in a transport, or still to deploy."""
        return [unit for unit in self.view.survivors if unplaced(self.view, unit)]

    @property
    def taken_off(self) -> list[str]:
        """The teams that the referee has taken off the table."""
        return teams_taken_off(self.view, self.table.seat.session.game.ruleset.referee)

    def pick(self, figure: str | None) -> None:
        self._figure = figure
        self.table.select(None)

    def add(self, figure: str) -> None:
        """Brings back or copies a figure: at the next click, if it needs a place."""
        if needs_a_place(self.view, figure):
            self.adding = figure
        else:
            self.table.intervene(AddFigure(figure))

    def prompt(self) -> tuple[str, str]:
        return _("Referee mode"), _("Every change is logged, and can be undone")

    def grab(self, point: Point) -> bool:
        name = self.table.under(point)
        if self.adding or self.bringing or name is None or name not in self.view.poses:
            return False
        self.pick(name)
        self._grabbed = point
        return True

    def drag(self, point: Point) -> None:
        if self._grabbed is None or self.figure is None:
            return
        view = self.view
        held = view.standing[view.figures[self.figure].team] if self.whole_team else [self.figure]
        self._dragged = {
            name: view.poses[name].moved_to(shifted(view.poses[name].at, self._grabbed, point))
            for name in held
        }

    def drop(self) -> None:
        fault = self._fault() if self._dragged else None
        poses, self._dragged, self._grabbed = self._dragged, {}, None
        if fault:
            self.table.notice = self.table.tip(fault)
        elif poses:
            self.table.intervene(MoveFigures(poses))

    def click(self, point: Point, adding: bool) -> bool:
        table, name = self.table, self.table.under(point)
        if self.adding:
            if table.intervene(AddFigure(self.adding, point)):
                self.adding = None
                self.pick(table.under(point))
        elif self.bringing:
            table.intervene((PutBack if self.bringing in self.taken_off else BringOn)(self.bringing, point))
        elif name is None or name in self.view.poses:
            self.pick(name)
        else:
            table.notice = Tip(
                _(
                    "What is under a marker is a secret. "
                    "Its owner must act in secret, or open the table from the menu."
                )
            )
        return True

    def cancel(self) -> bool:
        had = bool(self.adding or self.bringing or self._grabbed)
        self.adding, self.bringing, self._grabbed, self._dragged = None, None, None, {}
        return had

    def buttons(self) -> list[Button]:
        leave = self.table.referee
        return [Button("referee-done", _("Back to play"), leave, pygame.K_RETURN, "check", "brass")]

    def highlighted(self) -> Collection[str]:
        return [self.view.figures[self.figure].team] if self.figure else []

    def subject(self) -> str | None:
        return next(iter(self.highlighted()), None)

    @property
    def _ghosts(self) -> Ghosts:
        if self.bringing and self.pointer:
            return Ghosts(self.table, self.view, self._huddle(self.view, self.bringing, self.pointer))
        if self.adding is None or self.pointer is None:
            return Ghosts(self.table, self.view, self._dragged)
        # A copy is drawn under its model's name, and must not be excused from keeping clear of him.
        model = self.view.figures[self.adding]
        view = replace(self.view, figures={**self.view.figures, "": replace(model, id="")})
        return Ghosts(self.table, view, {"": Pose(*self.pointer, view.setup.side[model.side].forward)})

    def _huddle(self, view: Position, unit: str, site: Point) -> dict[str, Pose]:
        if self._huddled[0] != (id(view), unit, site):
            if unit in self.taken_off:
                places = places_to_put_back(view, self.table.seat.session.game.ruleset.referee, unit, site)
            else:
                places = places_to_bring_on(view, unit, site)
            self._huddled = (id(view), unit, site), poses_of(places)
        return self._huddled[1]

    def _fault(self) -> Refusal | None:
        """Why the ghosts cannot stand there. It is judged on the view, so hovering finds no hidden figure."""
        places = self._ghosts.footprints
        if refusal := table_refusal(self.table.seat.session.game):
            return refusal
        return None if self.adding else refusal_of(lambda: require_room(self.view, places))

    def ghosts(self) -> Collection[Footprint]:
        return self._ghosts.footprints.values()

    def draw_over(self, pen: Pen) -> None:
        if self.figure and self.figure in self.view.footprints:
            draw_ring(pen, self.view.footprints[self.figure].shrunk(-self.table.click_margin), BRASS)
        self._ghosts.draw(pen)
        pygame.draw.rect(pen.canvas.surface, BRASS, pen.frame, pen.canvas.px(4))

    def label(self, pen: Pen) -> None:
        sign = Label(_("Referee mode"), BRASS, INK, icon="whistle")
        label_beside(pen, pygame.Rect(pen.frame.midtop, (1, 1)), [sign])
        if self.ghosts() and (fault := self._fault()):
            self._ghosts.label_fault(pen, fault)
