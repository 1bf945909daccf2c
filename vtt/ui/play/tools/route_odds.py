"""T8: a move that watchers may fire at: its exposure, its odds, and the safest way to the same spot."""

from collections.abc import Collection, Mapping
from functools import cached_property

import pygame

from vtt.analysis.formation import poses_after
from vtt.analysis.routes.evaluator import RouteEvaluator, route_evaluator_for
from vtt.analysis.routes.runs import Run
from vtt.analysis.stepwise import Steps, advanced
from vtt.drawing.canvas.palette import CLEAR_SIGHT, EXPOSED, WHITE
from vtt.drawing.plans.runs import draw_run, draw_stretches, label_run
from vtt.drawing.table.labels import Label, label_point
from vtt.drawing.table.pen import Pen
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.ghosts import Ghosts
from vtt.ui.play.tools.moving import Moving
from vtt.ui.play.tools.odds_rows import add_odds, add_verdict, watcher_notes
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording import runs as words
from vtt.wording.language import _

_FRAMES_OF_REST, _SEARCH_SECONDS = 12, 0.04


class MovingWithOdds(Moving):
    """The move tool, with the odds of fire on the way. They are rough while the pointer moves."""

    # Each with the tracks that it was worked out for, which a new plan replaces.
    _last_run: tuple[object, bool, Run] | None = None
    _last_search: tuple[object, Run] | None = None
    _searching: tuple[object, Steps[Run]] | None = None
    # For how many frames of a drag the plan has stayed as it is.
    _rested = 0

    @cached_property
    def _evaluators(self) -> dict[str, RouteEvaluator]:
        return {}

    @property
    def _movers(self) -> list[str]:
        return list(dict.fromkeys(self.view.figures[name].team for name in self.paths))

    @property
    def _evaluator(self) -> RouteEvaluator:
        team = self._movers[0]
        if team not in self._evaluators:
            self._evaluators[team] = route_evaluator_for(self.view, team)
        return self._evaluators[team]

    def refresh_odds(self) -> None:
        super().refresh_odds()
        self._evaluators.clear()
        self._last_run = self._last_search = self._searching = None

    @property
    def thinking(self) -> bool:
        return super().thinking or bool(self._searching) or (self.dragged and self._rested < _FRAMES_OF_REST)

    def prepare(self) -> None:
        tracks = self.tracks
        super().prepare()
        self._rested = 0 if super().thinking or tracks is not self.tracks else self._rested + self.dragged
        if self._searching and self._searching[0] is not self.tracks:
            self._searching = None
        if self._searching and (found := advanced(self._searching[1], _SEARCH_SECONDS)):
            self._last_search, self._searching = (self.tracks, found), None

    def drag(self, point: Point) -> None:
        super().drag(point)
        self._rested = 0

    def odds(self) -> list[Label]:
        run = self.run
        if not (self.dragged and self.has_odds() and (run.watchers if run.glance else run.risky)):
            return []
        return [Label(words.odds_label(self.view.setup, run), EXPOSED, WHITE, icon="sight")]

    def has_odds(self) -> bool:
        """Whether odds are worked out. A plan that could never be played has none."""
        return self.refusal is None

    @property
    def run(self) -> Run:
        """The plan's exposure and odds."""
        if not self.tracks or not self.paths:
            return Run((), ())
        quick = (self.dragged and self._rested < _FRAMES_OF_REST) or not self.has_odds()
        if (
            self._last_run is None
            or self._last_run[0] is not self.tracks
            or (self._last_run[1] and not quick)
        ):
            evaluate = self._evaluator.glance if quick else self._evaluator.run
            self._last_run = (self.tracks, quick, evaluate(self.segments))
        return self._last_run[2]

    @property
    def _safest(self) -> Run | None:
        """The safest route, once it has been asked for. It is the plan's own run if none is safer."""
        return self._last_search[1] if self._last_search and self._last_search[0] is self.tracks else None

    @property
    def _safer(self) -> Run | None:
        """The safest route, if it is not the plan's own."""
        return None if self._safest is self.run else self._safest

    def cancel(self) -> bool:
        if self._safer:
            self._last_search = None
            return True
        return super().cancel()

    def notes(self) -> Mapping[str, Label]:
        return watcher_notes(self.view.setup, self._safer or self.run)

    def keep_visible(self) -> Collection[Point]:
        run = self._safer or self.run
        way = [point for bound in run.bounds for point in bound.path] if self._safer else []
        return [
            *super().keep_visible(),
            *way,
            *map(self.view.centre, run.watchers),
            *(m.at for m in run.markers.values()),
        ]

    def draw_under(self, pen: Pen) -> None:
        if self._safer:
            draw_run(pen, self.run, self.colours, faint=True)
        else:
            super().draw_under(pen)
            draw_stretches(pen, self.run)

    def draw_over(self, pen: Pen) -> None:
        if safer := self._safer:
            Ghosts(self.table, self.view, poses_after(self._evaluator.start, safer.segments)).draw(pen)
            draw_run(pen, safer, self.colours)
        else:
            super().draw_over(pen)

    def label(self, pen: Pen) -> None:
        if safer := self._safer:
            label_run(pen, safer, self.view.setup)
            path = safer.bounds[len(safer.bounds) // 2].path
            label_point(pen, path[0], Label(_("Safest route"), CLEAR_SIGHT, WHITE, border=WHITE))
        else:
            label_run(pen, self.run, self.view.setup)
            super().label(pen)

    def add_odds(self, card: Card) -> None:
        run = self.run
        if run.glance:
            return
        add_odds(card, run, self.table.seat.names)
        if self._safest:
            card.text(_("No safer way to that spot was found."), 13, bold=True)
        elif self._searching:
            card.buttons(Button("safest", _("Working it out…"), None, None, "hide", "paper"), height=32)
        elif run.risky:
            alone = len(self._movers) == 1
            tip = None if alone else Tip(_("It is found for one unit at a time. Untick the others."))
            search = self._search if alone else None
            card.buttons(Button("safest", _("Safest route"), search, None, "hide", "paper", tip), height=32)

    def card(self, gui: Gui) -> Card | None:
        safer, setup = self._safer, self.view.setup
        if safer is None or self.dragged:
            return super().card(gui)
        card = Card(gui, _("Safest route"), "hide", self.colours)
        unseen = "" if safer.watchers else words.exposure_text(setup, safer)
        add_verdict(card, setup, safer, unseen, _("Safest"), best=True, rivals=[self.run])
        add_verdict(card, setup, self.run, "", _("As drawn (dashed)"), rivals=[safer])
        card.note(" ".join([_("If every watcher fires at each chance."), *words.caveats(safer)]))
        whole = len(safer.turns) == 1
        take = self._take if safer.turns[0] else None
        if not whole:
            card.note(
                _("It takes {count} activations, and the enemy may move meanwhile.", count=len(safer.turns))
            )
        tip = None if take else Tip(_("Too little is left of this activation to set off."))
        card.answers(
            Button(
                "take", _("Take it") if whole else _("Start on it"), take, pygame.K_RETURN, None, "ink", tip
            ),
            Button("cancel", _("Back"), self.cancel, pygame.K_ESCAPE, style="paper"),
        )
        return card

    def _search(self) -> None:
        evaluator, run = self._evaluator, self.run
        self._searching = self.tracks, evaluator.searching(run.bounds[-1].path[-1], run)

    def _take(self) -> None:
        if safer := self._safer:
            self.replan(list(safer.turns[0]))
