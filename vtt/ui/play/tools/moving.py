"""Planning a move: drag the formation, adjust its figures, confirm."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, Self

import pygame
import shapely

from vtt.analysis.formation import Formation, MoveSegment, merged, poses_after
from vtt.analysis.stepwise import Steps, advanced
from vtt.drawing.canvas.palette import BRASS, WHITE
from vtt.drawing.table.labels import Label, label_beside
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import faces_a_way
from vtt.engine.events import Refusal
from vtt.engine.orders import Move, Order, Paths
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, bearing, shifted
from vtt.geometry.tracks import Track
from vtt.ui.play.panels.card import Card
from vtt.ui.play.table.paths import draw_ways
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.ghosts import Ghosts
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import _
from vtt.wording.numbers import measured_length

WHEEL_ANGLE = 22.5
_FRAMES_TO_A_FIELD, _PLANNING_SECONDS = 30, 0.003
# The frame of a drag in which it is first planned. The one before only lifts the figures.
_FIRST_PLAN = 2


@dataclass(frozen=True)
class _Grip:
    """What the pointer holds. The drag starts afresh from `segments` each time that it moves."""

    kind: Literal["team", "figures", "facing"]
    guide: str
    segments: list[MoveSegment]
    grabbed: Point
    origin: Point
    figures: Collection[str] = ()


class Moving(Tool):
    """The tool that plans a move. It starts from the `proposal`, if any, and cancelling goes back to that."""

    def __init__(self, table: Tabletop, formation: Formation, proposal: Sequence[MoveSegment] = ()) -> None:
        super().__init__(table)
        self.formation = formation
        self.colours = side_colours_of(self.view.setup, self.view.first_figure(formation.teams[0]).side)
        # Every figure's, and none until there is a plan.
        self.tracks: list[Track] = []
        self.refusal: Refusal | None = None
        self._proposal = list(proposal)
        # The plan after each waypoint, so that the last can be taken back.
        self._stops: list[list[MoveSegment]] = []
        self._grip: _Grip | None = None
        self.dragged = False
        # Of a drag: where the pointer is, the search and its result, its frames, and the field shown.
        self._goal: Point | None = None
        self._seeking: Steps[list[MoveSegment]] | None = None
        self._found: list[MoveSegment] | None = None
        self._frames = 0
        self._field: tuple[str, Mapping[str, Pose]] | None = None
        self._next_field: tuple[str, Mapping[str, Pose]] | None = None
        self._picked: set[str] = set()
        if proposal:
            self.replan(self._proposal)

    @property
    def turns(self) -> bool:
        """Whether the player is offered the handles and buttons that turn figures."""
        return True

    def order(self, paths: Paths) -> Order:
        return Move(paths)

    @property
    def paths(self) -> dict[str, Sequence[Pose]]:
        return {
            name: path for segment in merged(self.segments) for name, path in segment.paths.items() if path
        }

    def judge(self) -> None:
        """Sets `tracks` and `refusal` for the plan as it now is."""
        paths, terrain_for = self.paths, self.view.movement_terrain
        starts = self.formation.start if paths else {}
        self.tracks = [terrain_for(n).ground.track([start, *paths.get(n, ())]) for n, start in starts.items()]
        self.refusal = self.table.seat.session.game.check(self.order(paths)) if paths else None

    def total(self) -> str:
        """The length of the move, in words."""
        return measured_length(self.view.setup, max(track.length for track in self.tracks))

    def warnings(self) -> list[Label]:
        return []

    def odds(self) -> list[Label]:
        """The move's odds, for beside its length."""
        return []

    def draw_reach(self, pen: Pen, guide: str) -> None:
        """Draws how far `guide` can go, while it is dragged from where it stands."""

    def draw_way(self, pen: Pen) -> None:
        draw_ways(pen, self.view, dict(zip(self.formation.start, self.tracks, strict=False)), self.colours)

    def draw_marks(self, pen: Pen) -> None:
        """Draws the game's own marks over the ghosts."""

    def start_card(self, gui: Gui) -> Card:
        """A new card with its title, and whatever goes above the odds."""
        return Card(gui, _("Move"), "move", self.colours, self.total())

    def add_odds(self, card: Card) -> None:
        """Adds the move's odds to the card."""

    def confirm_button(self) -> Button:
        click, tip = (None, self.table.tip(self.refusal)) if self.refusal else (self.confirm, None)
        return Button("confirm", _("Confirm"), click, pygame.K_RETURN, None, "ink", tip)

    def confirm(self) -> None:
        self.table.give(self.order(self.paths))

    def outdated(self) -> bool:
        """Whether secrets that it has seen are put away. A peek at more leaves the plan alone."""
        return not self.sides <= self.table.seat.sides

    def resume(self, earlier: Self, overruled: Refusal) -> None:
        if earlier.tracks and earlier.formation.start == self.formation.start:
            self._stops = earlier._stops
            self.judge()

    def prompt(self) -> tuple[str, str]:
        if self.tracks:
            return _("Confirm the move?"), _("Drag a ghost to adjust it")
        return _("Move, or choose an action"), _("Drag a figure, and its team follows")

    @property
    def has_plan(self) -> bool:
        return bool(self.tracks)

    @property
    def segments(self) -> list[MoveSegment]:
        """The plan as it now is."""
        return self._stops[-1] if self._stops else []

    @property
    def _ghosts(self) -> Ghosts:
        return Ghosts(self.table, self.view, poses_after(self.formation.start, self.segments))

    def _plan(self, segments: list[MoveSegment], *, stop: bool = False) -> None:
        """Replaces the last waypoint's plan, or with `stop` adds a waypoint."""
        kept = self._stops if stop else self._stops[:-1]
        self._stops = [*kept, segments]
        self.judge()

    def replan(self, segments: list[MoveSegment]) -> None:
        """Replaces the whole plan, leaving no waypoint to take back."""
        self._stops = []
        self._plan(segments)

    def _guide(self, point: Point) -> str:
        """The figure whose ghost is nearest to the point."""
        ends = self._ghosts.footprints
        return min(ends, key=lambda name: math.dist(ends[name].at, point))

    def grab(self, point: Point) -> bool:
        ghosts, standing = self._ghosts, Ghosts(self.table, self.view, self.formation.start)
        earlier = self._stops[-2] if len(self._stops) > 1 else []
        self._grip, self.dragged = None, False
        if self.turns and (name := ghosts.knob_at(point)):
            self._grip = _Grip("facing", name, self.segments, point, ghosts.footprints[name].at)
        elif (name := ghosts.figure_at(point)) and (self.tracks or name in self._picked):
            figures = self._picked if name in self._picked else {name}
            whole = len(figures) == len(ghosts.footprints)
            kind: Literal["team", "figures"] = "team" if whole else "figures"
            self._grip = _Grip(
                kind, name, earlier if whole else self.segments, point, ghosts.footprints[name].at, figures
            )
        elif self.tracks and ghosts.in_middle(point):
            name = self._guide(point)
            self._grip = _Grip("team", name, earlier, point, ghosts.footprints[name].at)
        elif standing.figure_at(point) or self._is_on_handle(standing, point):
            name = min(standing.footprints, key=lambda other: math.dist(standing.footprints[other].at, point))
            self._grip = _Grip("team", name, [], point, standing.footprints[name].at)
        return self._grip is not None

    def _is_on_handle(self, standing: Ghosts, point: Point) -> bool:
        """Whether a point that is on no base is amid the figures, or on their label."""
        own = standing.in_middle(point) or self.table.team_under(point) in self.formation.teams
        return own and not self.table.under(point)

    def drag(self, point: Point) -> None:
        if self._grip:
            self.dragged, self._goal = True, point

    @property
    def thinking(self) -> bool:
        return self.dragged and bool(
            self._goal or self._seeking or self._frames <= _FIRST_PLAN or self._field_lags
        )

    def prepare(self) -> None:
        """Gives a frame of a drag one slow job: the plan, or now and then finding or drawing its field."""
        self._frames = self._frames + 1 if self.dragged else 0
        due = not (self._goal or self._seeking) or self._frames % _FRAMES_TO_A_FIELD == 0
        if not self.dragged:
            self._field = self._next_field = self._planned_field()
        elif self._field != self._next_field:
            self._field = self._next_field
        elif due and self._field_lags:
            self._next_field = self._planned_field()
            if self._next_field:
                self.table.field(*self._next_field, rough=True)
        elif self._frames >= _FIRST_PLAN:
            self._follow_pointer(_PLANNING_SECONDS if self._frames > _FIRST_PLAN else math.inf)

    @property
    def _field_lags(self) -> bool:
        return self._field != self._planned_field()

    def _follow_pointer(self, seconds: float) -> None:
        """Plans for where the pointer has been dragged to. A search over `seconds` goes on next time."""
        grip, formation = self._grip, self.formation
        if grip and self._goal and not self._seeking:
            point, self._goal = self._goal, None
            goal = shifted(grip.origin, grip.grabbed, point)
            if grip.kind == "facing":
                self._plan(formation.faced(grip.segments, {grip.guide: round(bearing(grip.origin, point))}))
            elif grip.kind == "figures":
                self._plan(formation.adjusted(grip.segments, grip.figures, grip.guide, goal))
            else:
                self._seeking, self._found = formation.seeking(grip.segments, grip.guide, goal), None
        if grip and self._seeking and self._found is None:
            self._found = advanced(self._seeking, seconds)
            # Judging and drawing a new plan is a job for a frame of its own.
            if seconds < math.inf:
                return
        if grip and self._seeking and (found := self._found) is not None:
            self._seeking, self._found, self._stops = None, None, self._stops if grip.segments else []
            self._plan(found)

    def drop(self) -> None:
        self._seeking = None if self._goal else self._seeking
        self._follow_pointer(math.inf)
        self._grip, self.dragged = None, False

    def click(self, point: Point, adding: bool) -> bool:
        ghosts = self._ghosts
        name = ghosts.figure_at(point)
        if name and adding:
            self._picked ^= {name}
        elif (
            self.tracks
            and not name
            and not adding
            and not self.table.under(point)
            and not ghosts.in_middle(point)
        ):
            if shapely.intersects_xy(self.view.setup.table.shape, *point):
                self._plan(self.formation.onward(self.segments, self._guide(ghosts.hub), point), stop=True)
        else:
            self._picked.clear()
            return bool(self.tracks and name)
        return True

    def box(self, corner: Point, opposite: Point) -> None:
        area = shapely.MultiPoint([corner, opposite]).envelope
        self._picked = {name for name, base in self._ghosts.footprints.items() if not base.distance_to(area)}

    def cancel(self) -> bool:
        at_start = not self._stops or bool(self._proposal and self._stops == [self._proposal])
        had = bool(self._picked) or not at_start
        self._stops, self.tracks, self.refusal, self._picked, self._goal = [], [], None, set(), None
        self._seeking = None
        if self._proposal:
            self.replan(self._proposal)
        self.drop()
        return had

    def field_to_show(self) -> tuple[str, Mapping[str, Pose]] | None:
        return self._field if self.dragged else self._planned_field()

    def _planned_field(self) -> tuple[str, Mapping[str, Pose]] | None:
        """The field of fire from where it will end, for a team that is selected or whose facing matters."""
        if not self.tracks:
            return None
        ends, figures = poses_after(self.formation.start, self.segments), self.view.figures
        wanted = [team for team in self.formation.teams if team == self.table.selected]
        wanted += [figures[name].team for name in ends if faces_a_way(self.view, name)]
        return (wanted[0], ends) if wanted else None

    def highlighted(self) -> Collection[str]:
        return self.formation.teams

    def ghosts(self) -> Collection[Footprint]:
        return self._ghosts.footprints.values()

    def keep_visible(self) -> Collection[Point]:
        return [track.at(part / 6).at for track in self.tracks for part in range(7)]

    def backdrop(self) -> str | None:
        """The figure whose reach shows. That is slow to find, so it follows the drag's first plan."""
        grip = self._grip if self.dragged and self._frames > _FIRST_PLAN else None
        return grip.guide if grip and grip.kind != "facing" and len(self._stops) <= 1 else None

    def draw_backdrop(self, pen: Pen) -> None:
        if guide := self.backdrop():
            self.draw_reach(pen, guide)

    def draw_under(self, pen: Pen) -> None:
        if self.tracks:
            self.draw_way(pen)

    def draw_over(self, pen: Pen) -> None:
        ghosts = self._ghosts
        grip = self._grip if self.dragged else None
        if grip and grip.kind == "team" and self._goal and not self.tracks:
            start = self.formation.start.items()
            lifted = {
                name: Pose(*shifted(pose.at, grip.grabbed, self._goal), pose.facing) for name, pose in start
            }
            Ghosts(self.table, self.view, lifted).draw(pen)
        elif self.tracks or self._picked:
            ghosts.draw(pen, moving=grip.figures if grip else (), picked=self._picked)
        if self.tracks:
            self.draw_marks(pen)
        if self.turns and (not grip or grip.kind == "facing"):
            ghosts.draw_knobs(pen)
        for stop in self._stops[:-1]:
            pen.dot(Ghosts(self.table, self.view, poses_after(self.formation.start, stop)).hub, 4, BRASS)

    def label(self, pen: Pen) -> None:
        if not self.tracks:
            return
        ghosts = self._ghosts
        first, *rest = (pen.bounds(footprint) for footprint in ghosts.footprints.values())
        total = Label(self.total(), self.colours.deep, WHITE, border=self.colours.text)
        label_beside(pen, first.unionall(rest), [total, *self.odds(), *self.warnings()])
        if self.refusal:
            ghosts.label_fault(pen, self.refusal)

    def card(self, gui: Gui) -> Card | None:
        if not self.tracks or self.dragged:
            return None
        card = self.start_card(gui)
        self.add_odds(card)
        left, right = partial(self._wheel, -WHEEL_ANGLE), partial(self._wheel, WHEEL_ANGLE)
        if self.turns:
            card.note(_("Click the ground to go on from here."))
            card.buttons(
                Button("wheel-left", _("Left"), left, None, "wheel-left", "paper", Tip(_("Turn left"))),
                Button("wheel-right", _("Right"), right, None, "wheel-right", "paper", Tip(_("Turn right"))),
                height=32,
            )
        if len(self._stops) > 1:
            card.buttons(Button("waypoint-back", _("Remove waypoint"), self._back, style="paper"), height=32)
        cancel = Button("cancel", _("Cancel"), self.cancel, pygame.K_ESCAPE, style="paper")
        card.answers(self.confirm_button(), cancel)
        return card

    def _wheel(self, angle: float) -> None:
        self._plan(self.formation.wheeled(self.segments, angle))

    def _back(self) -> None:
        self._stops.pop()
        self.judge()
