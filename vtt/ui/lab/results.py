"""What a study found, and the list of its games."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, PANEL, PINNED, RAISED, SECONDARY, TEXT, WHITE, mixed
from vtt.drawing.table.side_colours import side_colours_of
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import report_folder
from vtt.files.user.writing import fresh_path
from vtt.playtest.findings import Findings
from vtt.playtest.jobs import GameJob, Outcome
from vtt.playtest.report.page import write_report
from vtt.playtest.special_counts import special_rule_lines
from vtt.playtest.verdicts import (
    CAVEAT,
    faults_text,
    game_name,
    measure_cells,
    measure_headings,
    outcome_text,
    scope_text,
    verdict_text,
)
from vtt.report.document import dated_file_name
from vtt.ui.lab.replays import ReplayDialog
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, columns, draw_buttons, draw_heading
from vtt.ui.widgets.gui import Action, Gui, Hotspot
from vtt.ui.widgets.notices import WaitDialog, open_outside
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import N_, _, localised

_GAMES, _GAME_ROW, _ROW = 440, 34, 27
_BRACKETS = N_(
    "The true figure lies within its brackets 19 times in 20, and more games narrow them. "
    "A difference is clear when they leave out 0; that of a rate is in percentage points."
)


class ResultsScreen(Screen):
    """The screen of a study's findings and games. It writes the report as soon as it is shown."""

    busy = True

    def __init__(self, navigation: Navigation, findings: Findings, back: Action) -> None:
        self._navigation, self._findings, self._back = navigation, findings, back
        lists = findings.study.changes() | {
            _("How often each special rule came into play"): special_rule_lines(findings)
        }
        self._lists = {heading: lines for heading, lines in lists.items() if lines}
        self.report: Path | None = None
        self._error = ""

    def draw(self, gui: Gui, now: float) -> None:
        screen, margin = gui.surface.get_rect(), -2 * gui.px(24)
        panel = screen.move_to(w=gui.px(_GAMES), right=screen.right)
        gui.surface.fill(PANEL, panel)
        self._draw_games(gui, panel.inflate(margin, margin))
        room = screen.move_to(w=panel.left).inflate(margin, margin)
        foot = room.move_to(h=gui.px(50), bottom=room.bottom)
        self._draw_findings(gui, room.move_to(h=room.h - gui.px(96)))
        note = self._error
        if self.report and not note:
            note = _("The report and its CSV: {file}", file=self.report)
        gui.paragraph(
            note, (room.left, foot.top - gui.px(40)), room.w, 12, PINNED if self._error else SECONDARY
        )
        buttons = [
            Button("back", _("Back to the lab"), self._back, pygame.K_ESCAPE, "left"),
            Button("report", _("Open the report"), self._open, pygame.K_RETURN, "book", "brass"),
        ]
        draw_buttons(gui, foot, buttons, 16)
        if self.busy:
            self.busy = False
            self._navigation.ask(
                WaitDialog(_("Playtest report"), _("Drawing the charts and the maps…"), self._write)
            )

    def _draw_findings(self, gui: Gui, room: Rect) -> None:
        findings = self._findings
        gui.text(
            localised(findings.study.setup.title),
            (room.left, room.top + gui.px(16)),
            26,
            bold=True,
            width=room.w,
        )
        top = gui.paragraph(scope_text(findings), (room.left, room.top + gui.px(38)), room.w, 14, SECONDARY)
        words = verdict_text(findings)
        width = room.w - gui.px(32)
        banner = Rect(room.left, top + gui.px(12), room.w, gui.height_of(words, 19, width, True) + gui.px(24))
        gui.plate(banner, BRASS, corner=10)
        gui.paragraph(words, (banner.left + gui.px(16), banner.top + gui.px(12)), width, 19, INK, bold=True)
        page = room.move(0, banner.bottom - room.top + gui.px(10)).clip(room)
        notes = [(faults_text(len(findings.faults)), PINNED, False)] if findings.faults else []
        notes += [(_(_BRACKETS), SECONDARY, False)] if findings.pairs else []
        for heading, lines in self._lists.items():
            notes += [(heading, TEXT, True), ("\n".join(f"• {line}" for line in lines), TEXT, False)]
        notes.append((_(CAVEAT), SECONDARY, False))
        gaps = [gui.px(2 if bold else 12) for _words, _ink, bold in notes]
        table = gui.px(_ROW) * (len(findings.measures) + 1) + gui.px(12) if findings.pairs else 0
        height = (
            table + sum(gaps) + sum(gui.height_of(words, 14, page.w, bold) for words, _ink, bold in notes)
        )
        with gui.scrolling("findings", page, height) as top:
            if findings.pairs:
                self._draw_table(gui, Rect(page.left, top, page.w, gui.px(_ROW)))
            top += table
            for (words, ink, bold), gap in zip(notes, gaps, strict=True):
                top = gui.paragraph(words, (page.left, top), page.w, 14, ink, bold=bold) + gap

    def _draw_table(self, gui: Gui, line: Rect) -> None:
        heads, measures = measure_headings(self._findings), self._findings.measures
        rows = [measure_cells(measure) for measure in measures]
        needs = [
            max(gui.width_of(words, 14, True) for words in column)
            for column in zip(heads, *rows, strict=True)
        ]
        size = 14 * min((line.w - gui.px(16) * len(needs)) / sum(needs), 1)
        cells = columns(gui, line, needs)
        for cell, words in zip(cells, heads, strict=True):
            draw_heading(gui, words, cell.midleft)
        for index, (measure, texts) in enumerate(zip(measures, rows, strict=True), 1):
            gui.surface.fill(LINE, line.move(0, index * line.h).move_to(h=1))
            clear = bool(measure.gap and measure.gap.clear)
            gap_ink = BRASS if clear else SECONDARY
            for column, (cell, words) in enumerate(zip(cells, texts, strict=True)):
                ink = TEXT if column < 3 else gap_ink
                at = cell.move(0, index * line.h).midleft
                gui.text(words, at, size, ink, bold=clear and column > 2, width=cell.w + gui.px(4))

    def _draw_games(self, gui: Gui, room: Rect) -> None:
        findings, step = self._findings, gui.px(_GAME_ROW)
        gui.text(_("Games"), (room.left, room.top + gui.px(16)), 20, bold=True)
        gui.text(
            _("Click a game to watch it."), (room.left, room.top + gui.px(44)), 13, SECONDARY, width=room.w
        )
        weights = [0.13 * len(findings.samples), *[1] * len(findings.samples)]
        cells = columns(gui, Rect(room.left, room.top + gui.px(60), room.w, step - gui.px(4)), weights, 4)
        for cell, sample in zip(cells[1:], findings.samples, strict=True):
            draw_heading(gui, sample.name or _("Score and winner"), cell.midleft)
        rows = room.move(0, gui.px(60) + step).clip(room)
        with gui.scrolling("games", rows, step * len(findings.rounds)) as top:
            first = (rows.top - top) // step
            for index, played in enumerate(findings.rounds[first : first + rows.h // step + 2], first):
                number, *places = (cell.move_to(top=top + index * step) for cell in cells)
                gui.text(str(played[0][0].number), number.midleft, 13, SECONDARY)
                for place, (job, outcome) in zip(places, played, strict=True):
                    self._draw_game(gui, place, job, outcome)

    def _draw_game(self, gui: Gui, rect: Rect, job: GameJob, outcome: Outcome) -> None:
        name = f"game-{job.number}-variant" if job.variant else f"game-{job.number}"
        hovered = gui.add(Hotspot(name, rect.copy(), partial(self._watch, job, outcome)))
        gui.plate(rect, mixed(RAISED, WHITE, 0.1 if hovered else 0), BRASS if hovered else LINE)
        mark = (rect.left + gui.px(15), rect.centery)
        if outcome.fault:
            gui.icon("warning", mark, 16, PINNED)
        elif outcome.winner:
            gui.badge(side_colours_of(self._findings.study.setup, outcome.winner), mark, 14)
        words = outcome_text(self._findings, outcome)
        ink = PINNED if outcome.fault else TEXT
        room = rect.w - gui.px(34)
        # The badge names the winner too.
        if not outcome.fault and gui.width_of(words, 13) > room:
            words = words.partition(" · ")[0]
        gui.text(words, (rect.left + gui.px(30), rect.centery), 13, ink, width=room)

    def _watch(self, job: GameJob, outcome: Outcome) -> None:
        title = game_name(job, paired=bool(self._findings.study.variant_changes))
        self._navigation.ask(ReplayDialog(self._navigation, title, job, outcome))

    def _write(self) -> None:
        """Writes the report and its CSV in the reports folder, or notes why it could not."""
        self._navigation.dismiss()
        study = self._findings.study
        title = localised(study.setup.title)
        subject = study.variant_name or study.baseline_name or _("Playtest")
        name = dated_file_name(title, subject.partition(",")[0])
        try:
            path = fresh_path(report_folder(), name, ".html")
            write_report(self._findings, path)
        except BadInput as error:
            self._error = str(error)
        else:
            self.report, self._error = path, ""

    def _open(self) -> None:
        """Opens the report in the browser, writing it first if need be."""
        if not self.report:
            self._write()
        if self.report and (error_text := open_outside(self.report)):
            self._navigation.tell(_("Playtest report"), f"{error_text}\n\n{self.report}")
