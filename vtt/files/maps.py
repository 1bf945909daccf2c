"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt), made into scenarios with no units."""

import base64
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import shapely
from pydantic import BeforeValidator, ConfigDict, Field

from vtt.engine.terrain import MILLIMETRES
from vtt.files.forms import FORMAT, LARGEST_TABLE, MOST_CORNERS, MOST_PIECES, Form, Number, validated
from vtt.files.map_walls import Line, Tolerances, crosses_more_than, traced
from vtt.files.parsing import decoded, parse_json, read_bytes
from vtt.files.pictures import Fitted, fitted, store
from vtt.files.problems import BadInput, Problem, bad_input
from vtt.rulesets.catalogue import RULESETS
from vtt.wording.language import _, ngettext
from vtt.wording.numbers import decimal

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
LARGEST_MEGABYTES = 100
MOST_POINTS = 100_000

# In millimetres: the detail that outlines keep, and a way for a base of 32 mm.
_DETAIL, _DOORWAY = 1.27, 35.0
# In squares.
_GAP = 0.1
_SNIFFED = 2**16
_OPENS = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s]*\{")
_MARKS = re.compile(
    rb'(?<!\\)"(?:(?:pixels_per_grid|map_size|(?:objects_)?line_of_sight)"\s*:|image"\s*:\s*"(?:iVBOR|UklGR|/9j/))'
)
_NullIsEmpty = BeforeValidator(lambda given: [] if given is None else given)


class _Part(Form):
    """Each map maker adds keys of its own."""

    model_config = ConfigDict(extra="ignore")


class _Spot(_Part):
    x: Annotated[Number, Field(ge=-1e6, le=1e6)]
    y: Annotated[Number, Field(ge=-1e6, le=1e6)]


class _Size(_Part):
    x: Annotated[Number, Field(gt=0, le=1e6)]
    y: Annotated[Number, Field(gt=0, le=1e6)]


class _Resolution(_Part):
    map_origin: _Spot = _Spot(x=0, y=0)
    map_size: _Size


class _Portal(_Part):
    bounds: Annotated[list[_Spot], Field(min_length=2)]


class _Map(_Part):
    resolution: _Resolution
    line_of_sight: Annotated[list[list[_Spot]], _NullIsEmpty] = Field(default_factory=list)
    objects_line_of_sight: Annotated[list[list[_Spot]], _NullIsEmpty] = Field(default_factory=list)
    portals: Annotated[list[_Portal], _NullIsEmpty] = Field(default_factory=list)
    image: str | None = None


class MapFile(NamedTuple):
    path: Path
    form: _Map
    picture: Fitted | None


class ImportedMap(NamedTuple):
    document: dict[str, Any]
    warnings: list[str]


def is_map(path: Path) -> bool:
    """By its first bytes and its last, so that a damaged one is still called a map."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(_SNIFFED).replace(b"\0", b"")
            file.seek(max(0, file.seek(0, os.SEEK_END) - _SNIFFED))
            return bool(_OPENS.match(head) and _MARKS.search(head + file.read().replace(b"\0", b"")))
    except OSError:
        return False


def read_map(path: Path) -> MapFile:
    """All that can be known before a game and a scale are chosen. Raises `BadInput`."""
    try:
        form = _read(path)
        return MapFile(path, form, _picture(form.image) if form.image else None)
    except BadInput as error:
        raise BadInput(error.problems, str(path)) from error


def import_map(path: Path, ruleset: str, square: float | None, folder: Path) -> ImportedMap:
    """Its picture is written into `folder`. Raises `BadInput`, and then nothing has been written."""
    return scenario_of(read_map(path), ruleset, square, lambda picture: store(picture, path.stem, folder))


def scenario_of(
    file: MapFile, ruleset: str, square: float | None, keep: Callable[[Fitted], str]
) -> ImportedMap:
    """`square` is in the ruleset's unit, or None for an inch. `keep` names its picture. Raises `BadInput`."""
    (path, form, picture), millimetres = file, MILLIMETRES[RULESETS[ruleset].unit]
    square = MILLIMETRES["in"] / millimetres if square is None else square
    try:
        width, height = _table_size(form.resolution.map_size, square)
        terrain, warnings = _terrain(form, square, shapely.box(0, 0, width, height), millimetres)
    except BadInput as error:
        raise BadInput(error.problems, str(path)) from error
    size = {"width": width, "height": height}
    title = re.sub(r"[_\s\ud800-\udfff-]+", " ", path.stem).strip() or _("Map")
    document = {"format": FORMAT, "ruleset": ruleset, "title": title[0].upper() + title[1:], "table": size}
    if picture is None:
        warnings.append(_("The map holds no picture."))
    else:
        if abs(picture.width / picture.height * height / width - 1) > 0.02:
            warnings.append(_("The picture is not the shape of the map, and is stretched to fit it."))
        document["picture"] = {"file": keep(picture), "at": [0, 0], **size}
    return ImportedMap({**document, "terrain": terrain}, warnings)


def _read(path: Path) -> _Map:
    content = read_bytes(path, LARGEST_MEGABYTES)
    head = content[:_SNIFFED].replace(b"\0", b"")
    if not (_OPENS.match(head) or _MARKS.search(head)):
        raise bad_input("", _not_a_map() if content.strip() else _("The file is empty."))
    try:
        document = parse_json(decoded(content))
    except BadInput as error:
        # Nobody mends a map by hand, so a line and a column would be of no use.
        cause = _("This map is damaged or incomplete. Download it, or export it, again.")
        raise bad_input("", cause) from error
    if not document.keys() & {"resolution", "line_of_sight"}:
        raise bad_input("", _not_a_map())
    if _points_in(document) > MOST_POINTS:
        raise _too_intricate()
    return validated(_Map, document)


def _not_a_map() -> str:
    return _("This is not a Universal VTT map (.dd2vtt, .uvtt or .df2vtt).")


def _points_in(document: Mapping[str, Any]) -> int:
    lists = (document.get(key) for key in ("line_of_sight", "objects_line_of_sight", "portals"))
    lines = (line for each in lists if isinstance(each, list) for line in each)
    return sum(max(len(line), 2) if isinstance(line, list) else 2 for line in lines)


def _too_intricate() -> BadInput:
    cause = _(
        "The map has more than {pieces} walls, doors and objects, or {points} corners. Export a part of it.",
        pieces=MOST_PIECES,
        points=MOST_POINTS,
    )
    return bad_input("", cause)


def _table_size(squares: _Size, square: float) -> tuple[float, float]:
    width, height = round(squares.x * square, 3), round(squares.y * square, 3)
    if not (min(width, height) >= 1 and max(width, height) <= LARGEST_TABLE):
        cause = _(
            "The table would be {width} by {height}, and each side must be from 1 to {most}."
            " Choose another size of square.",
            width=decimal(width, "0.###"),
            height=decimal(height, "0.###"),
            most=LARGEST_TABLE,
        )
        raise bad_input("resolution.map_size", cause)
    return width, height


def _picture(text: str) -> Fitted:
    try:
        # Some map makers write it as a web page would.
        return fitted(base64.b64decode(re.sub(r"\Adata:[^,]{,80},", "", text) + "=="))
    except ValueError as error:
        raise bad_input("image", _("The picture is damaged, or cut short.")) from error
    except BadInput as error:
        raise BadInput([Problem("image", problem.cause) for problem in error.problems]) from error


def _terrain(
    form: _Map, square: float, table: shapely.Polygon, millimetres: float
) -> tuple[list[dict[str, Any]], list[str]]:
    origin = form.resolution.map_origin

    def placed(lines: list[list[_Spot]]) -> list[Line]:
        return [[((at.x - origin.x) * square, (at.y - origin.y) * square) for at in line] for line in lines]

    portals = [[portal.bounds[0], portal.bounds[-1]] for portal in form.portals]
    # On very small squares, the usual detail would be a good part of a room.
    limits = Tolerances(_GAP * square, min(_DETAIL / millimetres, _GAP * square), _DOORWAY / millimetres)
    lines = placed(form.line_of_sight), placed(portals), placed(form.objects_line_of_sight)
    if crosses_more_than([line for each in lines for line in each], 4 * MOST_PIECES):
        raise _too_intricate()
    terrain, tight = traced(*lines, table, limits)
    if len(terrain) > MOST_PIECES or any(len(piece["points"]) > MOST_CORNERS for piece in terrain):
        raise _too_intricate()
    warnings = []
    if not terrain:
        warnings.append(_("The map has no walls: nothing on it blocks sight or movement."))
    if doors := sum("openings" in piece for piece in terrain):
        cause = ngettext(
            "{count} door or window became an open door, since a map does not tell them apart.",
            "{count} doors or windows became open doors, since a map does not tell them apart.",
            doors,
        )
        warnings.append(cause)
    if tight:
        cause = ngettext(
            "{count} door is too narrow for a 32 mm base. A larger square would widen it.",
            "{count} doors are too narrow for a 32 mm base. A larger square would widen them.",
            tight,
        )
        warnings.append(cause)
    return terrain, warnings
