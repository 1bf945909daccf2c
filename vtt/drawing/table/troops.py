"""The bases, markers and objectives of a view, and their labels."""

from collections.abc import Collection, Mapping
from functools import lru_cache, partial

import numpy as np
import shapely
from pygame import Rect
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import BRASS, INK, PAPER, PAPER_TEXT, TEXT
from vtt.drawing.table import tokens
from vtt.drawing.table.labels import Label, counters_beside, label_beside
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.rule_tokens import token_labels
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.sprites import sprites_of
from vtt.engine.position import Position
from vtt.engine.victory import holder
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose
from vtt.wording.names import Names

# Below this many design pixels to a unit of length, a name on every unit would bury the table.
_ROOMY_ZOOM = 17


def marker_footprints(view: Position) -> dict[str, Footprint]:
    """The footprint of each marker that the view shows in place of figures."""
    return markings_of(view).markers()


def faces_a_way(view: Position, figure: str) -> bool:
    """Whether a figure's facing matters, and so is shown."""
    return markings_of(view).faces_a_way(figure)


def glyph_of(view: Position, figure: str) -> str:
    """The name of the emblem on a figure's base."""
    return markings_of(view).glyph(figure)


def occupied_buildings(view: Position, others: Collection[Footprint] = ()) -> frozenset[str]:
    """The ids of the buildings that hold a figure, a marker or one of `others`.

    They are drawn without their roofs.
    """
    buildings = [piece for piece in view.setup.table.pieces if piece.traits.look == "building"]
    bases = (*view.footprints.values(), *marker_footprints(view).values(), *others) if buildings else ()
    xs, ys = np.array([base.pose[:2] for base in bases]).reshape(-1, 2).T
    return frozenset(piece.id for piece in buildings if shapely.intersects_xy(piece.shape, xs, ys).any())


def draw_base(pen: Pen, view: Position, figure: str, pose: Pose, style: tokens.Style = "solid") -> None:
    """Draws one figure's base at any pose, if that is in sight."""
    bounds = pen.bounds(Footprint(view.figures[figure].profile.base, pose))
    if bounds.inflate(20, 20).colliderect(pen.frame):
        pen.canvas.put(
            markings_of(view).sprite(figure, pose.facing, pen.viewport.zoom, style), pen.pixel(pose.at)
        )
        pen.taken.append(bounds)


def draw_objectives(pen: Pen, view: Position, *, rings: bool = True) -> None:
    """Draws each objective with its holder's badge, and with `rings`, the range that it is held from."""
    for objective in view.setup.objectives:
        side = holder(view, objective)
        colours = side_colours_of(view.setup, side) if side else None
        ink = colours.text if colours else BRASS
        if rings:
            reach = _reach(objective.at, view.setup.rules.objective_reach, view.setup.table.shape)
            pen.outline(reach, ink, 2, casing=None, dash=(4, 8))
        place = pen.canvas.put(tokens.objective(pen.canvas.px(32)), pen.pixel(objective.at))
        if colours:
            pen.canvas.badge(colours, place.inflate(-place.w / 3, -place.h / 3).topright, 12)
        pen.taken.append(place)


@lru_cache(maxsize=32)
def _reach(objective: Point, radius: float, table: BaseGeometry) -> BaseGeometry:
    """The part of the table within `radius` of an objective."""
    return shapely.Point(objective).buffer(radius, quad_segs=24) & table


def draw_troops(pen: Pen, view: Position, lit: Collection[str] = ()) -> None:
    """Draws the view's bases and markers. The teams or figures named in `lit` have a halo."""
    markings, sprites = markings_of(view), sprites_of(view)
    markings.draw_under(pen)
    pen.canvas.surface.fblits(sprites.blits(pen, lit))
    pen.taken += sprites.figures(pen).values()
    markings.draw_markers(pen, sprites.figures(pen))


def label_troops(
    pen: Pen,
    view: Position,
    names: Names,
    chosen: Collection[str] = (),
    notes: Mapping[str, Label] | None = None,
) -> dict[str, Rect]:
    """Labels the teams and markers in sight, and returns where each one's label is.

    `chosen` teams get a paper label; `notes` go under a team's or a marker's name.
    """
    markings = markings_of(view)
    places = {}
    subjects = sprites_of(view).teams(pen) | {
        name: [pen.bounds(base)] for name, base in markings.markers().items()
    }
    roomy = pen.viewport.zoom >= pen.canvas.px(_ROOMY_ZOOM)
    for name in sorted(subjects, key=lambda name: name not in chosen):
        first, *rest = subjects[name]
        if not (whole := first.unionall(rest)).colliderect(pen.frame):
            continue
        fill, ink = (PAPER, PAPER_TEXT) if name in chosen else (INK, TEXT)
        title = partial(markings.title, name, names, fill, ink)
        counters = markings.counters(name, names)
        labels = [*markings.badges(name), *([notes[name]] if notes and name in notes else [])]
        if name in chosen or markings.in_full(name):
            labels.insert(0, title())
        elif notes and name in notes:
            labels[-1] = notes[name]._replace(text=f"{title().text} · {notes[name].text}")
        elif roomy and not (counters and counters[0].border):
            counters.insert(0, title())
        small = counters_beside(pen, whole, counters, [first, *rest])
        place = label_beside(pen, whole, labels) or small
        counters_beside(pen, whole, token_labels(view, name))
        if place:
            places[name] = place
    return places
