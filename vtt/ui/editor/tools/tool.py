"""What the pointer does on the table, and what the side panel offers meanwhile."""

from vtt.drawing.table.pen import Pen
from vtt.geometry.points import Point
from vtt.ui.editor.rows import Sheet
from vtt.ui.play.table.gestures import Hand


class Tool(Hand):
    @property
    def half_done(self) -> bool:
        """Whether it has a step to take back."""
        return False

    def hint(self) -> str:
        raise NotImplementedError

    def fill(self, sheet: Sheet) -> None:
        """An errand leaves the panel to the tool that sent it."""

    def draw(self, pen: Pen) -> None:
        """Over the table."""

    def click(self, point: Point) -> None: ...

    def take_back(self) -> bool:
        """The last step of what is half done. Returns whether there was one."""
        return False

    def finish(self) -> None: ...

    def turn(self, degrees: float) -> bool:
        return False
