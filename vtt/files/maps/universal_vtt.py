"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt), made into scenarios with no units."""

import base64
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import shapely
from pydantic import BeforeValidator, ConfigDict, Field

from vtt.catalogue import GAMES
from vtt.engine.terrain import MILLIMETRES
from vtt.files.documents.forms import FORMAT, LARGEST_TABLE, MOST_PIECES, Form, Number, validated
from vtt.files.game_files import refuse_catalogue
from vtt.files.maps.lines import Line
from vtt.files.maps.pictures import FittedPicture, TooManyPixelsError, fitted, store
from vtt.files.maps.walls import (
    Outlines,
    TangledError,
    Tolerances,
    TooIntricateError,
    TracedTerrain,
    trace_terrain,
)
from vtt.files.text.decoding import decoded
from vtt.files.text.parsing import read_bytes
from vtt.files.text.problems import BadInput, Problem, bad_input
from vtt.files.text.sniffing import ascii_in, file_ends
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
_OPENS = re.compile(r"\s*\{")
_MARKS = re.compile(
    r'(?<!\\)"(?:(?:pixels_per_grid|map_size|(?:objects_)?line_of_sight)"\s*:|image"\s*:\s*"(?:iVBOR|UklGR|/9j/))'
)
_NullIsEmpty = BeforeValidator(lambda given: [] if given is None else given)


class _Part(Form):
    """A table of a map file. Unknown keys are ignored, since each map maker adds its own."""

    model_config = ConfigDict(extra="ignore")


@dataclass(frozen=True, slots=True)
class _Spot:
    """A point of a map, in squares. It is not a `_Part`, as a map may have a hundred thousand."""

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
    # Map makers write a window as a portal that is not closed.
    closed: object = True


class _Map(_Part):
    resolution: _Resolution
    line_of_sight: Annotated[list[list[_Spot]], _NullIsEmpty] = Field(default_factory=list)
    objects_line_of_sight: Annotated[list[list[_Spot]], _NullIsEmpty] = Field(default_factory=list)
    portals: Annotated[list[_Portal], _NullIsEmpty] = Field(default_factory=list)
    image: str | None = None


class MapFile(NamedTuple):
    """A map that has been read, and its path."""

    path: Path
    form: _Map


class ImportedMap(NamedTuple):
    """The scenario made from a map, and what to tell the player about it."""

    document: dict[str, Any]
    warnings: list[str]


def is_map(path: Path) -> bool:
    """Whether a file is a Universal VTT map.

    It goes by its first bytes and its last, so that a damaged one is still called a map.
    """
    head, tail = map(ascii_in, file_ends(path, _SNIFFED))
    return bool(_OPENS.match(head) and _MARKS.search(head + tail))


def read_map(path: Path) -> MapFile:
    """The map as its maker wrote it, before a game and a scale are chosen. Raises `BadInput`."""
    try:
        return MapFile(path, _read(path))
    except BadInput as error:
        raise BadInput(error.problems, str(path)) from error


def import_map(
    path: Path, ruleset: str, square: float | None, folder: Path, *, shut_doors: bool = False
) -> ImportedMap:
    """The scenario made from a map file.

    Its picture is written into `folder`. Raises `BadInput`, and then nothing has been written.
    """
    keep = partial(store, name=path.stem, folder=folder)
    return scenario_of(read_map(path), ruleset, square, keep, shut_doors=shut_doors)


def scenario_of(
    file: MapFile,
    ruleset: str,
    square: float | None,
    keep: Callable[[FittedPicture], str],
    *,
    shut_doors: bool,
) -> ImportedMap:
    """The scenario made from a map that has been read.

    `square` is in the ruleset's unit, or None for an inch. `keep` names its picture. Raises `BadInput`.
    """
    path, form = file
    millimetres = MILLIMETRES[GAMES[ruleset].ruleset().unit]
    square = MILLIMETRES["in"] / millimetres if square is None else square
    try:
        width, height = _table_size(form.resolution.map_size, square)
        walls = _traced(form, square, shapely.box(0, 0, width, height), millimetres, shut_doors)
        # Last, since a large picture takes seconds to read.
        picture = _picture(form.image) if form.image else None
    except BadInput as error:
        raise BadInput(error.problems, str(path)) from error
    warnings = _warnings(walls, shut_doors)
    size = {"width": width, "height": height}
    title = re.sub(r"[_\s\ud800-\udfff-]+", " ", path.stem).strip() or _("Map")
    document = {"format": FORMAT, "ruleset": ruleset, "title": title[0].upper() + title[1:], "table": size}
    if picture is None:
        warnings.append(_("The map holds no picture."))
    else:
        if abs(picture.width / picture.height * height / width - 1) > 0.02:
            warnings.append(_("The picture is not the shape of the map, and is stretched to fit it."))
        document["picture"] = {"file": keep(picture), "at": [0, 0], **size}
    return ImportedMap({**document, "terrain": walls.terrain}, warnings)


