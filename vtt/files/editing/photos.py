"""Laying a photo under the table, and bringing it to scale."""

import math
from pathlib import Path

from vtt.files.drafts import Document, Draft
from vtt.files.editing.entries import changed, spot, written
from vtt.files.editing.motions import Motion
from vtt.files.pictures import keep_picture
from vtt.geometry.points import Point, bearing, step


def with_photo(draft: Draft, source: Path) -> Document:
    """As large as fits on the table. It is copied to the player's own folder. Raises `BadInput`."""
    draft.move_home()
    name, across, down = keep_picture(source, draft.folder)
    table = draft.position.setup.table
    scale = min(table.width / across, table.height / down)
    width, height = max(across * scale, 0.1), max(down * scale, 0.1)
    at = spot(((table.width - width) / 2, (table.height - height) / 2))
    return {
        **draft.document,
        "picture": {"file": name, "at": at, "width": written(width), "height": written(height)},
    }


def photo_corners(document: Document) -> list[Point]:
    """Clockwise from its top left."""
    photo = document["picture"]
    (x, y), angle = photo.get("at", (0, 0)), photo.get("angle", 0)
    right = step((x, y), angle, photo["width"])
    return [
        (x, y),
        right,
        step(right, angle + 90, photo["height"]),
        step((x, y), angle + 90, photo["height"]),
    ]


def with_photo_carried(document: Document, motion: Motion) -> Document:
    origin, right, _far, below = map(motion, photo_corners(document))
    size = {"width": written(math.dist(origin, right)), "height": written(math.dist(origin, below))}
    angle = written(bearing(origin, right)) % 360 or None
    after: Document = changed(document, ["picture"], at=spot(origin), angle=angle, **size)
    return after
