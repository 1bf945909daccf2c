"""Reading assets/rulebook."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

from vtt.shipped import ASSETS


@cache
def source(ruleset: str) -> Mapping[str, Any]:
    """A game's rulebook: the files of the shared table rules, then its own, as one document."""
    merged: dict[str, Any] = {}
    for folder in ("table", ruleset):
        for path in sorted((ASSETS / "rulebook" / folder).glob("*.toml")):
            for key, part in tomllib.loads(path.read_text("utf-8")).items():
                merged[key] = merged[key] | part if key in merged else part
    return merged
