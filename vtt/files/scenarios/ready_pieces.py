"""Ready-made terrain, such as a cottage or a copse, for the editor's palette and for random tables."""

import copy
from functools import cache
from typing import Any, Literal, NamedTuple

from vtt.files.documents.reading import read_document
from vtt.shipped import ASSETS
from vtt.wording.language import localised

# Where a random table puts it: facing a road, square to the roads, any way round, or nowhere.
Siting = Literal["roadside", "aligned", "wild", "none"]


class ReadyPiece(NamedTuple):
    """One ready-made piece.

    Its `terrain` is written as a scenario's, about the origin, with its front towards +y.
    """

    id: str
    name: str
    terrain: list[dict[str, Any]]
    siting: Siting = "none"


@cache
def _shipped(ruleset: str) -> dict[str, Any]:
    return read_document(ASSETS / "pieces" / f"{ruleset}.toml")


def ready_pieces(ruleset: str) -> list[ReadyPiece]:
    """A game's ready-made pieces, named in the language in use. They are the caller's to change."""
    return [
        ReadyPiece(name, localised(piece["name"]), copy.deepcopy(piece["terrain"]), piece["siting"])
        for name, piece in _shipped(ruleset).items()
    ]
