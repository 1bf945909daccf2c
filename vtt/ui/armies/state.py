"""The army being edited, and the entry of it that is open."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from vtt.files.armies.drafts import ArmyDraft
from vtt.files.armies.listing import Document
from vtt.files.armies.token_pictures import read_token
from vtt.files.editing.armies import EntryRef, Kind, added, deleted, listed, renamed, with_values
from vtt.files.editing.entries import Entry, value_at
from vtt.files.maps.pictures import SUFFIXES, store
from vtt.files.text.problems import BadInput, Keys
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.file_dialog import FileDialog
from vtt.ui.widgets.number_fields import ValueFields
from vtt.wording.language import _


class ArmyEditorState:
    """The army's draft and its open entry. Every edit goes through here.

    `with_new` gives an army with a new entry of a kind, listed last. `refusal` says why the last change was
    not made.
    """

    def __init__(
        self, navigation: Navigation, draft: ArmyDraft, with_new: Callable[[Document, Kind], Document]
    ) -> None:
        self.navigation, self.draft, self._with_new = navigation, draft, with_new
        self.typing, self.dropdown = ValueFields(self._refuse), Dropdown()
        self.refusal = ""
        self.kind: Kind = "units"
        self._ranks: dict[Kind, int] = {}
        # For each state of the army, where it was changed, so that an undo can be seen.
        self._changed_places: dict[int, EntryRef] = {}

    @property
    def entries(self) -> list[tuple[str, Entry]]:
        """The id and the entry of everything in the open tab."""
        return listed(self.draft.document, self.kind)

    @property
    def place(self) -> EntryRef:
        """The kind and the index of the open entry."""
        return EntryRef(self.kind, min(self._ranks.get(self.kind, 0), max(len(self.entries) - 1, 0)))

    @property
    def id(self) -> str:
        """The id of the open entry."""
        return self.entries[self.place.rank][0]

    @property
    def entry(self) -> Entry:
        return self.entries[self.place.rank][1]

    def open(self, kind: Kind, rank: int | None = None) -> None:
        """Opens a tab, at that entry or else at the one that was last open there."""
        self.kind, self.refusal = kind, ""
        if rank is not None:
            self._ranks[kind] = rank

    def change(self, army: Document) -> bool:
        """Makes `army` the draft's, as one step to undo. Returns False, with a refusal, if it cannot."""
        try:
            self.draft.change(army)
        except BadInput as error:
            self.refusal = error.problems[0].cause
            return False
        self.refusal = ""
        self._changed_places[len(self.draft.past)] = self.place
        return True

    def undo(self) -> None:
        self._step_history(self.draft.undo, len(self.draft.past))

    def redo(self) -> None:
        self._step_history(self.draft.redo, len(self.draft.past) + 1)

    def put(self, place: EntryRef, keys: Keys, /, **values: Any) -> None:
        """Sets values in the entry at `place`, or in the table that `keys` lead to within it."""
        army = self.draft.document
        if not keys and values.get("name"):
            self.change(renamed(army, place, values["name"]))
        else:
            self.change(with_values(army, [*place.keys(army), *keys], **values))

    def add(self) -> None:
        """Adds an entry to the open tab, and opens it."""
        self._open_last(self._with_new(self.draft.document, self.kind), self.kind)

    def add_for(self, kind: Kind, user: EntryRef, keys: Keys, key: str) -> None:
        """Adds an entry, appends its id to the list `key` of its `user`, and opens it."""
        army = self._with_new(self.draft.document, kind)
        keys = [*user.keys(army), *keys]
        held = [*value_at(army, keys).get(key, []), listed(army, kind)[-1][0]]
        self._open_last(with_values(army, keys, **{key: held}), kind)

    def copy(self) -> None:
        entry = with_values({"name": self.id, **self.entry}, [], embarked_in=None)
        self._open_last(added(self.draft.document, self.kind, entry), self.kind)

    def delete(self) -> None:
        self.change(deleted(self.draft.document, self.place))

    def choose_token(self) -> None:
        self.navigation.ask(
            FileDialog(_("Choose a token picture"), SUFFIXES, self.take_token, self.navigation.dismiss)
        )

    def take_token(self, path: Path) -> None:
        """Makes the picture of a file the token of the open profile."""
        self.navigation.dismiss()
        if self.kind != "profiles" or not self.entries:
            self._refuse(_("Open a profile first: the picture goes on its base."))
            return
        try:
            name = store(read_token(path), path.stem, self.draft.path.parent)
        except BadInput as error:
            self.navigation.tell(_("This file cannot be opened"), str(error))
        else:
            self.put(self.place, [], token=name)

    def _open_last(self, army: Document, kind: Kind) -> None:
        if self.change(army):
            self.open(kind, len(listed(army, kind)) - 1)
            self._changed_places[len(self.draft.past)] = self.place

    def _step_history(self, step: Callable[[], None], history_index: int) -> None:
        """Undoes or redoes a step, and opens the entry that it changed."""
        try:
            step()
        except BadInput as error:
            self._refuse(error.problems[0].cause)
        else:
            self.open(*self._changed_places.get(history_index, self.place))

    def _refuse(self, words: str) -> None:
        self.refusal = words
