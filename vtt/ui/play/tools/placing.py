"""Putting a unit on the table: set its ghosts down, adjust them, confirm."""

from collections.abc import Collection, Mapping
from typing import Self

from vtt.analysis.placing import bunched
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.events import Refusal
from vtt.engine.orders import Order
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, bearing, shifted
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.ghosts import Ghosts
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _


class Placing(Tool):
    """The tool that places `unit`. A click puts its ghosts down, to be dragged together or one by one."""

    icon = "deploy"

    def __init__(self, table: Tabletop, unit: str) -> None:
        super().__init__(table)
        self.unit = unit
        self.colours = side_colours_of(self.view.setup, self.view.units[unit].side)
        self.poses: dict[str, Pose] = {}
        self.refusal: Refusal | None = None
        # What is held: how, which figure, where it was grabbed, and where it then stood.
        self._held: tuple[str, str, Point, Point] | None = None
        self.dragging = False

    def rule(self) -> str:
        """The id of the rule that the card cites."""
        raise NotImplementedError

    def order(self, poses: Mapping[str, Pose]) -> Order:
        raise NotImplementedError

    def huddle(self, site: Point, facings: Mapping[str, float]) -> dict[str, Pose]:
        """Poses for the unit's figures, packed round `site`."""
        return bunched(self.view, self.view.survivors[self.unit], site, facings)

    def instruct(self, card: Card) -> None:
        """Adds what the card says until there are ghosts."""

    @property
    def _ghosts(self) -> Ghosts:
        return Ghosts(self.table, self.view, self.poses)

    def place(self, poses: dict[str, Pose]) -> None:
        self.poses = poses
        self.refusal = self.table.seat.session.game.check(self.order(poses))

    def resume(self, earlier: Self, overruled: Refusal) -> None:
        if earlier.poses:
            self.unit = earlier.unit
            self.place(earlier.poses)

    def put_down(self, site: Point) -> None:
        facings = {name: pose.facing for name, pose in self.poses.items()}
        self.place(self.huddle(site, facings))

    def grab(self, point: Point) -> bool:
        ghosts, self._held = self._ghosts, None
        if name := ghosts.knob_at(point):
            self._held = ("facing", name, point, self.poses[name].at)
        elif (name := ghosts.figure_at(point)) and len(self.poses) > 1:
            self._held = ("figure", name, point, self.poses[name].at)
        elif self.poses and (name or ghosts.in_middle(point)):
            self._held = ("unit", "", point, ghosts.hub)
        return self._held is not None

    def drag(self, point: Point) -> None:
        if self._held is None:
            return
        kind, name, grabbed, origin = self._held
        self.dragging, goal = True, shifted(origin, grabbed, point)
        if kind == "unit":
            self.put_down(goal)
        else:
            turned = Pose(*origin, round(bearing(origin, point)))
            self.place({**self.poses, name: turned if kind == "facing" else self.poses[name].moved_to(goal)})

    def drop(self) -> None:
        self._held, self.dragging = None, False

    def click(self, point: Point, adding: bool) -> bool:
        if self.table.under(point):
            return False
        if not self._ghosts.figure_at(point) and not self._ghosts.knob_at(point):
            self.put_down(point)
        return True

    def cancel(self) -> bool:
        had, self.poses = bool(self.poses), {}
        self.drop()
        return had

    def field_to_show(self) -> tuple[str, Mapping[str, Pose]] | None:
        turning = self._held is not None and self._held[0] == "facing"
        if not self.poses or self.refusal or (self.dragging and not turning):
            return None
        return self.view.figures[next(iter(self.poses))].team, self.poses

    def ghosts(self) -> Collection[Footprint]:
        return self._ghosts.footprints.values()

    def keep_visible(self) -> Collection[Point]:
        return [pose.at for pose in self.poses.values()]

    def draw_over(self, pen: Pen) -> None:
        if self.poses:
            ghosts = self._ghosts
            ghosts.draw(pen, moving=[self._held[1]] if self._held and self._held[0] == "figure" else ())
            ghosts.draw_knobs(pen)
            ghosts.draw_hub(pen)

    def label(self, pen: Pen) -> None:
        if self.poses and self.refusal:
            self._ghosts.label_fault(pen, self.refusal)

    def card(self, gui: Gui) -> Card | None:
        if self.dragging:
            return None
        card = Card(
            gui,
            self.table.seat.names.of(self.unit),
            self.icon,
            self.colours,
            _("Rule {rule}", rule=self.rule()),
        )
        if self.poses:
            self.finish_card(card)
        else:
            self.instruct(card)
        return card

    def finish_card(self, card: Card) -> None:
        """Adds the card's last rows: its buttons."""
        tip = self.table.tip(self.refusal) if self.refusal else None
        card.confirm_or_cancel(_("Confirm"), None if self.refusal else self.confirm, self.cancel, tip)

    def confirm(self) -> None:
        self.table.give(self.order(self.poses))
