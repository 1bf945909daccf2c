"""Deployment: drag a unit from the list onto the table, adjust it, confirm."""

from collections.abc import Collection, Mapping
from functools import partial

import pygame
from pygame import Rect

from vtt.analysis.placing import huddle
from vtt.drawing.labels import Label, label_beside
from vtt.drawing.palette import BRASS, LINE, RAISED, SECONDARY, WHITE, mixed
from vtt.drawing.pen import Pen
from vtt.drawing.troops import glyph_of, livery_of
from vtt.engine.deployment import undeployed
from vtt.engine.events import Refusal
from vtt.engine.orders import Deploy
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, bearing, shifted
from vtt.rulesets.action_points.deploying import hides_on_arrival
from vtt.session.deploying import next_to_deploy, own_deployment
from vtt.ui.controls import Button
from vtt.ui.gui import Gui, Hotspot
from vtt.ui.play.card import Card
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.ghosts import Ghosts
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _, ngettext

ROW = 38


class Deploying(Tool):
    def __init__(self, table: Tabletop, side: str) -> None:
        super().__init__(table)
        self.side = side
        self.waiting = undeployed(self.view, side)
        self.unit = next_to_deploy(table.seat.session.game)
        self._livery = livery_of(self.view.setup, side)
        self._poses: dict[str, Pose] = {}
        self._refusal: Refusal | None = None
        self._held: tuple[str, str, Point, Point] | None = None
        self._dragging = False

    def prompt(self) -> tuple[str, str]:
        hint = (
            _("Drag a ghost to adjust it")
            if self._poses
            else _("Drag it from the list, or click in your zone")
        )
        return _("Deploy {unit}", unit=self.table.seat.names.of(self.unit)), hint

    @property
    def _ghosts(self) -> Ghosts:
        return Ghosts(self.table, self.view, self._poses)

    def _place(self, poses: dict[str, Pose]) -> None:
        self._poses = poses
        self._refusal = self.table.seat.session.game.check(Deploy(self.unit, poses))

    def _huddle(self, site: Point) -> None:
        facings = {name: pose.facing for name, pose in self._poses.items()}
        self._place(huddle(self.view, self.unit, site, facings))

    def grab(self, point: Point) -> bool:
        """What is held: how, which figure, where it was grabbed, and where it then stood."""
        ghosts, self._held = self._ghosts, None
        if name := ghosts.knob_at(point):
            self._held = ("facing", name, point, self._poses[name].at)
        elif (name := ghosts.figure_at(point)) and len(self._poses) > 1:
            self._held = ("figure", name, point, self._poses[name].at)
        elif self._poses and (name or ghosts.among(point)):
            self._held = ("unit", "", point, ghosts.hub)
        return self._held is not None

    def drag(self, point: Point) -> None:
        if self._held is None:
            return
        kind, name, grabbed, origin = self._held
        self._dragging, goal = True, shifted(origin, grabbed, point)
        if kind == "unit":
            self._huddle(goal)
        else:
            turned = Pose(*origin, round(bearing(origin, point)))
            self._place(
                {**self._poses, name: turned if kind == "facing" else self._poses[name].moved_to(goal)}
            )

    def drop(self) -> None:
        self._held, self._dragging = None, False

    def click(self, point: Point, adding: bool) -> bool:
        if self.table.under(point):
            return False
        if not self._ghosts.figure_at(point) and not self._ghosts.knob_at(point):
            self._huddle(point)
        return True

    def cancel(self) -> bool:
        had, self._poses = bool(self._poses), {}
        self.drop()
        return had

    def field_of(self) -> tuple[str, Mapping[str, Pose]] | None:
        turning = self._held is not None and self._held[0] == "facing"
        if not self._poses or self._refusal or (self._dragging and not turning):
            return None
        return self.view.figures[next(iter(self._poses))].team, self._poses

    def ghosts(self) -> Collection[Footprint]:
        return self._ghosts.footprints.values()

    def vital(self) -> Collection[Point]:
        left, top, right, bottom = self.view.setup.side[self.side].ground.bounds
        zone = [
            (left + (right - left) * x / 4, top + (bottom - top) * y / 4) for x in range(5) for y in range(5)
        ]
        return [*zone, *(pose.at for pose in self._poses.values())]

    def draw_over(self, pen: Pen) -> None:
        if self._poses:
            ghosts = self._ghosts
            ghosts.draw(pen, moving=[self._held[1]] if self._held and self._held[0] == "figure" else ())
            ghosts.draw_knobs(pen)
            ghosts.draw_hub(pen)

    def label(self, pen: Pen) -> None:
        if self._poses and self._refusal:
            self._ghosts.label_fault(pen, self._refusal)
        elif self._poses and self.view.units[self.unit].may_camouflage:
            placed = self.view.placed(self._poses)
            for team in placed.teams_in(self.unit):
                first, *rest = (pen.bounds(base) for base in placed.standing[team].values())
                hidden = Label(_("Will start camouflaged"), icon="hide")
                seen = Label(_("Not all in cover: will be seen"), icon="spot")
                label_beside(pen, first.unionall(rest), [hidden if hides_on_arrival(placed, team) else seen])

    def card(self, gui: Gui) -> Card | None:
        if self._dragging:
            return None
        card = Card(
            gui, self.table.seat.names.of(self.unit), "deploy", self._livery, _("Rule {rule}", rule="T9")
        )
        if self._poses:
            tip = self.table.tip(self._refusal) if self._refusal else None
            confirm = None if self._refusal else partial(self.table.give, Deploy(self.unit, self._poses))
            card.buttons(
                Button("confirm", _("Confirm"), confirm, pygame.K_RETURN, None, "ink", tip),
                Button("cancel", _("Cancel"), self.cancel, pygame.K_ESCAPE, style="paper"),
            )
        else:
            card.text(_("Drag the unit from the list into your zone, or click where it should stand."))
            if self.view.units[self.unit].may_camouflage:
                card.note(_("A team that is wholly in cover starts camouflaged."))
        return card

    def deploy_one(self) -> None:
        self.table.give(own_deployment(self.table.seat.session.game, self.unit))

    def draw_roster(self, gui: Gui, room: Rect) -> None:
        with gui.scrolling("roster", room, len(self.waiting) * gui.px(ROW)) as top:
            for index, (unit, figures) in enumerate(self.waiting.items()):
                row = Rect(room.left, top + index * gui.px(ROW), room.w, gui.px(ROW - 4))
                spot = Hotspot(f"unit-{unit}", row.copy(), hold=partial(self._take, unit), drag=self._carry)
                fill = mixed(RAISED, WHITE, 0.08 * gui.add(spot))
                gui.plate(row, fill, BRASS if unit == self.unit else LINE, rim=1 + (unit == self.unit))
                gui.badge(
                    self._livery, (row.left + gui.px(20), row.centery), 24, glyph_of(self.view, figures[0])
                )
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
            self.unit, self._poses = unit, {}
        self.table.select(None)
        self._dragging = False

    def _carry(self, pixel: Point) -> None:
        if self.table.camera.frame.collidepoint(pixel):
            self._dragging = True
            self._huddle(self.table.camera.viewport.point(pixel))
