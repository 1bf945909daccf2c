"""The problems of a draft, each with the way to it."""

import re
from functools import partial
from typing import NamedTuple

from vtt.drawing.canvas.palette import GOOD, LINE, PINNED, RAISED, WHITE, mixed
from vtt.files.editing.entries import points_of
from vtt.files.editing.snapping import Gap, with_gaps_closed
from vtt.files.editing.units import figure_entries
from vtt.files.text.problems import Problem
from vtt.geometry.points import Point
from vtt.ui.editor.rows import Sheet
from vtt.ui.editor.selections.objectives import Objective
from vtt.ui.editor.selections.pieces import Pieces
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.selections.units import Troops
from vtt.ui.editor.selections.zones import Zone
from vtt.ui.editor.state import EditorState
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action, Hotspot
from vtt.wording.language import _, ngettext
from vtt.wording.phrasebook import names_for

_MOST_LISTED = 40


class Fault(NamedTuple):
    words: str
    subject: Selection | None = None
    at: Point | None = None


def faults_of(editor: EditorState) -> list[Fault]:
    problems = [_located(editor, problem) for problem in editor.draft.problems]
    return [*problems, *map(Fault, editor.draft.cautions)]


def _located(editor: EditorState, problem: Problem) -> Fault:
    position, words = editor.position, problem.cause
    ranks = [int(rank) - 1 for rank in re.findall(r"\[(\d+)\]", problem.place)]
    if problem.place.startswith("terrain["):
        return Fault(words, Pieces(editor, ranks[:1]), points_of(editor.document["terrain"][ranks[0]])[0])
    if problem.place.startswith("objectives["):
        return Fault(words, Objective(editor, ranks[0]), position.setup.objectives[ranks[0]].at)
    if problem.place.endswith("].zone"):
        return Fault(words, Zone(editor, ranks[0]), position.setup.sides[ranks[0]].zone[0])
    if ".units[" not in problem.place:
        return Fault(words if problem.place.startswith("sides") else str(problem))
    unit = editor.spelt["sides"][ranks[0]]["units"][ranks[1]]
    before = sum(entry.get("count", 1) for entry in unit["figures"][: ranks[2]]) if ranks[2:] else 0
    figure = [*figure_entries(unit), f"{unit['id']}.1"][before]
    pose = position.poses.get(figure)
    return Fault(_by_name(editor, words), Troops(editor, unit["id"]), pose.at if pose else None)


def _by_name(editor: EditorState, words: str) -> str:
    """A file's messages give ids, which the editor never shows."""
    position, names = editor.position, names_for(editor.position)

    def name(match: re.Match[str]) -> str:
        if figure := position.figures.get(match[0]):
            own, unit = names.of(figure.id), names.of(figure.unit)
            return own if own == unit else f"{own} ({unit})"
        return names.terrain(match[0]) if match[0] in position.setup.table.piece else match[0]

    return re.sub(r"[\w-]+(?:\.\d+)?", name, words)


def close_gaps(editor: EditorState, gaps: list[Gap]) -> None:
    editor.change(with_gaps_closed(editor.document, gaps))


def fill_faults(sheet: Sheet, editor: EditorState) -> None:
    faults, gaps = faults_of(editor), editor.survey.gaps
    sheet.heading(_("Problems"))
    if not (faults or gaps):
        sheet.note(_("None: every wall meets, and every figure has room."), GOOD)
    for index, fault in enumerate(faults[:_MOST_LISTED]):
        _draw_row(sheet, f"problem-{index}", fault.words, partial(_go_to, editor, fault))
    if gaps:
        words = ngettext(
            "{count} hairline gap lets sight through a wall.",
            "{count} hairline gaps let sight through walls.",
            len(gaps),
        )
        _draw_row(
            sheet,
            "next-gap",
            " ".join([words, _("Click here for a closer look.")]),
            partial(_next_gap, editor),
        )
        sheet.buttons(
            Button("close-gaps", _("Close every gap"), partial(close_gaps, editor, gaps), icon="magnet")
        )


def _draw_row(sheet: Sheet, name: str, words: str, click: Action) -> None:
    gui = sheet.gui
    width = sheet.room.w - gui.px(48)
    row = sheet.row(gui.height_of(words, 13, width) / gui.scale + 16, 5)
    gui.plate(row, mixed(RAISED, WHITE, 0.08 * gui.add(Hotspot(name, row.copy(), click))), LINE)
    gui.icon("warning", (row.left + gui.px(20), row.top + gui.px(17)), 18, PINNED)
    gui.paragraph(words, (row.left + gui.px(40), row.top + gui.px(8)), width, 13)


def _go_to(editor: EditorState, fault: Fault) -> None:
    editor.select(fault.subject)
    if fault.at:
        editor.camera.show(fault.at)


def _next_gap(editor: EditorState) -> None:
    """The one after that which is nearest the middle of the view."""
    camera, gaps = editor.camera, editor.survey.gaps
    x, y = camera.viewport.point(camera.frame.center)
    nearest = min(range(len(gaps)), key=lambda index: abs(gaps[index].at[0] - x) + abs(gaps[index].at[1] - y))
    gap = gaps[(nearest + 1) % len(gaps)]
    camera.fit()
    camera.show(gap.at)
    camera.zoom(8)
