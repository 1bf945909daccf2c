"""Bases, camouflage markers and objectives. Each sprite is centred on the thing that it shows."""

import math
from functools import lru_cache
from typing import Literal

import pygame
import shapely
from PIL import ImageOps
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from vtt.drawing.canvas.palette import BRASS, DISABLED, INK, SECONDARY, WHITE, Colour, SideColours, mixed, rgb
from vtt.drawing.canvas.shapes import box, disc, polygon, rim, rounded, scaled, star, turned, union
from vtt.drawing.canvas.sprite_builder import SpriteBuilder
from vtt.drawing.icons import future_vehicles, vehicles
from vtt.drawing.icons.pictograms import pictogram
from vtt.drawing.icons.strokes import SPAN
from vtt.files.maps.pictures import pixels_of
from vtt.geometry.points import step

Shape = Literal["round", "oval", "rectangle"]
# A ghost is a figure's proposed place; a lit base has a halo; a lost one is a casualty's outline.
Style = Literal["solid", "ghost", "lit", "lost"]

# In pixels: a plain round base up to this size is a side's badge, and has a simpler rim.
BADGE_LIMIT = 22
# On a base narrower than this, a hull is drawn in one colour.
HULL_LIMIT = 28
CAMOUFLAGE = tuple(map(rgb, ("#55603A", "#2F3D27", "#84804E", "#5E452B")))


def base(
    shape: Shape,
    length: int,
    width: int,
    facing: int,
    colours: SideColours,
    glyph: str | None,
    style: Style = "solid",
    shows_facing: bool = False,
) -> pygame.Surface:
    """The sprite of a figure's base, with its glyph.

    `length`, along the facing, and `width` are in pixels, and include the rim. Only a shadow or a halo lies
    outside it.
    """
    # A round base that looks the same every way round needs one sprite, not 360.
    facing = facing % 360 if shows_facing or shape != "round" or glyph in future_vehicles.HULLS else 0
    return _base(shape, max(length, 2), max(width, 2), facing, colours, glyph, style, shows_facing)


@lru_cache(maxsize=192)
def _base(
    shape: Shape,
    length: int,
    width: int,
    facing: int,
    colours: SideColours,
    glyph: str | None,
    style: Style,
    shows_facing: bool,
) -> pygame.Surface:
    across = min(length, width)
    if shape == "rectangle":
        outline = turned(box(-length / 2, -width / 2, length / 2, width / 2, across * 0.05), facing)
    else:
        outline = turned(scaled(disc(0, 0, 0.5), length, width), facing)
    edge = _rim_width(across if shape == "round" else across * 0.75)
    blur = max(round(edge * 0.55), 1)
    builder = _builder_around(outline, 2 * blur + math.ceil(edge * 1.4))

    if style == "lost":
        builder.fill(outline, INK, 0.55)
        builder.fill(_dashes(outline, edge * 0.8), SECONDARY)
        builder.fill(scaled(pictogram("cross"), across * 0.48 / SPAN), SECONDARY)
        return builder.sprite()

    if style == "ghost":
        builder.fill(outline.buffer(edge * 0.3), colours.deep, 0.5)
        builder.fill(outline, colours.base, 0.6)
        builder.fill(_dashes(outline, edge * 0.85), WHITE)
    else:
        if style == "lit":
            builder.glow(outline.buffer(edge * 1.3), WHITE, 0.95, blur)
        else:
            builder.glow(affinity.translate(outline, edge * 0.35, edge * 0.55), INK, 0.6, blur)
        if glyph is None and shape == "round" and colours.notched and across <= BADGE_LIMIT:
            # A dark rim is lost on a dark panel, so the notches are cut from the colour itself.
            builder.fill(outline, colours.glyph)
            builder.fill(star(10, across * 0.56, across * 0.35) & outline, colours.base)
        else:
            _paint_body(builder, outline, edge, colours)

    opacity = 0.6 if style == "ghost" else 1.0
    casing = colours.glyph if colours.notched else colours.deep
    # The rim and a band of the side's colour stay, so that two armies in one paint are told apart.
    field: BaseGeometry = outline.buffer(-edge * 2.2)
    pictured = bool(colours.token) and style != "ghost" and not field.is_empty
    if colours.paint and style != "ghost" and not field.is_empty:
        colours = _paint_field(builder, field, colours, colours.paint)
    if pictured:
        glyph = None
    if glyph is not None and glyph in future_vehicles.HULLS:
        margin = min(edge * 2.4, across / 2)
        fit = future_vehicles.fit(glyph, length - margin, width - margin, boxed=shape == "rectangle")
        if across < HULL_LIMIT:
            small = scaled(pictogram(glyph), fit / future_vehicles.fit(glyph, SPAN, SPAN, boxed=True))
            builder.fill(turned(small, facing), colours.glyph, opacity)
        else:
            _paint_vehicle(builder, future_vehicles.hull(glyph), fit, facing, colours, opacity)
    elif glyph is not None and glyph in vehicles.VEHICLES and shape != "round":
        fit = min(length / vehicles.LENGTH, width / vehicles.WIDTH) * (0.8 if shape == "rectangle" else 0.7)
        _paint_vehicle(builder, vehicles.VEHICLES[glyph](), fit, facing, colours, opacity)
    elif glyph is not None:
        share = 0.62 if colours.notched else 0.66
        if colours.paint:
            share = 0.48
        emblem = scaled(pictogram(glyph), across * share / SPAN)
        builder.fill(emblem, colours.glyph, 0.85 if style == "ghost" else 1.0)
    if shows_facing:
        tip, reach = length / 2, edge * 2.3
        pointer = polygon((tip, 0), (tip - reach, -reach * 0.85), (tip - reach, reach * 0.85))
        builder.fill(turned(pointer.buffer(edge * 0.45), facing) & outline, casing)
        builder.fill(turned(pointer, facing), WHITE)
        field -= turned(pointer.buffer(edge * 0.45), facing)
    sprite = builder.sprite()
    if pictured and not field.is_empty:
        # A painted army keeps a band of its colour round the picture.
        _put_picture(sprite, field.buffer(-edge * 0.6) if colours.paint else field, colours)
    return sprite