def _read(path: Path) -> _Map:
    refuse_catalogue(path)
    if is_map(path) and path.stat().st_size > LARGEST_MEGABYTES * 2**20:
        cause = _("The file is larger than {size} MB.", size=LARGEST_MEGABYTES)
        raise bad_input("", f"{cause} {_export_smaller()}")
    content = read_bytes(path, LARGEST_MEGABYTES)
    head = ascii_in(content[:_SNIFFED])
    if not (_OPENS.match(head) or _MARKS.search(head)):
        raise bad_input("", _not_a_map() if content.strip() else _("The file is empty."))
    try:
        document = json.loads(decoded(content))
    except (BadInput, ValueError, RecursionError) as error:
        # Nobody mends a map by hand, so a line and a column would be of no use.
        cause = _("This map is damaged or incomplete. Download it, or export it, again.")
        raise bad_input("", cause) from error
    if not isinstance(document, dict) or not document.keys() & {"resolution", "line_of_sight"}:
        raise bad_input("", _not_a_map())
    if _points_in(document) > MOST_POINTS:
        raise _too_intricate()
    return validated(_Map, document)


def _not_a_map() -> str:
    return _("This is not a Universal VTT map (.dd2vtt, .uvtt or .df2vtt).")


def _export_smaller() -> str:
    return _("Export the map again with fewer pixels to a square: 70 is plenty.")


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


def _picture(text: str) -> FittedPicture:
    try:
        # Some map makers write it as a web page would.
        return fitted(base64.b64decode(re.sub(r"\Adata:[^,]{,80},", "", text) + "=="))
    except ValueError as error:
        raise bad_input("image", _("The picture is damaged, or cut short.")) from error
    except TooManyPixelsError as error:
        raise bad_input("image", f"{error.excess} {_export_smaller()}") from error
    except BadInput as error:
        raise BadInput([Problem("image", problem.cause) for problem in error.problems]) from error


def _traced(
    form: _Map, square: float, table: shapely.Polygon, millimetres: float, shut_doors: bool
) -> TracedTerrain:
    origin = form.resolution.map_origin

    def placed(lines: list[list[_Spot]]) -> list[Line]:
        moved = ([((at.x - origin.x) * square, (at.y - origin.y) * square) for at in line] for line in lines)
        return [line for line in moved if len(set(line)) > 1]

    doors = [[portal.bounds[0], portal.bounds[-1]] for portal in form.portals if portal.closed is not False]
    windows = [[portal.bounds[0], portal.bounds[-1]] for portal in form.portals if portal.closed is False]
    outlines = Outlines(
        placed(form.line_of_sight), placed(doors), placed(windows), placed(form.objects_line_of_sight)
    )
    # On very small squares, the usual detail would be a good part of a room.
    limits = Tolerances(_GAP * square, min(_DETAIL / millimetres, _GAP * square), _DOORWAY / millimetres)
    try:
        return trace_terrain(outlines, table, limits, shut_doors=shut_doors)
    except TooIntricateError as error:
        raise _too_intricate() from error
    except TangledError as error:
        cause = _("The map’s walls cross too often, or lie too close together. Export a part of it.")
        raise bad_input("", cause) from error


def _warnings(walls: TracedTerrain, shut_doors: bool) -> list[str]:
    warnings = []
    if not (walls.terrain or walls.off_the_table):
        warnings.append(_("The map has no walls: nothing on it blocks sight or movement."))
    if walls.off_the_table:
        cause = ngettext(
            "{count} wall, door or object lay off the picture, wholly or in part."
            " What lay off it is left out.",
            "{count} walls, doors or objects lay off the picture, wholly or in part."
            " What lay off it is left out.",
            walls.off_the_table,
        )
        warnings.append(cause)
    if walls.doors and not shut_doors:
        cause = ngettext(
            "{count} door is open, and lets sight through.",
            "{count} doors are open, and let sight through.",
            walls.doors,
        )
        warnings.append(cause)
    if walls.tight:
        cause = ngettext(
            "{count} door is too narrow for a 32 mm base. A larger square would widen it.",
            "{count} doors are too narrow for a 32 mm base. A larger square would widen them.",
            walls.tight,
        )
        warnings.append(cause)
    return warnings
