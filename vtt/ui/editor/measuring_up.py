"""The table's own size, look and words."""

from functools import partial

from vtt.engine.setup import Text
from vtt.files.editing.entries import changed
from vtt.ui.controls import Button
from vtt.ui.editor.sheet import Sheet
from vtt.ui.editor.texts import reworded
from vtt.ui.editor.tool import Tool
from vtt.wording.language import _, spoken

COMMON_SIZES = {"cm": ((90, 60), (120, 80), (180, 120)), "in": ((48, 48), (60, 44), (72, 48))}


class MeasuringUp(Tool):
    def hint(self) -> str:
        return _("The table grows to the right and downwards. What stands on it does not move.")

    def fill(self, sheet: Sheet) -> None:
        bench, setup, table = self.bench, self.bench.position.setup, self.bench.table
        put = partial(bench.set, ["table"])
        sheet.title(_("Table"))
        sheet.entry("title", _("Title"), spoken(setup.title), partial(self._reword, "title", setup.title))
        sheet.entry("place", _("Setting"), spoken(setup.place), partial(self._reword, "place", setup.place))
        sheet.entry(
            "briefing",
            _("Briefing"),
            spoken(setup.briefing),
            partial(self._reword, "briefing", setup.briefing),
            2000,
        )
        sheet.heading(_("Size in centimetres") if table.unit == "cm" else _("Size in inches"))
        stride = 10 if table.unit == "cm" else 6
        sheet.number(
            "width", _("Width"), table.width, partial(put, "width"), (1, 2000), stride, unit=table.unit
        )
        sheet.number(
            "height", _("Depth"), table.height, partial(put, "height"), (1, 2000), stride, unit=table.unit
        )
        sizes = {f"{width}x{height}": f"{width} × {height}" for width, height in COMMON_SIZES[table.unit]}
        sheet.choice("size", sizes, f"{table.width:g}x{table.height:g}", self._resize)
        sheet.heading(_("Scenery"))
        sheet.choice(
            "theme", {"countryside": _("Countryside"), "city": _("City")}, table.theme, partial(put, "theme")
        )
        sheet.heading(_("File"))
        sheet.note(str(bench.draft.path or _("This table has no file yet.")))
        sheet.buttons(
            Button(
                "save-as",
                _("Save under another name…"),
                partial(bench.doors.save_draft, rename=True),
                icon="save",
            )
        )

    def _reword(self, key: str, text: Text, words: str) -> None:
        self.bench.set([], key, reworded(text, words))

    def _resize(self, size: str) -> None:
        width, height = map(int, size.split("x"))
        self.bench.change(changed(self.bench.document, ["table"], width=width, height=height))
