"""Threat rings: how far a team can move, charge and shoot, over open ground."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from vtt.drawing.canvas.palette import BRASS, GOOD, INK, Colour, rgb
from vtt.drawing.table.auras import ground_round, label_rim
from vtt.drawing.table.labels import Label
from vtt.drawing.table.pen import DASHED, Dash, Pen
from vtt.engine.position import Position

Kind = Literal["move", "charge", "shoot", "command"]

# Each kind has a dash of its own as well as a colour.
_STYLES: dict[Kind, tuple[Colour, Dash | None]] = {
    "move": (GOOD, None),
    "charge": (rgb("#FF7A6B"), DASHED),
    "shoot": (BRASS, (2, 6)),
    "command": (rgb("#D3E7FF"), (14, 5)),
}


class Threat(NamedTuple):
    """One ring, `reach` from the edges of the team's bases, and its label."""

    kind: Kind
    reach: float
    words: str


def draw_threats(pen: Pen, view: Position, team: str, threats: Sequence[Threat]) -> None:
    for kind, reach, _words in threats:
        colour, dash = _STYLES[kind]
        ground = ground_round(view, team, reach)
        if kind == "move":
            pen.tint(ground, colour, 0.12)
        pen.outline(ground, colour, 2, dash=dash)


def label_threats(pen: Pen, view: Position, team: str, threats: Sequence[Threat]) -> None:
    """Labels each ring on its rim."""
    for kind, reach, words in threats:
        label_rim(pen, view, team, reach, [Label(words, _STYLES[kind][0], INK, icon=kind)])
