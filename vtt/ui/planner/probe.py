"""The probe: who can fire at the spot under the pointer, who cannot, and why not."""

from vtt.analysis.planning.probes import Verdict, verdict
from vtt.analysis.side_view import side_view
from vtt.drawing.canvas.palette import BLOCKED_SIGHT, CLEAR_SIGHT, INK, SECONDARY, WHITE
from vtt.drawing.plans.side_view import draw_side_view
from vtt.drawing.table.labels import Label, label_point
from vtt.drawing.table.overlays import draw_ring, draw_sightline
from vtt.drawing.table.pen import DOTTED, Pen
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, between
from vtt.geometry.sight.lines import Eye
from vtt.ui.planner.state import PlannerState
from vtt.ui.planner.tools import PlannerTool
from vtt.wording.language import _
from vtt.wording.planning import verdict_text

# With more watchers than this, only the lines that are clear are drawn. The list tells of the rest.
_MOST_LINES = 5


class ProbeTool(PlannerTool):
    """The Probe tool. It follows the mouse until a click pins it."""

    def __init__(self, state: PlannerState) -> None:
        super().__init__(state)
        self._pinned: Point | None = None

    def hint(self) -> str:
        return (
            _("Click to let the probe go.")
            if self._pinned
            else _("Point at any spot or enemy figure. Click to pin the probe there.")
        )

    def click(self, point: Point) -> None:
        self._pinned = None if self._pinned else point

    def _target(self) -> Eye | None:
        """The target that is probed: an enemy figure, or a base at that spot. None off the table."""
        state, point = self.state, self._pinned or self.pointer
        if point is None or Footprint.point(point).distance_to(state.position.setup.table.shape):
            return None
        figure = state.position.figures.get(state.under(point) or "")
        if figure and figure.side == state.enemy:
            return state.position.eye(figure.id)
        return Eye("", Footprint(state.target, Pose(*point)))

    def verdicts(self) -> dict[str, Verdict]:
        """Whether each watcher can fire at the probed target, by team."""
        state, target = self.state, self._target()
        position, watchers = state.position, state.watchers
        return state.memo(
            "verdicts",
            (position, watchers, target),
            lambda: (
                {team: verdict(position, guns, [target]) for team, guns in watchers.items()} if target else {}
            ),
        )

    def _shown(self) -> dict[str, Verdict]:
        """The verdicts whose lines are drawn on the table."""
        verdicts = self.verdicts()
        few = len(verdicts) <= _MOST_LINES
        return {t: v for t, v in verdicts.items() if few or v.kind == "clear" or t == self.state.team}

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if target := self._target():
            for found in self._shown().values():
                if found.kind in ("clear", "blocked"):
                    draw_sightline(pen, self.state.position, found.line)
                else:
                    pen.line([found.line.start, found.line.end], SECONDARY, 3, dash=DOTTED)
            draw_ring(pen, target.footprint, WHITE, dashed=not target.id)
            if not target.id:
                pen.dot(target.footprint.at, 11, INK, WHITE)
                pen.taken.append(pen.canvas.icon("spot", pen.pixel(target.footprint.at), 16, WHITE))

    def label(self, pen: Pen) -> None:
        super().label(pen)
        state, target, verdicts = self.state, self._target(), self.verdicts()
        if target is None:
            return
        found = verdicts.get(state.team or "") or min(
            verdicts.values(), key=lambda v: v.distance, default=None
        )
        if found and (profile := side_view(state.position, found.eye, target, found.line)):
            draw_side_view(pen, state.position.setup, profile, found.line)
        count = sum(found.kind == "clear" for found in verdicts.values())
        words = _("{count} of {total} can fire here", count=count, total=len(verdicts))
        label_point(pen, target.footprint.at, Label(words))
        shown = self._shown()
        if len(shown) > _MOST_LINES:
            return
        for team, found in shown.items():
            fill = {"clear": CLEAR_SIGHT, "blocked": BLOCKED_SIGHT}.get(found.kind, INK)
            words = f"{state.letters[team]} · {verdict_text(state.names, found)}"
            at = found.line.stop or between(found.line.start, found.line.end, 0.5)
            label_point(pen, at, Label(words, fill, WHITE, border=WHITE))
