"""The list of variants beside the settings: picking one, saving one, opening one and deleting one."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, LINE, PINNED, RAISED, SECONDARY, WHITE, mixed
from vtt.files.documents.saving import DocumentFile
from vtt.files.scenarios.variants import SUFFIXES, keep_variant, open_variant, variant_folder, variant_path
from vtt.files.text.problems import BadInput
from vtt.files.user.bins import bin_of, move_to_bin
from vtt.session.house_rules.sets import HouseRules
from vtt.ui.house_rules.draft import RulesDraft
from vtt.ui.house_rules.variant_list import VariantEntry, matching_entry, mix_entries, variant_entries
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_button, draw_heading
from vtt.ui.widgets.delete_dialog import ask_to_delete
from vtt.ui.widgets.file_dialog import FileDialog
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.ui.widgets.name_dialog import NameDialog
from vtt.wording.language import _, localised

_ENTRY = 46


class VariantsPanel:
    """The left panel of the house-rules screen. `start_name` names the rules that the draft starts from."""

    def __init__(self, navigation: Navigation, draft: RulesDraft, start_name: str) -> None:
        self._navigation, self._draft = navigation, draft
        self._list = partial(variant_entries, draft.house, start_name)
        self._entries, self.picked = self._list(), ""
        self._files = self._own_files()
        # The rules that are no variant's. They stay in the list, so that a click loses none.
        self.mixes: list[HouseRules] = []
        self._last_drawn = draft.house

    def _own_files(self) -> list[DocumentFile]:
        return [DocumentFile.open(entry.own) for entry in self._entries if entry.own]

    @property
    def name(self) -> str:
        """The name of the variant that the draft matches, or ""."""
        entry = matching_entry(self._entries[1:], self._draft.house, self.picked)
        return entry.name if entry else ""

    @property
    def unsaved(self) -> bool:
        """Whether the draft matches nothing in the list."""
        return matching_entry(self._entries, self._draft.house) is None

    def draw(self, gui: Gui, room: Rect) -> None:
        house = self._draft.house
        if self.unsaved and house not in self.mixes:
            # Editing a mix changes it; editing a variant starts another.
            self.mixes = [*(mix for mix in self.mixes if mix != self._last_drawn), house]
        self._last_drawn = house
        draw_heading(gui, _("Variants"), (room.left, room.top + gui.px(8)))
        rows = Rect(room.left, room.top + gui.px(24), room.w, room.h - gui.px(82))
        listed = [*self._entries, *mix_entries(self.mixes)]
        current, inside = matching_entry(listed, house, self.picked), rows.w - gui.px(24)
        notes = [entry.note if entry.house else _("Cannot be opened") for entry in listed]
        heights = [gui.px(_ENTRY) + gui.height_of(note, 12, inside) * bool(note) for note in notes]
        with gui.scrolling("variants", rows, sum(heights)) as top:
            for entry, note, height in zip(listed, notes, heights, strict=True):
                self._draw_entry(
                    gui, Rect(rows.left, top, rows.w, height - gui.px(6)), entry, note, entry is current
                )
                top += height
        foot = Rect(room.left, room.bottom - gui.px(46), room.w - gui.px(52), gui.px(46))
        tip = Tip(_("Keep these rules in a file, to use again or to send to a friend."))
        draw_button(gui, foot, Button("save-variant", _("Save as a variant…"), self._ask_name, tip=tip), 14)
        browse = Button("open-variant", "", self._browse, icon="folder", tip=Tip(_("Open a variant’s file")))
        draw_button(gui, foot.move_to(w=foot.h, right=room.right), browse)

    def _draw_entry(self, gui: Gui, row: Rect, entry: VariantEntry, note: str, chosen: bool) -> None:
        hovered = gui.add(Hotspot(f"variant-{entry.id}", row.copy(), partial(self._pick, entry)))
        gui.plate(row, mixed(RAISED, WHITE, 0.08 * hovered), BRASS if chosen else LINE, rim=1 + chosen)
        x, inside = row.left + gui.px(12), row.w - gui.px(24)
        gui.text(
            entry.name, (x, row.top + gui.px(19)), 15, bold=True, width=inside - gui.px(28) * bool(entry.own)
        )
        gui.paragraph(note, (x, row.top + gui.px(32)), inside, 12, SECONDARY if entry.house else PINNED)
        if entry.own:
            delete, tip = partial(self._ask_to_delete, entry.name, entry.own), Tip(_("Delete this variant…"))
            corner = Rect(row.right - gui.px(34), row.top + gui.px(4), gui.px(30), gui.px(28))
            draw_button(gui, corner, Button(f"delete-{entry.id}", "", delete, icon="bin", tip=tip))

    def _pick(self, entry: VariantEntry) -> None:
        if entry.house is None:
            self._draft.refuse(entry.note)
        else:
            self.picked = entry.id
            self._draft.change_to(entry.house)
            self._last_drawn = self._draft.house

    def _browse(self) -> None:
        self._navigation.ask(
            FileDialog(_("Open a variant’s file"), SUFFIXES, self.load, self._navigation.dismiss)
        )

    def load(self, path: Path) -> None:
        """Puts a variant file's rules in the draft, or says why it cannot."""
        draft = self._draft
        try:
            variant = open_variant(path, draft.house.ruleset)
        except BadInput as error:
            draft.refuse(str(BadInput(error.problems[:1], path.name)))
        else:
            self._last_drawn = draft.standard.loading(variant.house)
            draft.change_to(self._last_drawn)

    def _ask_name(self) -> None:
        def verb(name: str) -> str:
            taken = os.path.exists(variant_path(name, self._draft.house.ruleset))
            return _("Replace the variant of that name") if taken else _("Save")

        words = _("Only what differs from the defaults is written, in:") + f"\n{variant_folder()}"
        edited = next((entry.name for entry in self._entries if entry.own and entry.id == self.picked), "")
        # So that a rule written with the mouse can be kept with it too.
        rules = (localised(c["name"]) for c in self._draft.changes if "special" in c and c["now"])
        named_after = next(rules, "")
        self._navigation.ask(
            NameDialog(
                _("Save as a variant"),
                words,
                self.name or edited or named_after,
                verb,
                self._save,
                self._navigation.dismiss,
            )
        )

    def _save(self, name: str) -> None:
        self._navigation.dismiss()
        draft, house = self._draft, self._draft.house
        # A scenario's own kinds belong to it, unless they were edited.
        edited = {
            *(change.get("kind") for change in draft.changes),
            *HouseRules.standard(house.ruleset).kinds,
        }
        kinds = {key: kind for key, kind in house.kinds.items() if key in edited}
        try:
            path, news = keep_variant(
                name, replace(house.as_variant_of(draft.standard), kinds=kinds), self._files
            )
        except BadInput as error:
            draft.refuse(str(error))
            return
        self._entries, self.mixes = self._list(), [mix for mix in self.mixes if mix != house]
        self._files = self._own_files()
        if saved := next((entry for entry in self._entries if entry.own == path), None):
            # It may now hold another program's edits too.
            self._pick(saved)
        draft.trouble, draft.news = "", _("Saved as {file}.", file=path.name)
        if news:
            self._navigation.tell(draft.news, news)

    def _ask_to_delete(self, name: str, path: Path) -> None:
        def delete() -> None:
            move_to_bin(path)
            self._entries, self._draft.news = self._list(), ""

        words = _("Games that were saved with it keep its rules. Its file is moved to:")
        title = _("Delete “{name}”?", name=name)
        ask_to_delete(self._navigation, title, f"{words}\n{bin_of(path.parent)}", delete)
