"""The study's chart, brought up to date a little at each frame, so that a drag never waits for it."""

import math
from collections.abc import Iterator
from functools import partial

from vtt.analysis.planning.danger import DangerMap
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.analysis.planning.plans import Plan, laid_out
from vtt.analysis.planning.probes import looking_back, under_fire
from vtt.analysis.planning.survey import Survey
from vtt.analysis.routes.evaluator import RouteEvaluator, route_evaluator_for
from vtt.analysis.routes.runs import Run
from vtt.drawing.plans.danger import DangerField
from vtt.drawing.plans.plan_map import PlanMap, band_lines
from vtt.drawing.table.fields import VANTAGE, Field, coverage_field
from vtt.geometry.points import Pose
from vtt.ui.planner.state import PlannerState
from vtt.wording.phrasebook import names_for

_REFINING_SECONDS = 0.03


class MapUpdater:
    """It is `settled` once nothing is left to refine. While `scouting`, its routes are out of date."""

    def __init__(self, study: PlannerState) -> None:
        self._study = study
        self.survey, self._reverse = Survey(), Survey()
        self.danger: DangerMap | None = None
        self.settled = False
        self.scouting = False
        self.shortest: Run | None = None
        self.safest: Run | None = None
        self._routed: object = None
        self._shading: DangerField | None = None

    def finished(self) -> PlanMap:
        while (chart := self.chart(math.inf)) and not self.settled:
            continue
        return chart

    def chart(self, budget: float = _REFINING_SECONDS) -> PlanMap:
        study, dragging = self._study, self._study.draft is not None
        position, watchers, memo = study.position, study.watchers, study.memo
        self.settled = self.survey.update(position, watchers, study.target, budget=budget, rough=dragging)
        table, coverage, kind = position.setup.table, self.survey.coverage, study.kind
        if kind == "reverse":
            self.settled &= self._look_back(budget)
            coverage = self._reverse.coverage
            field = memo(
                "field",
                (kind, table, coverage),
                lambda: Field(table, [(coverage.single, VANTAGE)], pale=True),
            )
        elif kind == "danger" and not dragging and (shading := self._shade()):
            field = shading
        else:
            kind = "coverage"
            field = memo("field", (kind, table, coverage), partial(coverage_field, table, coverage))
        self._scout_ahead(dragging)
        guns, foes = [gun for own in watchers.values() for gun in own], position.teams_of(study.enemy)
        # Exact sight is too slow to follow a drag, and a target is never lit on a guess.
        lit = [] if dragging else memo("lit", (position, guns), partial(under_fire, position, guns, foes))
        chosen = self.survey.fields.get(study.team or "") if kind != "reverse" else None
        bands = fire_model_of(position).bands(study.team) if chosen and study.team else []
        return PlanMap(
            position=position,
            side=study.side,
            kind=kind,
            field=field,
            coverage=coverage,
            target=study.target,
            letters={team: initial for team, initial in study.letters.items() if team in watchers},
            lit=lit,
            chosen=study.team,
            bands=memo("bands", (chosen, bands), partial(band_lines, position, bands, chosen, study.target))
            if chosen
            else [],
            run=self.safest or self.shortest,
            rival=self.shortest if self.safest and self.safest is not self.shortest else None,
        )

    def _look_back(self, budget: float) -> bool:
        study, watchers = self._study, {}
        if (team := study.team) and (position := study.position):
            eyes = [eye for eye in position.eyes(team) if study.scope != "figure" or eye.id == study.figure]
            watchers[team] = looking_back(position, eyes, position.first_figure(team).side)
        rough = study.draft is not None
        return self._reverse.update(study.position, watchers, study.target, budget=budget, rough=rough)

    def _shade(self) -> DangerField | None:
        """The last one stays until the next is ready."""
        study = self._study
        if self.settled:
            premises = (study.position, self.survey.fields, study.runner, study.size)
            self.settled = next(study.memo("shading", premises, self._shadings), None) is None
        return self._shading if self.danger and self.danger.table is study.position.setup.table else None

    def _shadings(self) -> Iterator[str]:
        study = self._study
        position, runner, called = study.position, study.runner, study.names.of(study.runner or "")
        if runner is None:
            # Anywhere will do: only its profile counts.
            plan = Plan().adding(position, "tank" if study.size == "tank" else "squad", study.enemy)
            runner, called = plan.extras[-1].id, names_for(study.bench.stock).of(plan.extras[-1].stock)
            figures = laid_out(position, study.bench.stock, plan).survivors[runner]
            position = laid_out(
                position, study.bench.stock, plan.placing(dict.fromkeys(figures, Pose(-99, -99)))
            )
        if self.danger is None or self.danger.table is not position.setup.table:
            self.danger, self._shading = DangerMap(position.setup), None
        yield from self.danger.redrawn(position, self.survey.fields, runner, study.target)
        self._shading = DangerField(position.setup.table, self.survey.coverage, self.danger.losses, called)

    def _scout_ahead(self, dragging: bool) -> None:
        """The search takes a while, so a frame that says so is drawn first."""
        study, plan = self._study, self._study.plan
        if not (study.runner and plan.route):
            self.shortest = self.safest = self._routed = None
            self.scouting = False
            return
        wanted = (study.position, study.runner, list(study.watchers), plan.route, plan.safest)
        if wanted == self._routed:
            self.scouting = False
        elif dragging or not (self.scouting and self.settled):
            self.scouting, self.settled = True, False
        else:
            evaluator = study.memo("evaluator", wanted[:3], partial(self._evaluator, study.runner))
            self.shortest = evaluator.shortest(plan.route)
            self.safest = (
                evaluator.safest(plan.route[-1], self.shortest) if plan.safest and self.shortest else None
            )
            self._routed, self.scouting = wanted, False

    def _evaluator(self, runner: str) -> RouteEvaluator:
        watchers = list(self._study.watchers)
        return route_evaluator_for(
            fire_model_of(self._study.position).on_watch(watchers), runner, watchers=watchers, planning=True
        )