def _paint_field(
    builder: SpriteBuilder, field: BaseGeometry, colours: SideColours, paint: Colour
) -> SideColours:
    """Paints the middle of a base in its army's colour, and returns the colours to draw on that with."""
    if colours.faded:
        paint = mixed(paint, DISABLED, 0.55)
    builder.fill(field, mixed(paint, WHITE, 0.08), fading_to=mixed(paint, INK, 0.12))
    light = 0.3 * paint[0] + 0.59 * paint[1] + 0.11 * paint[2] > 140
    tones = mixed(paint, INK, 0.6), mixed(paint, WHITE, 0.35), mixed(paint, WHITE, 0.6)
    return colours._replace(glyph=INK if light else WHITE, deep=tones[0], text=tones[1], hatch=tones[2])


def _put_picture(sprite: pygame.Surface, field: BaseGeometry, colours: SideColours) -> None:
    """Draws an army's token picture in the middle of a base.

    It stays upright, whichever way the base faces.
    """
    if field.is_empty:
        return
    mask = SpriteBuilder(*sprite.get_size())
    mask.fill(field, WHITE)
    cut = mask.sprite()
    window = cut.get_bounding_rect()
    if window.w and window.h:
        pixels = ImageOps.fit(pixels_of(colours.token), window.size)
        picture = pygame.image.frombytes(pixels.tobytes(), window.size, "RGB")
        if colours.faded:
            picture.fill((115, 115, 115), special_flags=pygame.BLEND_RGB_MULT)
            picture.fill(mixed((0, 0, 0), DISABLED, 0.55), special_flags=pygame.BLEND_RGB_ADD)
        cut.blit(picture, window, special_flags=pygame.BLEND_RGB_MULT)
        sprite.blit(cut)


