"""Which art paints each part of a table, for each theme."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import Colour, mixed, rgb
from vtt.drawing.terrain import fieldworks, footings
from vtt.drawing.terrain.city import buildings as city_buildings
from vtt.drawing.terrain.city import ground as city_ground
from vtt.drawing.terrain.city import litter
from vtt.drawing.terrain.city import openings as city_openings
from vtt.drawing.terrain.city import walls as city_walls
from vtt.drawing.terrain.countryside import buildings, ground, openings, planting, walls
from vtt.drawing.terrain.layout import Bridge, GroundArea, Structure
from vtt.drawing.terrain.patch import Patch, Raster
from vtt.drawing.terrain.polygons import ColouredPolygons
from vtt.drawing.terrain.regions import Depths
from vtt.drawing.terrain.stamps import Stamps
from vtt.engine.terrain import Look, Opening, Theme

# Adds part of a structure to a painting. The flag says whether the scale is large enough for fine detail.
Builder = Callable[[ColouredPolygons, Structure, bool], None]


@dataclass(frozen=True)
class ThemeArt:
    """The functions and colours that paint a table in one theme.

    `unpainted` is the colour of a tile that is still to come.
    """

    unpainted: Colour
    open_ground: Callable[[Patch], Raster]
    area_painters: Mapping[Look, ground.AreaPainter]
    paint_bridge: Callable[[Raster, Bridge, Depths], None]
    shade_hill: ground.AreaPainter
    footings: footings.Style
    ground_props: Callable[[Patch, BaseGeometry], list[Stamps]]
    area_props: Callable[[GroundArea, BaseGeometry, bool], list[Stamps]]
    structure_props: Callable[[Structure], list[Stamps]]
    masonry: Mapping[Look, Builder]
    add_floor: Builder
    add_roof: Builder
    add_opening: Callable[[ColouredPolygons, Structure, Opening], None]


def _mean(tones: tuple[str, str]) -> Colour:
    return mixed(rgb(tones[0]), rgb(tones[1]), 0.5)


_WORKS: Mapping[Look, Builder] = {"wire": fieldworks.wire, "bunker": fieldworks.bunker_wall}
_WORKS_WIDTHS: Mapping[Look, float] = {"wire": 0.4, "bunker": fieldworks.BUNKER_HALF_WIDTH}
_WORKS_SHADOWS: Mapping[Look, float] = {"wire": 1.5, "bunker": 8}

THEMES: Mapping[Theme, ThemeArt] = {
    "countryside": ThemeArt(
        unpainted=_mean(ground.GRASS),
        open_ground=ground.grass,
        area_painters={**ground.AREA_PAINTERS, **fieldworks.AREA_PAINTERS},
        paint_bridge=ground.paint_bridge,
        shade_hill=ground.shade_hill,
        footings=footings.Style(
            half_widths={**_WORKS_WIDTHS, "hedge": 4.5, "bocage": 7},
            shadows={
                **_WORKS_SHADOWS,
                "hedge": 4,
                "low-wall": 3.2,
                "bocage": 9,
                "ruin-wall": 8,
                "high-wall": 10,
                "building": 14,
            },
            bank="#6C6244",
            dust="#9E9571",
        ),
        ground_props=planting.plant_grass,
        area_props=planting.plant_area,
        structure_props=planting.plant_structure,
        masonry={
            **_WORKS,
            "low-wall": walls.low_wall,
            "high-wall": walls.high_wall,
            "ruin-wall": walls.ruin_wall,
            "building": walls.house_wall,
        },
        add_floor=buildings.add_floor,
        add_roof=buildings.add_roof,
        add_opening=openings.add_opening,
    ),
    "city": ThemeArt(
        unpainted=_mean(city_ground.ASH),
        open_ground=city_ground.ash,
        area_painters={**city_ground.AREA_PAINTERS, **fieldworks.AREA_PAINTERS},
        paint_bridge=city_ground.paint_bridge,
        shade_hill=city_ground.shade_mound,
        footings=footings.Style(
            half_widths={**_WORKS_WIDTHS, **city_walls.HALF_WIDTHS, "hedge": 3, "bocage": 7},
            shadows={
                **_WORKS_SHADOWS,
                "hedge": 2,
                "low-wall": 4,
                "bocage": 9,
                "ruin-wall": 9,
                "high-wall": 17,
                "building": 19,
            },
            bank="#382E36",
            dust="#7F786A",
        ),
        ground_props=litter.litter_ground,
        area_props=litter.litter_area,
        structure_props=litter.litter_structure,
        masonry={
            **_WORKS,
            "low-wall": city_walls.barricade,
            "high-wall": city_walls.bastion_wall,
            "ruin-wall": city_walls.ruin_wall,
            "building": city_walls.armoured_wall,
        },
        add_floor=city_buildings.add_floor,
        add_roof=city_buildings.add_roof,
        add_opening=city_openings.add_opening,
    ),
}
