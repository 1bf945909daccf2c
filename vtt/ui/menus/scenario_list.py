"""The scenarios that can be played, as a list on the new-game screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from vtt.catalogue import game_of, ruleset_of
from vtt.drawing.canvas.palette import BRASS, LINE, PINNED, RAISED, SECONDARY, TEXT, WHITE, mixed
from vtt.engine.position import Position
from vtt.files.scenarios.opening import open_scenario, own_scenarios, shipped_scenarios
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import scenario_folder
from vtt.ui.editor.tools.texts import lacks_units, size_text
from vtt.ui.widgets.gui import Gui, Hotspot
from vtt.wording.language import _, localised, ngettext

_ROW, _FOOTNOTE = 80, 84


def scenario_summary(position: Position) -> str:
    """A scenario's points limits, table size and turns, in one line."""
    turns = ngettext("{count} turn", "{count} turns", position.setup.turns)
    points = " / ".join(map(str, game_of(position).screens().points_limits(position)))
    limits = [_("{points} pts", points=points)] if points else []
    return " · ".join([*limits, size_text(position.setup), turns])


class ScenarioList:
    """The shipped scenarios and the player's own. `opened` has each file's position, or its error."""

    def __init__(self) -> None:
        self.opened: dict[Path, Position | BadInput] = {}
        for path in (*shipped_scenarios().values(), *own_scenarios()):
            self.add(path)

    def add(self, path: Path) -> None:
        try:
            self.opened[path] = open_scenario(path, illegal_lists=True)
        except BadInput as error:
            self.opened[path] = error

    def table_for(self, army: Position, chosen: Path) -> Path:
        """The scenario to play an army on: the `chosen` one if it will do, or else the best of its game."""
        playable = {path: each for path, each in self.opened.items() if not isinstance(each, BadInput)}
        tables = {path: each for path, each in playable.items() if ruleset_of(each) is ruleset_of(army)}
        table = tables.get(chosen)
        if table is not None and not table.setup.teaching and _spare_points(table, army) >= 0:
            return chosen
        return min(tables, key=lambda path: _misfit(tables[path], army))

    def draw(self, gui: Gui, room: Rect, chosen: Path, choose: Callable[[Path], object]) -> None:
        rows = room.move_to(height=room.h - gui.px(_FOOTNOTE))
        with gui.scrolling("scenarios", rows, gui.px(_ROW) * len(self.opened)) as top:
            for index, path in enumerate(self.opened):
                row = Rect(rows.left, top + index * gui.px(_ROW), rows.w, gui.px(_ROW - 8))
                hovered = gui.add(Hotspot(f"scenario-{index}", row.copy(), partial(choose, path)))
                fill = mixed(RAISED, WHITE, 0.08 * hovered)
                gui.plate(row, fill, BRASS if path == chosen else LINE, rim=1 + (path == chosen))
                _draw_entry(gui, row, path, self.opened[path])
        hint = _("To play a scenario of your own, drop its file on this window, or keep it in:")
        bottom = gui.paragraph(hint, (room.left, rows.bottom + gui.px(6)), room.w, 12, SECONDARY)
        gui.paragraph(str(scenario_folder()), (room.left, bottom), room.w, 12, TEXT)


def _spare_points(scenario: Position, army: Position) -> int:
    """How far the scenario's points limit is above the army's."""
    limit, worth = (max(game_of(each).screens().points_limits(each), default=0) for each in (scenario, army))
    return limit - worth


def _misfit(scenario: Position, army: Position) -> tuple[bool, bool, bool, int]:
    """A sort key: how badly a scenario suits an army.

    A lesson's table is small, and one whose forces are in place is made for them.
    """
    spare = _spare_points(scenario, army)
    return scenario.setup.teaching, bool(scenario.poses), spare < 0, abs(spare)


def _draw_entry(gui: Gui, row: Rect, path: Path, opened: Position | BadInput) -> None:
    title, game, note, ink = path.name, _("Cannot be opened"), "", PINNED
    if not isinstance(opened, BadInput):
        title, game, ink = localised(opened.setup.title), _(game_of(opened).name), BRASS
        game = _("Learn: {game}", game=game) if opened.setup.teaching else game
        note = _("A table: bring two armies") if lacks_units(opened) else scenario_summary(opened)
    x, width = row.left + gui.px(14), row.w - gui.px(24)
    gui.text(title, (x, row.top + gui.px(17)), 15, bold=True, width=width)
    gui.text(game, (x, row.top + gui.px(37)), 13, ink, width=width)
    gui.text(note, (x, row.top + gui.px(56)), 13, SECONDARY, width=width)
