"""Deployment: click in the zone, or drag a unit there from the list."""

from collections.abc import Collection, Mapping
from functools import partial

import pygame
import shapely
from pygame import Rect
from shapely.geometry.base import BaseGeometry

from vtt.analysis.placing import huddle
from vtt.drawing.canvas.palette import BRASS, LINE, RAISED, SECONDARY, WHITE, mixed
from vtt.drawing.table.pen import DASHED, Pen
from vtt.drawing.table.side_colours import figure_colours_of
from vtt.drawing.table.troops import glyph_of
from vtt.engine.deployment.places import deployment_zone, undeployed
from vtt.engine.orders import Deploy, Order
from vtt.geometry.points import Point, Pose
from vtt.session.deploying import automatic_deployment, next_to_deploy
from vtt.ui.play.panels.card import Card
from vtt.ui.play.referee.rows import switch
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.ghosts import Ghosts
from vtt.ui.play.tools.placing import Placing
from vtt.ui.widgets.controls import Button, draw_heading
from vtt.ui.widgets.gui import Gui, Hotspot
from vtt.wording.language import _, ngettext

_ROW, _MOST_ROWS = 38, 6


class Deploying(Placing):
    """The tool that places a side's next unit, and lists those still waiting.

    A click places it at once, unless the player wants to adjust it first or it could not be undone.
    """

    has_list = True

    def __init__(self, table: Tabletop, side: str) -> None:
        super().__init__(table, next_to_deploy(table.seat.session.game))
        self.side = side
        self.waiting = undeployed(self.view, side)
        self._mouse: Point = (-1, -1)

    def prompt(self) -> tuple[str, str]:
        hint = (
            _("Drag a ghost to adjust it")
            if self.poses
            else _("Drag it from the list, or click in your zone")
        )
        return _("Deploy {unit}", unit=self.table.seat.names.of(self.unit)), hint

    @property
    def _at_once(self) -> bool:
        seat = self.table.seat
        # In secret, the screen would pass to the opponent with the pointer still on the spot.
        if self.table.adjusts_deployment or seat.looking or not seat.skips_foregone:
            return False
        # The last unit sets the game going or, where there are secrets, hands the screen over.
        others = [] if seat.has_secrets else undeployed(self.view, self.view.setup.opponent(self.side))
        return seat.solo or len(self.waiting) + len(others) > 1

    def click(self, point: Point, adding: bool) -> bool:
        taken = super().click(point, adding)
        if taken and not adding:
            self._settle()
        return taken

    def _settle(self) -> None:
        """Deploys the unit where its ghosts are, if that is legal and needs no confirming."""
        if self._at_once and self.poses and not self.refusal:
            self.confirm()

    def draw_over(self, pen: Pen) -> None:
        super().draw_over(pen)
        site = pen.viewport.point(self._mouse)
        if self._at_once and not self.poses and shapely.intersects_xy(self._zone, *site):
            Ghosts(self.table, self.view, self.huddle(site, {})).draw(pen)

    def card(self, gui: Gui) -> Card | None:
        card, table, self._mouse = super().card(gui), self.table, gui.mouse
        if card and table.seat.skips_foregone and not table.seat.looking:
            flip = partial(setattr, table, "adjusts_deployment", not table.adjusts_deployment)
            switch(
                card,
                "adjust-first",
                _("Adjust each unit before it is placed"),
                table.adjusts_deployment,
                flip,
            )
        return card

    def rule(self) -> str:
        return "T9"

    def order(self, poses: Mapping[str, Pose]) -> Order:
        return Deploy(self.unit, poses)

    def huddle(self, site: Point, facings: Mapping[str, float]) -> dict[str, Pose]:
        return huddle(self.view, self.unit, site, facings)

    def instruct(self, card: Card) -> None:
        card.text(_("Drag the unit from the list into your zone, or click where it should stand."))
        if self._infiltrates:
            card.note(_("A special rule lets it deploy on the hatched ground too."))

    @property
    def _zone(self) -> BaseGeometry:
        return deployment_zone(self.view, self.unit)

    @property
    def _infiltrates(self) -> bool:
        """T14: whether the unit may be put down beyond its side's zone."""
        return self._zone.area > self.view.setup.side[self.side].ground.area

    def draw_under(self, pen: Pen) -> None:
        if self._infiltrates:
            beyond = (self._zone - self.view.setup.side[self.side].ground) & self.view.setup.table.shape
            pen.tint(beyond, self.colours.field, 0.1, self.colours.field)
            pen.outline(beyond, self.colours.text, 2, casing=self.colours.deep, dash=DASHED)

    def keep_visible(self) -> Collection[Point]:
        left, top, right, bottom = self._zone.bounds
        zone = [
            (left + (right - left) * x / 4, top + (bottom - top) * y / 4) for x in range(5) for y in range(5)
        ]
        return [*zone, *super().keep_visible()]

    def subject(self) -> str:
        return self.unit

    def click_unit(self, unit: str) -> bool:
        if unit in self.waiting:
            self._take(unit, True)
        return unit in self.waiting

    def buttons(self) -> list[Button]:
        every = partial(self.table.deploy_all, self.side)
        return [
            Button("deploy-one", _("Deploy for me"), self._deploy_one, pygame.K_d, "deploy"),
            Button("deploy-all", _("Deploy all my units"), every, pygame.K_a, "skip"),
        ]

    def draw_list(self, gui: Gui, room: Rect) -> int:
        draw_heading(gui, _("To deploy"), (room.left, room.top + gui.px(10)))
        roster = Rect(
            room.left, room.top + gui.px(26), room.w, gui.px(_ROW) * min(len(self.waiting), _MOST_ROWS)
        )
        self._draw_roster(gui, roster)
        return roster.bottom

    def _deploy_one(self) -> None:
        self.table.give(automatic_deployment(self.table.seat.session.game, self.unit))

    def _draw_roster(self, gui: Gui, room: Rect) -> None:
        with gui.scrolling("roster", room, len(self.waiting) * gui.px(_ROW), showing=self.side) as top:
            for index, (unit, figures) in enumerate(self.waiting.items()):
                row = Rect(room.left, top + index * gui.px(_ROW), room.w, gui.px(_ROW - 4))
                spot = Hotspot(f"unit-{unit}", row.copy(), hold=partial(self._take, unit), drag=self._carry)
                fill = mixed(RAISED, WHITE, 0.08 * gui.add(spot))
                gui.plate(row, fill, BRASS if unit == self.unit else LINE, rim=1 + (unit == self.unit))
                at = (row.left + gui.px(20), row.centery)
                gui.badge(figure_colours_of(self.view, figures[0]), at, 24, glyph_of(self.view, figures[0]))
                size = ngettext("{count} figure", "{count} figures", len(figures))
                size = _("Dummy") if self.view.units[unit].dummy else size
                right = gui.text(
                    size, (row.right - gui.px(10), row.centery), 13, SECONDARY, anchor="midright"
                ).left
                left = row.left + gui.px(40)
                gui.text(
                    self.table.seat.names.of(unit), (left, row.centery), 15, bold=True, width=right - left
                )

    def _take(self, unit: str, held: bool) -> None:
        if held and unit != self.unit:
            self.unit, self.poses = unit, {}
        self.table.select(None)
        dropped, self.dragging = self.dragging and not held, False
        if dropped:
            self._settle()

    def _carry(self, pixel: Point) -> None:
        """Puts the ghosts under the pointer, while a unit is dragged from the list."""
        if self.table.camera.frame.collidepoint(pixel):
            self.dragging = True
            self.put_down(self.table.camera.viewport.point(pixel))
