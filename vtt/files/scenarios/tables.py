"""Building the table, the sides and the objectives from a scenario's forms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import shapely

from vtt.catalogue import GAMES
from vtt.engine.setup import Edge, Exit, Objective, Side
from vtt.engine.terrain import KINDS, LengthUnit, Opening, Picture, Piece, Table, TerrainKind, Theme
from vtt.files.documents.forms import (
    HeightsForm,
    KindForm,
    OpeningForm,
    PieceForm,
    ScenarioForm,
    SideForm,
    TraitsForm,
)
from vtt.files.maps.pictures import LoadedPicture
from vtt.files.text.problems import Keys, Problem, key_path, unknown
from vtt.geometry.points import Point, between
from vtt.wording.language import N_, _
from vtt.wording.numbers import suggestion

# How far an opening may be written from its wall, in the table's unit.
SNAP = 0.5
ZONE_DEPTH = 0.2

_USUAL_SIDES = ("blue", "red")
# In every language, since a game that is saved in one may go on in another.
COLOURS = ({"en": "Blue", "fr": "Bleu"}, {"en": "Orange", "fr": "Orange"})


class ProblemCollector:
    """Collects the problems of one file, so that they are reported together."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._ids: set[str] = set()

    def add(self, keys: Keys, cause: str) -> None:
        self.problems.append(Problem(key_path(keys), cause))

    def claim(self, keys: Keys, space: str, name: str) -> None:
        """Takes an id among those of one `space`, such as "unit", and reports it if it is already used."""
        if f"{space}/{name}" in self._ids:
            self.add(keys, _("The id “{name}” is already used.", name=name))
        self._ids.add(f"{space}/{name}")


def build_kinds(forms: Mapping[str, KindForm], findings: ProblemCollector) -> dict[str, TerrainKind]:
    """The standard kinds, with a file's changes and additions."""
    kinds = dict(KINDS)
    for name, kind in forms.items():
        if (kind.like or name) in kinds:
            kinds[name] = _changed(kinds[kind.like or name], kind)
        elif kind.like:
            findings.add(
                ["kinds", name, "like"], unknown(N_("Unknown kind “{name}”."), kind.like, list(kinds))
            )
        else:
            cause = _("A new kind needs “like”, the kind that it starts from.")
            findings.add(["kinds", name], f"{cause} {suggestion(name, list(kinds))}")
    return kinds


def build_table(form: ScenarioForm, unit: LengthUnit, theme: Theme, findings: ProblemCollector) -> Table:
    """The table, with its terrain and its picture. `theme` is for a table that gives none."""
    kinds = build_kinds(form.kinds, findings)
    pieces = []
    for index, piece in enumerate(form.terrain):
        keys: Keys = ["terrain", index]
        name = piece.id or f"{piece.kind}-{index + 1}"
        findings.claim([*keys, "id"], "solid", name)
        if piece.kind not in kinds:
            findings.add([*keys, "kind"], unknown(N_("Unknown kind “{name}”."), piece.kind, list(kinds)))
        elif built := _piece(name, piece, _changed(kinds[piece.kind], piece), keys, findings):
            pieces.append(_laid(built, piece, form, keys, findings))
    size = form.table
    return Table(
        size.width, size.height, unit, tuple(pieces), size.theme or theme, _picture(form), size.wind % 360
    )


def side_ids(form: ScenarioForm) -> list[str]:
    """The ids of a scenario's two sides, which it may leave to their defaults."""
    given = [side.id for side in getattr(form, "sides", ())]
    return [*given, *(name for name in _USUAL_SIDES if name not in given)][:2]


def _is_a_side(name: str | None, form: ScenarioForm, keys: Keys, findings: ProblemCollector) -> bool:
    """Whether a key `side` is given, and is sound. Its fault goes in `findings`."""
    if name is not None and name not in side_ids(form):
        findings.add([*keys, "side"], unknown(N_("Unknown side “{name}”."), name, side_ids(form)))
    return name in side_ids(form)


