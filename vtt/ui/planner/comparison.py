"""Two plans side by side, in figures."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from vtt.analysis.planning.plans import Plan
from vtt.drawing.canvas.palette import BRASS, SECONDARY, TEXT
from vtt.ui.planner.map_updater import MapUpdater
from vtt.ui.planner.sections import Section
from vtt.ui.planner.state import PlannerState
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_heading
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _
from vtt.wording.numbers import percent, percents

_LINE = 21


class PlanScores(NamedTuple):
    """A plan's shares of the table in `dead` ground and `crossfire`, and the attacker's chance.

    `arrives` is None if the attacker has no route.
    """

    dead: float
    crossfire: float
    arrives: float | None

    def worded(self) -> list[str]:
        """The three numbers as percentages, rounded as in the legend."""
        dead, _single, crossfire = percents([self.dead, 1 - self.dead - self.crossfire, self.crossfire])
        return [dead, crossfire, "–" if self.arrives is None else percent(self.arrives)]


def _route_text(plan: Plan) -> str:
    """Which route a plan's attacker takes, in a word or two."""
    if plan.safest:
        return _("the safest")
    return _("yours") if plan.route else "–"


class Comparison:
    """The table that compares the open plan with the one that was open before.

    The plan that is not on the map is worked out in the background, once the one that is has settled.
    """

    def __init__(self, state: PlannerState, updater: MapUpdater) -> None:
        self._state, self._updater = state, updater
        self._background_state = PlannerState(state.source)
        self._background_updater = MapUpdater(self._background_state)
        self._known: dict[int, tuple[object, PlanScores]] = {}

    @property
    def wanted(self) -> bool:
        """Whether both plans have something in them to compare."""
        return not any(plan.is_blank for plan in self._plans)

    @property
    def _plans(self) -> list[Plan]:
        state = self._state
        return [state.source.plans[state.index], state.source.plans[state.other]]

    def scores(self, index: int) -> PlanScores | None:
        """The scores of a plan, or None while they are being worked out."""
        inputs, scores = self._known.get(index, (None, None))
        return scores if inputs == self._inputs(index) else None

    def advance(self) -> bool:
        """Does one frame's share of the work, and returns whether nothing was left to do."""
        state, background = self._state, self._background_state
        if not self.wanted or state.dragged_plan or state.preview or not self._updater.settled:
            return True
        index = next((each for each in (state.index, state.other) if self.scores(each) is None), None)
        if index is None:
            return True
        updater = self._updater
        if index != state.index or state.scope_in_force != "side":
            background.open(index)
            background.side, background.size = state.side, state.size
            updater = self._background_updater
            updater.update()
        if updater.settled:
            area, run = state.position.setup.table.shape.area, updater.run
            single, crossfire = (part.area / area for part in updater.survey.coverage)
            scores = PlanScores(max(1 - single - crossfire, 0), crossfire, run.arrives if run else None)
            self._known[index] = self._inputs(index), scores
        return False

    def _inputs(self, index: int) -> object:
        """Everything that a plan's scores depend on."""
        state = self._state
        return state.source.position, state.source.plans[index], state.side, state.size

    def section(self) -> Section | None:
        """The comparison's part of the side panel; or, in an empty plan, a button to copy the other."""
        state = self._state
        if not self.wanted:
            if self._plans[1].is_blank:
                return None
            label = _("Start from {plan}", plan=state.plan_name(state.other))
            start = Button("start-from", label, state.copy_other_plan)
            return Section(36, lambda gui, room: draw_button(gui, room, start, 14))
        labels = [_("Dead ground"), _("Crossfire")]
        if any(plan.route for plan in self._plans):
            labels.append(_("The attacker arrives"))
        if any(plan.safest for plan in self._plans):
            labels.append(_("By which route"))
        return Section(_LINE * (len(labels) + 1), lambda gui, room: self._draw(gui, room, labels))

    def _draw(self, gui: Gui, room: Rect, labels: Sequence[str]) -> None:
        step = gui.px(_LINE)
        first, *cells = columns(gui, room.move_to(height=step), (1.55, 1, 1), 4)
        draw_heading(gui, _("Comparison"), first.midleft, first.w)
        for row, label in enumerate(labels, 1):
            gui.text(label, (first.left, first.centery + row * step), 13, width=first.w)
        for index, cell in zip(sorted((self._state.index, self._state.other)), cells, strict=True):
            scores, is_open = self.scores(index), index == self._state.index
            values = scores.worded() if scores else ["…"] * 3
            values.append(_route_text(self._state.source.plans[index]))
            for row, words in enumerate([self._state.plan_name(index), *values[: len(labels)]]):
                open_ink = TEXT if row else BRASS
                ink = open_ink if is_open else SECONDARY
                at = (cell.right, cell.centery + row * step)
                gui.text(words, at, 13, ink, bold=is_open, anchor="midright", width=cell.w)
