"""Where the props stand: in areas, along hedges and on open grass."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.terrain.countryside.props import Prop
from vtt.drawing.terrain.layout import GroundArea, Structure
from vtt.drawing.terrain.noise import hashed, random_points
from vtt.drawing.terrain.patch import Patch
from vtt.drawing.terrain.stamps import Stamps
from vtt.geometry.points import Floats

# Below this many pixels to the millimetre, small props and single tiles and stones are left out.
FINE_SCALE = 0.45
EVENLY_SPREAD: tuple[Prop, ...] = ("tree", "boulder", "dead-tree", "machine")


def stepped_sizes(randoms: Floats, smallest: float, largest: float) -> Floats:
    """One of three sizes, from `smallest` to `largest`, for each random number from 0 up to 1."""
    # Sizes come in a few steps, since each needs sprites of its own.
    return smallest + np.floor(randoms * 3) / 2 * (largest - smallest)


def scatter(prop: Prop, shape: BaseGeometry, spacing: float, sizes: tuple[float, float], seed: int) -> Stamps:
    """Copies of a prop about `spacing` apart inside `shape`, overhanging it by little or nothing."""
    points, randoms = random_points(shape.bounds, spacing, seed, 0.6 if prop in EVENLY_SPREAD else 1.0)
    size = stepped_sizes(randoms[:, 0], *sizes)
    fits = np.zeros(len(points), bool)
    for each in np.unique(size):
        fits |= (size == each) & shapely.contains_xy(shape.buffer(-each * 0.42, quad_segs=3), *points.T)
    order = np.flatnonzero(fits)[np.argsort(randoms[fits, 2], kind="stable")]
    return Stamps(prop, points[order], size[order], randoms[order, 1])


def line_up(
    prop: Prop, lines: BaseGeometry, spacing: float, sizes: tuple[float, float], seed: int, stray: float
) -> Stamps:
    """Copies of a prop about `spacing` apart along `lines`, each up to `stray` off its place.

    They stop short of the ends, so that a gap keeps its width.
    """
    rows = [np.empty((0, 2))]
    for line in shapely.get_parts(lines):
        if line.length:
            end = spacing / 2 if line.is_closed else min(sizes[0] * 0.4, line.length / 2)
            stops = np.linspace(end, line.length - end, round((line.length - 2 * end) / spacing) + 1)
            rows.append(shapely.get_coordinates(shapely.line_interpolate_point(line, stops)))
    points = np.concatenate(rows)
    randoms = hashed(np.arange(5), np.arange(len(points))[:, None], seed).astype(np.float64)
    order = np.argsort(randoms[:, 4], kind="stable")
    points, randoms = points[order], randoms[order]
    return Stamps(
        prop, points + (randoms[:, :2] - 0.5) * 2 * stray, stepped_sizes(randoms[:, 2], *sizes), randoms[:, 3]
    )


def inset(shape: BaseGeometry, by: float) -> BaseGeometry:
    """The outline that runs `by` inside a shape's own."""
    inner = shape.buffer(-by, quad_segs=4)
    return shapely.LineString() if inner.is_empty else inner.boundary


def plant_area(area: GroundArea, bare: BaseGeometry, fine: bool) -> list[Stamps]:
    """The props of an area, from the bottom up. `bare` is the part of the area that nothing else covers."""
    seed = area.seed
    if bare.is_empty:
        return []
    if area.look == "woods":
        scrub = line_up("bush", inset(bare, 6.2), 9, (11, 17), seed, 1.0)
        fringe = line_up("tree", inset(bare, 17), 27, (31, 39), seed + 1, 1.8)
        trees = scatter("tree", bare.buffer(-5) or bare, 31, (40, 56), seed)
        floor = [scatter("bush", bare, 19, (11, 16), seed + 2)] if fine else []
        return [*floor, scrub, fringe.shadows(0.17), fringe, trees.shadows(0.1), trees]
    if area.look == "rock":
        foot = line_up("boulder", inset(bare, 6.5), 10, (14, 19), seed, 1)
        middle = scatter("boulder", bare, 13, (20, 30), seed)
        peaks = scatter("boulder", bare, 31, (38, 52), seed + 1)
        return [foot.shadows(0.3), foot, middle, peaks.shadows(0.15), peaks]
    if area.look == "rough":
        scrub = scatter("bush", bare, 19, (7, 12), seed)
        small = [scatter("tuft", bare, 5.5, (5, 8), seed + 1), scatter("stone", bare, 13, (3, 7), seed + 2)]
        return [*(small if fine else []), scrub.shadows(0.2), scrub]
    if area.look == "rubble":
        grit = [scatter("debris", bare, 4.6, (3, 6), seed)] if fine else []
        return [*grit, scatter("debris", bare, 9, (7, 14), seed + 1)]
    if fine and area.look in ("road", "yard", "crater"):
        return [scatter("stone", bare, 14 if area.look == "crater" else 31, (1.4, 2.6), seed)]
    return []


def plant_structure(structure: Structure) -> list[Stamps]:
    """The props of a structure: a hedge's bushes and trees, and the debris of ruins and breaches."""
    walls, seed = structure.walls, structure.seed
    stamps = []
    for opening in structure.openings:
        if opening.kind == "breach" and structure.look not in ("hedge", "bocage"):
            stamps.append(scatter("debris", opening.shape.buffer(8), 3.6, (2.5, 5.5), seed))
    if structure.look == "hedge":
        stamps += [
            line_up("bush", walls, 4, (10, 12), seed, 1.6),
            line_up("bush", walls, 8, (12, 17), seed + 1, 0.9),
        ]
    elif structure.look == "bocage":
        trees = line_up("tree", walls, 14, (19, 26), seed + 1, 1)
        stamps += [line_up("bush", walls, 3, (11, 15), seed, 3.4), trees.shadows(0.15), trees]
    elif structure.look == "ruin-wall" and not walls.is_empty:
        stamps.append(scatter("debris", walls.buffer(9), 5.5, (2.5, 5.5), seed + 1))
    return stamps


def plant_grass(patch: Patch, covered: BaseGeometry) -> list[Stamps]:
    """The tufts and flowers of the open grass in a patch.

    They are made afresh each time, since a whole table has too many.
    """
    if patch.scale < FINE_SCALE:
        return []
    kinds: tuple[tuple[Prop, float], ...] = (("tuft", 15), ("flowers", 47))
    stamps = []
    for seed, (prop, spacing) in enumerate(kinds):
        points, randoms = random_points(patch.box(5), spacing, 40 + seed)
        grows = (randoms[:, 2] < 0.7) & ~shapely.contains_xy(covered, *points.T)
        stamps.append(
            Stamps(prop, points[grows], stepped_sizes(randoms[grows, 0], 4, 6.5), randoms[grows, 1])
        )
    return stamps
