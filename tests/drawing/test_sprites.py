import pygame
import pytest

from vtt.drawing import dice, fonts, icons, tokens
from vtt.drawing.palette import BRASS, LIVERIES

BLUE, ORANGE = LIVERIES


def all_differ(sprites):
    return len({pygame.image.tobytes(sprite, "RGBA") for sprite in sprites}) == len(sprites)


def solid_rect(sprite):
    return sprite.get_bounding_rect(min_alpha=200)


def test_icons_are_distinct_and_in_the_colour_asked_for():
    sprites = [icons.icon(name, 24, BRASS) for name in icons.NAMES]
    assert all_differ(sprites)
    for sprite in sprites:
        assert sprite.size == (24, 24)
        assert max(solid_rect(sprite).size) >= 14
        assert (pygame.surfarray.array3d(sprite) == BRASS).all()


@pytest.mark.parametrize("livery", LIVERIES)
@pytest.mark.parametrize(
    ("shape", "length", "width", "facing", "size"),
    [("round", 30, 30, 0, (30, 30)), ("oval", 60, 36, 0, (60, 36)), ("rectangle", 80, 40, 90, (40, 80))],
)
def test_a_base_is_centred_and_has_its_true_size(livery, shape, length, width, facing, size):
    sprite = tokens.base(shape, length, width, facing, livery, "tank")
    assert solid_rect(sprite).size == pytest.approx(size, abs=1)
    assert solid_rect(sprite).center == pytest.approx(sprite.get_rect().center, abs=1)


def test_styles_and_sides_differ():
    styles = [(BLUE, "lost"), *((side, style) for side in LIVERIES for style in ("solid", "ghost", "lit"))]
    assert all_differ([tokens.base("round", 30, 30, 0, side, "rifle", style) for side, style in styles])
    assert all_differ([tokens.marker(40, side) for side in LIVERIES])
    assert all_differ([tokens.objective(30), *(tokens.marker(30, livery) for livery in LIVERIES)])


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
    assert all_differ([dice.d10(face, 28, livery) for face in range(1, 11) for livery in (None, BLUE)])


def test_a_card_fills_its_size():
    assert solid_rect(dice.card_back(90, 130)).size == (90, 130)


def test_fonts_work_again_after_their_module_is_shut_down():
    width = fonts.font(14).size("Sandtable")[0]
    pygame.font.quit()
    assert fonts.font(14).size("Sandtable")[0] == width < fonts.font(14, bold=True).size("Sandtable")[0]
