"""An army that is being edited. Every change is saved at once."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from vtt.engine.position import Position
from vtt.files.army_shelf import Document, army_path
from vtt.files.problems import BadInput, Problem
from vtt.files.scenario_writing import write_scenario
from vtt.files.scenarios import build_any_army
from vtt.files.tables import Findings
from vtt.files.writing import file_stem
from vtt.wording.language import spoken


class ArmyDraft:
    """A fault that leaves an army to show is one of its `problems`. Any other raises, and changes nothing.

    `trouble` says why the last change is not in the file. `mend` puts a document in the editor's own form.
    """

    def __init__(self, document: Document, path: Path, mend: Callable[[Document], Document]) -> None:
        self.path, self.trouble, self._mend = path, "", mend
        self.document = mend(document)
        self.position, self.problems = self._built(self.document)
        self.past: list[Document] = []
        self.future: list[Document] = []

    def change(self, document: Document) -> None:
        if (document := self._mend(document)) != (before := self.document):
            self._show(document)
            self.past, self.future = [*self.past, before], []

    def undo(self) -> None:
        if self.past:
            self.future.append(self.document)
            self._show(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self.document)
            self._show(self.future.pop())

    def save(self) -> None:
        try:
            write_scenario(self.document, self.path)
        except BadInput as error:
            self.trouble = str(error)
        else:
            self.trouble = ""

    def _show(self, document: Document) -> None:
        self.position, self.problems = self._built(document)
        before, self.document = self.document, document
        self.save()
        name = spoken(document.get("name") or self.path.stem)
        # Where a file's name has no case, it would find itself in the way.
        same_file = file_stem(name).casefold() == self.path.stem.casefold()
        renamed = document.get("name") != before.get("name") and not same_file
        if renamed and not self.trouble:
            # If the file cannot take the new name, it serves as well under the old one.
            with suppress(OSError, BadInput):
                self.path = self.path.rename(army_path(name) if self.path.suffix == ".toml" else self.path)

    def _built(self, document: Document) -> tuple[Position, list[Problem]]:
        findings = Findings()
        position = build_any_army(document, self.path, illegal_lists=True, lenient=findings)
        return position, list(dict.fromkeys(findings.problems))