def _laid(
    piece: Piece, form: PieceForm, scenario: ScenarioForm, keys: Keys, findings: ProblemCollector
) -> Piece:
    """B22: the piece with its secret, if it has one and can keep it."""
    key = "hidden" if form.hidden else "dummy"
    if not _is_a_side(form.side, scenario, keys, findings) or not (form.hidden or form.dummy):
        if form.side is None and (form.hidden or form.dummy):
            findings.add([*keys, key], _("Say in “side” who laid it, and so knows its secret."))
        return piece
    if not GAMES[scenario.ruleset].keeps_secrets:
        findings.add([*keys, key], _("Nothing is secret in this game."))
    elif form.hidden and form.dummy:
        findings.add([*keys, key], _("A dummy is there to be seen, so it cannot be hidden."))
    elif not piece.traits.is_plain:
        findings.add(
            [*keys, key], _("Only ground that leaves movement, sight and cover alone can be a secret.")
        )
    else:
        return replace(piece, side=form.side or "", hidden=form.hidden, dummy=form.dummy)
    return piece


def _picture(scenario: ScenarioForm) -> Picture | None:
    if not isinstance(form := scenario.picture, LoadedPicture):
        return None
    return Picture(form.content, form.at, form.width, form.height, form.angle)


def _changed(kind: TerrainKind, form: TraitsForm) -> TerrainKind:
    keys = {*TraitsForm.model_fields, *HeightsForm.model_fields}
    return replace(kind, **form.model_dump(include=keys, exclude_none=True))


def _piece(
    name: str, form: PieceForm, traits: TerrainKind, keys: Keys, findings: ProblemCollector
) -> Piece | None:
    """A piece of terrain, or None if it has a fault, which goes in `findings`."""
    points = tuple(form.points)
    if len(set(points)) < 2:
        findings.add([*keys, "points"], _("“{name}” has no length.", name=name))
        return None
    if traits.shape == "line" and (form.width or traits.movement in ("road", "difficult", "impassable")):
        findings.add(keys, _("“{name}” is a line, which has no width and no ground of its own.", name=name))
        return None
    if form.width:
        strip = shapely.LineString(points).buffer(form.width / 2, quad_segs=3, cap_style="flat")
        if not isinstance(strip, shapely.Polygon) or strip.interiors:
            findings.add([*keys, "points"], _("“{name}” makes a loop: draw it as two pieces.", name=name))
            return None
        points = tuple((x, y) for x, y in strip.exterior.coords[:-1])
    if traits.shape == "area" and not _is_area(points, name, [*keys, "points"], findings):
        return None
    piece = Piece(name, form.kind, traits, points)
    if not _has_sound_heights(piece, form, keys, findings):
        return None
    if form.openings and not piece.is_obstacle:
        findings.add([*keys, "openings"], _("Only a building or a wall has openings."))
        return None
    openings = (_opening(piece, o, [*keys, "openings", i], findings) for i, o in enumerate(form.openings))
    return replace(piece, openings=tuple(filter(None, openings)))


def _has_sound_heights(piece: Piece, form: PieceForm, keys: Keys, findings: ProblemCollector) -> bool:
    """T13: whether the piece can have the heights that it has. If not, the fault goes in `findings`."""
    traits, name = piece.traits, piece.id
    if traits.elevation and traits.shape == "line":
        findings.add(
            [*keys, "elevation"],
            _("“{name}” is a line, which raises no ground. Give it a “height”.", name=name),
        )
    elif traits.storeys > 1 and not piece.floor.area:
        findings.add(
            [*keys, "storeys"], _("“{name}” is straight, so it has no floor. Give it a corner.", name=name)
        )
    elif form.sight_depth and (traits.sight, traits.shape) != ("unless-inside", "area"):
        cause = _("Only an area that is seen into but not through has a depth of sight.")
        findings.add([*keys, "sight_depth"], cause)
    else:
        return True
    return False


