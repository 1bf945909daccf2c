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
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.objectives import ObjectiveSelection
from vtt.ui.editor.selections.pieces import TerrainSelection
from vtt.ui.editor.selections.selection import Selection
from vtt.ui.editor.selections.units import UnitSelection
from vtt.ui.editor.selections.zones import ZoneSelection
from vtt.ui.editor.state import EditorState
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action, Hotspot
from vtt.wording.language import _, ngettext
from vtt.wording.phrasebook import names_for

_MOST_LISTED = 40


class LocatedProblem(NamedTuple):
    """A problem of the draft, with what to select and where to look when it is clicked."""

    words: str
    subject: Selection | None = None
    at: Point | None = None


def problems_of(editor: EditorState) -> list[LocatedProblem]:
    """The draft's problems, and then its cautions."""
    located = [_located(editor, problem) for problem in editor.draft.problems]
    return [*located, *map(LocatedProblem, editor.draft.warnings)]


def _located(editor: EditorState, problem: Problem) -> LocatedProblem:
    """Finds the piece, objective, zone or figure that a problem's key path points to."""
    position, words = editor.position, problem.cause
    indexes = [int(index) - 1 for index in re.findall(r"\[(\d+)\]", problem.place)]
    if problem.place.startswith("terrain["):
        return LocatedProblem(
            words, TerrainSelection(editor, indexes[:1]), points_of(editor.document["terrain"][indexes[0]])[0]
        )
    if problem.place.startswith("objectives["):
        return LocatedProblem(
            words, ObjectiveSelection(editor, indexes[0]), position.setup.objectives[indexes[0]].at
        )
    if problem.place.endswith("].zone"):
        return LocatedProblem(
            words, ZoneSelection(editor, indexes[0]), position.setup.sides[indexes[0]].zone[0]
        )
    if ".units[" not in problem.place:
        return LocatedProblem(words if problem.place.startswith("sides") else str(problem))
    unit = editor.written_out["sides"][indexes[0]]["units"][indexes[1]]
    before = 0
    if len(indexes) > 2:
        before = sum(entry.get("count", 1) for entry in unit["figures"][: indexes[2]])
    figure = [*figure_entries(unit), f"{unit['id']}.1"][before]
    pose = position.poses.get(figure)
    return LocatedProblem(
        _with_names(editor, words), UnitSelection(editor, unit["id"]), pose.at if pose else None
    )


def _with_names(editor: EditorState, words: str) -> str:
    """A message with names in place of its ids, which the editor never shows."""
    position, names = editor.position, names_for(editor.position)

    def name(match: re.Match[str]) -> str:
        if figure := position.figures.get(match[0]):
            own, unit = names.of(figure.id), names.of(figure.unit)
            return own if own == unit else f"{own} ({unit})"
        return names.terrain(match[0]) if match[0] in position.setup.table.piece else match[0]

    return re.sub(r"[\w-]+(?:\.\d+)?", name, words)


def close_gaps(editor: EditorState, gaps: list[Gap]) -> None:
    editor.change(with_gaps_closed(editor.document, gaps))


def fill_problems(layout: RowLayout, editor: EditorState) -> None:
    """Adds a row for each problem, and the rows that find and close hairline gaps."""
    problems, gaps = problems_of(editor), editor.terrain_cache.gaps
    layout.heading(_("Problems"))
    if not (problems or gaps):
        layout.note(_("None: every wall meets, and every figure has room."), GOOD)
    for number, problem in enumerate(problems[:_MOST_LISTED]):
        _draw_row(layout, f"problem-{number}", problem.words, partial(_go_to, editor, problem))
    if gaps:
        words = ngettext(
            "{count} hairline gap lets sight through a wall.",
            "{count} hairline gaps let sight through walls.",
            len(gaps),
        )
        _draw_row(
            layout,
            "next-gap",
            " ".join([words, _("Click here for a closer look.")]),
            partial(_next_gap, editor),
        )
        layout.buttons(
            Button("close-gaps", _("Close every gap"), partial(close_gaps, editor, gaps), icon="magnet")
        )


def _draw_row(layout: RowLayout, name: str, words: str, click: Action) -> None:
    gui = layout.gui
    width = layout.room.w - gui.px(48)
    row = layout.row(gui.height_of(words, 13, width) / gui.scale + 16, 5)
    hovered = gui.add(Hotspot(name, row.copy(), click))
    gui.plate(row, mixed(RAISED, WHITE, 0.08 if hovered else 0), LINE)
    gui.icon("warning", (row.left + gui.px(20), row.top + gui.px(17)), 18, PINNED)
    gui.paragraph(words, (row.left + gui.px(40), row.top + gui.px(8)), width, 13)


def _go_to(editor: EditorState, problem: LocatedProblem) -> None:
    editor.select(problem.subject)
    if problem.at:
        editor.camera.show(problem.at)


def _next_gap(editor: EditorState) -> None:
    """Zooms in on the gap that comes after the one nearest the middle of the view."""
    camera, gaps = editor.camera, editor.terrain_cache.gaps
    x, y = camera.viewport.point(camera.frame.center)
    nearest = min(range(len(gaps)), key=lambda index: abs(gaps[index].at[0] - x) + abs(gaps[index].at[1] - y))
    gap = gaps[(nearest + 1) % len(gaps)]
    camera.fit()
    camera.show(gap.at)
    camera.zoom(8)
