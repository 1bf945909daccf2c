"""Finding army files, and telling them from scenarios."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from vtt.files.problems import UNREADABLE, bad_input, failure, unknown
from vtt.shipped import ASSETS
from vtt.wording.language import N_, _


def is_army(document: Mapping[str, Any]) -> bool:
    keys = document.keys()
    return not keys & {"table", "sides", "terrain"} and bool(keys & {"units", "profiles", "army_points"})


def shipped_armies() -> dict[str, Path]:
    return {path.stem: path for path in sorted((ASSETS / "armies").glob("*.toml"))}


def find_army(name: str, scenario: Path | None) -> Path:
    """A file in the folder of `scenario`, or else a shipped army. Raises `BadInput`."""
    if scenario and (
        path := beside(name, scenario, N_("An army file must be in the scenario’s own folder."))
    ):
        return path
    shipped = shipped_armies()
    if name not in shipped:
        cause = N_("There is no file “{name}” beside the scenario, and no shipped army of that name.")
        raise bad_input("", unknown(cause, name, list(shipped)))
    return shipped[name]


def beside(name: str, scenario: Path, outside: str) -> Path | None:
    """A file that a scenario names. `outside` is the message for one in another folder."""
    try:
        folder = scenario.parent.resolve()
        for suffix in ("", ".toml", ".json"):
            path = (folder / (name.replace("\\", "/") + suffix)).resolve()
            # Scenarios are passed around, and must not read whatever else is on the machine.
            if not path.is_relative_to(folder):
                raise bad_input("", _(outside))
            if path.is_file() and path != scenario.resolve():
                return path
    except OSError as error:
        raise failure("", UNREADABLE, error) from error
    except RuntimeError as error:  # A loop of links, before Python 3.13.
        raise bad_input("", _(UNREADABLE, reason=error)) from error
    return None
