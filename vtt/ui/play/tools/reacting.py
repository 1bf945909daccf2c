"""T8: the one prompt for fire in reaction."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import EXPOSED, INK, PAPER, PAPER_LINE, PAPER_NOTE, PAPER_TEXT, WHITE, mixed
from vtt.drawing.table.overlays import draw_exposed, draw_tick
from vtt.drawing.table.pen import DASHED, DOTTED, Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import draw_base, glyph_of
from vtt.engine.fire.exposure import Span
from vtt.engine.orders import Order, React
from vtt.engine.special.records import Applied
from vtt.geometry.bases import Footprint, within
from vtt.geometry.points import Point, Pose, step
from vtt.geometry.tracks import Track
from vtt.session.commands import SetTeamOrders
from vtt.ui.play.panels.card import Card
from vtt.ui.play.special_rules.card_rows import add_rules
from vtt.ui.play.table.paths import middle_path
from vtt.ui.play.table.sightlines import Line
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.controls import Button, columns, draw_box, draw_switch
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.language import _

# Half a row shows that there are more.
_ROW, _MOST_ROWS = 54, 7.5
_SAME_SPOT = 3


@dataclass(frozen=True)
class FiringChance:
    """One watcher's chance to fire, as the screen may show it: it sees the target at `spot` along `line`.

    `name` is what the screen calls the `team`. One that is `harmless` starts unticked. `effects`
    are those of special rules on its shot.
    """

    name: str
    team: str
    line: Line
    spot: Point
    odds: str
    distance: str = ""
    harmless: bool = False
    effects: tuple[Applied, ...] = ()


class Reacting(Tool):
    """The tool that asks which watchers fire, and which hold.

    The `targets` follow `tracks` from the share `start`, or have none if they are judged where they stand.
    A subclass sets what `find_chances` needs before it calls this constructor.
    """

    def __init__(
        self,
        table: Tabletop,
        side: str,
        targets: Sequence[str],
        tracks: Mapping[str, Track],
        start: float = 0,
    ) -> None:
        super().__init__(table)
        self.side, self.targets = side, targets
        self.tracks = {name: tracks[name] for name in self.view.footprints if name in tracks}
        self.colours = side_colours_of(self.view.setup, side)
        self._start = start
        self._from_now_on = False
        self._pointed: str | None = None
        self.chances, self._exposed = self.find_chances()
        standing_order = partial(table.seat.session.standing_order, side)
        self.firing = {c.team for c in self.chances if standing_order(c.team) != "hold" and not c.harmless}

    def find_chances(self) -> tuple[list[FiringChance], list[Span]]:
        """The watchers in path order, and the stretches of the path that they can fire on."""
        raise NotImplementedError

    def start_card(self, gui: Gui) -> Card:
        """A new card with its title, and what set the watchers off."""
        raise NotImplementedError

    def other_answers(self, card: Card) -> None:
        """Adds the game's answers other than firing and holding."""

    def order(self, firing: list[str]) -> Order:
        return React(firing)

    def give(self, firing: list[str]) -> None:
        self.table.give(self.order(firing))

    def outdated(self) -> bool:
        """Never: a peek updates what is shown in place, and leaves the ticks alone."""
        if super().outdated():
            self.view, self.sides = self.table.seat.view, self.table.seat.sides
            self.refresh_chances()
        return False

    def refresh_odds(self) -> None:
        super().refresh_odds()
        self.refresh_chances()

    @property
    def ticked(self) -> list[str]:
        """The teams that are to fire, in the order of the card."""
        return [chance.team for chance in self.chances if chance.team in self.firing]

    def refresh_chances(self) -> None:
        self.chances, self._exposed = self.find_chances()

    def prompt(self) -> tuple[str, str]:
        waiting = self.table.seat.names.side(self.view.setup.opponent(self.side))
        return _("Fire or hold?"), _("{side} waits for the answer", side=waiting)

    def field_to_show(self) -> tuple[str, Mapping[str, Pose]] | None:
        seen = [chance.name for chance in self.chances if chance.name in self.view.standing]
        return (self._pointed if self._pointed in seen else seen[0], {}) if seen else None

    def highlighted(self) -> Collection[str]:
        return (*self.targets, *(chance.name for chance in self.chances))

    def sightlines(self) -> Collection[Line]:
        return [chance.line for chance in self.chances]

    def keep_visible(self) -> Collection[Point]:
        path = self.path(0, 1)
        return [*path, *(point for chance in self.chances for point in (*chance.line, chance.spot))]

    def path(self, start: float, end: float) -> list[Point]:
        """The path of the middle of the targets, between two shares of their move."""
        return middle_path(list(self.tracks.values()), start, end) if self.tracks else []

    def draw_way(self, pen: Pen) -> None:
        mover = side_colours_of(self.view.setup, self.view.setup.opponent(self.side))
        pen.line(self.path(0, self._start), WHITE, 4, casing=mover.deep, dash=DOTTED, keep_clear=True)
        pen.line(self.path(self._start, 1), WHITE, 4, casing=mover.deep, keep_clear=True)
        for span in self._exposed:
            draw_exposed(pen, self.path(*span))
        for name, track in self.tracks.items():
            draw_base(pen, self.view, name, track.at(1), "ghost")

    def draw_under(self, pen: Pen) -> None:
        if self.tracks:
            self.draw_way(pen)
        for chance in self.chances:
            firing = chance.team in self.firing
            pen.line(chance.line, PAPER, 1 + firing, casing=INK if firing else None, dash=DASHED)

    def _firing_spots(self) -> list[Point]:
        """Where the watchers fire, in path order. Those at about the same place share it, and its letter."""
        spots: list[Point] = []
        for chance in self.chances if self.tracks else ():
            if not any(math.dist(chance.spot, spot) <= _SAME_SPOT for spot in spots):
                spots.append(chance.spot)
        return spots

    def where_they_fire(self) -> str:
        """A sentence that explains the letters on the path."""
        if len(self.chances) > len(self._firing_spots()) == 1:
            return _("All fire at the same point of the path, A.")
        return _("Each watcher fires at its letter on the path.")

    def draw_over(self, pen: Pen) -> None:
        for index, spot in enumerate(self._firing_spots()):
            flag = self._clear_of_bases(spot)
            if flag != spot:
                pen.line([spot, flag], WHITE, 2)
                pen.dot(spot, 3, EXPOSED, WHITE)
            draw_tick(pen, flag, chr(ord("A") + index), WHITE, exposed=True)

    def _clear_of_bases(self, spot: Point) -> Point:
        """A place near the spot where its letter covers no base."""
        size = self.table.camera.length_of(15)
        places = (step(spot, heading, size * rings) for rings in range(5) for heading in (270, 90, 315, 135))
        bases = self.view.footprints.values()
        return next(
            (at for at in places if not any(within(Footprint.point(at), b, size) for b in bases)), spot
        )

    def card(self, gui: Gui) -> Card | None:
        card = self.start_card(gui)
        card.row(_ROW * min(len(self.chances), _MOST_ROWS) - 4, partial(self._draw_watchers, gui))
        add_rules(card, self.view, (applied for chance in self.chances for applied in chance.effects))
        card.answers(
            Button(
                "fire",
                _("Fire"),
                partial(self._answer, True) if self.firing else None,
                pygame.K_f,
                style="ink",
                tip=None if self.firing else Tip(_("Tick at least one watcher.")),
            ),
            Button("hold", _("Hold"), partial(self._answer, False), pygame.K_h, style="paper"),
        )
        self.other_answers(card)
        card.row(22, partial(self._draw_footer, gui))
        return card

    def _draw_watchers(self, gui: Gui, room: Rect) -> None:
        self._pointed = None
        height = gui.px(_ROW * len(self.chances) - 4)
        with gui.scrolling("watchers", room, height, showing=self) as top:
            for index, chance in enumerate(self.chances):
                self._draw_watcher(
                    gui, Rect(room.left, top + gui.px(_ROW * index), room.w, gui.px(_ROW - 4)), index, chance
                )

    def _draw_watcher(self, gui: Gui, row: Rect, index: int, chance: FiringChance) -> None:
        team, firing = chance.team, chance.team in self.firing
        toggle = partial(self.firing.symmetric_difference_update, [team])
        if gui.add(Hotspot(f"watcher-{index}", row.copy(), toggle)):
            self._pointed = chance.name
        gui.plate(
            row, mixed(PAPER, WHITE, 0.7 * firing), PAPER_TEXT if firing else PAPER_LINE, rim=1 + firing
        )
        draw_box(gui, (row.left + gui.px(20), row.centery), firing, PAPER_TEXT, PAPER)
        self.draw_emblem(gui, (row.left + gui.px(53), row.centery), chance.name)
        left, upper = row.left + gui.px(76), row.top + gui.px(15)
        right = gui.text(
            chance.distance, (row.right - gui.px(10), upper), 13, PAPER_NOTE, anchor="midright"
        ).left
        near = [
            n for n, spot in enumerate(self._firing_spots()) if math.dist(spot, chance.spot) <= _SAME_SPOT
        ]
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

    def draw_emblem(self, gui: Gui, at: Point, name: str) -> None:
        figure = next(figure for figure in self.view.figures.values() if figure.team == name)
        shown = next(iter(self.view.standing.get(name, ())), figure.id)
        gui.badge(self.colours, at, 30, glyph_of(self.view, shown))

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
        teams = [chance.team for chance in self.chances]
        firing = [team for team in teams if fire and team in self.firing]
        if self._from_now_on:
            # A team that merely cannot hurt this target has not been told to hold.
            spared = {chance.team for chance in self.chances if chance.harmless and fire} - set(firing)
            teams = [team for team in teams if team not in spared]
            self.table.seat.submit(
                SetTeamOrders({team: "fire" if team in firing else "hold" for team in teams})
            )
        self.give(firing)
