import shapely
from pygame import Rect

from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table import tints


def test_a_long_pan_keeps_only_a_few_framefuls_and_a_still_table_is_tinted_once():
    frame, ground, tint = (
        Rect(0, 0, 200, 100),
        shapely.box(0, 0, 99, 99),
        tints.Tint((9, 9, 9), 0.5, None, 8, False),
    )
    layers = [tints.tint_layer(ground, Viewport(10, (-x, 0)), frame, tint)[0] for x in range(40)]
    assert tints.tint_layer(ground, Viewport(10, (-39, 0)), frame, tint)[0] is layers[-1]
    assert tints.tint_layer(ground, Viewport(10, (-30, 0)), frame, tint)[0] is not layers[30]
