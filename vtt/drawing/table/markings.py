"""What a game adds to the troops on the table."""

from collections.abc import Mapping
from itertools import count
from typing import ClassVar, Generic

from pygame import Rect, Surface

from vtt.catalogue import game_of
from vtt.drawing.canvas.palette import WHITE, Colour, SideColours
from vtt.drawing.table import tokens
from vtt.drawing.table.labels import Label
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import figure_colours_of, side_colours_of
from vtt.engine.figure_index import IdentityCache
from vtt.engine.steps import P
from vtt.geometry.bases import Footprint
from vtt.wording.names import Names

_RANKS = IdentityCache[dict[str, int]](4)


class Markings(Generic[P]):
    """The counters, markers and labels that a game draws with a view's figures.

    Each game has a subclass. This one adds nothing.
    """

    # Whether a full label is large even on a crowded table.
    named_large: ClassVar[bool] = True

    def __init__(self, view: P) -> None:
        self.view = view

    def markers(self) -> dict[str, Footprint]:
        """The footprints of the pieces that are picked and labelled like teams, and are not figures."""
        return {}

    def side_of(self, name: str) -> str:
        """The side that owns a unit, a team or a marker."""
        return self.view.owners[name]

    def glyph(self, figure: str) -> str:
        """The name of the emblem on a figure's base."""
        return self.view.figures[figure].profile.glyph

    def colours(self, figure: str) -> SideColours:
        """The colours of a figure's base, as the game stands."""
        return figure_colours_of(self.view, figure)

    def has_arc(self, figure: str) -> bool:
        """Whether a figure's facing matters even on a round base."""
        return False

    def faces_a_way(self, figure: str) -> bool:
        """Whether a figure's facing matters, and so is shown."""
        return self.view.figures[figure].profile.base.shape != "round" or self.has_arc(figure)

    def sprite(self, figure: str, facing: float, zoom: float, style: tokens.Style) -> Surface:
        """The sprite of a figure's base, at `zoom` pixels to a unit of length."""
        base = self.view.figures[figure].profile.base
        pointed = self.faces_a_way(figure)
        size = round(base.length * zoom), round(base.width * zoom)
        return tokens.base(
            base.shape, *size, round(facing), self.colours(figure), self.glyph(figure), style, pointed
        )

    def draw_under(self, pen: Pen) -> None:
        """Draws what lies under the bases, just before them."""

    def draw_markers(self, pen: Pen, bases: Mapping[str, Rect]) -> None:
        """Draws what lies on the `bases` that are in sight, just after them and under any ghosts."""

    def draw_over(self, pen: Pen) -> None:
        """Draws dice and counters, after the ghosts and before the labels."""

    def title(self, name: str, names: Names, fill: Colour, ink: Colour) -> Label:
        """The label that names a team or a marker."""
        return Label(names.of(name), fill, ink, side_colours_of(self.view.setup, self.side_of(name)))

    def rank(self, team: str) -> int:
        """A team's place among those of its side that the view shows, from 0."""
        return _RANKS.get(self.view.figures, None, self._ranks)[team]

    def _ranks(self) -> dict[str, int]:
        sides = {figure.team: figure.side for figure in self.view.figures.values()}
        counts = {side: count() for side in self.view.setup.side}
        return {team: next(counts[side]) for team, side in sides.items()}

    def tag(self, name: str, names: Names) -> Label:
        """The shortest label of a team or a marker: its initials."""
        initials = "".join(word if word.isdigit() else word[0] for word in names.of(name).split())
        return Label(initials[:4].upper(), side_colours_of(self.view.setup, self.side_of(name)).deep, WHITE)

    def badges(self, name: str) -> list[Label]:
        """The labels that go under the name of a team or a marker."""
        return []

    def in_full(self, name: str) -> bool:
        """Whether a team or a marker has a full label even when nobody is looking at it."""
        return True

    def counters(self, name: str, names: Names) -> list[Label]:
        """The small labels that make one row beside a team or a marker."""
        return []


def markings_of(view: P) -> Markings[P]:
    """The markings of the view's game."""
    return game_of(view).markings()(view)
