"""Loading the rest of the product while the main menu is up, so that no later click waits for it."""

import gc
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import vtt

# From the bottom layer up, so that each module finds loaded most of what it imports.
_FOLDERS = (
    *("engine", "games/*/rules", "games/*/files", "files"),
    *("analysis", "wording", "bots", "session", "drawing", "ui"),
    *("games/*/analysis", "games/*/wording", "games/*/bots", "games/*/session", "games/*/ui"),
)


def preload() -> Iterator[str]:
    """Imports the product's modules one at a time, yielding the name of each."""
    root = Path(vtt.__file__).parent
    for folder in _FOLDERS:
        for path in sorted(root.glob(f"{folder}/**/[!_]*.py")):
            name = ".".join(path.relative_to(root.parent).with_suffix("").parts)
            if name not in sys.modules:
                import_module(name)
                # A collection would go over all these new objects, and find no garbage.
                gc.freeze()
                yield name


def can_open_scenarios() -> bool:
    """Whether the rules are loaded, so that a scenario can be opened with no wait."""
    return "vtt.files.scenarios.opening" in sys.modules
