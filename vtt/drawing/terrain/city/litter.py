"""Where the city's props lie: in areas, along wire and walls, and on open ground."""

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.terrain.countryside.planting import FINE_SCALE, inset, line_up, scatter, stepped_sizes
from vtt.drawing.terrain.countryside.props import Prop
from vtt.drawing.terrain.layout import GroundArea, Structure
from vtt.drawing.terrain.noise import random_points
from vtt.drawing.terrain.patch import Patch
from vtt.drawing.terrain.stamps import Stamps

# The props of open ground, each with its spacing and its least and greatest size.
OPEN_GROUND: tuple[tuple[Prop, float, tuple[float, float]], ...] = (
    ("scorch", 190, (50, 90)), ("crack", 78, (36, 68)), ("chunk", 43, (2.6, 5)),
)  # fmt: skip


def litter_area(area: GroundArea, bare: BaseGeometry, fine: bool) -> list[Stamps]:
    """The props of an area, from the bottom up. `bare` is the part of the area that nothing else covers."""
    seed = area.seed
    if bare.is_empty:
        return []
    if area.look == "woods":
        fringe = line_up("pods", inset(bare, 7), 13, (10, 16), seed, 1.4)
        return [
            fringe,
            scatter("pods", bare, 29, (12, 20), seed + 1),
            scatter("dead-tree", bare, 41, (46, 72), seed),
        ]
    if area.look == "rock":
        small = scatter("machine", bare, 15, (18, 26), seed)
        large = scatter("machine", bare, 30, (34, 46), seed + 1)
        return [small, scatter("girder", bare, 34, (28, 40), seed + 2), large.shadows(0.12), large]
    if area.look == "rubble":
        grit = [scatter("chunk", bare, 7, (4, 8), seed)] if fine else []
        return [
            *grit,
            scatter("chunk", bare, 13, (10, 21), seed + 1),
            scatter("girder", bare, 30, (26, 44), seed + 2),
        ]
    if area.look == "rough":
        return [scatter("slab", bare, 20, (17, 31), seed)]
    if not fine:
        return []
    if area.look == "water":
        return [scatter("bubble", bare, 23, (3.5, 7), seed)]
    if area.look in ("road", "yard"):
        return [scatter("scorch", bare, 150, (40, 70), seed), scatter("crack", bare, 75, (36, 68), seed + 1)]
    if area.look in ("crater", "hill"):
        return [scatter("slab", bare, 19, (3, 6), seed)]
    return []


def litter_structure(structure: Structure) -> list[Stamps]:
    """The props of a structure: its wire or growth, and the debris of ruins and breaches."""
    walls, seed = structure.walls, structure.seed
    stamps = [
        scatter("chunk", opening.shape.buffer(12), 5, (3.5, 7), seed)
        for opening in structure.openings
        if opening.kind == "breach" and structure.look not in ("hedge", "bocage")
    ]
    if structure.look == "hedge":
        stamps += [
            line_up("girder", walls, 42, (18, 20), seed + 1, 0),
            line_up("coil", walls, 8, (14, 16), seed, 0.7),
        ]
    elif structure.look == "bocage":
        stamps += [
            line_up("pods", walls, 4, (12, 17), seed, 3),
            line_up("dead-tree", walls, 17, (24, 32), seed + 1, 1),
        ]
    elif structure.look == "ruin-wall" and not walls.is_empty:
        stamps.append(scatter("chunk", walls.buffer(14), 7.5, (3, 7), seed + 1))
    return stamps


def litter_ground(patch: Patch, covered: BaseGeometry) -> list[Stamps]:
    """The props of the open ground in a patch.

    They are made afresh each time, since a whole table has too many.
    """
    stamps = []
    for seed, (prop, spacing, sizes) in enumerate(OPEN_GROUND):
        if prop != "chunk" or patch.scale >= FINE_SCALE:
            points, randoms = random_points(patch.box(sizes[1] / 2), spacing, 70 + seed)
            size = stepped_sizes(randoms[:, 0], *sizes)
            lies = (randoms[:, 2] < 0.7) & ~shapely.intersects(
                covered, shapely.box(*(points.T - size / 3), *(points.T + size / 3))
            )
            stamps.append(Stamps(prop, points[lies], size[lies], randoms[lies, 1]))
    return stamps
