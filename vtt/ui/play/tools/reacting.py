"""T8: the one prompt for opportunity fire."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect

from vtt.analysis.odds import fire_odds
from vtt.drawing import tokens
from vtt.drawing.labels import Label, label_point
from vtt.drawing.overlays import draw_exposed, draw_tick
from vtt.drawing.palette import EXPOSED, INK, PAPER, PAPER_LINE, PAPER_NOTE, PAPER_TEXT, WHITE, mixed
from vtt.drawing.pen import DASHED, DOTTED, Pen
from vtt.drawing.troops import draw_base, glyph_of, livery_of
from vtt.engine.orders import React
from vtt.geometry.bases import Footprint, within
from vtt.geometry.points import Point, Pose, step
from vtt.rulesets.action_points.morale import morale_test
from vtt.rulesets.action_points.moving import LegEnd
from vtt.rulesets.action_points.opportunity import Reaction
from vtt.rulesets.action_points.spotting import marker_eye
from vtt.rulesets.action_points.volley import aim, armoury
from vtt.rulesets.action_points.watching import Watcher, at_moment, exposure_to, on_watch
from vtt.ui.controls import Button, columns, draw_box, draw_switch
from vtt.ui.gui import Gui, Hotspot, Tip
from vtt.ui.play.card import Card
from vtt.ui.play.paths import middle_path
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.wording.language import _
from vtt.wording.numbers import decimal, measured, percent
from vtt.wording.terms import capital, term

# Half a row shows that there are more.
_ROW, _MOST_ROWS = 54, 7.5
_SAME_MOMENT = 3


@dataclass(frozen=True)
class _Chance:
    """One watcher, as the screen may show it: with the target about `spot`, it sees along `line`."""

    name: str
    watcher: Watcher
    line: tuple[Point, Point]
    spot: Point
    odds: str
    distance: str = ""
    harmless: bool = False


class Reacting(Tool):
    def __init__(self, table: Tabletop, reaction: Reaction) -> None:
        super().__init__(table)
        self._reaction, session = reaction, table.seat.session
        self._livery = livery_of(self.view.setup, reaction.side)
        teams = [watcher.team for watcher in reaction.watchers]
        self._firing = {team for team in teams if session.standing_order(reaction.side, team) != "hold"}
        self._from_now_on = False
        self._pointed: str | None = None
        self._march = next(
            (frame.march for frame in reversed(session.game.stack) if isinstance(frame, LegEnd)), None
        )
        self._look()
        self._firing -= {chance.watcher.team for chance in self._chances if chance.harmless}

    def outdated(self) -> bool:
        """A peek changes what is shown, and leaves the ticks alone."""
        if super().outdated():
            self.view, self.sides = self.table.seat.view, self.table.seat.sides
            self._look()
        return False

    def _look(self) -> None:
        view, leg = self.view, self._reaction.leg
        self._chances = [self._chance(*item) for item in self.table.seat.watchers(self._reaction).items()]
        guns = [
            gun for c in self._chances if c.name in view.standing for gun, _weapon in armoury(view, c.name)
        ]
        self._exposed = exposure_to(view, guns, leg).spans() if leg and guns else []

    def _chance(self, name: str, watcher: Watcher) -> _Chance:
        view, target = self.view, self._reaction.target
        share = watcher.glimpse if watcher.moment is None else watcher.moment
        then = at_moment(view, self._reaction.leg, share or 0)
        spot = then.centre(target)
        volley = None if name in view.unknown or watcher.moment is None else aim(then, name, target)
        if volley is None:
            eye = marker_eye(view, name if name in view.unknown else view.teams[name].marker or "")
            lines = [then.screen.line(eye, mark) for mark in then.eyes(target)]
            line = next((line for line in lines if line.clear), lines[0])
            words = _("Hold Peek for its odds") if name in view.unknown else self._why_silent(name)
            return _Chance(name, watcher, (line.start, line.end), spot, words)
        morale, hits = morale_test(view, name).chance(view.rules), fire_odds(then, volley, target).hits
        odds = _("Morale {chance}, about {hits} hits", chance=percent(morale), hits=decimal(hits))
        shot = then.poses[volley.shots[0].figure].at, then.poses[volley.shots[0].aim].at
        odds = odds if volley.can_hurt else _("Cannot pierce its armour from here")
        # A tick that is missing would tell of a hidden team, once its owner has stopped peeking.
        harmless = not volley.can_hurt and not view.hidden(name)
        return _Chance(name, watcher, shot, spot, odds, measured(view.setup, math.dist(*shot)), harmless)

    def _why_silent(self, team: str) -> str:
        if self.view.unit_of(team).dummy:
            return _("A dummy: it can only bluff")
        if not self.view.steady(team):
            return capital(term(self.view.teams[team].state))
        return _("Out of sight, range or arc") if on_watch(self.view, team) else _("No try left this turn")

    def prompt(self) -> tuple[str, str]:
        waiting = self.table.seat.names.side(self.view.setup.opponent(self._reaction.side))
        return _("Fire or hold?"), _("{side} waits for the answer", side=waiting)

    def field_of(self) -> tuple[str, Mapping[str, Pose]] | None:
        seen = [chance.name for chance in self._chances if chance.name in self.view.standing]
        return (self._pointed if self._pointed in seen else seen[0], {}) if seen else None

    def lit(self) -> Collection[str]:
        return (self._reaction.target, *(chance.name for chance in self._chances))

    def vital(self) -> Collection[Point]:
        path = self._path(0, 1)
        return [*path, *(point for chance in self._chances for point in (*chance.line, chance.spot))]

    def _path(self, start: float, end: float) -> list[Point]:
        leg, alive = self._reaction.leg, self.view.standing[self._reaction.target]
        return middle_path([leg.tracks[name] for name in alive], start, end) if leg else []

    def draw_under(self, pen: Pen) -> None:
        leg, mover = (
            self._reaction.leg,
            livery_of(self.view.setup, self.view.setup.opponent(self._reaction.side)),
        )
        if leg and self._march:
            pen.line(self._path(0, leg.start), WHITE, 4, casing=mover.deep, dash=DOTTED, keep_clear=True)
            pen.line(self._path(leg.start, 1), WHITE, 4, casing=mover.deep, keep_clear=True)
            for span in self._exposed:
                draw_exposed(pen, self._path(*span))
            for name in self.view.standing[self._reaction.target]:
                draw_base(pen, self.view, name, leg.tracks[name].at(1), "ghost")
        for chance in self._chances:
            firing = chance.watcher.team in self._firing
            pen.line(chance.line, PAPER, 1 + firing, casing=INK if firing else None, dash=DASHED)

    def _moments(self) -> list[Point]:
        """Where the watchers fire, in path order. Those at about the same place share it, and its letter."""
        spots: list[Point] = []
        for chance in self._chances if self._reaction.leg else ():
            if not any(math.dist(chance.spot, spot) <= _SAME_MOMENT for spot in spots):
                spots.append(chance.spot)
        return spots

    def draw_over(self, pen: Pen) -> None:
        for index, spot in enumerate(self._moments()):
            flag = self._clear_of_bases(spot)
            if flag != spot:
                pen.line([spot, flag], WHITE, 2)
                pen.dot(spot, 3, EXPOSED, WHITE)
            draw_tick(pen, flag, chr(ord("A") + index), WHITE, exposed=True)

    def _clear_of_bases(self, spot: Point) -> Point:
        size = self.table.camera.length_of(15)
        places = (step(spot, heading, size * rings) for rings in range(5) for heading in (270, 90, 315, 135))
        bases = self.view.footprints.values()
        return next(
            (at for at in places if not any(within(Footprint.point(at), b, size) for b in bases)), spot
        )

    def label(self, pen: Pen) -> None:
        if self._march and self._reaction.leg:
            mover = livery_of(self.view.setup, self.view.teams[self._reaction.target].side)
            length = measured(self.view.setup, max(track.length for track in self._march.tracks.values()))
            words = _("{length} · {pa} PA", length=length, pa=self._march.legs)
            label_point(pen, self._path(0, 1)[-1], Label(words, mover.deep, WHITE, border=mover.text))

    def card(self, gui: Gui) -> Card | None:
        card = Card(gui, _("Opportunity fire"), "shoot", self._livery, _("Rule {rule}", rule="B16"))
        card.text(self._trigger())
        card.row(_ROW * min(len(self._chances), _MOST_ROWS) - 4, partial(self._draw_watchers, gui))
        card.buttons(
            Button(
                "fire",
                _("Fire"),
                partial(self._answer, True) if self._firing else None,
                pygame.K_f,
                style="ink",
                tip=None if self._firing else Tip(_("Tick at least one watcher.")),
            ),
            Button("hold", _("Hold"), partial(self._answer, False), pygame.K_h, style="paper"),
        )
        card.row(22, partial(self._draw_footer, gui))
        return card

    def _trigger(self) -> str:
        unit = self.table.seat.names.of(self._reaction.target)
        if self._reaction.leg and self._march:
            values = {"unit": unit, "number": self._march.number, "legs": self._march.legs}
            return _(
                "{unit}: moving in your sight (PA {number} of {legs}). "
                "Each watcher fires at its letter on the path.",
                **values,
            )
        if self._reaction.action == "fire":
            return _("{unit} fired in your sight.", unit=unit)
        return _("{unit} crossed into your sight.", unit=unit)

    def _draw_watchers(self, gui: Gui, room: Rect) -> None:
        self._pointed = None
        with gui.scrolling("watchers", room, gui.px(_ROW * len(self._chances) - 4)) as top:
            for index, chance in enumerate(self._chances):
                self._draw_watcher(
                    gui, Rect(room.left, top + gui.px(_ROW * index), room.w, gui.px(_ROW - 4)), index, chance
                )

    def _draw_watcher(self, gui: Gui, row: Rect, index: int, chance: _Chance) -> None:
        team, firing = chance.watcher.team, chance.watcher.team in self._firing
        toggle = partial(self._firing.symmetric_difference_update, [team])
        if gui.add(Hotspot(f"watcher-{index}", row.copy(), toggle)):
            self._pointed = chance.name
        gui.plate(
            row, mixed(PAPER, WHITE, 0.7 * firing), PAPER_TEXT if firing else PAPER_LINE, rim=1 + firing
        )
        draw_box(gui, (row.left + gui.px(20), row.centery), firing, PAPER_TEXT, PAPER)
        emblem = (row.left + gui.px(53), row.centery)
        if chance.name in self.view.standing:
            gui.badge(self._livery, emblem, 30, glyph_of(self.view, self.view.first_figure(chance.name).id))
        else:
            gui.put(tokens.marker(gui.px(30), self._livery), emblem)
        left, upper = row.left + gui.px(76), row.top + gui.px(15)
        right = gui.text(
            chance.distance, (row.right - gui.px(10), upper), 13, PAPER_NOTE, anchor="midright"
        ).left
        near = [n for n, spot in enumerate(self._moments()) if math.dist(spot, chance.spot) <= _SAME_MOMENT]
        letter = f"{chr(ord('A') + near[0])} · " if near else ""
        gui.text(
            letter + self.table.seat.names.of(chance.name),
            (left, upper),
            15,
            PAPER_TEXT,
            bold=True,
            width=right - left,
        )
        gui.text(
            chance.odds, (left, row.top + gui.px(35)), 14, PAPER_TEXT, width=row.right - left - gui.px(6)
        )

    def _draw_footer(self, gui: Gui, row: Rect) -> None:
        left, right = columns(gui, row, (5, 4), 4)
        toggle = partial(setattr, self, "_from_now_on", not self._from_now_on)
        draw_switch(gui, left, "from-now-on", _("Do this from now on"), self._from_now_on, toggle, paper=True)
        gui.add(
            Hotspot(
                "standing-orders", right.copy(), partial(setattr, self.table, "dialog", "standing-orders")
            )
        )
        gui.text(
            _("Standing orders…"), right.midright, 13, PAPER_TEXT, bold=True, anchor="midright", width=right.w
        )

    def _answer(self, fire: bool) -> None:
        teams = [watcher.team for watcher in self._reaction.watchers]
        firing = [team for team in teams if fire and team in self._firing]
        if self._from_now_on:
            # A team that merely cannot hurt this target has not been told to hold.
            spared = {chance.watcher.team for chance in self._chances if chance.harmless and fire} - set(
                firing
            )
            teams = [team for team in teams if team not in spared]
            self.table.seat.session.team_orders |= {
                team: "fire" if team in firing else "hold" for team in teams
            }
        told = len(self.table.seat.session.now.log)
        self.table.give(React(firing))
        silent = all(event.kind != "fires" for event in self.table.seat.session.now.log[told:])
        if silent and any(team not in self.view.teams for team in firing):
            self.table.news = _("No shot came from the markers. Their owner may Peek at the log to see why.")
