"""The actions whose places the engine proposes: an assault, and a crossing from where the team stands."""

from collections.abc import Collection, Mapping

import shapely

from vtt.analysis.formation import MoveSegment
from vtt.analysis.routes.evaluator import route_evaluator_for
from vtt.analysis.routes.runs import Run
from vtt.drawing.canvas.palette import BRASS
from vtt.drawing.plans.runs import draw_stretches, label_run
from vtt.drawing.table.labels import Label
from vtt.drawing.table.pen import Pen
from vtt.engine.movement.paths import poses_of
from vtt.games.action_points.analysis.journeys import Hop, Journey, Stage
from vtt.games.action_points.analysis.odds import combat_odds, thrown_before
from vtt.games.action_points.analysis.sheets import combat_effects
from vtt.games.action_points.rules.melee.assault import judge_assault
from vtt.games.action_points.rules.movement.crossing import gate_in_contact, judge_crossing
from vtt.games.action_points.ui.paths import draw_journey
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.games.action_points.ui.tools.targeting import ActionTargetTool
from vtt.games.action_points.wording.plans import journey_text
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.ui.play.special_rules.card_rows import add_rules
from vtt.ui.play.tools.ghosts import Ghosts
from vtt.ui.play.tools.odds_rows import add_odds, watcher_notes
from vtt.ui.play.tools.tool import Roll
from vtt.wording.language import _, ngettext
from vtt.wording.numbers import measured_length, percent
from vtt.wording.terms import capitalised


class _ProposedMoveTool(ActionTargetTool):
    """Chooses a target, and shows the move that the engine proposes for it."""

    def __init__(self, table: ActionPointsTabletop, team: str) -> None:
        super().__init__(table, team)
        self.start = poses_of(self.view.standing[team])
        self._journeys: dict[str, Journey] = {}
        self._evaluator = route_evaluator_for(self.view, team)

    def propose(self) -> Stage:
        """The move for the current target."""
        raise NotImplementedError

    @property
    def journey(self) -> Journey:
        if self.target not in self._journeys:
            stage = self.propose()
            ends = {name: track.at(1) for name, track in stage.tracks.items()}
            self._journeys[self.target] = Journey((stage,), ends, None)
        return self._journeys[self.target]

    @property
    def run(self) -> Run:
        """The enemy fire that the proposed move would be exposed to."""
        (stage,) = self.journey.stages
        # B10: an attacker that is already in contact still spends a PA on the move.
        paths = {name: track.poses[1:] or track.poses for name, track in stage.tracks.items()}
        return self._evaluator.run([Hop(paths, stage.gate) if stage.gate else MoveSegment(paths)])

    def refresh_odds(self) -> None:
        super().refresh_odds()
        self._evaluator = route_evaluator_for(self.view, self.team)

    def notes(self) -> Mapping[str, Label]:
        return {**watcher_notes(self.view.setup, self.run), **super().notes()}

    def label(self, pen: Pen) -> None:
        label_run(pen, self.run, self.view.setup)

    def finish_card(self, card: Card) -> None:
        add_odds(card, self.run, self.table.seat.names)
        super().finish_card(card)

    def ghosts(self) -> Collection[Footprint]:
        return Ghosts(self.table, self.view, self.journey.end).footprints.values()

    def draw_under(self, pen: Pen) -> None:
        draw_journey(pen, self.view, self.journey, self.colours, self.view.teams[self.team].pa)
        draw_stretches(pen, self.run)

    def draw_over(self, pen: Pen) -> None:
        Ghosts(self.table, self.view, self.journey.end).draw(pen)
        super().draw_over(pen)


class AssaultTool(_ProposedMoveTool):
    """B10: chooses a team to assault, with the odds of winning."""

    def rule(self) -> str:
        return "B10"

    def propose(self) -> Stage:
        march = judge_assault(self.view, self.team, self.target, None)
        return Stage(self.offer.orders[self.target], self.start, march.tracks, march.legs)

    def summary(self, target: str) -> str:
        return _("Win: {chance}", chance=percent(combat_odds(self.view, self.team, target)))

    def rolls(self) -> list[Roll]:
        return [Roll([self.team], "experience"), Roll([self.target], "experience")]

    def describe(self, card: Card) -> None:
        length = measured_length(self.view.setup, self.journey.length)
        card.text(_("{length} · {pa} PA", length=length, pa=self.journey.cost), bold=True)
        chance = percent(combat_odds(self.view, self.team, self.target))
        card.text(_("If the team arrives whole and steady, it wins {chance} of the time.", chance=chance))
        if dice := sum(salvo.test.dice for salvo in thrown_before(self.view, self.team, self.target)):
            card.note(
                ngettext(
                    "That counts {count} die thrown before the fight, as for grenades.",
                    "That counts {count} dice thrown before the fight, as for grenades.",
                    dice,
                )
            )
        add_rules(card, self.view, combat_effects(self.view, self.team, self.target))
        own, theirs = (self.view.rules_of(team).combat_morale_steps for team in (self.team, self.target))
        card.note(
            ngettext(
                "The loser drops {count} step of morale and falls back. Any PA left are lost.",
                "The loser drops {count} steps of morale and falls back. Any PA left are lost.",
                own,
            )
            if own == theirs
            else _(
                "The loser falls back. Steps of morale lost: {own} if it is this team, {theirs} if it is the "
                "target. Any PA left are lost.",
                own=own,
                theirs=theirs,
            )
        )


class CrossTool(_ProposedMoveTool):
    """Chooses an obstacle or an opening to cross, among those that the team touches."""

    def rule(self) -> str:
        gate = self.journey.stages[0].gate
        return gate.rule if gate else ""

    def propose(self) -> Stage:
        crossing = judge_crossing(self.view, self.team, self.target, None)
        tracks = {
            n: self.view.movement_terrain(n).ground.track([self.start[n], pose])
            for n, pose in crossing.poses.items()
        }
        gate = gate_in_contact(self.view, self.team, self.view.setup.table.piece[self.target])
        return Stage(self.offer.orders[self.target], self.start, tracks, crossing.cost, gate)

    def title(self) -> str:
        return capitalised(self.table.seat.names.terrain(self.target))

    def target_at(self, point: Point) -> str | None:
        pieces, spot = self.view.setup.table.piece, shapely.Point(point)
        return next(
            (
                name
                for name in self.offer.orders
                if pieces[name].shape.dwithin(spot, 4 * self.table.click_margin)
            ),
            None,
        )

    def footprints(self, target: str) -> Collection[Footprint]:
        return ()

    def rolls(self) -> list[Roll]:
        gate = self.journey.stages[0].gate
        return [Roll([self.team], "experience")] if gate and gate.is_climbed else []

    def describe(self, card: Card) -> None:
        card.text(journey_text(self.journey, self.team, self.table.seat.names))

    def draw_under(self, pen: Pen) -> None:
        for name in self.offer.orders:
            pen.outline(
                self.view.setup.table.piece[name].outline,
                BRASS,
                2,
                dash=None if name == self.target else (4, 7),
            )
        super().draw_under(pen)
