"""The probe: who can fire at the spot under the pointer, who cannot, and why not."""

from vtt.analysis.planning.probes import Verdict, verdict
from vtt.drawing.canvas.palette import BLOCKED_SIGHT, CLEAR_SIGHT, INK, SECONDARY, WHITE
from vtt.drawing.table.labels import Label, label_point
from vtt.drawing.table.overlays import draw_ring, draw_sightline
from vtt.drawing.table.pen import DOTTED, Pen
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, between
from vtt.geometry.sight.lines import Eye
from vtt.ui.planner.state import PlannerState
from vtt.ui.planner.tools import Arranging
from vtt.wording.language import _
from vtt.wording.planning import verdict_text

# With more watchers than this, only the lines that are clear are drawn. The list tells of the rest.
_CROWD = 5


class Probing(Arranging):
    def __init__(self, study: PlannerState) -> None:
        super().__init__(study)
        self._pinned: Point | None = None

    def hint(self) -> str:
        return (
            _("Click to let the probe go.")
            if self._pinned
            else _("Point at any spot or enemy figure. Click to pin the probe there.")
        )

    def click(self, point: Point) -> None:
        self._pinned = None if self._pinned else point

    def _mark(self) -> Eye | None:
        study, point = self.study, self._pinned or self.pointer
        if point is None or Footprint.point(point).distance_to(study.position.setup.table.shape):
            return None
        figure = study.position.figures.get(study.under(point) or "")
        if figure and figure.side == study.enemy:
            return Eye(figure.id, study.position.footprints[figure.id])
        return Eye("", Footprint(study.target, Pose(*point)))

    def verdicts(self) -> dict[str, Verdict]:
        study, mark = self.study, self._mark()
        position, watchers = study.position, study.watchers
        return study.memo(
            "verdicts",
            (position, watchers, mark),
            lambda: (
                {team: verdict(position, guns, [mark]) for team, guns in watchers.items()} if mark else {}
            ),
        )

    def _shown(self) -> dict[str, Verdict]:
        verdicts = self.verdicts()
        few = len(verdicts) <= _CROWD
        return {t: v for t, v in verdicts.items() if few or v.kind == "clear" or t == self.study.team}

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if mark := self._mark():
            for found in self._shown().values():
                if found.kind in ("clear", "blocked"):
                    draw_sightline(pen, self.study.position, found.line)
                else:
                    pen.line([found.line.start, found.line.end], SECONDARY, 3, dash=DOTTED)
            draw_ring(pen, mark.footprint, WHITE, dashed=not mark.id)
            if not mark.id:
                pen.dot(mark.footprint.at, 11, INK, WHITE)
                pen.taken.append(pen.canvas.icon("spot", pen.pixel(mark.footprint.at), 16, WHITE))

    def label(self, pen: Pen) -> None:
        super().label(pen)
        study, mark, verdicts = self.study, self._mark(), self.verdicts()
        if mark is None:
            return
        count = sum(found.kind == "clear" for found in verdicts.values())
        words = _("{count} of {total} can fire here", count=count, total=len(verdicts))
        label_point(pen, mark.footprint.at, Label(words))
        for team, found in self._shown().items() if len(self._shown()) <= _CROWD else ():
            fill = {"clear": CLEAR_SIGHT, "blocked": BLOCKED_SIGHT}.get(found.kind, INK)
            words = f"{study.letters[team]} · {verdict_text(study.names, found)}"
            at = found.line.stop or between(found.line.start, found.line.end, 0.5)
            label_point(pen, at, Label(words, fill, WHITE, border=WHITE))
