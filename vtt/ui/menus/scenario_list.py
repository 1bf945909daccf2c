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
from vtt.shipped import ASSETS
from vtt.ui.editor.tools.texts import lacks_units, size_text
from vtt.ui.widgets.controls import draw_heading
from vtt.ui.widgets.gui import Gui, Hotspot
from vtt.wording.language import _, localised, ngettext

_ROW, _HEADING, _FOOTNOTE = 48, 24, 84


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
        self._shown: Path | None = None
        self._was_clicked = False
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
        """Draws a row for each scenario, under its game's heading, and brings the `chosen` one into view."""
        headings, tops, height = [self._heading_of(path) for path in self.opened], {}, 0
        for path, heading, before in zip(self.opened, headings, ["", *headings], strict=False):
            tops[path] = height = height + gui.px(_HEADING) * (heading != before)
            height += gui.px(_ROW)
        if chosen != self._shown and not self._was_clicked:
            gui.scroll_to("scenarios", max(tops[chosen] + gui.px(_ROW) - room.h, 0))
        self._shown, self._was_clicked = chosen, False

        def click(path: Path) -> None:
            self._was_clicked = True
            choose(path)

        with gui.scrolling("scenarios", room, height + gui.px(_FOOTNOTE)) as top:
            for index, path in enumerate(self.opened):
                row = Rect(room.left, top + tops[path], room.w, gui.px(_ROW - 4))
                if headings[index : index + 1] != headings[index - 1 : index]:
                    draw_heading(gui, headings[index], (row.left, row.top - gui.px(12)), row.w)
                hovered = gui.add(Hotspot(f"scenario-{index}", row.copy(), partial(click, path)))
                fill = mixed(RAISED, WHITE, 0.08 * hovered)
                gui.plate(row, fill, BRASS if path == chosen else LINE, rim=1 + (path == chosen))
                _draw_entry(gui, row, path, self.opened[path])
            hint = _("To play a scenario of your own, drop its file on this window, or keep it in:")
            bottom = gui.paragraph(hint, (room.left, top + height + gui.px(6)), room.w, 12, SECONDARY)
            gui.paragraph(str(scenario_folder()), (room.left, bottom), room.w, 12, TEXT)

    def _heading_of(self, path: Path) -> str:
        opened = self.opened[path]
        if isinstance(opened, BadInput) or not path.is_relative_to(ASSETS):
            return _("Your scenarios")
        return _(game_of(opened).name)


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
    title, note, ink = path.name, _("Cannot be opened"), PINNED
    if not isinstance(opened, BadInput):
        title, note, ink = localised(opened.setup.title), scenario_summary(opened), SECONDARY
        if lacks_units(opened):
            note = _("A table: bring two armies")
        elif opened.setup.teaching:
            note, ink = _("Learn: {game}", game=_(game_of(opened).name)), BRASS
    x, width = row.left + gui.px(14), row.w - gui.px(24)
    gui.text(title, (x, row.top + gui.px(13)), 15, bold=True, width=width)
    gui.text(note, (x, row.top + gui.px(31)), 13, ink, width=width)
