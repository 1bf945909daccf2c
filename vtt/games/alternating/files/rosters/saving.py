"""Where an imported army goes in the player's folder."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from vtt.files.documents.reading import read_document
from vtt.files.text.problems import BadInput
from vtt.files.text.titles import number_suffixes
from vtt.files.user.folders import army_folder
from vtt.files.user.writing import file_stem


class ArmySlot(NamedTuple):
    """The name and the file under which an army is to be saved.

    `name` is numbered if another army has the one that was asked for.
    """

    name: str
    path: Path


def slot_for(document: Mapping[str, Any], name: str, *, replacing: bool = False) -> ArmySlot:
    """Where to save an army: a free file, or one that holds this very army already.

    With `replacing`, it is the file of that name, whatever it holds.
    """
    slots = (
        ArmySlot(name + n, army_folder() / f"{file_stem(name)}{n}.toml") for n in number_suffixes(" ({})")
    )
    return next(slot for slot in slots if replacing or _is_free(slot.path, {**document, "name": slot.name}))


def _is_free(path: Path, document: Mapping[str, Any]) -> bool:
    try:
        return not os.path.lexists(path) or read_document(path) == document
    except BadInput:
        return False
