import pygame
import pytest

from vtt.drawing.canvas import fonts
from vtt.drawing.canvas.palette import BRASS, SIDE_COLOURS
from vtt.drawing.icons import dice, future_vehicles, rendering
from vtt.drawing.icons.emblems import EMBLEMS
from vtt.drawing.table import tokens

BLUE, ORANGE = SIDE_COLOURS


def all_differ(sprites):
    return len({pygame.image.tobytes(sprite, "RGBA") for sprite in sprites}) == len(sprites)


def solid_rect(sprite):
    return sprite.get_bounding_rect(min_alpha=200)


def test_icons_are_distinct_and_in_the_colour_asked_for():
    sprites = [rendering.icon(name, 24, BRASS) for name in rendering.NAMES]
    assert all_differ(sprites)
    for sprite in sprites:
        assert sprite.size == (24, 24)
        assert max(solid_rect(sprite).size) >= 14
        assert (pygame.surfarray.array3d(sprite) == BRASS).all()


@pytest.mark.parametrize("colours", SIDE_COLOURS)
@pytest.mark.parametrize(
    ("shape", "length", "width", "facing", "size"),
    [("round", 30, 30, 0, (30, 30)), ("oval", 60, 36, 0, (60, 36)), ("rectangle", 80, 40, 90, (40, 80))],
)
def test_a_base_is_centred_and_has_its_true_size(colours, shape, length, width, facing, size):
    sprite = tokens.base(shape, length, width, facing, colours, "tank")
    assert solid_rect(sprite).size == pytest.approx(size, abs=1)
    assert solid_rect(sprite).center == pytest.approx(sprite.get_rect().center, abs=1)


def test_styles_and_sides_differ():
    styles = [
        (BLUE, "lost"),
        *((side, style) for side in SIDE_COLOURS for style in ("solid", "ghost", "lit")),
    ]
    assert all_differ([tokens.base("round", 30, 30, 0, side, "rifle", style) for side, style in styles])
    assert all_differ([tokens.marker(40, side) for side in SIDE_COLOURS])
    assert all_differ([tokens.objective(30), *(tokens.marker(30, colours) for colours in SIDE_COLOURS)])


def test_a_round_base_turns_only_when_it_shows_its_facing():
    def turned(shows_facing):
        return [tokens.base("round", 30, 30, to, ORANGE, "smg", shows_facing=shows_facing) for to in (0, 90)]

    assert all_differ(turned(True))
    assert not all_differ(turned(False))


@pytest.mark.parametrize("style", ["solid", "ghost", "lit", "lost"])
@pytest.mark.parametrize("size", [0, 3, 7])
def test_a_base_still_shows_when_the_table_is_tiny(style, size):
    assert tokens.base("round", size, size, 0, ORANGE, "rifle", style, True).get_bounding_rect()


@pytest.mark.parametrize("face", range(7))
def test_a_d6_has_as_many_pips_as_its_face(face):
    pips = pygame.mask.from_threshold(dice.d6(face, 48).subsurface(4, 4, 40, 40), (25, 35, 40), (40, 40, 40))
    assert len(pips.connected_components(12)) == face


def test_a_d10_shows_its_face_and_whether_it_passed():
    assert all_differ([dice.d10(face, 28, colours) for face in range(1, 11) for colours in (None, BLUE)])


def test_a_card_fills_its_size():
    assert solid_rect(dice.card_back(90, 130)).size == (90, 130)


def test_fonts_work_again_after_their_module_is_shut_down():
    width = fonts.font(14).size("Sandtable")[0]
    pygame.font.quit()
    assert fonts.font(14).size("Sandtable")[0] == width < fonts.font(14, bold=True).size("Sandtable")[0]


@pytest.mark.parametrize("colours", SIDE_COLOURS)
def test_every_glyph_differs_on_the_smallest_base(colours):
    glyphs = (None, *EMBLEMS, *future_vehicles.HULLS)
    assert all_differ([tokens.base("round", 16, 16, 0, colours, glyph) for glyph in glyphs])


@pytest.mark.parametrize("glyph", future_vehicles.HULLS)
@pytest.mark.parametrize(
    ("shape", "length", "width"),
    [("rectangle", 75, 47), ("oval", 75, 47), ("round", 38, 38), ("round", 20, 20)],
)
def test_a_hull_stays_on_its_base_and_has_a_front(glyph, shape, length, width):
    ahead, behind = (tokens.base(shape, length, width, facing, BLUE, glyph) for facing in (0, 180))
    bare = tokens.base(shape, length, width, 0, BLUE, None)
    assert (pygame.surfarray.array_alpha(ahead) == pygame.surfarray.array_alpha(bare)).all()
    change = abs(pygame.surfarray.array3d(ahead).astype(int) - pygame.surfarray.array3d(behind)).max(axis=-1)
    assert (change > 40).sum() > length * width * 0.04


@pytest.mark.parametrize("size", [0, 3, 7])
def test_a_hull_survives_a_tiny_table(size):
    assert tokens.base("oval", size * 2, size, 30, ORANGE, "beast", "ghost", True).get_bounding_rect()
