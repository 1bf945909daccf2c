"""T15: the Mission tool's rows for the bonuses, the end of the game, the exits and the shipped missions."""

from collections.abc import Mapping
from functools import partial

from vtt.engine.setup import Edge
from vtt.files.editing.entries import changed
from vtt.files.scenarios.missions import mission_names, with_mission
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.state import EditorState
from vtt.wording.language import _


def edge_names() -> Mapping[Edge, str]:
    return {"left": _("Left"), "right": _("Right"), "top": _("Top"), "bottom": _("Bottom")}


def fill_missions(layout: RowLayout, editor: EditorState) -> None:
    """Adds the list of the missions that can be laid on the table, if the game has any."""

    def lay(name: str) -> None:
        if name:
            editor.select(None)
            editor.change(with_mission(editor.document, editor.position.setup, name))

    if names := mission_names(editor.position.setup.game):
        layout.pick("lay-mission", "", {"": _("Lay a ready mission…"), **names}, "", lay)


def fill_bonuses(layout: RowLayout, editor: EditorState) -> None:
    bonuses = {"first_kill": _("First kill"), "commander": _("Commander"), "enemy_zone": _("Enemy’s zone")}
    for key, label in bonuses.items():
        _number(layout, editor, key, label, (0, 1000))


def fill_ending(layout: RowLayout, editor: EditorState) -> None:
    mission = editor.position.setup.mission
    _number(layout, editor, "extra_turns", _("Extra turns"), (0, 10))
    if mission.extra_turns:
        _number(layout, editor, "extra_turn_on", _("On a D6 of"), (2, 6), f"{mission.extra_turn_on}+")
    label, turn = _("Sudden death"), lambda on: _set(editor, "sudden_death", 10 * on)
    layout.switch("has-sudden-death", label, bool(mission.sudden_death), turn)
    if mission.sudden_death:
        _number(layout, editor, "sudden_death", _("Points to win"), (1, 1000))


def fill_exit(layout: RowLayout, editor: EditorState, index: int) -> None:
    """Adds the rows for one side's exit."""
    way, put = editor.position.setup.sides[index].exit, partial(editor.set, ["sides", index], "exit")

    def choose(edge: str) -> None:
        put({"edge": edge, "points": way.points if way else 1} if edge else None)

    options = {"": _("No"), **{str(edge): name for edge, name in edge_names().items()}}
    layout.pick(f"exit-{index}", _("Exit"), options, way.edge if way else "", choose)
    if way:
        score = partial(editor.set, ["sides", index, "exit"], "points")
        layout.number(f"exit-points-{index}", _("For each unit"), way.points, score, (0, 1000), whole=True)


def _number(
    layout: RowLayout, editor: EditorState, key: str, label: str, limits: tuple[int, int], shown: str = ""
) -> None:
    value = getattr(editor.position.setup.mission, key)
    layout.number(
        key.replace("_", "-"), label, value, partial(_set, editor, key), limits, whole=True, shown=shown
    )


def _set(editor: EditorState, key: str, value: float) -> None:
    mission = changed(editor.document.get("mission", {}), [], **{key: value or None})
    editor.set([], "mission", mission or None)
