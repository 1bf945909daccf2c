"""The labels of teams and markers. In a crowd each says less, and at last gives way."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from pygame import Rect

from vtt.drawing.canvas.palette import INK, PAPER, PAPER_TEXT, TEXT
from vtt.drawing.table.labels import NEAR, Label, counters_beside, label_beside
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.rule_tokens import token_labels
from vtt.drawing.table.sprites import sprites_of
from vtt.drawing.table.unit_colours import SMALLEST_MARKED, unit_colour
from vtt.engine.position import Position
from vtt.wording.names import Names

# A name on every unit buries the table, unless they are few or a unit of length is so many design pixels.
_ROOMY_ZOOM, _FEW = 22, 12


def label_troops(
    pen: Pen,
    view: Position,
    names: Names,
    chosen: Collection[str] = (),
    notes: Mapping[str, Label] | None = None,
    pointed: str | None = None,
) -> list[tuple[Rect, str]]:
    """Labels the teams and markers in sight. Returns the place of each label, with whose it is.

    `chosen` teams get a paper label, and `notes` go with a name. The one `pointed` at is named last, so that
    no label moves from under the pointer.
    """
    markings, notes, places = markings_of(view), notes or {}, []
    markers = {name: [pen.bounds(base)] for name, base in markings.markers().items()}
    subjects = sprites_of(view).teams(pen) | markers
    roomy = pen.viewport.zoom >= pen.canvas.px(_ROOMY_ZOOM) or len(subjects) <= _FEW
    named = set()
    for name in sorted(subjects, key=lambda name: (name not in chosen, name not in notes)):
        bases = subjects[name]
        whole = bases[0].unionall(bases[1:])
        fill, ink = (PAPER, PAPER_TEXT) if name in chosen else (INK, TEXT)
        title = markings.title(name, names, fill, ink)
        title = title if name in markers else title._replace(border=unit_colour(view, name))
        details = [*markings.badges(name), *([notes[name]] if name in notes else [])]
        counters = [*markings.counters(name, names), *token_labels(view, name)]
        full = name in chosen or markings.in_full(name)
        if bases[0].w < SMALLEST_MARKED and not (full or details):
            continue
        if (
            full
            and (roomy or markings.named_large)
            and (place := label_beside(pen, whole, [title, *details], bases, NEAR))
        ):
            named.add(name)
            places += [(each, name) for each in (place, counters_beside(pen, whole, counters, bases)) if each]
            continue
        tag = markings.tag(name, names)._replace(border=title.border)
        tag = tag._replace(fill=fill, ink=ink) if name in chosen else tag
        for row in _rows(title if roomy or full else None, tag, details, counters):
            if place := counters_beside(pen, whole, row, bases):
                named |= {name} if row[0] is title else set()
                places.append((place, name))
                break
    if pointed in subjects and pointed not in named:
        bases = subjects[pointed]
        label_beside(
            pen, bases[0].unionall(bases[1:]), [markings.title(pointed, names, PAPER, PAPER_TEXT)], bases
        )
    return places


def _rows(
    title: Label | None, tag: Label, details: Sequence[Label], counters: Sequence[Label]
) -> Iterator[list[Label]]:
    """The rows that a label may be, the fullest first."""
    if title:
        yield [title, *details, *counters]
    yield [tag, *details, *counters]
    if details and counters:
        yield [tag, *details]
    if details or counters:
        yield [tag]