def _is_area(points: Sequence[Point], name: str, keys: Keys, findings: ProblemCollector) -> bool:
    """Whether the points make a valid polygon. If not, the fault goes in `findings`."""
    if len(set(points)) < 3:
        findings.add(keys, _("“{name}” is an area, and needs at least three corners.", name=name))
    elif not shapely.Polygon(points).is_valid:
        findings.add(keys, _("The outline of “{name}” crosses itself, or encloses nothing.", name=name))
    else:
        return True
    return False


def _opening(piece: Piece, form: OpeningForm, keys: Keys, findings: ProblemCollector) -> Opening | None:
    """An opening, moved onto the nearest straight stretch of the outline; or None, if it is too far."""
    corners = list(piece.outline.coords)
    walls = [shapely.LineString(pair) for pair in pairwise(corners) if pair[0] != pair[1]]
    ends = [shapely.Point(point) for point in form.points]
    middle = shapely.Point(between(*form.points, 0.5))
    # Along a wall drawn with corners in line, an opening may span several stretches.
    if max(piece.outline.distance(point) for point in (*ends, middle)) < 1e-9 and len(set(form.points)) > 1:
        return Opening(form.kind, form.points)
    wall = min(walls, key=lambda line: max(line.distance(end) for end in ends))
    start, end = (wall.interpolate(wall.project(point)) for point in ends)
    if max(wall.distance(point) for point in ends) > SNAP or start.distance(end) < 0.01:
        findings.add(keys, _("This opening does not lie along one wall of “{name}”.", name=piece.id))
        return None
    return Opening(form.kind, ((start.x, start.y), (end.x, end.y)))


def build_objectives(form: ScenarioForm, table: Table, findings: ProblemCollector) -> tuple[Objective, ...]:
    for index, objective in enumerate(form.objectives):
        if not shapely.intersects_xy(table.shape, *objective.at):
            findings.add(["objectives", index, "at"], _("This objective is off the table."))
        _is_a_side(objective.side, form, ["objectives", index], findings)
    return tuple(Objective(**{**dict(each), "side": each.side or ""}) for each in form.objectives)


def build_sides(forms: Sequence[SideForm], table: Table, findings: ProblemCollector) -> tuple[Side, Side]:
    """The two sides, with their names, edges and deployment zones.

    A scenario with no units may leave its sides out.
    """
    spare = [SideForm(id=name) for name in _USUAL_SIDES if name not in [form.id for form in forms]]
    first, second = [*forms, *spare][:2]
    edges: tuple[Edge, Edge] = (first.edge or "left", second.edge or "right")
    sides = []
    for index, form in enumerate((first, second)):
        findings.claim(["sides", index, "id"], "side", form.id)
        zone = tuple(form.zone or _strip(table, edges[index]))
        keys: Keys = ["sides", index, "zone"]
        if (
            _is_area(zone, form.id, keys, findings)
            and not shapely.Polygon(zone).intersection(table.shape).area
        ):
            findings.add(keys, _("This deployment zone is off the table."))
        nameless = COLOURS[index] if form.id in _USUAL_SIDES else form.id
        way_out = Exit(**dict(form.exit)) if form.exit else None
        sides.append(Side(id=form.id, name=form.name or nameless, edge=edges[index], zone=zone, exit=way_out))
    return sides[0], sides[1]


def _strip(table: Table, edge: Edge) -> list[Point]:
    """The usual deployment zone: a strip along that edge."""
    width, height = table.width, table.height
    left, top, right, bottom = {
        "left": (0, 0, width * ZONE_DEPTH, height),
        "right": (width * (1 - ZONE_DEPTH), 0, width, height),
        "top": (0, 0, width, height * ZONE_DEPTH),
        "bottom": (0, height * (1 - ZONE_DEPTH), width, height),
    }[edge]
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
