"""The army in hand, and the entry of it that is open."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from vtt.files.armies.drafts import ArmyDraft
from vtt.files.armies.listing import Document
from vtt.files.armies.token_pictures import read_token
from vtt.files.editing.armies import Kind, Place, added, deleted, listed, renamed, with_values
from vtt.files.editing.entries import Entry, found
from vtt.files.maps.pictures import SUFFIXES, store
from vtt.files.text.problems import BadInput, Keys
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.file_dialog import FileDialog
from vtt.ui.widgets.number_fields import Typing
from vtt.wording.language import _


class Starter(Protocol):
    def __call__(self, army: Document, kind: Kind) -> Document:
        """With a new entry of that kind, last."""


class ArmyEditorState:
    """`refusal` says why the last change was not made."""

    def __init__(self, navigation: Navigation, draft: ArmyDraft, starter: Starter) -> None:
        self.navigation, self.draft, self._starter = navigation, draft, starter
        self.typing, self.dropdown = Typing(self._refuse), Dropdown()
        self.refusal = ""
        self.kind: Kind = "units"
        self._ranks: dict[Kind, int] = {}
        # For each state of the army, where it was changed, so that an undo can be seen.
        self._scenes: dict[int, Place] = {}

    @property
    def entries(self) -> list[tuple[str, Entry]]:
        return listed(self.draft.document, self.kind)

    @property
    def place(self) -> Place:
        return Place(self.kind, min(self._ranks.get(self.kind, 0), max(len(self.entries) - 1, 0)))

    @property
    def id(self) -> str:
        return self.entries[self.place.rank][0]

    @property
    def entry(self) -> Entry:
        return self.entries[self.place.rank][1]

    def open(self, kind: Kind, rank: int | None = None) -> None:
        self.kind, self.refusal = kind, ""
        if rank is not None:
            self._ranks[kind] = rank

    def change(self, army: Document) -> bool:
        try:
            self.draft.change(army)
        except BadInput as error:
            self.refusal = error.problems[0].cause
            return False
        self.refusal, self._scenes[len(self.draft.past)] = "", self.place
        return True

    def undo(self) -> None:
        self._travel(self.draft.undo, len(self.draft.past))

    def redo(self) -> None:
        self._travel(self.draft.redo, len(self.draft.past) + 1)

    def put(self, place: Place, keys: Keys, /, **values: Any) -> None:
        army = self.draft.document
        if not keys and values.get("name"):
            self.change(renamed(army, place, values["name"]))
        else:
            self.change(with_values(army, [*place.keys(army), *keys], **values))

    def add(self) -> None:
        self._open_last(self._starter(self.draft.document, self.kind), self.kind)

    def add_for(self, kind: Kind, user: Place, keys: Keys, key: str) -> None:
        """A new entry, which joins the list `key` of its `user`."""
        army = self._starter(self.draft.document, kind)
        keys = [*user.keys(army), *keys]
        held = [*found(army, keys).get(key, []), listed(army, kind)[-1][0]]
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
            self._scenes[len(self.draft.past)] = self.place

    def _travel(self, step: Callable[[], None], scene: int) -> None:
        try:
            step()
        except BadInput as error:
            self._refuse(error.problems[0].cause)
        else:
            self.open(*self._scenes.get(scene, self.place))

    def _refuse(self, words: str) -> None:
        self.refusal = words
