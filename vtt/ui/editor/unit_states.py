"""What a game adds to the editor: the states that its units can start in."""

from typing import Any, Generic

from vtt.catalogue import game_of
from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.files.editing.units import with_unit
from vtt.files.scenarios.drafts import Document
from vtt.ui.editor.rows import Sheet
from vtt.ui.editor.state import EditorState
from vtt.wording.language import _, ngettext


class UnitStateEditor(Generic[P]):
    def __init__(self, editor: EditorState, position: P) -> None:
        self.editor, self.position = editor, position

    def fill_unit(self, sheet: Sheet, unit: str) -> None: ...

    def fill_figure(self, sheet: Sheet, figure: str) -> None: ...

    def fill_side(self, sheet: Sheet, rank: int) -> None: ...

    def fill_roster(self, sheet: Sheet) -> None: ...

    def welcomed(self, document: Document) -> Document:
        """With whatever else the scenario needs once it has units."""
        return document

    def summary(self, unit: str) -> str:
        return ngettext("{count} figure", "{count} figures", len(self.position.survivors.get(unit, [])))

    def whereabouts(self, unit: str) -> str:
        placed = all(name in self.position.poses for name in self.position.survivors.get(unit, []))
        return _("on the table") if placed else _("to deploy")

    def put(self, unit: str, key: str, value: Any) -> None:
        """A switch that is off is left out of the file."""
        self.editor.change(with_unit(self.editor.spelt, unit, **{key: value or None}))


def unit_state_editor_of(editor: EditorState, position: Position | None = None) -> UnitStateEditor[Any]:
    """The rows of the draft's game. `position` is for units that are not the draft's own."""
    return game_of(editor.position).unit_states()(editor, position or editor.position)
