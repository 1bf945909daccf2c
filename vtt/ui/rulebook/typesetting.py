"""One rule, laid out as words and tags, so that only those in sight need drawing."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from pygame import Rect

from vtt.catalogue import GAMES
from vtt.drawing.canvas.palette import BRASS, LINE, PANEL, PINNED, RAISED, SECONDARY, TEXT, Colour, mixed
from vtt.drawing.canvas.surface import LEADING
from vtt.session.house_rules.sets import HouseRules
from vtt.ui.rulebook import marks
from vtt.ui.widgets.controls import draw_tag
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _
from vtt.wording.rulebook.book import Article, Run
from vtt.wording.rulebook.settings import TRAITS, Setting, trait_word, word
from vtt.wording.terms import capital, term

TERRAIN_RULE = "T6"

_MARGIN, _INDENT = 18, 18 + marks.WIDTH + 14
# A key in brackets is for whoever writes a scenario, and so is only in the manual.
_CODE = re.compile(r" \(`[^`]*`\)|`")


class Stroke(NamedTuple):
    words: str
    x: int
    y: int
    size: float
    ink: Colour
    bold: bool = False


class Block:
    """Places are counted from its own top left corner."""

    def __init__(self, gui: Gui, article: Article, house: HouseRules, width: int) -> None:
        self.article, self.changed, self.height = article, False, gui.px(48)
        self._gui, self._width = gui, width
        self._strokes: list[Stroke] = []
        self._marks: list[tuple[str, int]] = []
        for passage in article.passages:
            self._marks.append((passage.mark, self.height + gui.px(10)))
            self._flow(passage.runs, 15, TEXT)
        if article.id == TERRAIN_RULE:
            self._terrain(house)
        if article.settings:
            self._heading(_("In force"))
        for setting in article.settings:
            for runs in _in_force(setting, house):
                self._flow(runs, 14, SECONDARY, gap=2)
        if article.rulings:
            self._heading(_("Rulings"))
        for ruling in article.rulings:
            self._flow(ruling.runs, 14, SECONDARY)
        self.height += gui.px(10)
        self.words = " ".join([article.id, article.subject, *(stroke.words for stroke in self._strokes)])

    def draw(self, gui: Gui, left: int, top: int, marked: bool) -> None:
        frame = Rect(left, top, self._width, self.height)
        fill = mixed(PANEL, BRASS, 0.07 * marked)
        gui.plate(frame, fill, BRASS if marked else mixed(PANEL, LINE, 0.6), rim=1 + marked)
        tag = Rect(left + gui.px(_MARGIN), top + gui.px(13), gui.px(marks.WIDTH), gui.px(24))
        draw_tag(gui, tag, self.article.id, BRASS, RAISED)
        gui.text(self.article.subject, (left + gui.px(_INDENT), tag.centery), 18, bold=True)
        if self.changed:
            corner = (frame.right - gui.px(_MARGIN), tag.centery)
            gui.text(_("House rule"), corner, 13, PINNED, bold=True, anchor="midright")
        for mark, y in self._marks:
            marks.draw_mark(gui, tag.left, top + y, mark)
        for words, x, y, size, ink, bold in self._strokes:
            rect = gui.text(words, (left + x, top + y), size, ink, bold=bold)
            if ink == PINNED:
                gui.surface.fill(PINNED, (rect.left, rect.centery + gui.px(9), rect.w, max(gui.px(1), 1)))

    def _heading(self, words: str) -> None:
        """In the margin, beside the line that comes next."""
        gui = self._gui
        self.height += gui.px(6)
        self._strokes.append(Stroke(words, gui.px(_MARGIN), self.height + gui.px(10), 12, SECONDARY, True))

    def _flow(self, runs: Sequence[Run], size: float, ink: Colour, gap: float = 7) -> None:
        gui, leading = self._gui, self._gui.px(size * LEADING)
        left = x = gui.px(_INDENT)
        for line in _broken(gui, runs, size, self._width - left - gui.px(_MARGIN)):
            for words, changed in line:
                y = self.height + leading // 2
                self._strokes.append(Stroke(words, x, y, size, PINNED if changed else ink, changed))
                self.changed |= changed
                x += gui.width_of(words, size, changed)
            x, self.height = left, self.height + leading
        self.height += gui.px(gap)

    def _terrain(self, house: HouseRules) -> None:
        gui, traits, standard = (
            self._gui,
            GAMES[house.ruleset].ruleset().terrain_traits,
            house.standard_here(),
        )
        rows = [[Run(_("Terrain")), *(Run(_(TRAITS[trait])) for trait in traits)]]
        for name, kind in house.kinds.items():
            values = [(t, getattr(kind, t), getattr(standard.kinds[name], t)) for t in traits]
            cells = (Run(trait_word(house.ruleset, t, now), now != usual) for t, now, usual in values)
            rows.append([Run(capital(term(name))[:24]), *cells])
        widths = (
            max(gui.width_of(cell.words, 14, True) for cell in cells) for cells in zip(*rows, strict=True)
        )
        lefts = list(accumulate((width + gui.px(32) for width in widths), initial=gui.px(_INDENT)))
        for number, row in enumerate(rows):
            for index, (words, changed) in enumerate(row):
                ink = PINNED if changed else SECONDARY if number and index else TEXT
                x, y = lefts[index], self.height + gui.px(12)
                self._strokes.append(Stroke(words, x, y, 14, ink, changed or not number))
                self.changed |= changed
            self.height += gui.px(22)
        self.height += gui.px(8)


def _in_force(setting: Setting, house: HouseRules) -> list[list[Run]]:
    """One line; or for a table of several rows, its title and then a line for each."""
    lines = []
    for head, dials in setting.rows.items():
        label = capital(word(house.ruleset, head[0])) if head else setting.label
        runs = [Run(_("{place}: {cause}", place=label, cause=""))]
        for index, dial in enumerate(dials):
            column = f"{word(house.ruleset, dial.keys[-1])} " if len(dials) > 1 else ""
            changed = dial.of(house.rules) != dial.default
            runs += [Run(", " * bool(index) + column), Run(dial.shown(dial.of(house.rules)), changed)]
            runs += [Run(" " + _("(default: {value})", value=dial.shown(dial.default)))] * changed
        lines.append(runs)
    meaning = Run(f" — {setting.meaning}")
    return [[Run(setting.label), meaning], *lines] if lines[1:] else [[*lines[0], meaning]]


def _broken(gui: Gui, runs: Sequence[Run], size: float, width: int) -> list[list[Run]]:
    """Lines break only at spaces, so that a value keeps the punctuation that follows it."""
    words: list[list[Run]] = [[]]
    for run in runs:
        for piece in filter(None, re.split(r"(?<= )", _CODE.sub("", run.words))):
            words[-1].append(Run(piece, run.changed))
            words += [[]] * piece.endswith(" ")
    lines, x = [list[Run]()], 0
    for pieces in words:
        needed = sum(gui.width_of(piece.words, size, piece.changed) for piece in pieces)
        if x and x + needed > width:
            lines.append([])
            x = 0
        x += needed
        for part in pieces:
            line = lines[-1]
            joined = line.pop().words if line and line[-1].changed == part.changed else ""
            line.append(Run(joined + part.words, part.changed))
    return lines
