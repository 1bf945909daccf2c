"""A card for each unit of a roster: its bases, and what was guessed or not understood."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, GOOD, LINE, PANEL, PINNED, SECONDARY, SIDE_COLOURS, TEXT
from vtt.drawing.table import tokens
from vtt.games.alternating.files.abilities.enforcing import ArmedUnit
from vtt.games.alternating.files.rosters.bases import Size
from vtt.games.alternating.files.rosters.imported_army import ImportedArmy
from vtt.games.alternating.files.rosters.records import ImportedFigures, ImportedUnit
from vtt.games.alternating.files.rosters.remarks import Remark
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.wording.terms import points_text
from vtt.geometry.points import Point
from vtt.ui.widgets.controls import Button, draw_button, draw_tag
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.language import N_, _

_MARGIN, _TITLE, _ROW, _TAG, _BASE, _GAP = 14, 38, 38, 104, 176, 8
_REMARK_TAGS = {
    "unknown": (N_("Not applied"), PINNED),
    "guess": (N_("Guessed"), BRASS),
    "prose": (N_("From its text"), SECONDARY),
}


def draw_base(gui: Gui, size: Size, middle: Point, longest: float, glyph: str | None = None) -> None:
    """Draws a base whose longer side is `longest` across."""
    scale = gui.px(longest) / max(size.length, size.width)
    length, width = (max(round(side * scale), 6) for side in (size.length, size.width))
    gui.put(tokens.base(size.shape, length, width, 0, SIDE_COLOURS[0], glyph), middle)


def _models(unit: ImportedUnit) -> dict[str, list[ImportedFigures]]:
    """The unit's figures, grouped by model. Those that differ only by their wargear share a base."""
    models: dict[str, list[ImportedFigures]] = {}
    for recruit in unit.recruits:
        models.setdefault(recruit.key, []).append(recruit)
    return models


def _remarks(armed: ArmedUnit) -> list[Remark]:
    """The unit's remarks, after one that names its abilities that are not enforced whole."""
    names = ", ".join(verdict.ability.name for verdict in armed.verdicts if verdict.left)
    left = Remark("unknown", _("In whole or in part: {names}.", names=names))
    return [*[left] * bool(names), *armed.unit.remarks]


class UnitCards:
    """Draws the list of a roster's units. The one at index `shown` has its sheet open."""

    def __init__(
        self,
        gui: Gui,
        army: ImportedArmy,
        position: Battle,
        shown: int,
        show: Callable[[int], object],
        correct: Callable[[ImportedUnit, ImportedFigures], object],
    ) -> None:
        self._gui, self._army, self._position = gui, army, position
        self._shown, self._show, self._correct = shown, show, correct

    def draw(self, page: Rect) -> None:
        gui, army = self._gui, self._army
        inner, gap = page.w - 2 * gui.px(_MARGIN), gui.px(_GAP)
        remarks = army.general_remarks()
        heights = [
            gui.px(_TITLE + _GAP)
            + max(
                gui.px(_ROW) * len(_models(armed.unit)), self._height(_remarks(armed), inner // 2) + gui.px(6)
            )
            for armed in army.enforcer.units
        ]
        general = gui.px(_TITLE + _GAP) + self._height(remarks, inner) if remarks else 0
        with gui.scrolling("units", page, sum(heights) + gap * len(heights) + general) as y:
            for index, (title, height) in enumerate(zip(army.titles(), heights, strict=True)):
                if index == 0 and general:
                    room = self._draw_card(Rect(page.left, y, page.w, general), _("The whole army"))
                    self._draw_remarks(room, remarks)
                    y += general + gap
                if (card := Rect(page.left, y, page.w, height)).colliderect(page):
                    self._draw_unit(card, index, title)
                y += height + gap

    def _draw_card(self, card: Rect, title: str, *, chosen: bool = False) -> Rect:
        """Draws an empty card with its title. Returns the room under the title."""
        gui = self._gui
        gui.plate(card, PANEL, BRASS if chosen else LINE, rim=1 + chosen)
        room = card.inflate(-2 * gui.px(_MARGIN), 0)
        gui.text(title, (room.left, room.top + gui.px(21)), 17, bold=True, width=room.w - gui.px(110))
        return room.move(0, gui.px(_TITLE))

    def _draw_unit(self, card: Rect, index: int, title: str) -> None:
        gui, unit = self._gui, self._army.units[index]
        gui.add(Hotspot(f"unit-{index}", card.copy(), partial(self._show, index)))
        room = self._draw_card(card, title, chosen=index == self._shown)
        points = points_text(unit.form["points"])
        gui.text(points, (room.right, card.top + gui.px(21)), 14, BRASS, bold=True, anchor="midright")
        figures = self._position.survivors[list(self._position.units)[index]]
        recruits = (recruit for recruit in unit.recruits for _figure in range(recruit.count))
        glyphs = {
            r.key: self._position.figures[f].profile.glyph for r, f in zip(recruits, figures, strict=True)
        }
        half = room.w // 2
        for number, (key, alike) in enumerate(_models(unit).items()):
            row = Rect(room.left, room.top + number * gui.px(_ROW), half - gui.px(20), gui.px(_ROW - 5))
            self._draw_model(row, f"base-{index}-{number}", unit, alike, glyphs[key])
        self._draw_remarks(
            Rect(room.right - half, room.top + gui.px(6), half, 0), _remarks(self._army.enforcer.units[index])
        )

    def _draw_model(
        self, row: Rect, name: str, unit: ImportedUnit, alike: Sequence[ImportedFigures], glyph: str
    ) -> None:
        gui, recruit = self._gui, alike[0]
        size, known = self._army.base(recruit), recruit.key in self._army.corrections or recruit.entry
        draw_base(gui, size, (row.left + gui.px(16), row.centery), 30, glyph)
        tag = Rect(0, 0, gui.px(72), gui.px(20)).move_to(midright=row.midright)
        draw_tag(gui, tag, _("Yours") if known else _("Guessed"), GOOD if known else BRASS)
        button = Rect(tag.left - gui.px(_BASE + 6), row.top, gui.px(_BASE), row.h)
        correct = partial(self._correct, unit, recruit)
        draw_button(gui, button, Button(name, size.text, correct, tip=Tip(_("Correct this base"))), 14)
        left = row.left + gui.px(40)
        label = f"{sum(each.count for each in alike)} × {recruit.model[1]}"
        width = button.left - left - gui.px(6)
        lines = gui.lines(label, 13, width)
        lines = lines if len(lines) < 3 else (lines[0], " ".join(lines[1:]))
        for number, line in enumerate(lines):
            gui.text(
                line, (left, row.centery + gui.px(16) * (number - (len(lines) - 1) / 2)), 13, width=width
            )

    def _height(self, remarks: Sequence[Remark], width: int) -> int:
        gui = self._gui
        return sum(gui.height_of(each.text, 13, width - gui.px(_TAG + 8)) + gui.px(6) for each in remarks)

    def _draw_remarks(self, room: Rect, remarks: Sequence[Remark]) -> None:
        gui, y = self._gui, room.top
        for kind, text in remarks:
            label, ink = _REMARK_TAGS[kind]
            draw_tag(gui, Rect(room.left, y, gui.px(_TAG), gui.px(20)), _(label), ink)
            left, colour = room.left + gui.px(_TAG + 8), SECONDARY if kind == "prose" else TEXT
            y = gui.paragraph(text, (left, y), room.right - left, 13, colour) + gui.px(6)
