"""The rows that say how a profile looks on the table: its base, its glyph and its picture."""

from collections.abc import Mapping, Sequence
from functools import partial

from vtt.drawing.canvas.palette import BRASS, LINE, RAISED, SIDE_COLOURS
from vtt.ui.armies.entry_page import EntryPage
from vtt.ui.widgets.controls import Button, columns
from vtt.ui.widgets.gui import Hotspot, Tip
from vtt.wording.language import _
from vtt.wording.numbers import decimal, with_unit

_GLYPHS_IN_A_ROW = 9
_MILLIMETRES = (5, 1000)


def fill_appearance(page: EntryPage, glyphs: Sequence[str]) -> None:
    """Adds the rows for a profile's base, glyph and token picture."""
    _fill_base(page)
    _fill_glyphs(page, [None, *glyphs])
    remove = partial(page.put, token=None) if page.get("token") else None
    page.explain(_("Or drop a picture on the window. It takes the place of the glyph."), 36)
    page.buttons(
        Button("token", _("Token picture…"), page.editor.choose_token, icon="photo"),
        Button("no-token", _("No picture"), remove, icon="cross"),
    )


def _fill_base(page: EntryPage) -> None:
    base, put = page.get("base"), page.setter("base")
    given = base if isinstance(base, Mapping) else {"round": base}
    shape, size = next((key, size) for key, size in given.items() if size is not None)
    length, width = (size, size) if shape == "round" else size
    shapes = {"round": _("Round"), "oval": _("Oval"), "rectangle": _("Rectangle")}
    longer = min(round(length * 1.6), 1000) if shape == "round" else length
    page.heading(_("Base"))
    page.choice("shape", shapes, shape, lambda new: put(width if new == "round" else {new: [longer, width]}))
    page.explain(_("Measure the real base, or the hull of a vehicle that has none."))
    number = partial(page.number, limits=_MILLIMETRES, unit="mm")
    if shape == "round":
        number("diameter", _("Diameter (mm)"), length, put)
    else:
        number("length", _("Length (mm)"), length, lambda new: put({shape: [new, width]}), step=5)
        number("width", _("Width (mm)"), width, lambda new: put({shape: [length, new]}), step=5)
    height, unit = page.get("height", 0), page.editor.draft.position.setup.table.unit
    page.explain(_("Its top, for sight on a table with heights. At 0, it is guessed from the base."))
    shown = with_unit(unit, decimal(height, "0.##")) if height else _("Guessed")
    accept = page.setter("height", 0)
    page.number(
        "height",
        _("Height"),
        height,
        lambda new: accept(new and max(new, 0.1)),
        (0, 100),
        0.5,
        unit=unit,
        shown=shown,
    )


def _fill_glyphs(page: EntryPage, glyphs: Sequence[str | None]) -> None:
    gui, put = page.gui, page.setter("glyph")
    page.heading(_("Glyph"))
    for start in range(0, len(glyphs), _GLYPHS_IN_A_ROW):
        cells = columns(gui, page.row(50, 4), [1] * _GLYPHS_IN_A_ROW, 4)
        for cell, glyph in zip(cells, glyphs[start:], strict=False):
            tip = None if glyph else Tip(_("Chosen for you, from what it is and carries."))
            lit = gui.add(Hotspot(f"glyph-{glyph or 'auto'}", cell.copy(), partial(put, glyph), tip=tip))
            chosen = glyph == page.get("glyph")
            gui.plate(cell, RAISED, BRASS if lit or chosen else LINE, rim=3 if chosen else 1)
            if glyph:
                gui.badge(SIDE_COLOURS[0], cell.center, 40, glyph)
            else:
                gui.text(_("Auto"), cell.center, 13, bold=True, anchor="center")
