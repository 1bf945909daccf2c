"""What the product remembers between runs."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from json import dumps
from pathlib import Path
from typing import Annotated, Any, Literal

from annotated_types import Ge, Le

from vtt.engine.terrain import LengthUnit
from vtt.files.text.decoding import decoded
from vtt.files.text.parsing import parse_json, read_bytes
from vtt.files.text.problems import BadInput
from vtt.files.text.records import parsed, plain
from vtt.files.user.folders import settings_folder
from vtt.files.user.writing import replace_keeping_copy, write_atomically


@dataclass(frozen=True)
class Preferences:
    """The player's settings.

    With no `language`, the system's is used; with no `lengths`, each game's own unit.
    `scale` multiplies the size that suits the window. At a `speed` of 0 nothing is animated.
    A view that `follows` zooms in on the action. `skips_foregone` leaves out a choice with one answer.
    """

    format: Literal[1] = 1
    language: Literal["en", "fr"] | None = None
    players: tuple[str, str] = ("", "")
    scale: Annotated[float, Ge(0.5), Le(2)] = 1
    lengths: LengthUnit | None = None
    speed: Annotated[float, Ge(0), Le(10)] = 1
    full_screen: bool = False
    volume: Annotated[float, Ge(0), Le(1)] = 0.3
    follows: bool = False
    skips_foregone: bool = True


def preferences_file() -> Path:
    return settings_folder() / "settings.json"


def _read(path: Path) -> Preferences:
    return parsed(Preferences, parse_json(decoded(read_bytes(path, megabytes=1))))


def read_preferences() -> Preferences:
    """The saved settings, or the defaults: a missing or damaged file must not keep the game from opening."""
    try:
        return _read(preferences_file())
    except BadInput:
        return Preferences()


def write_preferences(**changes: Any) -> None:
    """Changes those settings in the file, and leaves the rest, which another window may have set.

    A file that cannot be read is kept beside the new one. Raises `BadInput`.
    """
    path = preferences_file()
    write: Callable[[Path, str], object] = write_atomically
    try:
        preferences = _read(path)
    except BadInput:
        preferences = Preferences()
        if os.path.isfile(path):
            write = replace_keeping_copy
    write(path, dumps(plain(replace(preferences, **changes)), indent=2))
