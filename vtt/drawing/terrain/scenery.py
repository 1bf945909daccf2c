"""Paints the two layers of a patch. The art of each piece is made when it is first needed, and kept."""

from functools import cache, cached_property, partial

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.drawing.terrain.countryside import ground
from vtt.drawing.terrain.countryside.openings import WIDEST_LEAF
from vtt.drawing.terrain.countryside.planting import FINE_SCALE
from vtt.drawing.terrain.edits import boxes_round, changed_items
from vtt.drawing.terrain.fieldworks import add_bunker_top
from vtt.drawing.terrain.footings import Footing, cast_shadows
from vtt.drawing.terrain.layout import GroundArea, Layout, Structure
from vtt.drawing.terrain.patch import Patch, Raster
from vtt.drawing.terrain.polygons import ColouredPolygons
from vtt.drawing.terrain.stamps import Stamps
from vtt.drawing.terrain.themes import THEMES, ThemeArt
from vtt.engine.terrain import ROOFED, Table
from vtt.geometry.points import Floats

# No piece's art reaches further from it than this.
OVERHANG = WIDEST_LEAF + 6
OVERSAMPLING = 4


class Scenery:
    """Paints a table's terrain in its theme, as a lower and an upper layer for each patch."""

    def __init__(self, table: Table) -> None:
        self._layout = layout = Layout(table)
        self._art = art = THEMES[table.theme]
        self._area_boxes = shapely.bounds([area.shape for area in layout.areas]).reshape(-1, 4)
        self._structure_boxes = shapely.bounds([each.outline for each in layout.structures]).reshape(-1, 4)
        # The areas from the bottom up, and then the floors, which lie over them all.
        self._layers = shapely.STRtree([a.shape for a in layout.areas] + [s.floor for s in layout.structures])
        self._ranks = {area: rank for rank, area in enumerate(layout.areas)}
        # Cached for each instance, so that the art is freed with its table.
        self._footing = cache(lambda structure: Footing(structure, layout.size, art.footings))
        self._area_stamps = cache(self._area_props)
        self._structure_stamps = cache(art.structure_props)
        self._roof_or_floor = cache(partial(_roof_or_floor, art))
        self._masonry = cache(partial(_masonry, art))

    def changes_from(self, earlier: "Scenery") -> Floats:
        """Boxes outside which the two paint alike, on tables of one size and theme."""
        old, new = earlier._layout, self._layout
        grounds = [[(a.look, a.seed, a.shape) for a in each.areas] for each in (old, new)]
        structures = [
            [(s.id, s.look, s.openings, s.floor, s.outline) for s in each.structures] for each in (old, new)
        ]
        built = changed_items(*structures)
        covers = [entry[-1] for entry in changed_items(*grounds)] + [entry[-2] for entry in built]
        # What grows on an area is laid out over the whole of it, round whatever covers it.
        replanted = [area.shape for area in new.areas if shapely.intersects(area.shape, covers).any()]
        return boxes_round([*covers, *replanted, *(entry[-1] for entry in built)], OVERHANG)

    def buildings(self, patch: Patch) -> frozenset[str]:
        """The ids of the buildings that may show in a patch."""
        return frozenset(each.id for each in self._structures(patch) if each.look in ROOFED)

    def lower(self, patch: Patch) -> pygame.Surface:
        """The lower layer of a patch: ground, shadows, hedges and woods."""
        layout, structures = self._layout, self._structures(patch)
        areas = [layout.areas[i] for i in np.flatnonzero(patch.touches(self._area_boxes, OVERHANG))]
        pixels = self._ground(patch, areas, [self._footing(structure) for structure in structures])
        surface = pygame.Surface((patch.width, patch.height), depth=32)
        pygame.surfarray.pixels3d(surface)[:] = np.clip(pixels, 0, 255).astype(np.uint8).T

        stamps = self._art.ground_props(patch, self._covered)
        for area in sorted(areas, key=lambda area: area.look == "woods"):
            stamps += self._area_stamps(area, patch.scale >= FINE_SCALE)
        for structure in structures:
            stamps += self._structure_stamps(structure)
        for each in stamps:
            each.draw(surface, patch)
        return surface

    def upper(self, patch: Patch, roofless: frozenset[str]) -> pygame.Surface | None:
        """The upper layer of a patch: walls and buildings, premultiplied. None where there are none."""
        structures = [
            each for each in self._structures(patch) if each.look in self._art.masonry or each.openings
        ]
        if not structures:
            return None
        times = OVERSAMPLING
        fine = patch.scale >= FINE_SCALE
        large = Patch(patch.scale * times, *(side * times for side in patch.rect))
        sheet = pygame.Surface(large.rect.size, pygame.SRCALPHA)
        for structure in sorted(structures, key=lambda each: each.look in ROOFED):
            if not structure.floor.is_empty:
                self._roof_or_floor(structure, structure.id in roofless, fine).paint(sheet, large)
            self._masonry(structure, fine).paint(sheet, large)
        return pygame.transform.smoothscale(sheet, patch.rect.size)

    def _structures(self, patch: Patch) -> list[Structure]:
        near = np.flatnonzero(patch.touches(self._structure_boxes, OVERHANG))
        return [self._layout.structures[i] for i in near]

    def _ground(self, patch: Patch, areas: list[GroundArea], footings: list[Footing]) -> Raster:
        """The colours of a patch's flat ground, with its shadows and before any prop."""
        pixels = self._art.open_ground(patch)
        hills = []
        for area in areas:
            if depths := area.region.depths(patch, ground.STAIN + 1 / patch.scale):
                part = pixels[:, *patch.place_of(depths.patch)]
                self._art.area_painters[area.look](part, area, depths)
                if area.look == "hill":
                    hills.append((part, area, depths))
        for bridge in self._layout.bridges:
            if depths := bridge.region.depths(patch, ground.STAIN):
                self._art.paint_bridge(pixels[:, *patch.place_of(depths.patch)], bridge, depths)
        for footing in footings:
            footing.paint_earth(pixels, patch)
        for hill in hills:
            self._art.shade_hill(*hill)
        cast_shadows(pixels, patch, footings)
        ground.roughen(pixels, patch)
        return pixels

    @cached_property
    def _covered(self) -> BaseGeometry:
        """Where the props of open ground do not lie."""
        covered = shapely.union_all(
            [area.shape for area in self._layout.areas if area.look != "hill"]
        ).buffer(2, quad_segs=1)
        shapely.prepare(covered)
        return covered

    def _area_props(self, area: GroundArea, fine: bool) -> list[Stamps]:
        """The props of an area, on the part of it that nothing else covers."""
        layout = self._layout
        met = np.sort(self._layers.query(area.shape, "intersects"))
        covers = shapely.union_all(self._layers.geometries[met[met > self._ranks[area]]])
        # Woods that meet the table's edge carry on past it.
        beyond = area.shape.buffer(30, quad_segs=2) - shapely.box(
            0.01, 0.01, layout.size[0] - 0.01, layout.size[1] - 0.01
        )
        whole = area.shape if area.shape.disjoint(beyond) else area.shape | beyond
        return self._art.area_props(area, whole if covers.is_empty else whole - covers, fine)


def _roof_or_floor(art: ThemeArt, structure: Structure, roofless: bool, fine: bool) -> ColouredPolygons:
    """The painting of a building's roof, or of its floor if it is `roofless`."""
    painting = ColouredPolygons()
    if structure.look == "bunker":
        add_bunker_top(painting, structure, roofless)
    else:
        (art.add_floor if roofless else art.add_roof)(painting, structure, fine)
    return painting


def _masonry(art: ThemeArt, structure: Structure, fine: bool) -> ColouredPolygons:
    """The painting of a structure's walls and openings."""
    painting = ColouredPolygons()
    if structure.look in art.masonry and not structure.walls.is_empty:
        art.masonry[structure.look](painting, structure, fine)
    for opening in structure.openings:
        art.add_opening(painting, structure, opening)
    return painting
