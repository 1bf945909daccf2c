"""The auras of special rules, as rings round their bearers."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache

import shapely
from pygame import Rect
from shapely.geometry.base import BaseGeometry

from vtt.analysis.rules_in_play import team_auras, terrain_auras
from vtt.drawing.canvas.palette import PAPER, WHITE
from vtt.drawing.table.labels import Label, counters_beside
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.position import Position
from vtt.geometry.bases import Footprint
from vtt.wording.special_rules.names import rule_name

# More faint rings than this would be a tangle, so then only those that are asked for show.
_CROWD = 8


@lru_cache(maxsize=128)
def ground_within(bases: tuple[Footprint, ...], reach: float, table: BaseGeometry) -> BaseGeometry:
    """The part of the table within `reach` of some bases."""
    return shapely.union_all([base.core().buffer(base.base.rounding + reach, 20) for base in bases]) & table


@lru_cache(maxsize=64)
def _round_piece(shape: BaseGeometry, reach: float, table: BaseGeometry) -> BaseGeometry:
    return shape.buffer(reach, 12) & table


def _rings(view: Position) -> dict[tuple[str, float], list[str]]:
    """The rules of each ring, by its team and its reach."""
    rings: dict[tuple[str, float], list[str]] = {}
    for rule, team, reach in team_auras(view):
        rings.setdefault((team, reach), []).append(rule)
    return rings


def ground_round(view: Position, team: str, reach: float) -> BaseGeometry:
    """The part of the table within `reach` of a team."""
    return ground_within(tuple(view.standing[team].values()), reach, view.setup.table.shape)


def draw_auras(pen: Pen, view: Position, chosen: Collection[str] = ()) -> None:
    """Draws the auras of the `chosen` teams, and faintly the others, under the bases."""
    table, rings = view.setup.table, _rings(view)
    for _rule, piece, reach in terrain_auras(view):
        ground = _round_piece(table.piece[piece].shape, reach, table.shape)
        pen.outline(ground, PAPER, 1, casing=None, dash=(3, 6))
    for team, reach in rings:
        colours = side_colours_of(view.setup, view.owners[team])
        if team in chosen:
            pen.tint(ground_round(view, team, reach), colours.field, 0.1)
            pen.outline(ground_round(view, team, reach), colours.text, 2, casing=colours.deep)
        elif len(rings) <= _CROWD:
            pen.outline(ground_round(view, team, reach), colours.hatch, 1, casing=None, dash=(9, 4))


def label_auras(pen: Pen, view: Position, chosen: Sequence[str]) -> None:
    """Names the rules of the `chosen` teams' rings, each on its rim."""
    for (team, reach), rules in _rings(view).items():
        if team in chosen:
            deep = side_colours_of(view.setup, view.owners[team]).deep
            labels = [Label(rule_name(view, rule), deep, WHITE, icon="aura") for rule in rules[:3]]
            label_rim(pen, view, team, reach, labels)


def label_rim(pen: Pen, view: Position, team: str, reach: float, labels: Sequence[Label]) -> None:
    """Labels a team's ring on its rim, towards the middle of the view; or by the team, if no rim shows."""
    rim = shapely.get_coordinates(ground_round(view, team, reach))
    inside = shapely.contains_xy(view.setup.table.shape, *rim.T)
    shown = [p for p in map(pen.pixel, rim[inside].tolist()) if pen.frame.inflate(-40, -40).collidepoint(p)]
    shown.sort(key=lambda pixel: math.dist(pixel, pen.frame.center))
    for pixel in shown[::5] or [pen.pixel(view.centre(team))]:
        if counters_beside(pen, Rect(pixel, (2, 2)), labels):
            return
