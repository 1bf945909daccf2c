"""B16: who may take opportunity fire, and at which odds."""

import math

from vtt.analysis.planning.fire_model import fire_model_of
from vtt.drawing.canvas.palette import WHITE
from vtt.drawing.table import tokens
from vtt.drawing.table.labels import Label, label_point
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.fire.exposure import Span
from vtt.games.action_points.analysis.odds import fire_odds
from vtt.games.action_points.rules.camouflage.spotting import marker_eye
from vtt.games.action_points.rules.morale import morale_test
from vtt.games.action_points.rules.movement.moving import LegEnd
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.opportunity import Reaction
from vtt.games.action_points.rules.shooting.volley import aim, forbidden_fire, no_shot_refusal
from vtt.games.action_points.rules.shooting.watchers import Watcher, at_moment, exposure_to, on_watch
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.games.action_points.ui.tools.aiming import line_of
from vtt.games.action_points.wording.terms import term
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.ui.play.table.sightlines import clear_line
from vtt.ui.play.tools.reacting import FiringChance, Reacting
from vtt.ui.play.tools.tool import Roll
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import N_, _
from vtt.wording.losses import about_hits
from vtt.wording.numbers import measured_length, percent
from vtt.wording.special_rules.names import rule_name
from vtt.wording.terms import capitalised

_OBSTACLES = {
    "no-sight": N_("No line of sight"),
    "out-of-range": N_("Out of range"),
    "outside-arc": N_("Outside its arc"),
}


class OpportunityFireTool(Reacting):
    """Chooses which teams and markers take opportunity fire."""

    table: ActionPointsTabletop
    view: Skirmish

    def __init__(self, table: ActionPointsTabletop, reaction: Reaction) -> None:
        self._reaction, stack = reaction, table.seat.session.game.stack
        self._march = next((frame.march for frame in reversed(stack) if isinstance(frame, LegEnd)), None)
        tracks, start = (reaction.leg.tracks, reaction.leg.start) if reaction.leg else ({}, 0)
        super().__init__(table, reaction.side, [reaction.target], tracks, start)

    def find_chances(self) -> tuple[list[FiringChance], list[Span]]:
        view, leg = self.view, self._reaction.leg
        chances = [self._chance(*item) for item in self.table.seat.watchers(self._reaction).items()]
        able = (chance.name for chance in chances if chance.name in view.standing)
        guns = [gun for team in able for gun in fire_model_of(view).guns(team)]
        return chances, exposure_to(view, guns, leg).spans() if leg and guns else []

    def _chance(self, name: str, watcher: Watcher) -> FiringChance:
        """One watcher's shot: its line, and its odds or why it has none."""
        view, target = self.view, self._reaction.target
        share = watcher.glimpse if watcher.moment is None else watcher.moment
        then = at_moment(view, self._reaction.leg, share or 0)
        spot = then.centre(target)
        volley = (
            None if name in view.unknown or watcher.moment is None else aim(then, name, target, reaction=True)
        )
        if volley is None:
            eye = marker_eye(view, name if name in view.unknown else view.teams[name].marker or "")
            line = clear_line(then, [eye], then.eyes(target)) or (eye.footprint.at, spot)
            words = _("Hold Peek for its odds") if name in view.unknown else self._why_no_shot(then, name)
            return FiringChance(name, watcher.team, line, spot, words)
        morale, hits = morale_test(view, name, reason="opportunity"), fire_odds(then, volley, target).hits
        effects = (*morale.effects, *(applied for salvo in volley.salvos for applied in salvo.effects))
        odds = _("Morale {chance}, {hits}", chance=percent(morale.chance), hits=about_hits(hits))
        line = line_of(then, volley.shots[0])
        reach = math.dist(then.poses[volley.shots[0].figure].at, then.poses[volley.shots[0].aim].at)
        odds = odds if volley.can_hurt else _("Cannot pierce its armour from here")
        # A tick that is missing would tell of a hidden team, once its owner has stopped peeking.
        harmless = not volley.can_hurt and not view.hidden(name)
        return FiringChance(
            name, watcher.team, line, spot, odds, measured_length(view.setup, reach), harmless, effects
        )

    def _why_no_shot(self, then: Skirmish, team: str) -> str:
        """Why a team cannot fire, with its target where it `then` is."""
        if self.view.unit_of(team).dummy:
            return _("A dummy: it can only bluff")
        if barred := forbidden_fire(self.view, team, self._reaction.target, reaction=True):
            return _("Forbidden: {rule}", rule=rule_name(self.view, barred.values["special"]))
        if not (self.view.steady(team) or on_watch(self.view, team)):
            return capitalised(term(self.view.teams[team].state))
        if not on_watch(self.view, team):
            return _("No try left this turn")
        code = no_shot_refusal(then, team, self._reaction.target).code
        return _(_OBSTACLES.get(code, N_("No shot from here")))

    def draw_way(self, pen: Pen) -> None:
        if self._march:
            super().draw_way(pen)

    def label(self, pen: Pen) -> None:
        if self._march and self._reaction.leg:
            mover = side_colours_of(self.view.setup, self.view.teams[self._reaction.target].side)
            length = measured_length(
                self.view.setup, max(track.length for track in self._march.tracks.values())
            )
            words = _("{length} · {pa} PA", length=length, pa=self._march.legs)
            label_point(pen, self.path(0, 1)[-1], Label(words, mover.deep, WHITE, border=mover.text))

    def rolls(self) -> list[Roll]:
        return [Roll(self.ticked, purpose) for purpose in ("morale", "accuracy", "effect")]

    def start_card(self, gui: Gui) -> Card:
        card = Card(gui, _("Opportunity fire"), "shoot", self.colours, _("Rule {rule}", rule="B16"))
        card.text(self._trigger_text())
        return card

    def other_answers(self, card: Card) -> None:
        """Warns if firing would end camouflage. Of a marker it says so whatever is under it."""
        hidden = (
            c.name in self.view.unknown or self.view.hidden(c.name)
            for c in self.chances
            if c.team in self.firing
        )
        if any(hidden):
            card.note(_("A team that fires loses its camouflage."))

    def _trigger_text(self) -> str:
        """The sentence that says what the enemy did."""
        unit = self.table.seat.names.of(self._reaction.target)
        if self._reaction.leg and self._march:
            values = {"unit": unit, "number": self._march.number, "legs": self._march.legs}
            moving = (
                _("{unit}: moving in your sight.", unit=unit)
                if self._march.legs == 1
                else _("{unit}: moving in your sight (PA {number} of {legs}).", **values)
            )
            return f"{moving} {self.where_they_fire()}"
        if self._reaction.action == "fire":
            return _("{unit} fired in your sight.", unit=unit)
        return _("{unit} crossed into your sight.", unit=unit)

    def draw_emblem(self, gui: Gui, at: Point, name: str) -> None:
        if name in self.view.standing:
            super().draw_emblem(gui, at, name)
        else:
            gui.put(tokens.marker(gui.px(30), self.colours), at)
