"""Choosing the army of each side, on the new-game screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from vtt.catalogue import ruleset_of
from vtt.drawing.canvas.palette import PINNED, SECONDARY
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.position import Position
from vtt.files.armies.listing import ListedArmy, all_armies
from vtt.files.scenarios.missions import mission_names
from vtt.files.scenarios.own_armies import FieldedArmies, field_armies
from vtt.files.text.problems import BadInput
from vtt.ui.armies.pages import army_pages_of
from vtt.ui.editor.rows import RowLayout
from vtt.ui.widgets.controls import Button, columns, draw_heading
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Gui, Tip
from vtt.ui.widgets.number_fields import ValueFields
from vtt.wording.language import _, localised


class ArmyChoice:
    """The two lists that choose each side's army, and the points limit and the mission under them.

    Each game's choice is kept from one table to the next. `changed` is called after any change.
    """

    def __init__(self, dropdown: Dropdown, changed: Callable[[], object]) -> None:
        self.armies = all_armies()
        self.typing = ValueFields(self._warn)
        self._dropdown, self._changed = dropdown, changed
        # For each game, the file of each side's army. None keeps the scenario's own.
        self._chosen_paths: dict[str, list[Path | None]] = {}
        self._limit: int | None = None
        self._mission = ""
        self._fielded: tuple[object, FieldedArmies] | None = None
        self._warning = ""

    def bring(self, army: ListedArmy) -> None:
        """Gives an army to the first side if that has none, and otherwise to the second."""
        paths = self._chosen_paths.setdefault(army.ruleset, [None, None])
        if army.path not in paths:
            paths[0 if paths[0] is None else 1] = army.path

    def replace_any(self, position: Position) -> bool:
        """Whether an army is chosen in place of the scenario's own, for either side."""
        return any(self._chosen_paths.get(ruleset_of(position).id, ()))

    def mission_on(self, position: Position) -> str:
        """The id of the mission that is laid in place of the scenario's own, or ""."""
        return self._mission if self._mission in mission_names(ruleset_of(position).id) else ""

    def forget_limit(self) -> None:
        """Goes back to the points limit of the scenario or the armies."""
        self._limit = None

    def on(self, path: Path, scenario: Position) -> Position:
        """The scenario as it is to be played: with the chosen armies and points limit."""
        paths = tuple(self._chosen_paths.setdefault(ruleset_of(scenario).id, [None, None]))
        position, self._warning = scenario, ""
        mission = self.mission_on(scenario)
        if any(paths) or mission:
            try:
                if self._fielded is None or self._fielded[0] != (path, paths, mission, id(scenario)):
                    self._fielded = (path, paths, mission, id(scenario)), field_armies(path, paths, mission)
            except BadInput as error:
                self._chosen_paths[ruleset_of(scenario).id] = [None, None]
                self._mission, self._warning = "", str(error)
            else:
                position, self._warning = self._fielded[1].position, _warning(self._fielded[1])
        return army_pages_of(position).with_limit(position, self._limit) if self._limit else position

    def draw(self, gui: Gui, room: Rect, position: Position, now: float) -> int:
        """Draws the lists, the limit and any warning, and returns their bottom."""
        pages, top = army_pages_of(position), room.top
        for side_index, cell in enumerate(columns(gui, room, (1, 1), 16)):
            side = position.setup.sides[side_index].id
            gui.badge(side_colours_of(position.setup, side), (cell.left + gui.px(8), top + gui.px(9)), 16)
            heading = _("Second army") if side_index else _("First army")
            draw_heading(gui, heading, (cell.left + gui.px(24), top + gui.px(9)))
            self._draw_choice(
                gui, Rect(cell.left, top + gui.px(24), cell.w, gui.px(38)), position, side_index
            )
            gui.text(
                pages.summary(position, side), (cell.left, top + gui.px(77)), 14, SECONDARY, width=cell.w
            )
        top += gui.px(96)
        left, right = columns(gui, room.move_to(top=top), (1, 1), 16)
        if missions := mission_names(ruleset_of(position).id):
            layout = RowLayout(gui, right, self.typing, self._dropdown, now)
            options = {"": _("As written"), **missions}
            layout.pick("mission", _("Mission"), options, self.mission_on(position), self._set_mission)
            top = layout.top
        if (limit := pages.limit(position)) is not None:
            layout = RowLayout(gui, left, self.typing, self._dropdown, now)
            layout.number("limit", _("Points limit"), limit, self._set_limit, (1, 1_000_000), 250, whole=True)
            if faults := [verdict for verdict in pages.verdicts(position) if not verdict.legal]:
                # There is room for one fault of a whole list, and not for those of its units.
                over = _("A list is over a points cap (A22). The muster says which, and can waive it.")
                words = over if any(fault.unit for fault in faults) else faults[0].words
                layout.top = gui.paragraph(words, (room.left, layout.top), room.w, 13, PINNED) + gui.px(6)
            top = layout.top
        if self._warning:
            top = gui.paragraph(self._warning[:400], (room.left, top), room.w, 13, PINNED) + gui.px(6)
        return top

    def _draw_choice(self, gui: Gui, rect: Rect, position: Position, side_index: int) -> None:
        ruleset = ruleset_of(position).id
        paths, label = self._chosen_paths[ruleset], _("The scenario’s own")

        def take(path: Path | None) -> None:
            paths[side_index], self._limit = path, None
            self._changed()

        choices = [
            Button("army-own", label, partial(take, None), style="plain" if paths[side_index] else "chosen")
        ]
        for army in self.armies:
            if army.position and army.ruleset == ruleset:
                summary = army_pages_of(position).summary(army.position, army.position.setup.sides[0].id)
                chosen = army.path == paths[side_index]
                click = partial(take, army.path) if army.position.units and not army.trouble else None
                tip = Tip(army.trouble[:400]) if army.trouble else None
                words = f"{army.name} · {summary}"
                choices.append(
                    Button(
                        f"army-{army.path.stem}",
                        words,
                        click,
                        None,
                        None,
                        "chosen" if chosen else "plain",
                        tip,
                    )
                )
                label = army.name if chosen else label
        self._dropdown.draw(gui, rect, f"force-{side_index}", label, choices)

    def _set_mission(self, mission: str) -> None:
        self._mission = mission
        self._changed()

    def _set_limit(self, limit: float) -> None:
        self._limit = int(limit)
        self._changed()

    def _warn(self, words: str) -> None:
        self._warning = words


def _warning(fielded: FieldedArmies) -> str:
    """What to tell the player if the armies do not fit the table or their zones, or ""."""
    position = fielded.position
    if fielded.crowded:
        names = ", ".join(localised(position.units[unit].name) for unit in fielded.crowded)
        return _("This table is too small. These units may find no room, and be lost: {names}.", names=names)
    names = ", ".join(localised(position.setup.side[side].name) for side in fielded.widened)
    return _("The deployment zone was too small, and is widened for: {names}.", names=names) if names else ""
