"""Finding army files, and telling them from scenarios."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from vtt.files.text.problems import bad_input, unknown
from vtt.files.text.relative_paths import beside, spelt
from vtt.shipped import ASSETS
from vtt.wording.language import N_


def is_army(document: Mapping[str, Any]) -> bool:
    keys = document.keys()
    return not keys & {"table", "sides", "terrain"} and bool(keys & {"units", "profiles", "army_points"})


def ruleset_of_army(document: Mapping[str, Any]) -> str:
    """If it does not say, its weapons tell: only those of action points have a rate."""
    weapons = document.get("weapons")
    rated = isinstance(weapons, dict) and any(isinstance(w, dict) and "rate" in w for w in weapons.values())
    return str(document.get("ruleset", "action-points" if rated else "alternating"))[:80]


def shipped_armies() -> dict[str, Path]:
    return {path.stem: path for path in sorted((ASSETS / "armies").glob("*.toml"))}


def find_army(name: str, scenario: Path | None) -> Path:
    """A file in the folder of `scenario`, or else a shipped army. Raises `BadInput`."""
    if scenario and (
        path := beside(name, scenario, N_("An army file must be in the scenario’s own folder."))
    ):
        return path
    shipped = shipped_armies()
    name = spelt(name, list(shipped))
    if name not in shipped:
        cause = N_("There is no file “{name}” beside the scenario, and no shipped army of that name.")
        raise bad_input("", unknown(cause, name, list(shipped)))
    return shipped[name]
