"""T15: the shipped missions, and laying one on a scenario's table."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import shapely
from shapely.ops import nearest_points

from vtt.engine.setup import Setup
from vtt.files.documents.reading import read_document
from vtt.files.editing.entries import changed, rounded_point
from vtt.files.text.problems import bad_input, unknown
from vtt.shipped import ASSETS
from vtt.wording.language import N_, _, localised

Document = Mapping[str, Any]

_TERMS = ("turns", "kill_points", "mission", "briefing")


@cache
def _shipped(ruleset: str) -> Document:
    path = ASSETS / "missions" / f"{ruleset}.toml"
    return read_document(path) if path.exists() else {}


def mission_names(ruleset: str) -> dict[str, str]:
    """The names of a game's missions in the language in use, by id."""
    return {name: localised(mission["name"]) for name, mission in _shipped(ruleset).items()}


def with_mission(document: Document, setup: Setup, name: str) -> Document:
    """The scenario with a mission's zones, objectives and score in place of its own. Raises `BadInput`.

    `setup` is the document's own. Figures that stood on the table are left to deploy.
    """
    missions = _shipped(setup.game)
    if name not in missions:
        cause = unknown(N_("Unknown mission “{name}”."), name, list(missions))
        raise bad_input("", cause if missions else _("This game has no missions to lay on a table."))
    mission, written = missions[name], list(document.get("sides", []))
    written += [{"id": side.id} for side in setup.sides[len(written) :]]
    sides = [
        changed(
            side,
            [],
            edge=laid["edge"],
            zone=[_scaled(setup, corner) for corner in laid["zone"]],
            exit=laid.get("exit"),
            units=side.get("units") and [_to_deploy(unit) for unit in side["units"]],
        )
        for side, laid in zip(written, mission["sides"], strict=True)
    ]
    objectives = [
        changed(
            objective,
            [],
            at=_on_open_ground(setup, _scaled(setup, objective["at"])),
            side=setup.sides[objective["side"] - 1].id if "side" in objective else None,
        )
        for objective in mission["objectives"]
    ]
    terms = {key: mission.get(key) for key in _TERMS}
    after: Document = changed(document, [], sides=sides, objectives=objectives, teaching=None, **terms)
    return after


def _scaled(setup: Setup, shares: Sequence[float]) -> list[float]:
    return rounded_point((shares[0] * setup.table.width, shares[1] * setup.table.height))


def _to_deploy(unit: Document) -> Document:
    figures = [changed(figure, [], at=None, facing=None, level=None) for figure in unit.get("figures", [])]
    after: Document = changed(unit, [], at=None, figures=figures or None)
    return after


def _on_open_ground(setup: Setup, at: list[float]) -> list[float]:
    """The nearest place to `at` where a figure can stand, so that the objective can be held."""
    table = setup.table
    barred = [piece.shape for piece in table.pieces if piece.traits.movement in ("impassable", "walled")]
    free = table.shape - shapely.union_all(barred).buffer(setup.probe((0, 0)).base.length)
    if free.is_empty:
        return at
    place = nearest_points(free, shapely.Point(at))[0]
    return rounded_point((round(place.x, 1), round(place.y, 1)))
