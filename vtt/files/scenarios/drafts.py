"""A scenario that is being edited."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from vtt.catalogue import GAMES
from vtt.engine.position import Position
from vtt.files.documents.forms import FORMAT
from vtt.files.documents.hand_written import reading
from vtt.files.documents.saving import DocumentFile
from vtt.files.maps.unsaved_pictures import UnsavedPictures
from vtt.files.scenarios.opening import build_scenario, read_scenario
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.scenarios.warnings import scenario_warnings
from vtt.files.scenarios.writing import copy_companions, renamed, scenario_path
from vtt.files.text.problems import BadInput, Problem
from vtt.files.text.titles import title_of
from vtt.files.user.folders import scenario_folder
from vtt.shipped import ASSETS
from vtt.wording.language import _

Document = Mapping[str, Any]

_TABLE_KEYS = ("table", "terrain", "kinds", "variant", "picture")
_LONGEST_HISTORY = 500


class Draft:
    """A scenario in the table editor: its document, the position that it gives, and its undo history.

    A fault that leaves a position to show, such as a wall over a figure, is one of its `problems`.
    Any other raises `BadInput`, and changes nothing. The files that it names are sought in `folder`.
    """

    def __init__(
        self,
        document: Document,
        folder: Path,
        path: Path | None = None,
        pictures: UnsavedPictures | None = None,
    ) -> None:
        self.folder, self.path, self.pictures = folder, path, pictures or UnsavedPictures()
        self.document = document
        self.position, self.problems = self._built(document)
        # What can be had again without it: the file, or what it started from.
        self.kept: Document | None = document
        self.file = DocumentFile()
        # What the last save has to tell: of a change made in another program, or of a copy that it kept.
        self.news = ""
        self.safety_copy: Path | None = None
        # Called after every change, and every save.
        self.watcher: Callable[[], object] = lambda: None
        self._past: list[Document] = []
        self._future: list[Document] = []

    @classmethod
    def blank(cls, ruleset: str) -> Self:
        """An empty table of the game's usual size."""
        width, height = GAMES[ruleset].ruleset().table_size
        document = {"format": FORMAT, "ruleset": ruleset, "table": {"width": width, "height": height}}
        return cls(document, scenario_folder())

    @classmethod
    def open(cls, path: Path) -> Self:
        """The draft of a scenario file.

        One from outside the player's own folder opens as a copy, with no `path`.
        """
        document = read_scenario(path)
        folder = scenario_folder() if path.is_relative_to(ASSETS) else path.parent
        with reading(path):
            if path.parent == scenario_folder():
                draft = cls(document, folder, path)
            else:
                draft = cls({"title": title_of(path), **document}, folder)
        draft.file = replace(DocumentFile.open(path), path=draft.path)
        return draft

    @property
    def unsaved(self) -> bool:
        """Whether closing it would lose work."""
        return self.document != self.kept

    @property
    def warnings(self) -> list[str]:
        """Its likely mistakes. Unlike its `problems`, they do not keep it from being played."""
        return scenario_warnings(self.document, self.position)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def source(self) -> Path:
        """Its file, or a stand-in for it, beside which other files are sought."""
        return self.path or self.folder / _("Untitled table")

    def change(self, document: Document) -> None:
        """Makes `document` the scenario, as a step that can be undone. Raises `BadInput`."""
        if document != (before := self.document):
            self._make_current(document)
            self._past, self._future = [*self._past[-_LONGEST_HISTORY:], before], []

    def position_of(self, document: Document) -> Position:
        """The position that `document` would give. Raises `BadInput`."""
        return self._built(document)[0]

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def would_replace(self, name: str) -> bool:
        """Whether saving it under that name would replace another scenario's file."""
        return self._path_for(name) != self.path and self._path_for(name).exists()

    def save(self, name: str) -> Path:
        """Saves it in the player's folder. One with no title is known by its name. Raises `BadInput`."""
        path = self._path_for(name)
        self.move_home()
        before = set(scenario_folder().glob("*"))
        names = self.pictures.store(self.document, self.folder)
        try:
            saved = self.file.save(renamed(self.document, names), path, self._built)
        except BadInput:
            for stray in {self.folder / name for name in names.values()} - before:
                stray.unlink(missing_ok=True)
            raise
        self._rename(names)
        self.change(saved.document)
        self.path, self.file, self.kept, self.news = path, saved.file, self.document, saved.news
        if "title" not in self.document:
            self.position = replace(self.position, setup=replace(self.position.setup, title=path.stem))
        self.watcher()
        return path

    def move_home(self) -> None:
        """Makes the player's own folder its `folder`, and copies there the files that it names.

        Raises `BadInput`.
        """
        if self.folder == scenario_folder():
            return
        documents = [*self._past, self.document, *self._future]
        filed = [{**d, "picture": None} if self.pictures.needed_by(d) else d for d in documents]
        self._rename(copy_companions(filed, self.source, scenario_folder()))
        self.folder = scenario_folder()

    def _rename(self, names: Mapping[str, str]) -> None:
        """Gives the files that it names their new `names`, in its history too."""
        self.document = renamed(self.document, names)
        if self.kept:
            self.kept = renamed(self.kept, names)
        for history in (self._past, self._future):
            history[:] = [renamed(document, names) for document in history]

    def _path_for(self, name: str) -> Path:
        return self.path if self.path and self.path.stem == name else scenario_path(name)

    def _step(self, towards: list[Document], behind: list[Document]) -> None:
        """Takes one step of undo or redo: from the stack `towards`, leaving the present on `behind`."""
        if towards:
            before = self.document
            self._make_current(towards[-1])
            towards.pop()
            behind.append(before)

    def _make_current(self, document: Document) -> None:
        """Makes `document` the current one, and builds its position."""
        changed = {key for key in {*document, *self.document} if document.get(key) != self.document.get(key)}
        if changed - {"plans"}:
            position, self.problems = self._built(document)
            setup, before = position.setup, self.position.setup
            # What is worked out from a table, and painted of it, is kept with the object.
            if changed.isdisjoint(_TABLE_KEYS):
                setup = replace(setup, table=before.table)
            self.position = replace(position, setup=before if setup == before else setup)
        self.document = document
        self.watcher()

    def _built(self, document: Document) -> tuple[Position, list[Problem]]:
        """The document's position, and the faults that did not keep it from being built."""
        findings = ProblemCollector()
        position = build_scenario(self.pictures.loaded(document), self.source, lenient=findings)
        return position, list(dict.fromkeys(findings.problems))
