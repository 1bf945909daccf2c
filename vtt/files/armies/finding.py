"""Finding army files, and telling them from scenarios."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from vtt.catalogue import DEFAULT_GAME, GAMES
from vtt.files.text.problems import bad_input, unknown
from vtt.files.text.relative_paths import find_beside, matching_name
from vtt.shipped import ASSETS
from vtt.wording.language import N_


def is_army(document: Mapping[str, Any]) -> bool:
    """Whether a document has the keys of an army, and none of a scenario's."""
    keys = document.keys()
    return not keys & {"table", "sides", "terrain"} and bool(keys & {"units", "profiles", "army_points"})


def ruleset_of_army(document: Mapping[str, Any]) -> str:
    """The id of the army's game: the one that it names, or else the one that its keys point to."""
    if "ruleset" in document:
        return str(document["ruleset"])[:80]
    return next((game.id for game in GAMES.values() if game.files().claims_army(document)), DEFAULT_GAME)


def shipped_armies() -> dict[str, Path]:
    """The files of the armies that come with the product, by name."""
    return {path.stem: path for path in sorted((ASSETS / "armies").glob("*.toml"))}


def find_army(name: str, scenario: Path | None) -> Path:
    """A file in the folder of `scenario`, or else a shipped army. Raises `BadInput`."""
    if scenario and (
        path := find_beside(name, scenario, N_("An army file must be in the scenario’s own folder."))
    ):
        return path
    shipped = shipped_armies()
    name = matching_name(name, list(shipped))
    if name not in shipped:
        cause = N_("There is no file “{name}” beside the scenario, and no shipped army of that name.")
        raise bad_input("", unknown(cause, name, list(shipped)))
    return shipped[name]
