"""Plans A and B side by side, in figures."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from vtt.analysis.planning.plans import Plan
from vtt.drawing.canvas.palette import BRASS, SECONDARY, TEXT
from vtt.ui.planner.map_updater import MapUpdater
from vtt.ui.planner.sections import Section
from vtt.ui.planner.state import PlannerState, plan_name
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_heading
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _
from vtt.wording.numbers import percent, percents

_LINE = 21


class Merits(NamedTuple):
    """Shares of the table; and the chance that the attacker `arrives`, if it has a way."""

    dead: float
    crossfire: float
    arrives: float | None

    def worded(self) -> list[str]:
        """Rounded as in the legend."""
        dead, _single, crossfire = percents([self.dead, 1 - self.dead - self.crossfire, self.crossfire])
        return [dead, crossfire, "–" if self.arrives is None else percent(self.arrives)]


def _way(plan: Plan) -> str:
    return _("the safest") if plan.safest else _("yours") if plan.route else "–"


class Comparison:
    """The plan that is not on the map is charted out of sight, once the one that is has settled."""

    def __init__(self, study: PlannerState, charting: MapUpdater) -> None:
        self._study, self._charting = study, charting
        self._aside = PlannerState(study.bench)
        self._charting_aside = MapUpdater(self._aside)
        self._known: dict[int, tuple[object, Merits]] = {}

    @property
    def wanted(self) -> bool:
        return Plan() not in self._study.bench.plans

    def merits(self, index: int) -> Merits | None:
        """None while they are being worked out."""
        premises, merits = self._known.get(index, (None, None))
        return merits if premises == self._premises(index) else None

    def advance(self) -> bool:
        """Returns whether nothing is left to do."""
        study, aside = self._study, self._aside
        if not self.wanted or study.draft or not self._charting.settled:
            return True
        index = next((each for each in (study.index, 1 - study.index) if self.merits(each) is None), None)
        if index is None:
            return True
        charting = self._charting
        if index != study.index or study.narrowed != "side":
            aside.index, aside.side, aside.size = index, study.side, study.size
            charting = self._charting_aside
            charting.chart()
        if charting.settled:
            area, run = study.position.setup.table.shape.area, charting.safest or charting.shortest
            single, crossfire = (part.area / area for part in charting.survey.coverage)
            merits = Merits(max(1 - single - crossfire, 0), crossfire, run.arrives if run else None)
            self._known[index] = self._premises(index), merits
        return False

    def _premises(self, index: int) -> object:
        study = self._study
        return study.bench.position, study.bench.plans[index], study.side, study.size

    def section(self) -> Section | None:
        """Or, in a plan that is still empty, the offer of the other."""
        study = self._study
        if not self.wanted:
            other = 1 - study.index
            if study.bench.plans[other] == Plan():
                return None
            start = Button("start-from", _("Start from {plan}", plan=plan_name(other)), study.take_other)
            return Section(36, lambda gui, room: draw_button(gui, room, start, 14))
        labels = [_("Dead ground"), _("Crossfire")]
        labels += [_("The attacker arrives")] * any(plan.route for plan in study.bench.plans)
        labels += [_("By which route")] * any(plan.safest for plan in study.bench.plans)
        return Section(_LINE * (len(labels) + 1), lambda gui, room: self._draw(gui, room, labels))

    def _draw(self, gui: Gui, room: Rect, labels: Sequence[str]) -> None:
        step = gui.px(_LINE)
        first, *cells = columns(gui, room.move_to(height=step), (1.55, 1, 1), 4)
        draw_heading(gui, _("Comparison"), first.midleft, first.w)
        for row, label in enumerate(labels, 1):
            gui.text(label, (first.left, first.centery + row * step), 13, width=first.w)
        for index, cell in enumerate(cells):
            merits, open_ = self.merits(index), index == self._study.index
            values = merits.worded() if merits else ["…"] * 3
            values.append(_way(self._study.bench.plans[index]))
            for row, words in enumerate([plan_name(index), *values[: len(labels)]]):
                ink = (TEXT if row else BRASS) if open_ else SECONDARY
                at = (cell.right, cell.centery + row * step)
                gui.text(words, at, 13, ink, bold=open_, anchor="midright", width=cell.w)
