"""The table's own size, look and words."""

from functools import partial

from vtt.engine.setup import Text
from vtt.files.documents.forms import LARGEST_TABLE
from vtt.files.editing.entries import changed, rounded_number
from vtt.geometry.points import Point
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.texts import reworded
from vtt.ui.editor.tools.tool import EditorTool
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.text_dialog import TextDialog
from vtt.wording.language import _, localised

_COMMON_SIZES = {"cm": ((90, 60), (120, 80), (180, 120)), "in": ((48, 48), (60, 44), (72, 48))}


def fill_size(layout: RowLayout, editor: EditorState) -> None:
    """Adds the rows that change the table's width and depth."""
    table = editor.table
    layout.table_size((table.width, table.height), partial(_resize, editor), (1, LARGEST_TABLE), table.unit)


def _resize(editor: EditorState, size: Point) -> None:
    editor.change(
        changed(editor.document, ["table"], width=rounded_number(size[0]), height=rounded_number(size[1]))
    )


class TableSettingsTool(EditorTool):
    """The Table tool: a panel for the title, briefing, size, scenery and file."""

    def __init__(self, editor: EditorState) -> None:
        self.editor = editor

    def hint(self) -> str:
        return _("The table grows to the right and downwards. What stands on it does not move.")

    def fill(self, layout: RowLayout) -> None:
        editor, setup, table = self.editor, self.editor.position.setup, self.editor.table
        put = partial(editor.set, ["table"])
        layout.title(_("Table"))
        layout.entry("title", _("Title"), localised(setup.title), partial(self._reword, "title", setup.title))
        layout.entry(
            "place", _("Setting"), localised(setup.place), partial(self._reword, "place", setup.place)
        )
        layout.heading(_("Briefing"))
        layout.excerpt("briefing", localised(setup.briefing) or _("Click to write it."), self._edit_briefing)
        layout.heading(_("Size"))
        fill_size(layout, editor)
        sizes = {f"{width}x{height}": (width, height) for width, height in _COMMON_SIZES[table.unit]}
        layout.choice(
            "size",
            {name: name.replace("x", " × ") for name in sizes},
            f"{table.width:g}x{table.height:g}",
            lambda name: _resize(editor, sizes[name]),
        )
        layout.heading(_("Scenery"))
        layout.choice(
            "theme", {"countryside": _("Countryside"), "city": _("City")}, table.theme, partial(put, "theme")
        )
        winds = {
            "0": _("To the right"),
            "90": _("To the bottom"),
            "180": _("To the left"),
            "270": _("To the top"),
        }
        winds.setdefault(f"{table.wind:g}", f"{table.wind:g}°")
        layout.pick(
            "wind",
            _("Wind"),
            winds,
            f"{table.wind:g}",
            lambda heading: put("wind", rounded_number(float(heading)) or None),
        )
        layout.heading(_("File"))
        layout.note(str(editor.draft.path or _("This table has no file yet.")))
        layout.buttons(
            Button(
                "save-as",
                _("Save under another name…"),
                partial(editor.navigation.save_draft, rename=True),
                icon="save",
            )
        )

    def _edit_briefing(self) -> None:
        navigation, briefing = self.editor.navigation, self.editor.position.setup.briefing
        accept = partial(self._reword, "briefing", briefing)
        navigation.ask(TextDialog(_("Briefing"), localised(briefing), 2000, accept, navigation.dismiss))

    def _reword(self, key: str, text: Text, words: str) -> None:
        self.editor.set([], key, reworded(text, words))
