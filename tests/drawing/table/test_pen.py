import pygame
import shapely

from vtt.drawing.canvas.surface import Canvas
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table.pen import Pen


def tinted(shape, viewport):
    surface = pygame.Surface((100, 100))
    Pen(Canvas(surface, 1), viewport).tint(shape, (255, 0, 0), 1)
    return lambda x, y: surface.get_at((x, y)).r == 255


def test_an_island_in_a_hole_is_tinted_and_the_hole_is_not():
    ring = shapely.box(-50, -50, 9, 9) - shapely.box(2, 2, 8, 8)
    at = tinted(ring | shapely.box(4, 4, 6, 6), Viewport(10, (0, 0)))
    assert [at(10, 10), at(30, 30), at(50, 50), at(95, 95)] == [True, False, True, False]


def test_slivers_and_stray_lines_across_the_edge_of_the_frame_are_harmless():
    sliver = shapely.Polygon([(-4, 4), (2, 5), (-4, 4.000000000000002)])
    shape = shapely.GeometryCollection(
        [sliver, shapely.LineString([(0, 0), (20, 9)]), shapely.box(6, 6, 9, 9)]
    )
    assert tinted(shape, Viewport(10, (0, 0)))(75, 75)
