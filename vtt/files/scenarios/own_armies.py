"""A scenario played with armies that the players bring."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import shapely

from vtt.catalogue import game_of
from vtt.engine.deployment.places import undeployed
from vtt.engine.position import Position
from vtt.files.armies.duplicate_names import numbered
from vtt.files.armies.sides import with_side
from vtt.files.documents.hand_written import reading
from vtt.files.editing.entries import changed
from vtt.files.game_files import Brought
from vtt.files.scenarios.missions import with_mission
from vtt.files.scenarios.opening import build_scenario
from vtt.files.scenarios.tables import ProblemCollector

# Shares of the table's shorter side, by which a zone is widened in turn.
_WIDENINGS = (0.08, 0.16, 0.25, 0.4)
# The ground that a base takes up in a deployment, as a multiple of its own.
_ELBOW_ROOM = 3


class FieldedArmies(NamedTuple):
    """An opening position with the players' own armies.

    The zones of the `widened` sides were too small. Even so, the `crowded` units may find no room.
    """

    position: Position
    widened: tuple[str, ...] = ()
    crowded: tuple[str, ...] = ()


def field_armies(scenario: Path, brought: Brought, mission: str = "") -> FieldedArmies:
    """The scenario with the `brought` armies in place of its own, and zones widened to hold them.

    A `mission` is laid on it first. A22 is left to the muster. Raises `BadInput`.
    """
    with reading(scenario) as document:
        written = build_scenario(document, scenario, illegal_lists=True, lenient=ProblemCollector()).setup
        document = with_mission(document, written, mission) if mission else document
        sides = list(document.get("sides", []))
        sides += [{"id": side.id} for side in written.sides[len(sides) :]]
        for rank, army in enumerate(brought):
            # The limit that was written for two other lists says nothing of these.
            if all(brought):
                sides[rank] = changed(sides[rank], [], army_points=None)
            if army:
                sides[rank] = changed(sides[rank], [], name=None, units=None)
        # A lesson speaks of its own forces.
        document = {**document, "sides": sides, "teaching": False}
        position = build_scenario(document, scenario, illegal_lists=True, brought=brought)
    if any(brought):
        position = game_of(position).files().with_own_armies(position)
    first, second = position.setup.sides
    if (name := numbered(second.name, [first.name])) != second.name:
        position = with_side(position, replace(second, name=name))
    fielded = FieldedArmies(position)
    for side, army in zip(position.setup.side, brought, strict=True):
        if army or mission:
            fielded = _with_room(fielded, side)
    return fielded


def _with_room(fielded: FieldedArmies, side: str) -> FieldedArmies:
    """Widens the side's deployment zone, step by step, until its units are likely to fit."""
    position, setup = fielded.position, fielded.position.setup
    own, enemy = setup.side[side], setup.side[setup.opponent(side)]
    crowded = _crowded(position, side)
    for share in _WIDENINGS:
        if not crowded:
            break
        wider = own.ground.buffer(share * min(setup.table.width, setup.table.height), join_style="mitre")
        ground = (wider - enemy.ground | own.ground) & setup.table.shape
        largest = max(shapely.get_parts(ground), key=lambda part: part.area)
        zone = tuple((x, y) for x, y in largest.simplify(0).exterior.coords[:-1])
        position = with_side(position, replace(own, zone=zone))
        crowded = _crowded(position, side)
    widened = () if position is fielded.position else (side,)
    return FieldedArmies(position, fielded.widened + widened, fielded.crowded + crowded)


def _crowded(position: Position, side: str) -> tuple[str, ...]:
    """T12: the units that are likely to lack room. Judged by area, since deploying them takes seconds."""
    table = position.setup.table
    solids = [piece.shape for piece in table.pieces if piece.traits.movement == "impassable"]
    ground = (position.setup.side[side].ground & table.shape) - shapely.union_all(solids)
    crowded, room = [], ground.area
    for unit, figures in undeployed(position, side).items():
        bases = [position.figures[name].profile.base for name in figures]
        room -= _ELBOW_ROOM * sum(base.length * base.width for base in bases)
        longest = max(max(base.length, base.width) for base in bases)
        if room < 0 or ground.buffer(-longest / 2).is_empty:
            crowded.append(unit)
    return tuple(crowded)
