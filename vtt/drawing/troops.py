"""The bases, markers, dice and objectives of a view, and their labels."""

from collections.abc import Collection, Mapping

import shapely
from pygame import Rect

from vtt.drawing import tokens
from vtt.drawing.dice import d6
from vtt.drawing.labels import Label, label_beside
from vtt.drawing.palette import BRASS, EXPOSED, INK, LIVERIES, PAPER, PAPER_TEXT, PINNED, TEXT, WHITE, Livery
from vtt.drawing.pen import Pen
from vtt.engine.setup import Setup
from vtt.engine.victory import holder
from vtt.geometry.bases import Base, Footprint
from vtt.geometry.points import Pose
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.wording.names import Names
from vtt.wording.terms import capital, term

# A marker is drawn a little larger than the base that it counts as.
_MARKER_SIZE = 1.3


def livery_of(setup: Setup, side: str) -> Livery:
    return LIVERIES[side != setup.sides[0].id]


def marker_footprints(view: Skirmish) -> dict[str, Footprint]:
    """Those of the markers with nothing shown under them."""
    size = Base.round(view.setup.probe((0, 0)).base.length * _MARKER_SIZE)
    return {name: Footprint(size, Pose(*marker.at)) for name, marker in view.unknown.items()}


def faces_a_way(view: Skirmish, figure: str) -> bool:
    profile = view.figures[figure].profile
    return profile.base.shape != "round" or any(weapon.arc is not None for weapon in profile.weapons)


def glyph_of(view: Skirmish, figure: str) -> str:
    unit, glyph = view.units[view.figures[figure].unit], view.figures[figure].profile.glyph
    return "help" if unit.dummy else "leader" if unit.leader and glyph == "rifle" else glyph


def occupied_buildings(view: Skirmish, others: Collection[Footprint] = ()) -> frozenset[str]:
    """They are drawn without their roofs."""
    spots = [base.at for base in (*view.footprints.values(), *marker_footprints(view).values(), *others)]
    buildings = [piece for piece in view.setup.table.pieces if piece.traits.look == "building"]
    return frozenset(
        piece.id for piece in buildings if spots and shapely.intersects_xy(piece.shape, spots).any()
    )


def draw_base(pen: Pen, view: Skirmish, figure: str, pose: Pose, style: tokens.Style = "solid") -> None:
    base, zoom = view.figures[figure].profile.base, pen.viewport.zoom
    bounds = pen.bounds(Footprint(base, pose))
    if bounds.inflate(20, 20).colliderect(pen.frame):
        livery = livery_of(view.setup, view.figures[figure].side)
        size, facing = (round(base.length * zoom), round(base.width * zoom)), round(pose.facing)
        glyph, pointed = glyph_of(view, figure), faces_a_way(view, figure)
        pen.canvas.put(
            tokens.base(base.shape, *size, facing, livery, glyph, style, pointed), pen.pixel(pose.at)
        )
        pen.taken.append(bounds)


def draw_objectives(pen: Pen, view: Skirmish) -> None:
    for objective in view.setup.objectives:
        side = holder(view, objective)
        reach = shapely.Point(objective.at).buffer(view.rules.objective_reach, quad_segs=24)
        livery = livery_of(view.setup, side) if side else None
        ink = livery.text if livery else BRASS
        pen.outline(reach.intersection(view.setup.table.shape), ink, 2, casing=None, dash=(4, 8))
        place = pen.canvas.put(tokens.objective(pen.canvas.px(32)), pen.pixel(objective.at))
        if livery:
            pen.canvas.badge(livery, place.inflate(-place.w / 3, -place.h / 3).topright, 12)
        pen.taken.append(place)


def draw_troops(pen: Pen, view: Skirmish, lit: Collection[str] = ()) -> None:
    """`lit` names teams or figures."""
    for marker, team in view.under.items():
        huddle = shapely.union_all([base.outline() for base in view.standing[team].values()]).convex_hull
        ink = livery_of(view.setup, view.markers[marker].side).text
        pen.outline(huddle.buffer(4 / pen.viewport.zoom), ink, 2, dash=(5, 7))
    for name, footprint in view.footprints.items():
        shines = name in lit or view.figures[name].team in lit
        draw_base(pen, view, name, footprint.pose, "lit" if shines else "solid")
    for name, footprint in marker_footprints(view).items():
        size = round(footprint.base.length * pen.viewport.zoom)
        if name in view.active:
            pen.dot(footprint.at, size / 2 / pen.canvas.scale + 3, WHITE)
        sprite = tokens.marker(size, livery_of(view.setup, view.unknown[name].side))
        pen.canvas.put(sprite, pen.pixel(footprint.at))
        pen.taken.append(pen.bounds(footprint))


def draw_pa_dice(pen: Pen, view: Skirmish) -> dict[str, Rect]:
    """B3: in the middle of each active team, or as near to it as its bases leave room for."""
    size = round(min(max(2.2 * pen.viewport.zoom, pen.canvas.px(22)), pen.canvas.px(40)))
    places = {}
    for team in (team for unit in view.active for team in view.teams_in(unit)):
        middle = Rect(pen.pixel(view.centre(team)), (0, 0)).inflate(size, size)
        offsets = sorted(
            ((x, y) for x in range(-6, 7) for y in range(-6, 7)), key=lambda o: o[0] ** 2 + o[1] ** 2
        )
        tries = (middle.move(x * size / 3, y * size / 3) for x, y in offsets)
        place = next((rect for rect in tries if rect.inflate(-6, -6).collidelist(pen.taken) < 0), middle)
        pen.canvas.put(d6(view.teams[team].pa, size), place.center)
        if not view.teams[team].pa:
            pen.canvas.text("0", place.center, size * 0.6 / pen.canvas.scale, bold=True, anchor="center")
        pen.taken.append(place)
        places[team] = place
    return places


def label_troops(
    pen: Pen,
    view: Skirmish,
    names: Names,
    chosen: Collection[str] = (),
    notes: Mapping[str, Label] | None = None,
) -> dict[str, Rect]:
    """`chosen` teams get a paper label; `notes` go under a team's or a marker's name."""
    places = {}
    subjects = {**view.standing, **{name: {name: base} for name, base in marker_footprints(view).items()}}
    for name in sorted(subjects, key=lambda name: name not in chosen):
        side = view.teams[name].side if name in view.teams else view.unknown[name].side
        fill, ink = (PAPER, PAPER_TEXT) if name in chosen else (INK, TEXT)
        title = Label(names.of(name), fill, ink, livery_of(view.setup, side))
        if name in view.teams and (marker := view.teams[name].marker):
            title = Label(f"{title.text} · {names.of(marker)}", fill, ink, icon="hide")
        labels = [title, *_badges(view, name)]
        labels += [notes[name]] if notes and name in notes else []
        first, *rest = (pen.bounds(base) for base in subjects[name].values())
        if place := label_beside(pen, first.unionall(rest), labels):
            places[name] = place
    return places


def _badges(view: Skirmish, name: str) -> list[Label]:
    team, badges = view.teams.get(name), []
    if team and team.state != "steady":
        fill, ink = (PINNED, PAPER_TEXT) if team.state == "pinned" else (EXPOSED, WHITE)
        badges.append(Label(capital(term(team.state)), fill, ink, icon=team.state))
    return badges
