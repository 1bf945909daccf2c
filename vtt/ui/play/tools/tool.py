"""What every tool can do. This one does nothing."""

from collections.abc import Collection, Mapping
from typing import Self

from pygame import Rect

from vtt.drawing.table.labels import Label
from vtt.drawing.table.pen import Pen
from vtt.engine.events import Refusal
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose
from vtt.ui.play.panels.card import Card
from vtt.ui.play.table.gestures import Hand
from vtt.ui.play.table.sightlines import Line, spots_indoors
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui


class Tool(Hand):
    """Points are on the table. A tool lasts for one decision, and is dropped with any secret it has seen."""

    shows_sheet = True
    # Where a drag began that has given an order, and that the next decision's tool goes on with.
    carried: Point | None = None

    def __init__(self, table: Tabletop) -> None:
        self.table = table
        self.view = table.seat.view
        self.sides = table.seat.sides

    def outdated(self) -> bool:
        return self.sides != self.table.seat.sides

    def resume(self, earlier: Self, overruled: Refusal) -> None:
        """Takes up the plan that was refused to the `earlier` tool."""

    def prompt(self) -> tuple[str, str]:
        """The question in the banner, and a hint."""
        return "", ""

    def click(self, point: Point, adding: bool) -> bool:
        """Returns whether the click was the tool's. Otherwise it selects what is there."""
        return False

    def click_unit(self, unit: str) -> bool:
        """A click on its chip, in a game that has a roster. Returns whether it was the tool's."""
        return False

    def box(self, corner: Point, opposite: Point) -> None:
        pass

    def cancel(self) -> bool:
        """Returns whether there was anything to cancel."""
        return False

    def field_of(self) -> tuple[str, Mapping[str, Pose]] | None:
        """The team whose field of fire is shown unless another is selected, and where it would stand."""
        return None

    def lit(self) -> Collection[str]:
        return ()

    def notes(self) -> Mapping[str, Label]:
        return {}

    def ghosts(self) -> Collection[Footprint]:
        return ()

    def sightlines(self) -> Collection[Line]:
        return ()

    def indoors(self) -> Collection[Footprint]:
        """Roofs are lifted over these, so that a line through two windows is not taken for a fault."""
        return [*self.ghosts(), *map(Footprint.point, spots_indoors(self.view, self.sightlines()))]

    def vital(self) -> Collection[Point]:
        """What the card should not cover."""
        return ()

    def draw_under(self, pen: Pen) -> None:
        """Before the bases."""

    def draw_over(self, pen: Pen) -> None:
        """After the bases."""

    def label(self, pen: Pen) -> None:
        pass

    def card(self, gui: Gui) -> Card | None:
        return None

    def buttons(self) -> list[Button]:
        """If there are any, they take the place of the game's in the bottom bar."""
        return []

    def draw_list(self, gui: Gui, room: Rect) -> int | None:
        """A list that takes the head of the side panel. Returns its bottom, or None if there is none."""
        return None

    def subject(self) -> str | None:
        """Whose sheet is shown, unless another is selected."""
        return self.table.actor or next(iter(self.lit()), None)
