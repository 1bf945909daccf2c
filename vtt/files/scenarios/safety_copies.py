"""Copies of drafts that are not saved, so that a crash loses no drawing."""

from __future__ import annotations

import json
import secrets
from base64 import b64decode, b64encode
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from vtt.files.saves.folder import saved_at
from vtt.files.text.decoding import decoded
from vtt.files.text.parsing import parse_json, read_bytes
from vtt.files.text.problems import bad_input
from vtt.files.user.folders import data_folder
from vtt.files.user.writing import write_atomically
from vtt.wording.language import _

if TYPE_CHECKING:
    from vtt.files.scenarios.drafts import Draft

# It holds a picture and two texts beside the scenario.
_LARGEST_MEGABYTES = 256


def _folder() -> Path:
    return data_folder() / "drafts"


def safety_copies() -> list[Path]:
    """The files of the drafts that were left unsaved, the newest first."""
    try:
        return sorted(_folder().glob("*.json"), key=saved_at, reverse=True)
    except OSError:
        return []


def update_safety_copy(draft: Draft) -> None:
    """Writes the draft's safety copy, or deletes it if the draft has nothing unsaved. Raises `BadInput`."""
    if not draft.unsaved:
        discard(draft.safety_copy)
        return
    draft.safety_copy = draft.safety_copy or _folder() / f"{secrets.token_hex(6)}.json"
    name = draft.path.name if draft.path else None
    kept = {"folder": str(draft.folder), "file": name, "document": draft.document}
    # With the file as it was, a change that is made to it before the draft is recovered can be told.
    kept |= {"content": b64encode(draft.file.content).decode(), "typed": b64encode(draft.file.typed).decode()}
    write_atomically(
        draft.safety_copy, json.dumps({**kept, "pictures": draft.pictures.needed_by(draft.document)})
    )


def discard(copy: Path | None) -> None:
    """Deletes a safety copy, if there is one."""
    if copy:
        with suppress(OSError):
            copy.unlink()


def recovered(copy: Path) -> Draft:
    """The draft that a safety copy holds. Raises `BadInput`."""
    # These load every game's rules, which the main menu does without.
    from vtt.files.documents.saving import DocumentFile
    from vtt.files.maps.unsaved_pictures import UnsavedPictures
    from vtt.files.scenarios.drafts import Draft

    match parse_json(decoded(read_bytes(copy, _LARGEST_MEGABYTES))):
        case {"folder": str(folder), "file": str() | None as name, "document": dict(document), **rest}:
            draft = Draft(
                document,
                Path(folder),
                Path(folder, name) if name else None,
                UnsavedPictures(rest.get("pictures")),
            )
            draft.kept, draft.safety_copy = None, copy
            with suppress(KeyError, TypeError, ValueError):
                draft.file = DocumentFile(draft.path, b64decode(rest["content"]), b64decode(rest["typed"]))
            return draft
    raise bad_input("", _("This safety copy is damaged."))
