"""Laying a photo under the table, and bringing it to scale and square."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import shapely
from PIL import Image

from vtt.engine.terrain import Picture
from vtt.files.editing.entries import changed, rounded_number, rounded_point
from vtt.files.editing.transforms import Transform
from vtt.files.maps.pictures import LONGEST_SIDE, as_jpeg, pixels_of, read_picture
from vtt.files.scenarios.drafts import Document, Draft
from vtt.files.text.problems import bad_input
from vtt.geometry.points import Point, bearing, centre, step
from vtt.wording.language import _


def with_photo(draft: Draft, source: Path) -> Document:
    """The draft's document with that photo in the middle of the table, as large as fits.

    Raises `BadInput`.
    """
    photo = read_picture(source)
    name, across, down = draft.pictures.add(photo, source.name), photo.width, photo.height
    table = draft.position.setup.table
    scale = min(table.width / across, table.height / down)
    width, height = max(across * scale, 0.1), max(down * scale, 0.1)
    at = rounded_point(((table.width - width) / 2, (table.height - height) / 2))
    return {
        **draft.document,
        "picture": {"file": name, "at": at, "width": rounded_number(width), "height": rounded_number(height)},
    }


def photo_corners(document: Document) -> list[Point]:
    """The corners of the photo on the table, clockwise from its top left."""
    photo = document["picture"]
    (x, y), angle = photo.get("at", (0, 0)), photo.get("angle", 0)
    right = step((x, y), angle, photo["width"])
    return [
        (x, y),
        right,
        step(right, angle + 90, photo["height"]),
        step((x, y), angle + 90, photo["height"]),
    ]


def with_photo_carried(document: Document, motion: Transform) -> Document:
    """The document with its photo moved, turned or scaled."""
    origin, right, _far, below = map(motion, photo_corners(document))
    size = {
        "width": rounded_number(math.dist(origin, right)),
        "height": rounded_number(math.dist(origin, below)),
    }
    angle = rounded_number(bearing(origin, right)) % 360 or None
    after: Document = changed(document, ["picture"], at=rounded_point(origin), angle=angle, **size)
    return after


def with_photo_straightened(draft: Draft, picture: Picture, corners: Sequence[Point]) -> Document:
    """The draft's document with the photo's perspective corrected.

    What lies within the four `corners` fills the table, the first at its top left. Raises `BadInput`.
    """
    table = draft.position.setup.table
    pixels = pixels_of(picture.content)
    hub = centre(corners)
    clockwise = sorted(corners, key=lambda at: (bearing(hub, at) - bearing(hub, corners[0])) % 360)
    outline = shapely.Polygon(clockwise)
    hull = outline.convex_hull
    if shapely.get_num_coordinates(hull.simplify(outline.length / 200)) != 5:
        raise bad_input("", _("These are not the four corners of a table. Click them again."))
    sources = [(x * pixels.width, y * pixels.height) for x, y in (share_of(picture, at) for at in clockwise)]
    longest = min(max(math.dist(sources[n - 1], sources[n]) for n in range(4)), LONGEST_SIDE)
    across, down = (
        max(round(longest * s / max(table.width, table.height)), 1) for s in (table.width, table.height)
    )
    terms = _perspective([(0, 0), (across, 0), (across, down), (0, down)], sources)
    square = pixels.transform((across, down), Image.Transform.PERSPECTIVE, terms, Image.Resampling.BICUBIC)
    name = draft.pictures.add(as_jpeg(square), draft.document["picture"]["file"])
    size = {"width": rounded_number(table.width), "height": rounded_number(table.height)}
    return {**draft.document, "picture": {"file": name, "at": [0, 0], **size}}


def share_of(picture: Picture, point: Point) -> Point:
    """How far across the picture, and how far down, a point of the table is: from 0 to 1."""
    x, y = step((0, 0), bearing(picture.at, point) - picture.angle, math.dist(picture.at, point))
    return x / picture.width, y / picture.height


def _perspective(targets: Sequence[Point], sources: Sequence[Point]) -> list[float]:
    """Pillow's eight terms, which take each target to its source."""
    rows = []
    for (x, y), (u, v) in zip(targets, sources, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return [float(term) for term in np.linalg.solve(np.array(rows), np.ravel(sources))]