@lru_cache(maxsize=32)
def marker(diameter: int, colours: SideColours) -> pygame.Surface:
    """The sprite of a camouflage marker, `diameter` pixels across."""
    radius = max(diameter, 2) / 2
    outline = disc(0, 0, radius)
    edge = _rim_width(2 * radius)
    blur = max(round(edge * 0.5), 1)
    builder = _builder_around(outline, 2 * blur + math.ceil(edge))
    builder.glow(affinity.translate(outline, edge * 0.35, edge * 0.55), INK, 0.6, blur)
    _paint_body(builder, outline, edge * 0.8, colours)
    cloth = disc(0, 0, radius * 0.69)
    builder.fill(cloth.buffer(radius * 0.04), colours.deep)
    builder.fill(cloth, CAMOUFLAGE[0])
    for index in range(13):
        x, y = step((0, 0), index * 137.5, 0.2 * math.sqrt(index + 0.5))
        blot = union(disc(x, y, 0.13), disc(x + 0.15, y - 0.06, 0.1), disc(x - 0.14, y + 0.07, 0.09))
        builder.fill(scaled(blot.buffer(0.1).buffer(-0.1), radius) & cloth, CAMOUFLAGE[1 + index % 3])
    question_mark = scaled(pictogram("help"), radius * 0.98 / SPAN).buffer(radius * 0.015)
    builder.fill(question_mark.buffer(radius * 0.06), INK, 0.7)
    builder.fill(question_mark, WHITE)
    return builder.sprite()


@lru_cache(maxsize=32)
def objective(size: int) -> pygame.Surface:
    """The sprite of an objective, `size` pixels across."""
    builder = SpriteBuilder(size, size)
    half = size / 2
    diamond = rounded(polygon((0, -half), (half, 0), (0, half), (-half, 0)), half * 0.08)
    builder.fill(diamond, INK)
    band = rim(diamond.buffer(-half * 0.07), half * 0.11)
    builder.fill(band, mixed(BRASS, WHITE, 0.3), fading_to=mixed(BRASS, INK, 0.15))
    flag = scaled(pictogram("flag").buffer(0.3), half * 0.78 / SPAN)
    builder.fill(affinity.translate(flag, half * 0.03, half * 0.04), BRASS)
    return builder.sprite()


def _rim_width(across: float) -> float:
    """The width of the rim of a base that is so many pixels across."""
    return min(across * 0.1, 0.45 * math.sqrt(across) + across * 0.012)


def _builder_around(outline: BaseGeometry, margin: int) -> SpriteBuilder:
    """An empty sprite that holds the outline, with `margin` pixels all round."""
    left, top, right, bottom = outline.bounds
    return SpriteBuilder(round(right - left) + 2 * margin, round(bottom - top) + 2 * margin)


def _paint_body(builder: SpriteBuilder, outline: BaseGeometry, edge: float, colours: SideColours) -> None:
    """Paints a base's face and its rim, plain or notched, of width `edge`."""
    light, dark = mixed(colours.base, colours.text, 0.3), mixed(colours.base, colours.deep, 0.2)
    if colours.notched:
        builder.fill(outline, colours.glyph)
        face = outline.buffer(-edge * 0.65) - _dashes(outline, edge * 1.4, period=edge * 2.5, share=0.36)
    else:
        builder.fill(outline, colours.deep)
        builder.fill(outline.buffer(-edge * 0.22), WHITE)
        face = outline.buffer(-edge * 0.92)
    builder.fill(face, light, fading_to=dark)


def _dashes(outline: BaseGeometry, depth: float, period: float = 0.0, share: float = 0.62) -> BaseGeometry:
    """Marks that reach `depth` in from the outline, each `share` of its `period` long."""
    path = outline.buffer(-depth / 2).boundary
    count = 4 * max(round(path.length / (period or depth * 3.4) / 4), 2)
    stops = [[(i + part * share) / count % 1 for part in (-0.5, -0.17, 0.17, 0.5)] for i in range(count)]
    points = shapely.get_coordinates(shapely.line_interpolate_point(path, stops, normalized=True))
    marks = shapely.buffer(shapely.linestrings(points.reshape(count, 4, 2)), depth / 2, cap_style="flat")
    return shapely.union_all(marks)


def _paint_vehicle(
    builder: SpriteBuilder,
    parts: vehicles.Parts,
    fit: float,
    facing: int,
    colours: SideColours,
    opacity: float,
) -> None:
    tones: dict[vehicles.Tone, Colour] = {
        "dark": mixed(colours.deep, INK, 0.35),
        "middle": colours.text,
        "light": mixed(colours.hatch, WHITE, 0.55),
    }
    for part, tone in parts:
        builder.fill(turned(scaled(part, fit), facing), tones[tone], opacity)
