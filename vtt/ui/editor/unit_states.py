"""What a game adds to the editor: the states that its units can start in."""

from functools import partial
from typing import Any, ClassVar, Generic

from vtt.catalogue import game_of
from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.files.editing.units import unit_entry, with_unit, with_unit_off_table
from vtt.files.scenarios.drafts import Document
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.state import EditorState
from vtt.wording.language import _, localised, ngettext


class UnitStateEditor(Generic[P]):
    """The rows and captions that a game adds to the editor. Each game has a subclass."""

    # The keys of a unit that make no sense while it is off the table.
    states_on_the_table: ClassVar[tuple[str, ...]] = ()

    def __init__(self, editor: EditorState, position: P) -> None:
        self.editor, self.position = editor, position

    def fill_unit(self, layout: RowLayout, unit: str) -> None:
        """Adds the game's rows to the panel of a selected unit."""

    def fill_part_in_mission(self, layout: RowLayout, unit: str) -> None:
        """T15: adds the rows that make a unit a reinforcement, or its side's commander."""
        entry, turn = unit_entry(self.editor.written_out, unit), partial(self.hold_back, unit, "arrives")
        if entry.get("arrives") or not (entry.get("dummy") or entry.get("embarked_in")):
            later = bool(entry.get("arrives"))
            layout.switch("reinforcement", _("Arrives later"), later, lambda on: turn(2 * on))
            if later:
                layout.number("arrives", _("From turn"), entry["arrives"], turn, (1, 1000), whole=True)
        if self.position.setup.mission.commander and not entry.get("dummy"):
            label = _("Its side’s commander")
            layout.switch(
                "is-commander",
                label,
                self.position.units[unit].commander,
                partial(self.put, unit, "commander"),
            )

    def fill_transport(self, layout: RowLayout, unit: str, aboard: str | None) -> None:
        """Adds the list of the transports that the unit may start in, if its side has any."""
        units = self.position.units
        own = {
            name: localised(u.name) for name, u in units.items() if u.transport and u.side == units[unit].side
        }
        if own:
            embark = partial(self.hold_back, unit, "embarked_in")
            layout.pick("embarked", _("Embarked"), {"": _("No"), **own}, aboard or "", embark)

    def hold_back(self, unit: str, key: str, value: object) -> None:
        """Takes a unit off the table to come on later, or clears `key` if `value` is empty."""
        if not value:
            self.put(unit, key, None)
            return
        document = self.editor.written_out
        # A reserve may also have a first turn.
        kept = {k: unit_entry(document, unit).get(k) for k in ("reserve", "arrives") if key != "embarked_in"}
        values = {**dict.fromkeys(self.states_on_the_table), **kept, key: value}
        self.editor.change(with_unit(with_unit_off_table(document, unit), unit, **values))

    def fill_figure(self, layout: RowLayout, figure: str) -> None:
        """Adds the game's rows for one selected figure."""

    def fill_side(self, layout: RowLayout, index: int) -> None:
        """Adds the game's rows for a side, in the Mission tool."""

    def fill_roster(self, layout: RowLayout) -> None:
        """Adds the game's rows above the list of units."""

    def welcomed(self, document: Document) -> Document:
        """The document to which units were just added, with whatever else it then needs."""
        return document

    def summary(self, unit: str) -> str:
        """A few words on the unit's size, such as "5 figures"."""
        return ngettext("{count} figure", "{count} figures", len(self.position.survivors.get(unit, [])))

    def whereabouts(self, unit: str) -> str:
        """A few words on where the unit starts, such as "on the table"."""
        if turn := self.position.units[unit].arrives:
            return _("arrives on turn {turn}", turn=turn)
        placed = all(name in self.position.poses for name in self.position.survivors.get(unit, []))
        return _("on the table") if placed else _("to deploy")

    def put(self, unit: str, key: str, value: Any) -> None:
        """Sets one key of a unit. A false or empty value is left out of the file."""
        self.editor.change(with_unit(self.editor.written_out, unit, **{key: value or None}))


def unit_state_editor_of(editor: EditorState, position: Position | None = None) -> UnitStateEditor[Any]:
    """The `UnitStateEditor` of the draft's game. `position` is for units that are not the draft's own."""
    return game_of(editor.position).unit_states()(editor, position or editor.position)
