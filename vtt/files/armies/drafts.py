"""An army that is being edited. Every change is saved at once."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from vtt.engine.position import Position
from vtt.files.armies.listing import Document, army_path
from vtt.files.documents.saving import DocumentFile
from vtt.files.editing.special_rules import with_bearers_naming
from vtt.files.scenarios.opening import build_any_army
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.text.merging import merged
from vtt.files.text.problems import BadInput, Problem
from vtt.files.user.writing import file_stem
from vtt.wording.language import localised


class ArmyDraft:
    """An army in the editor, with its undo history, saved at every change.

    A fault that leaves an army to show is one of its `problems`. Any other raises, and changes nothing.
    `trouble` says why the last change is not in the file. `mend` puts a document in the editor's own form.
    `news` says what became of a change that was made to the file in another program.
    """

    def __init__(self, document: Document, path: Path, mend: Callable[[Document], Document]) -> None:
        self.path = path
        self.trouble = ""
        self.news = ""
        self._mend: Callable[[Document], Document] = lambda army: mend(with_bearers_naming(army))
        self._file = DocumentFile.open(path)
        self.document = self._mend(document)
        self.position, self.problems = self._built(self.document)
        self.past: list[Document] = []
        self.future: list[Document] = []

    def change(self, document: Document) -> None:
        """Makes `document` the army, as a step that can be undone, and saves it. Raises `BadInput`."""
        if (document := self._mend(document)) != self.document:
            self._make_current(document, [*self.past, self.document], [])

    def undo(self) -> None:
        if self.past:
            self._make_current(self.past[-1], self.past[:-1], [*self.future, self.document])

    def redo(self) -> None:
        if self.future:
            self._make_current(self.future[-1], [*self.past, self.document], self.future[:-1])

    def save(self) -> None:
        """Writes the army, and takes in any change made by another program. A failure goes in `trouble`."""
        try:
            saved = self._file.save(self.document, self.path, self._built)
        except BadInput as error:
            self.trouble = str(error)
            return
        self._file, self.trouble, self.news = saved.file, "", saved.news or self.news
        if saved.document != self.document:
            own, self.document = self.document, self._mend(saved.document)
            self.position, self.problems = self._built(self.document)
            # Or an undo would take back the other program's change too.
            for history in (self.past, self.future):
                history[:] = [merged(own, self.document, earlier, []) for earlier in history]

    def _make_current(self, document: Document, past: list[Document], future: list[Document]) -> None:
        """Makes `document` the current one and saves it. The file is renamed if the army was."""
        self.position, self.problems = self._built(document)
        self.past, self.future = past, future
        before, self.document = self.document, document
        self.save()
        name = localised(document.get("name") or self.path.stem)
        # Where a file's name has no case, it would find itself in the way.
        same_file = file_stem(name).casefold() == self.path.stem.casefold()
        renamed = document.get("name") != before.get("name") and not same_file
        if renamed and not self.trouble:
            # If the file cannot take the new name, it serves as well under the old one.
            with suppress(OSError, BadInput):
                self.path = self.path.rename(army_path(name) if self.path.suffix == ".toml" else self.path)
                self._file = replace(self._file, path=self.path)

    def _built(self, document: Document) -> tuple[Position, list[Problem]]:
        """The army's position, and the faults that did not keep it from being built."""
        findings = ProblemCollector()
        position = build_any_army(document, self.path, illegal_lists=True, lenient=findings)
        return position, list(dict.fromkeys(findings.problems))
