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
from vtt.wording.rulebook.book import Article, TextSpan
from vtt.wording.rulebook.settings import TRAITS, Setting, trait_word, word
from vtt.wording.terms import capitalised, term

TERRAIN_RULE = "T6"

_MARGIN, _INDENT = 18, 18 + marks.WIDTH + 14
# A key in brackets is for whoever writes a scenario, and so is only in the manual.
_CODE = re.compile(r" \(`[^`]*`\)|`")


class PlacedText(NamedTuple):
    """A stretch of text in one style, and its place in its block."""

    words: str
    x: int
    y: int
    size: float
    ink: Colour
    bold: bool = False


class RuleBlock:
    """One rule laid out to a width. Places are counted from its own top left corner.

    `changed` says whether a house rule alters it, and `words` is all its text, for searching.
    """

    def __init__(self, gui: Gui, article: Article, house: HouseRules, width: int) -> None:
        self.article, self.changed, self.height = article, False, gui.px(48)
        self._gui, self._width = gui, width
        self._texts: list[PlacedText] = []
        self._marks: list[tuple[str, int]] = []
        for passage in article.passages:
            if passage.mark:
                self._marks.append((passage.mark, self.height + gui.px(10)))
                self._add_paragraph(passage.runs, 15, TEXT)
            else:
                self._add_paragraph(passage.runs, 14, SECONDARY)
        if article.id == TERRAIN_RULE:
            self._add_terrain_table(house)
        if article.settings:
            self._add_heading(_("In force"))
        for setting in article.settings:
            for runs in _setting_lines(setting, house):
                self._add_paragraph(runs, 14, SECONDARY, gap=2)
        if article.rulings:
            self._add_heading(_("Rulings"))
        for ruling in article.rulings:
            self._add_paragraph(ruling.runs, 14, SECONDARY)
        self.height += gui.px(10)
        self.words = " ".join([article.id, article.subject, *(text.words for text in self._texts)])

    def draw(self, gui: Gui, left: int, top: int, marked: bool) -> None:
        frame = Rect(left, top, self._width, self.height)
        fill = mixed(PANEL, BRASS, 0.07 if marked else 0)
        gui.plate(frame, fill, BRASS if marked else mixed(PANEL, LINE, 0.6), rim=2 if marked else 1)
        tag = Rect(left + gui.px(_MARGIN), top + gui.px(13), gui.px(marks.WIDTH), gui.px(24))
        draw_tag(gui, tag, self.article.id, BRASS, RAISED)
        room = self._width - gui.px(_INDENT + _MARGIN)
        gui.text(self.article.subject, (left + gui.px(_INDENT), tag.centery), 18, bold=True, width=room)
        if self.changed:
            corner = (frame.right - gui.px(_MARGIN), tag.centery)
            gui.text(_("House rule"), corner, 13, PINNED, bold=True, anchor="midright")
        for mark, y in self._marks:
            marks.draw_mark(gui, tag.left, top + y, mark)
        for words, x, y, size, ink, bold in self._texts:
            rect = gui.text(words, (left + x, top + y), size, ink, bold=bold)
            if ink == PINNED:
                gui.surface.fill(PINNED, (rect.left, rect.centery + gui.px(9), rect.w, max(gui.px(1), 1)))

    def _add_heading(self, words: str) -> None:
        """Adds a heading in the margin, beside the line that comes next."""
        gui = self._gui
        self.height += gui.px(6)
        self._texts.append(PlacedText(words, gui.px(_MARGIN), self.height + gui.px(10), 12, SECONDARY, True))

    def _add_paragraph(self, runs: Sequence[TextSpan], size: float, ink: Colour, gap: float = 7) -> None:
        """Adds a paragraph, wrapped to the block's width."""
        gui, leading = self._gui, self._gui.px(size * LEADING)
        left = x = gui.px(_INDENT)
        for line in _wrapped(gui, runs, size, self._width - left - gui.px(_MARGIN)):
            for words, changed in line:
                y = self.height + leading // 2
                self._texts.append(PlacedText(words, x, y, size, PINNED if changed else ink, changed))
                self.changed |= changed
                x += gui.width_of(words, size, changed)
            x, self.height = left, self.height + leading
        self.height += gui.px(gap)

    def _add_terrain_table(self, house: HouseRules) -> None:
        """Adds the table of terrain kinds and their traits."""
        gui = self._gui
        traits = GAMES[house.ruleset].ruleset().terrain_traits
        standard = house.standard_here()
        rows = [[TextSpan(_("Terrain")), *(TextSpan(_(TRAITS[trait])) for trait in traits)]]
        for name, kind in house.kinds.items():
            values = [(t, getattr(kind, t), getattr(standard.kinds[name], t)) for t in traits]
            cells = (TextSpan(trait_word(house.ruleset, t, now), now != usual) for t, now, usual in values)
            rows.append([TextSpan(capitalised(term(name))[:24]), *cells])
        widths = (
            max(gui.width_of(cell.words, 14, True) for cell in cells) for cells in zip(*rows, strict=True)
        )
        lefts = list(accumulate((width + gui.px(32) for width in widths), initial=gui.px(_INDENT)))
        for number, row in enumerate(rows):
            for index, (words, changed) in enumerate(row):
                usual_ink = SECONDARY if number and index else TEXT
                ink = PINNED if changed else usual_ink
                x, y = lefts[index], self.height + gui.px(12)
                self._texts.append(PlacedText(words, x, y, 14, ink, changed or not number))
                self.changed |= changed
            self.height += gui.px(22)
        self.height += gui.px(8)


def _setting_lines(setting: Setting, house: HouseRules) -> list[list[TextSpan]]:
    """The lines that give a setting's value: one, or for a table its title and then one for each row."""
    lines = []
    for head, dials in setting.rows.items():
        label = capitalised(word(house.ruleset, head[0])) if head else setting.label
        runs = [TextSpan(_("{place}: {cause}", place=label, cause=""))]
        for index, dial in enumerate(dials):
            column = f"{word(house.ruleset, dial.keys[-1])} " if len(dials) > 1 else ""
            changed = dial.of(house.rules) != dial.default
            runs += [
                TextSpan(f", {column}" if index else column),
                TextSpan(dial.worded(dial.of(house.rules)), changed),
            ]
            if changed:
                runs.append(TextSpan(" " + _("(default: {value})", value=dial.worded(dial.default))))
        lines.append(runs)
    meaning = TextSpan(f" — {setting.meaning}")
    return [[TextSpan(setting.label), meaning], *lines] if len(lines) > 1 else [[*lines[0], meaning]]


def _wrapped(gui: Gui, runs: Sequence[TextSpan], size: float, width: int) -> list[list[TextSpan]]:
    """The runs wrapped into lines. They break only at spaces, so that a value keeps its punctuation."""
    words: list[list[TextSpan]] = [[]]
    for run in runs:
        for piece in filter(None, re.split(r"(?<= )", _CODE.sub("", run.words))):
            words[-1].append(TextSpan(piece, run.changed))
            if piece.endswith(" "):
                words.append([])
    lines, x = [list[TextSpan]()], 0
    for pieces in words:
        needed = sum(gui.width_of(piece.words, size, piece.changed) for piece in pieces)
        if x and x + needed > width:
            lines.append([])
            x = 0
        x += needed
        for part in pieces:
            line = lines[-1]
            joined = line.pop().words if line and line[-1].changed == part.changed else ""
            line.append(TextSpan(joined + part.words, part.changed))
    return lines
