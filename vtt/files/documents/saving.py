"""Saving a scenario, an army or a variant, so that what its author typed in the file survives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from vtt.files.documents.reading import normalised_document
from vtt.files.text.merging import merged
from vtt.files.text.parsing import LARGEST_MEGABYTES, is_json, parse_text, read_bytes, text_of
from vtt.files.text.problems import BadInput, Keys, key_path
from vtt.files.text.rewriting import fresh_text, plain_data, rewritten
from vtt.files.user.writing import copy_notice, replace_keeping_copy, write_atomically
from vtt.wording.language import _

Document = Mapping[str, Any]

_MOST_NAMED = 5


def document_bytes(document: Document, path: Path) -> bytes:
    """The content of a new file, as JSON or TOML by its suffix. Raises `BadInput` if it could not be read."""
    return _readable(fresh_text(document, as_json=path.suffix.lower() == ".json").encode())


def _readable(content: bytes) -> bytes:
    """The content unchanged, once it is known to parse. Raises `BadInput`."""
    parse_text(text_of(content))
    return content


class SaveResult(NamedTuple):
    """The result of a save.

    `document` is what the file now holds. `news` is what its author should be told, if anything.
    """

    file: "DocumentFile"
    document: Document
    news: str


@dataclass(frozen=True)
class DocumentFile:
    """What an editor knows of the file that it has open. With no values, it stands for a file yet to be.

    `content` is the file as it was last read or written.
    `typed` is the file as its author last left it. Each save starts from that, so an undo restores comments.
    """

    path: Path | None = None
    content: bytes = b""
    typed: bytes = b""

    @classmethod
    def open(cls, path: Path) -> Self:
        """The file as it is on disk.

        One that cannot be read gives a blank record, and so is kept in a copy when it is replaced.
        """
        try:
            content = read_bytes(path, LARGEST_MEGABYTES)
            _document_in(content)
        except BadInput:
            return cls()
        return cls(path, content, content)

    def save(self, document: Document, path: Path, check: Callable[[Document], object] = bool) -> SaveResult:
        """Writes `document`, with any changes made to the file meanwhile. Raises `BadInput`.

        `check` raises `BadInput` for a merged document that the editor cannot take.
        Whatever cannot be carried over is kept in a copy.
        """
        there = self._content_at(path)
        if there == b"" or (path == self.path and there == self.content):
            return self._write(document, path, replacing=False)
        if path != self.path:
            return self._write(document, path, replacing=True)
        clashes: list[Keys] = []
        try:
            both = merged(
                _document_in(self.content), plain_data(document), _document_in(there or b""), clashes
            )
            check(both)
        except BadInput:
            saved = self._write(document, path, replacing=True)
            cause = _("The file was changed in another program, and those changes do not fit with yours.")
            return saved._replace(news=f"{cause} {saved.news}")
        saved = replace(self, typed=there or b"")._write(both, path, replacing=bool(clashes))
        news = []
        if both == plain_data(document):
            saved = saved._replace(document=document)
        else:
            news.append(
                _("The file was changed in another program. It now holds both those changes and yours.")
            )
        if clashes:
            places = ", ".join(map(key_path, clashes[:_MOST_NAMED]))
            if len(clashes) > _MOST_NAMED:
                places += "…"
            news.append(_("Your value replaces that of another program at: {places}.", places=places))
        return saved._replace(news=" ".join([*news, saved.news]).strip())

    @staticmethod
    def _content_at(path: Path) -> bytes | None:
        """The bytes at `path`: empty if there is no file, and None if it cannot be read."""
        try:
            return read_bytes(path, LARGEST_MEGABYTES) if path.is_file() else b""
        except (BadInput, OSError):
            return None

    def _write(self, document: Document, path: Path, *, replacing: bool) -> SaveResult:
        """Writes the document, and keeps a copy of the old file if anything of it is lost.

        With `replacing`, the file at `path` holds something that the new one does not.
        """
        content, whole = self.rewritten(document, path)
        typed = self.typed if whole else content
        news = ""
        if replacing or (not whole and path == self.path and path.is_file()):
            news = copy_notice(replace_keeping_copy(path, content))
        else:
            write_atomically(path, content)
        return SaveResult(DocumentFile(path, content, typed), document, news)

    def rewritten(self, document: Document, path: Path) -> tuple[bytes, bool]:
        """The new content, and whether it keeps the layout of what was typed."""
        text = text_of(self.typed) if self.typed else ""
        if not text or (path != self.path and is_json(text) != (path.suffix.lower() == ".json")):
            return document_bytes(document, path), not text
        new, whole = rewritten(text, _document_in(self.typed), plain_data(document))
        line_end = "\r\n" if b"\r" in self.typed else "\n"
        return _readable(new.replace("\n", line_end).encode()), whole


def _document_in(content: bytes) -> dict[str, Any]:
    return normalised_document(parse_text(text_of(content)))


def write_document(document: Document, path: Path) -> str:
    """Makes the file hold `document`, keeping its comments. Returns any news for the player.

    Raises `BadInput`.
    """
    return DocumentFile.open(path).save(document, path).news
