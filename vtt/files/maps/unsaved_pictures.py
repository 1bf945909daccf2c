"""A draft's pictures that have no file until it is saved, so that one that is given up leaves nothing."""

import base64
import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from vtt.files.documents.forms import PictureForm, validated
from vtt.files.maps.pictures import FittedPicture, LoadedPicture, base64_without_metadata, fitted, store
from vtt.files.user.writing import file_stem

# No file's stem has it, so the name of a loose picture is never that of a file.
_MARK = "?"


def _picture_name(document: Mapping[str, Any]) -> str:
    """The name of the picture file that a scenario gives, or ""."""
    return str((document.get("picture") or {}).get("file", ""))


class UnsavedPictures:
    """The pictures that a draft holds in memory.

    `contents` are in base 64, by the name that a document gives as its picture's file.
    """

    def __init__(self, contents: Mapping[str, str] | None = None) -> None:
        self.contents = {name: base64_without_metadata(content) for name, content in (contents or {}).items()}

    def add(self, picture: FittedPicture, called: str) -> str:
        """Holds a picture, and returns the name for a document to give.

        It may be `called` after another picture, saved or not.
        """
        stem = file_stem(Path(called.partition(_MARK)[0]).stem)
        name = f"{stem}{picture.suffix}{_MARK}{hashlib.sha256(picture.content).hexdigest()[:12]}"
        self.contents[name] = base64.b64encode(picture.content).decode()
        return name

    def needed_by(self, document: Mapping[str, Any]) -> dict[str, str]:
        """The held picture that a document names, if any, as its content by its name."""
        return {name: content for name, content in self.contents.items() if name == _picture_name(document)}

    def loaded(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        """The document with the content of its picture, if that is held here, for `build_scenario`.

        Raises `BadInput`.
        """
        if (content := self.contents.get(_picture_name(document))) is None:
            return document
        form = validated(PictureForm, document["picture"])
        return {**document, "picture": LoadedPicture(**{**dict(form), "content": content})}

    def store(self, document: Mapping[str, Any], folder: Path) -> dict[str, str]:
        """Writes the held picture that a document uses, if any, and returns its file's name by its old one.

        Raises `BadInput`.
        """
        return {
            name: store(fitted(base64.b64decode(content)), Path(name.partition(_MARK)[0]).stem, folder)
            for name, content in self.needed_by(document).items()
        }
