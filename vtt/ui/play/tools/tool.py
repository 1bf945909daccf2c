"""The base class of the play screen's tools."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Self

from pygame import Rect

from vtt.drawing.table.fields import GroundOverlay
from vtt.drawing.table.labels import Label
from vtt.drawing.table.pen import Pen
from vtt.engine.events import Refusal
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose
from vtt.ui.play.panels.card import Card
from vtt.ui.play.table.gestures import DragHandler
from vtt.ui.play.table.sightlines import Line, spots_indoors
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Gui


class Roll(NamedTuple):
    """A roll that a card leads to: its `purpose`, and the `teams` that make it."""

    teams: Sequence[str]
    purpose: str


class Tool(DragHandler):
    """What the pointer does and the table shows during one decision. The base class does nothing.

    Points are on the table. A tool is dropped after its decision, with any secret that it has seen.
    """

    shows_sheet = True
    # Whether figures are being dragged.
    dragged = False
    # Whether it has a list in the side panel, which then cannot be folded away.
    has_list = False
    # Where a drag began that has given an order, and that the next decision's tool goes on with.
    carried: Point | None = None
    # The name of the roll whose modifiers and re-rolls are open on the card.
    adjusting = ""

    def __init__(self, table: Tabletop) -> None:
        self.table = table
        self.view = table.seat.view
        self.sides = table.seat.sides

    def outdated(self) -> bool:
        """Whether it must be replaced, as when other secrets show than when it was made."""
        return self.sides != self.table.seat.sides

    @property
    def has_plan(self) -> bool:
        """Whether the player has put work into it that another tool would lose."""
        return False

    @property
    def thinking(self) -> bool:
        """Whether it has more to work out, so that frames must keep coming."""
        return False

    def prepare(self) -> None:
        """Works out a little more. It is called before each frame is drawn."""

    def resume(self, earlier: Self, overruled: Refusal) -> None:
        """Takes up the plan that was refused to the `earlier` tool."""

    def prompt(self) -> tuple[str, str]:
        """The question in the banner, and a hint."""
        return "", ""

    def click(self, point: Point, adding: bool) -> bool:
        """Returns whether the click was the tool's. Otherwise it selects what is there."""
        return False

    def click_unit(self, unit: str) -> bool:
        """Handles a click on a unit in the roster, if the game has one. Returns whether it was the tool's."""
        return False

    def box(self, corner: Point, opposite: Point) -> None:
        """Handles a box that was dragged on the table."""
        pass

    def cancel(self) -> bool:
        """Returns whether there was anything to cancel."""
        return False

    def field_to_show(self) -> tuple[str, Mapping[str, Pose]] | None:
        """The team whose field of fire is shown unless another is selected, and where it would stand."""
        return None

    def overlay(self) -> GroundOverlay | None:
        """Tinted ground of its own, which takes the place of any field of fire."""
        return None

    def highlighted(self) -> Collection[str]:
        """The teams and markers to highlight."""
        return ()

    def notes(self) -> Mapping[str, Label]:
        """Labels to show under teams, by team."""
        return {}

    def ghosts(self) -> Collection[Footprint]:
        """The bases that it draws where no figure stands yet."""
        return ()

    def sightlines(self) -> Collection[Line]:
        return ()

    def roofless_spots(self) -> Collection[Footprint]:
        """The spots whose roofs are lifted, so that a line through two windows is not taken for a fault."""
        return [*self.ghosts(), *map(Footprint.point, spots_indoors(self.view, self.sightlines()))]

    def keep_visible(self) -> Collection[Point]:
        """The points that a view which follows the action must show."""
        return ()

    def aimed_at(self) -> Collection[str]:
        """The targets that are chosen."""
        return ()

    def backdrop(self) -> object:
        """What `draw_backdrop` depends on. A drag keeps that picture for as long as this stays the same."""
        return None

    def draw_backdrop(self, pen: Pen) -> None:
        """Draws what lies lowest, and seldom changes."""

    def draw_under(self, pen: Pen) -> None:
        """Draws what lies under the bases."""

    def draw_over(self, pen: Pen) -> None:
        """Draws what lies over the bases."""

    def label(self, pen: Pen) -> None:
        """Draws its labels, once the card has its place."""
        pass

    def card(self, gui: Gui) -> Card | None:
        return None

    def rolls(self) -> list[Roll]:
        """The rolls that its card offers to give a modifier or a re-roll."""
        return []

    def refresh_odds(self) -> None:
        """Takes the view in which one of those rolls was adjusted, and empties its `functools` caches."""
        self.view = self.table.seat.view
        for kept in vars(self).values():
            if hasattr(kept, "cache_clear"):
                kept.cache_clear()

    def buttons(self) -> list[Button]:
        """Its buttons for the bottom bar. If there are any, they take the place of the game's."""
        return []

    def draw_list(self, gui: Gui, room: Rect) -> int | None:
        """Draws a list at the head of the side panel. Returns its bottom, or None if there is none."""
        return None

    def subject(self) -> str | None:
        """The team whose sheet is shown, unless another is selected."""
        return self.table.actor or next(iter(self.highlighted()), None)


class TeamTool(Tool):
    """A tool that asks about one `team` where it stands. Cancelling goes back to moving it."""

    def __init__(self, table: Tabletop, team: str) -> None:
        super().__init__(table)
        self.team = team

    def cancel(self) -> bool:
        self.table.choose("move")
        return True

    def highlighted(self) -> Collection[str]:
        return (self.team,)

    def keep_visible(self) -> Collection[Point]:
        return [base.at for base in self.view.standing[self.team].values()]
