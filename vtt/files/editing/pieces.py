"""Adding, moving, reshaping and removing pieces of terrain, which are known by their rank."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.terrain import Table, TerrainKind
from vtt.files.documents.forms import KindForm, ScenarioForm, TraitsForm, validated
from vtt.files.editing.entries import Entry, appended, changed, points_of, removed, replaced, rounded_point
from vtt.files.editing.openings import moved_with_wall, walls_of
from vtt.files.editing.transforms import Transform
from vtt.files.scenarios.drafts import Document, Draft
from vtt.files.scenarios.tables import ProblemCollector, build_kinds, build_table
from vtt.files.scenarios.variant_references import with_variant
from vtt.geometry.points import Point

Kinds = Mapping[str, TerrainKind]


def kind_entries(draft: Draft) -> Mapping[str, Any]:
    """The `kinds` of a draft's variant and its own, as they are written."""
    entries: Mapping[str, Any] = with_variant(draft.document, draft.source).get("kinds", {})
    return entries


def kinds_of(entries: Mapping[str, Any]) -> Kinds:
    """The standard kinds of terrain, with the changes and additions of these `kinds` entries."""
    return build_kinds(
        {name: validated(KindForm, entry) for name, entry in entries.items()}, ProblemCollector()
    )


def sample_table(
    like: Table, kinds: Mapping[str, Any], pieces: Sequence[Entry], findings: ProblemCollector
) -> Table:
    """A table of the size of `like`, with these pieces alone. Raises `BadInput`."""
    size = {"width": like.width, "height": like.height}
    form = validated(ScenarioForm, {"ruleset": "", "table": size, "kinds": kinds, "terrain": list(pieces)})
    return build_table(form, like.unit, like.theme, findings)


def id_of(document: Document, index: int) -> str:
    """The id of the piece at that index: its own, or else one made of its kind and its number."""
    piece = document["terrain"][index]
    return str(piece.get("id") or f"{piece['kind']}-{index + 1}")


def is_closed(piece: Entry, kinds: Kinds) -> bool:
    """Whether a piece's last point is joined to its first."""
    return not piece.get("width") and piece["kind"] in kinds and kinds[piece["kind"]].shape == "area"


def shape_of(piece: Entry, kinds: Kinds) -> BaseGeometry:
    """The area or the line that a piece covers, even if it is too faulty to be on the table."""
    points = points_of(piece)
    if is_closed(piece, kinds) and len(points) > 2:
        area = shapely.Polygon(points)
        return area if area.is_valid else area.exterior
    line = shapely.LineString(points)
    return line.buffer(piece["width"] / 2, quad_segs=3, cap_style="flat") if piece.get("width") else line


def carried(piece: Entry, motion: Transform) -> Entry:
    """The piece moved, turned or scaled, with its openings."""
    after = {**piece, "points": [rounded_point(motion(point)) for point in points_of(piece)]}
    if piece.get("openings"):
        after["openings"] = [carried(opening, motion) for opening in piece["openings"]]
    return after


def reshaped(piece: Entry, corners: Sequence[Point], closed: bool) -> Entry:
    """The piece with these corners. Its openings follow their walls."""
    after = {**piece, "points": [rounded_point(corner) for corner in corners]}
    if piece.get("openings"):
        walls = walls_of(points_of(piece), closed), walls_of(points_of(after), closed)
        after["openings"] = [moved_with_wall(opening, *walls) for opening in piece["openings"]]
    return after


def with_pieces(document: Document, pieces: Sequence[Entry]) -> Document:
    """The document with these pieces added, each under a new id."""
    taken = {id_of(document, index) for index in range(len(document.get("terrain", [])))}
    for piece in pieces:
        name = next(name for n in count(1) if (name := f"{piece['kind'][:70]}-{n}") not in taken)
        taken.add(name)
        document = appended(document, ["terrain"], {"id": name, **changed(piece, [], id=None)})
    return document


def with_moved(document: Document, indices: Collection[int], motion: Transform) -> Document:
    """The document with the pieces at `indices` moved, turned or scaled."""
    terrain = [carried(p, motion) if index in indices else p for index, p in enumerate(document["terrain"])]
    return {**document, "terrain": terrain}


def without_pieces(document: Document, indices: Collection[int]) -> Document:
    """The document without the pieces at `indices`.

    The others keep their ids, which would otherwise follow their rank.
    """
    terrain = [{**piece, "id": id_of(document, index)} for index, piece in enumerate(document["terrain"])]
    return {**document, "terrain": removed(terrain, [], indices)}


def with_kind(document: Document, index: int, kind: str, kinds: Kinds) -> Document:
    """The document with one piece changed to another kind.

    It loses its own traits, its openings if the new kind has no walls, and a secret that it cannot keep.
    """
    piece = changed(document["terrain"][index], [], **dict.fromkeys(TraitsForm.model_fields))
    piece = piece if kinds[kind].sight == "unless-inside" else changed(piece, [], sight_depth=None)
    walled = kinds[kind].movement in ("low", "high", "walled")
    openings = piece.get("openings") if walled else None
    piece = piece if kinds[kind].is_plain else changed(piece, [], side=None, hidden=None, dummy=None)
    after: Document = replaced(
        document,
        ["terrain", index],
        changed(piece, [], id=id_of(document, index), kind=kind, openings=openings),
    )
    return after


def with_kind_entry(document: Document, name: str, **values: Any) -> Document:
    """The document with these values in its own entry for a kind, which it need not have had."""
    kinds = document.get("kinds", {})
    return {**document, "kinds": {**kinds, name: changed(kinds.get(name, {}), [], **values)}}


def without_kind(document: Document, name: str) -> Document:
    """The document without one of its own kinds, which no piece and no other kind may use."""
    after: Document = changed(document, [], kinds=changed(document["kinds"], [], **{name: None}) or None)
    return after
