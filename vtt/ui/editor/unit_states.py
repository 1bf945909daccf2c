"""What a game adds to the editor: the states that its units can start in."""

from typing import Any, Generic

from vtt.catalogue import game_of
from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.files.editing.units import with_unit
from vtt.files.scenarios.drafts import Document
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.state import EditorState
from vtt.wording.language import _, ngettext


class UnitStateEditor(Generic[P]):
    """The rows and captions that a game adds to the editor. Each game has a subclass."""

    def __init__(self, editor: EditorState, position: P) -> None:
        self.editor, self.position = editor, position

    def fill_unit(self, layout: RowLayout, unit: str) -> None:
        """Adds the game's rows to the panel of a selected unit."""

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
        placed = all(name in self.position.poses for name in self.position.survivors.get(unit, []))
        return _("on the table") if placed else _("to deploy")

    def put(self, unit: str, key: str, value: Any) -> None:
        """Sets one key of a unit. A false or empty value is left out of the file."""
        self.editor.change(with_unit(self.editor.written_out, unit, **{key: value or None}))


def unit_state_editor_of(editor: EditorState, position: Position | None = None) -> UnitStateEditor[Any]:
    """The `UnitStateEditor` of the draft's game. `position` is for units that are not the draft's own."""
    return game_of(editor.position).unit_states()(editor, position or editor.position)
