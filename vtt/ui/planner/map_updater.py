"""The planner's map, brought up to date a little at each frame, so that a drag never waits for it."""

import math
from collections.abc import Iterator
from functools import partial

from vtt.analysis.planning.danger import DangerMap
from vtt.analysis.planning.fields_of_fire import FieldsOfFire, prepared_side
from vtt.analysis.planning.plans import Plan, laid_out
from vtt.analysis.planning.probes import return_fire_guns, under_fire
from vtt.analysis.routes.evaluator import planning_evaluator
from vtt.analysis.routes.runs import Run
from vtt.analysis.stepwise import Steps, advanced
from vtt.drawing.plans.danger import DangerField
from vtt.drawing.plans.plan_map import PlanMap, band_lines
from vtt.drawing.table.fields import VANTAGE, GroundOverlay, coverage_field
from vtt.geometry.points import Pose
from vtt.ui.planner.state import PlannerState
from vtt.wording.phrasebook import names_for

_REFINING_SECONDS = 0.03


class MapUpdater:
    """Works out the fields of fire, the danger and the routes of the open plan.

    It is `settled` once nothing is left to refine. While `routes_pending`, its routes are out of date.
    """

    def __init__(self, state: PlannerState) -> None:
        self._state = state
        self.survey, self._reverse = FieldsOfFire(), FieldsOfFire()
        self.danger: DangerMap | None = None
        self.settled = False
        self.routes_pending = False
        self.shortest: Run | None = None
        self.safest: Run | None = None
        self._routes_inputs: object = None
        # How often the routes have been worked out, so that steps which have ended are not taken again.
        self._rounds = 0
        self._shading: DangerField | None = None

    @property
    def run(self) -> Run | None:
        """The route to show: the safest if that was asked for, or else the player's own."""
        return self.safest or self.shortest

    def finished(self) -> PlanMap:
        """The map with all its refining done, however long that takes."""
        while True:
            plan_map = self.update(math.inf)
            if self.settled:
                return plan_map

    def update(self, budget: float = _REFINING_SECONDS) -> PlanMap:
        """Refines the map for about `budget` seconds, and returns it as it then is."""
        state, dragging = self._state, self._state.dragged_plan is not None
        position, watchers, memo = state.position, state.watchers, state.memo
        self.settled = self.survey.update(position, watchers, state.target, budget=budget, rough=dragging)
        table, coverage, kind = position.setup.table, self.survey.coverage, state.kind
        if kind == "reverse":
            self.settled &= self._update_reverse(budget)
            coverage = self._reverse.coverage
            field = memo(
                "field",
                (kind, table, coverage),
                lambda: GroundOverlay(table, [(coverage.single, VANTAGE)], pale=True),
            )
        elif kind == "danger" and not dragging and (shading := self._update_danger()):
            field = shading
        else:
            kind = "coverage"
            field = memo("field", (kind, table, coverage), partial(coverage_field, table, coverage))
        self._update_routes(dragging, 2 * budget)
        guns, foes = [gun for own in watchers.values() for gun in own], position.teams_of(state.enemy)
        # Exact sight is too slow to follow a drag, and a target is never lit on a guess.
        lit = [] if dragging else memo("lit", (position, guns), partial(under_fire, position, guns, foes))
        chosen = self.survey.fields.get(state.team or "") if kind != "reverse" else None
        lines = []
        if chosen and state.team:
            bands = prepared_side(position, state.side).bands(state.team)
            lines = memo("bands", (chosen, bands), partial(band_lines, position, bands, chosen, state.target))
        return PlanMap(
            position=position,
            side=state.side,
            kind=kind,
            field=field,
            coverage=coverage,
            target=state.target,
            letters={team: initial for team, initial in state.letters.items() if team in watchers},
            lit=lit,
            chosen=state.team,
            bands=lines,
            run=self.run,
            rival=self.shortest if self.safest and self.safest is not self.shortest else None,
        )

    def _update_reverse(self, budget: float) -> bool:
        """Refines the ground from which the chosen team can be shot. Returns whether that is done."""
        state, position = self._state, self._state.position
        watchers = {}
        if team := state.team:
            eyes = [eye for eye in position.eyes(team) if state.scope != "figure" or eye.id == state.figure]
            watchers[team] = return_fire_guns(position, eyes, position.first_figure(team).side)
        rough = state.dragged_plan is not None
        return self._reverse.update(state.position, watchers, state.target, budget=budget, rough=rough)

    def _update_danger(self) -> DangerField | None:
        """Takes the danger map one step further, and returns the last one that was finished."""
        state = self._state
        if self.settled:
            inputs = (state.position, self.survey.fields, state.runner, state.size)
            self.settled = next(state.memo("shading", inputs, self._danger_steps), None) is None
        return self._shading if self.danger and self.danger.table is state.position.setup.table else None

    def _danger_steps(self) -> Iterator[str]:
        """Works out the danger map step by step, for the plan's attacker or else for a stand-in."""
        state = self._state
        position, runner, called = state.position, state.runner, state.names.of(state.runner or "")
        if runner is None:
            # Anywhere will do: only its profile counts.
            plan = Plan().adding(position, "tank" if state.size == "tank" else "squad", state.enemy)
            runner, called = plan.extras[-1].id, names_for(state.source.stock).of(plan.extras[-1].stock)
            figures = laid_out(position, state.source.stock, plan).survivors[runner]
            position = laid_out(
                position, state.source.stock, plan.placing(dict.fromkeys(figures, Pose(-99, -99)))
            )
        if self.danger is None or self.danger.table is not position.setup.table:
            self.danger, self._shading = DangerMap(position.setup), None
        yield from self.danger.redrawn(position, self.survey.fields, runner, state.target)
        self._shading = DangerField(position.setup.table, self.survey.coverage, self.danger.losses, called)

    def _update_routes(self, dragging: bool, budget: float) -> None:
        """Brings the routes up to date. That takes some frames, and one that says so is drawn first."""
        state, plan = self._state, self._state.plan
        if not (state.runner and plan.route):
            self.shortest = self.safest = self._routes_inputs = None
            self.routes_pending = False
            return
        wanted = (state.position, state.runner, list(state.watchers), plan.route, plan.safest)
        if wanted == self._routes_inputs:
            self.routes_pending = False
            return
        if dragging or not (self.routes_pending and self.settled):
            self.routes_pending, self.settled = True, False
            return
        steps = state.memo(
            "routes", (*wanted, self._rounds), partial(self._route_steps, state.runner, wanted[:3])
        )
        self.settled = bool(advanced(steps, budget))
        if self.settled:
            self._routes_inputs, self.routes_pending, self._rounds = wanted, False, self._rounds + 1

    def _route_steps(self, runner: str, inputs: tuple[object, ...]) -> Steps[bool]:
        state, plan = self._state, self._state.plan
        make = partial(planning_evaluator, state.position, runner, list(state.watchers))
        evaluator, safest = state.memo("evaluator", inputs, make), None
        shortest = yield from evaluator.following(plan.route)
        if plan.safest and shortest:
            safest = yield from evaluator.searching(plan.route[-1], shortest)
        self.shortest, self.safest = shortest, safest
        return True
