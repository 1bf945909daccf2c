"""Which form a hand-written file is meant to fill."""

from collections.abc import Mapping
from typing import Any, Literal

from vtt.catalogue import GAMES
from vtt.files.armies.finding import ruleset_of_army
from vtt.files.documents.forms import Form
from vtt.files.text.spellings import folded

Kind = Literal["scenario", "army", "variant"]

_TELLING_KEYS: Mapping[Kind, set[str]] = {
    "scenario": {"table", "sides", "terrain"},
    "army": {"units", "profiles", "army-points"},
    "variant": {"rules", "kinds", "special-rules", "name", "description"},
}


def form_of(kind: Kind, ruleset: str) -> type[Form]:
    """The form that a file of that kind must fill, in that game."""
    files = GAMES[ruleset].files()
    if kind == "variant":
        return files.variant_form
    return files.army_form if kind == "army" else files.scenario_form


def kind_of(document: Mapping[str, Any]) -> Kind:
    """Whether a document is a scenario, an army or a variant, judged by its keys."""
    keys = set(map(folded, document))
    return next((kind for kind, telling in _TELLING_KEYS.items() if telling & keys), "scenario")


def kind_and_game(document: Mapping[str, Any]) -> tuple[Kind, str] | None:
    """The kind of file and the id of its game, however they are spelt. None if it names no game."""
    top, kind = {folded(key): value for key, value in document.items()}, kind_of(document)
    ruleset = top.get("ruleset", ruleset_of_army(top) if kind == "army" else "")
    key = kind, folded(ruleset) if isinstance(ruleset, str) else ""
    return key if key[1] in GAMES else None
