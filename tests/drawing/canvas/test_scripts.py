"""Names in other scripts, symbols and emoji. No test needs a font of this machine."""

import io
import subprocess
import sys

import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike

from vtt.drawing.canvas.surface import Canvas

SMILE, THAI, UNASSIGNED = "\U0001f600", "\u0e01", "\u0378"
ALEF, BEH, SHIN = "\u0627", "\u0628", "\u0634"
RED = (255, 0, 0)


def drawn(text, **style):
    """The text's ink, in white on nothing."""
    canvas = Canvas(pygame.Surface((900, 100), pygame.SRCALPHA), 1)
    canvas.text(text, (10, 50), 30, (255, 255, 255), **style)
    return canvas.surface.subsurface(canvas.surface.get_bounding_rect())


def pixels(text, **style):
    return pygame.image.tobytes(drawn(text, **style), "RGBA")


def blots(text):
    """The rectangles of the text's separate marks, from left to right."""
    return sorted(pygame.mask.from_surface(drawn(text), 60).get_bounding_rects(), key=lambda rect: rect.left)


def tiny_font(path, character, kind):
    """A font of one square: an outline, or in red as the emoji of Windows (layers) or of macOS (bitmap)."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 800), (800, 800), (800, 0)):
        pen.lineTo(corner)
    pen.closePath()
    square, blank = pen.glyph(), TTGlyphPen(None).glyph()
    glyphs = {".notdef": blank, "sign": square if kind == "outline" else blank, "layer": square}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): "sign"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=1000, descent=-200)
    builder.setupNameTable({"familyName": "Tiny", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    if kind == "layers":
        builder.setupCPAL([[(1, 0, 0, 1)]])
        builder.setupCOLR({"sign": [("layer", 0)]})
    if kind == "bitmap":
        picture, png = pygame.Surface((160, 160)), io.BytesIO()
        picture.fill(RED)
        pygame.image.save(picture, png, "sign.png")
        strike = Strike(ppem=160)
        strike.glyphs["sign"] = Glyph(glyphName="sign", graphicType="png ", imageData=png.getvalue())
        builder.font["sbix"] = newTable("sbix")
        builder.font["sbix"].strikes[160] = strike
    builder.save(path)
    return str(path)


def forget_fonts():
    for name, module in list(sys.modules.items()):
        for each in vars(module).values() if name.startswith("vtt.drawing.") and "font" in name else ():
            if hasattr(each, "cache_clear"):
                each.cache_clear()
    for each in vars(sys.modules["vtt.drawing.canvas.surface"]).values():
        if hasattr(each, "cache_clear"):
            each.cache_clear()


@pytest.fixture(autouse=True)
def system_fonts(monkeypatch):
    """The files of the system's fonts, by name. It starts with none."""
    fonts = {}
    monkeypatch.setattr(pygame.font, "get_fonts", lambda: list(fonts))
    monkeypatch.setattr(pygame.font, "match_font", lambda name, bold=False: fonts.get(name))
    forget_fonts()
    yield fonts
    forget_fonts()


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("letter", ["隊", "队", "あ", "한", "★", SHIN, "\u05e9"])
def test_a_letter_that_noto_sans_lacks_is_no_box(letter, bold):
    assert pixels(letter, bold=bold) != pixels(UNASSIGNED, bold=bold)


@pytest.mark.parametrize(("name", "kind"), [("segoeuiemoji", "layers"), ("applecoloremoji", "bitmap")])
def test_an_emoji_is_in_colour_and_as_large_as_the_text(system_fonts, tmp_path, name, kind):
    system_fonts["dejavusans"] = tiny_font(tmp_path / "plain.ttf", SMILE, "outline")
    system_fonts[name] = tiny_font(tmp_path / "emoji.ttf", SMILE, kind)
    ink = drawn(SMILE)
    assert ink.get_at(ink.get_rect().center)[:3] == pytest.approx(RED, abs=5)
    assert 22 <= ink.height <= 36
    assert Canvas(ink, 1).width_of(SMILE * 3, 30) == pytest.approx(90, abs=6)


def test_any_font_of_the_system_stands_in_and_useless_ones_are_passed_over(system_fonts, tmp_path):
    (tmp_path / "broken.ttf").write_bytes(b"no font")
    system_fonts["a-broken"] = str(tmp_path / "broken.ttf")
    system_fonts["a-missing"] = str(tmp_path / "missing.ttf")
    system_fonts["a-blank"] = tiny_font(tmp_path / "blank.ttf", THAI, "blank")
    system_fonts["thai"] = tiny_font(tmp_path / "thai.ttf", THAI, "outline")
    assert drawn(THAI).size == (24, 24)


def test_arabic_is_joined():
    assert max(rect.w for rect in blots(BEH * 4)) == drawn(BEH * 4).width


@pytest.mark.parametrize("before", ["", "x "])
def test_arabic_runs_from_right_to_left(before):
    def tall_stroke(text):
        return max(blots(text), key=lambda rect: (rect.h > 4 * rect.w, rect.h))

    for text in (f"{before}{ALEF}{SHIN}", f"{before}{ALEF} {SHIN}"):
        assert tall_stroke(text).right == drawn(text).width
        assert tall_stroke(text).w < 8


def test_a_name_is_measured_as_it_is_drawn():
    canvas, name = Canvas(pygame.Surface((1, 1)), 1), f"A ★ 第一小隊 {SHIN}{BEH} B"
    assert canvas.width_of("第一小隊", 30) == pytest.approx(120, abs=2)
    assert canvas.width_of(name, 30) == pytest.approx(drawn(name).width, abs=5)
    assert 100 < drawn(name, width=150).width <= 150


def test_text_with_no_spaces_wraps_but_not_before_a_full_stop():
    canvas, text = Canvas(pygame.Surface((1, 1)), 1), "第一小隊。" * 6
    lines = canvas.lines(text, 30, 125)
    assert "".join(lines) == text
    assert all(canvas.width_of(line, 30) <= 125 and line[0] != "。" for line in lines)


def test_what_is_no_character_is_drawn_as_the_replacement_sign():
    assert pixels("caf\udce9\0") == pixels("caf\ufffd\ufffd")


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("RR 12 fires", "11122000000"),
        ("a RR, RR.", "001111110"),
        ("a R (R) b", "001111100"),
        ("a R (2) b", "001000000"),
        ("R (1.5)!", "11122211"),
    ],
)
def test_a_right_to_left_name_keeps_its_number_and_leaves_the_sentence_in_order(text, levels):
    from vtt.drawing.canvas.letters import levels_of

    assert "".join(map(str, levels_of(text.replace("R", BEH)))) == levels


def test_noto_sans_has_every_ordinary_character():
    from vtt.drawing.canvas.fallback_fonts import font_file_for
    from vtt.drawing.canvas.fonts import own_font_file
    from vtt.drawing.canvas.text_line import ORDINARY

    ordinary = [chr(code) for code in range(0x20, 0x3000) if ORDINARY.fullmatch(chr(code))]
    for bold in (False, True):
        assert {font_file_for(each, bold) for each in ordinary} == {own_font_file(bold)}


def test_ordinary_text_looks_for_no_other_font():
    script = """
import sys, pygame
from vtt.drawing.canvas.surface import Canvas
Canvas(pygame.Surface((9, 9)), 1).text("\\xab L\\u2019\\u0153il \\xbb \\u22121\\u2033\\u2026", (0, 0))
sys.exit("uharfbuzz" in sys.modules or bool(pygame.sysfont.Sysfonts))
"""
    subprocess.run([sys.executable, "-c", script], check=True)
