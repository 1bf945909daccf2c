"""What the pointer does on the table, and what the side panel offers meanwhile."""

from vtt.drawing.table.pen import Pen
from vtt.geometry.points import Point
from vtt.ui.editor.rows import RowLayout
from vtt.ui.play.table.gestures import DragHandler


class EditorTool(DragHandler):
    """A tool of the editor: what the mouse and keys do on the table, and the rows of the side panel."""

    @property
    def half_done(self) -> bool:
        """Whether it has a step to take back."""
        return False

    def hint(self) -> str:
        """What the bottom bar tells the player to do next."""
        raise NotImplementedError

    def fill(self, layout: RowLayout) -> None:
        """Adds its rows to the side panel. A temporary tool's show only if whatever started it asks."""

    def draw(self, pen: Pen) -> None:
        """Draws what it shows over the table."""

    def click(self, point: Point) -> None:
        """Acts on a left click that did not become a drag."""

    def take_back(self) -> bool:
        """Takes back the last step of what is half done. Returns whether there was one."""
        return False

    def finish(self) -> None:
        """Completes what is half done, when Enter is pressed."""

    def turn(self, degrees: float) -> bool:
        """Turns what it is about to put down. Returns whether there is any such thing."""
        return False
