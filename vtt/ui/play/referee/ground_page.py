"""The referee's page for the table itself: a round template, and terrain to put down or take away."""

from functools import partial

import shapely

from vtt.drawing.canvas.palette import BRASS, EXPOSED
from vtt.drawing.table.overlays import draw_ring
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.troops import marker_footprints
from vtt.engine.referee.ground import (
    LEAST_RADIUS,
    MOST_RADIUS,
    LayTemplate,
    PlaceTerrain,
    RemoveTerrain,
    kinds_to_place,
    under_template,
)
from vtt.engine.referee.interventions import table_refusal
from vtt.engine.terrain import Piece
from vtt.geometry.bases import Footprint, within
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.ui.play.referee.rows import ARROWS, a_few_of, browser, stepper, switch
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import draw_choice
from vtt.wording.language import _
from vtt.wording.numbers import stated_length
from vtt.wording.referee import under_text
from vtt.wording.terms import capitalised, term

_RADII = (LEAST_RADIUS, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 18, 20, 24, 30, 40, MOST_RADIUS)
_TURN, _MOST_LISTED = 15, 8


class GroundPage:
    """The page, and what a click on the table does while it is open."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._job = "template"
        self._radius: float = 5 if table.seat.view.setup.table.unit == "cm" else 3
        self._heading = 0
        self._for_the_turn = False
        self._places: dict[str, int] = {}

    def _placing(self, at: Point) -> PlaceTerrain:
        kinds = list(kinds_to_place(self._table.seat.view))
        kind = kinds[self._places.get("kind", 0) % len(kinds)]
        return PlaceTerrain(kind, at, self._radius, self._heading, self._for_the_turn)

    def _piece_at(self, point: Point) -> Piece | None:
        """The piece under the point: a line if there is one, or else the smallest."""
        spot, margin = shapely.Point(point), 2 * self._table.click_margin
        pieces = (p for p in self._table.seat.view.setup.table.pieces[::-1] if p.shape.dwithin(spot, margin))
        return min(pieces, key=lambda piece: piece.shape.area, default=None)

    def _template(self) -> tuple[Point, float] | None:
        """Where the template lies and its radius, if it was laid since the last order."""
        moment = self._table.seat.session.now
        while moment.cause == "referee" and moment.parent:
            for values in (event.values for event in moment.events if event.kind == "referee-template"):
                return (values["at"][0], values["at"][1]), values["radius"]
            moment = moment.parent
        return None

    def click(self, point: Point) -> None:
        if self._job == "template":
            self._table.intervene(LayTemplate(point, self._radius))
        elif self._job == "place":
            self._table.intervene(self._placing(point))
        elif piece := self._piece_at(point):
            self._table.intervene(RemoveTerrain(piece.id))

    def add_to(self, card: Card) -> None:
        seat = self._table.seat
        jobs = {"template": _("Template"), "place": _("Add terrain"), "remove": _("Remove terrain")}
        choose = partial(setattr, self, "_job")
        card.row(30, lambda row: draw_choice(card.gui, row, "ground", jobs, self._job, choose, paper=True))
        if self._job == "template":
            card.note(_("Click the table to lay a round template. The log lists who is under it."))
            self._size_row(card, _("Radius"))
            self._add_those_under(card)
        elif refusal := table_refusal(seat.session.game):
            card.warning(seat.reason(refusal))
        elif self._job == "place":
            self._add_terrain_rows(card)
        else:
            card.text(_("Click a piece of terrain to take it away."))

    def _size_row(self, card: Card, label: str, times: int = 1) -> None:
        index = _RADII.index(self._radius)
        less, more = (
            partial(setattr, self, "_radius", _RADII[n]) if 0 <= n < len(_RADII) else None
            for n in (index - 1, index + 1)
        )
        stepper(
            card,
            "radius",
            label,
            stated_length(self._table.seat.view.setup, times * self._radius),
            (less, more),
        )

    def _add_those_under(self, card: Card) -> None:
        if (template := self._template()) is None:
            return
        view, names = self._table.seat.view, self._table.seat.names
        under = [under_text(*item, names) for item in under_template(view, *template).items()]
        under += map(names.of, self._markers_under(*template))
        card.text(_("Under the template:") if under else _("Nobody is under the template."), bold=True)
        for words in a_few_of(card, "under", under, _MOST_LISTED, self._places):
            card.text(capitalised(words))

    def _markers_under(self, at: Point, radius: float) -> dict[str, Footprint]:
        markers = marker_footprints(self._table.seat.view)
        return {name: base for name, base in markers.items() if within(base, Footprint.point(at), radius)}

    def _add_terrain_rows(self, card: Card) -> None:
        kinds = kinds_to_place(self._table.seat.view)
        card.note(_("Choose the terrain, and click where it goes."))
        chosen = browser(card, "kind", [capitalised(term(kind)) for kind in kinds], self._places)
        if list(kinds.values())[chosen].shape == "line":
            self._size_row(card, _("Length"), 2)
            left, right = (
                partial(setattr, self, "_heading", (self._heading + by) % 180) for by in (-_TURN, _TURN)
            )
            stepper(card, "heading", _("Angle"), f"{self._heading}°", (left, right), icons=ARROWS)
        else:
            self._size_row(card, _("Radius"))
        flip = partial(setattr, self, "_for_the_turn", not self._for_the_turn)
        switch(card, "for-the-turn", _("It goes at the end of the turn"), self._for_the_turn, flip)

    def draw(self, pen: Pen, pointer: Point | None) -> None:
        """Draws the template that was laid, and what a click at the `pointer` would do."""
        if self._job == "template":
            if template := self._template():
                self._draw_template(pen, *template)
            if pointer:
                pen.outline(shapely.Point(pointer).buffer(self._radius), BRASS, 2, dash=(6, 6))
        elif pointer and self._job == "place":
            pen.outline(self._placing(pointer).piece(self._table.seat.view).outline, BRASS, 3)
        elif pointer and (piece := self._piece_at(pointer)):
            pen.outline(piece.outline, EXPOSED, 3)

    def _draw_template(self, pen: Pen, at: Point, radius: float) -> None:
        view, disc = self._table.seat.view, shapely.Point(at).buffer(radius)
        pen.tint(disc, BRASS, 0.3)
        pen.outline(disc, BRASS, 3)
        bases = [view.footprints[name] for own in under_template(view, at, radius).values() for name in own]
        for base in (*bases, *self._markers_under(at, radius).values()):
            draw_ring(pen, base, EXPOSED)
