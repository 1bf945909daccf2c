"""The bases, markers and objectives of a view, and their labels."""

from collections.abc import Collection, Mapping

import shapely
from pygame import Rect

from vtt.drawing import tokens
from vtt.drawing.games import look_of
from vtt.drawing.labels import Label, counters_beside, label_beside
from vtt.drawing.liveries import livery_of
from vtt.drawing.palette import BRASS, INK, PAPER, PAPER_TEXT, TEXT
from vtt.drawing.pen import Pen
from vtt.engine.position import Position
from vtt.engine.victory import holder
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Pose
from vtt.wording.names import Names

# Below this many design pixels to a unit of length, a name on every unit would bury the table.
_ROOMY_ZOOM = 17


def marker_footprints(view: Position) -> dict[str, Footprint]:
    return look_of(view).markers()


def faces_a_way(view: Position, figure: str) -> bool:
    return view.figures[figure].profile.base.shape != "round" or look_of(view).has_arc(figure)


def glyph_of(view: Position, figure: str) -> str:
    return look_of(view).glyph(figure)


def occupied_buildings(view: Position, others: Collection[Footprint] = ()) -> frozenset[str]:
    """They are drawn without their roofs."""
    spots = [base.at for base in (*view.footprints.values(), *marker_footprints(view).values(), *others)]
    buildings = [piece for piece in view.setup.table.pieces if piece.traits.look == "building"]
    return frozenset(
        piece.id for piece in buildings if spots and shapely.intersects_xy(piece.shape, spots).any()
    )


def draw_base(pen: Pen, view: Position, figure: str, pose: Pose, style: tokens.Style = "solid") -> None:
    base, zoom = view.figures[figure].profile.base, pen.viewport.zoom
    bounds = pen.bounds(Footprint(base, pose))
    if bounds.inflate(20, 20).colliderect(pen.frame):
        livery = look_of(view).livery(figure)
        size, facing = (round(base.length * zoom), round(base.width * zoom)), round(pose.facing)
        glyph, pointed = glyph_of(view, figure), faces_a_way(view, figure)
        pen.canvas.put(
            tokens.base(base.shape, *size, facing, livery, glyph, style, pointed), pen.pixel(pose.at)
        )
        pen.taken.append(bounds)


def draw_objectives(pen: Pen, view: Position, *, rings: bool = True) -> None:
    for objective in view.setup.objectives:
        side = holder(view, objective)
        reach = shapely.Point(objective.at).buffer(view.setup.rules.objective_reach, quad_segs=24)
        livery = livery_of(view.setup, side) if side else None
        ink = livery.text if livery else BRASS
        if rings:
            pen.outline(reach.intersection(view.setup.table.shape), ink, 2, casing=None, dash=(4, 8))
        place = pen.canvas.put(tokens.objective(pen.canvas.px(32)), pen.pixel(objective.at))
        if livery:
            pen.canvas.badge(livery, place.inflate(-place.w / 3, -place.h / 3).topright, 12)
        pen.taken.append(place)


def draw_troops(pen: Pen, view: Position, lit: Collection[str] = ()) -> None:
    """`lit` names teams or figures."""
    look = look_of(view)
    look.draw_under(pen)
    for name, footprint in view.footprints.items():
        shines = name in lit or view.figures[name].team in lit
        draw_base(pen, view, name, footprint.pose, "lit" if shines else "solid")
    look.draw_markers(pen)


def label_troops(
    pen: Pen,
    view: Position,
    names: Names,
    chosen: Collection[str] = (),
    notes: Mapping[str, Label] | None = None,
) -> dict[str, Rect]:
    """`chosen` teams get a paper label; `notes` go under a team's or a marker's name."""
    look, places = look_of(view), {}
    subjects = {**view.standing, **{name: {name: base} for name, base in look.markers().items()}}
    for name in sorted(subjects, key=lambda name: name not in chosen):
        first, *rest = (pen.bounds(base) for base in subjects[name].values())
        if not (whole := first.unionall(rest)).colliderect(pen.frame):
            continue
        fill, ink = (PAPER, PAPER_TEXT) if name in chosen else (INK, TEXT)
        title, counters = look.title(name, names, fill, ink), look.counters(name, names)
        labels = [*look.badges(name), *([notes[name]] if notes and name in notes else [])]
        if name in chosen or look.in_full(name):
            labels.insert(0, title)
        elif notes and name in notes:
            labels[-1] = notes[name]._replace(text=f"{title.text} · {notes[name].text}")
        elif pen.viewport.zoom >= pen.canvas.px(_ROOMY_ZOOM) and not (counters and counters[0].border):
            counters.insert(0, title)
        small = counters_beside(pen, whole, counters, [first, *rest])
        if place := label_beside(pen, whole, labels) or small:
            places[name] = place
    return places
