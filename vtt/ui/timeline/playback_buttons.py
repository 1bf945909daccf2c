"""The buttons and keys that step through a branch and play it back."""

from collections.abc import Mapping, Sequence
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, DISABLED, SECONDARY
from vtt.geometry.points import Point
from vtt.report.story import StepSize
from vtt.ui.timeline.playhead import Playhead
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_choice
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.wording.language import _

Shape = Sequence[Point]


def _upright(left: float, right: float) -> Shape:
    """An upright bar of an icon."""
    return ((left, -7), (right, -7), (right, 7), (left, 7))


_STEP: Sequence[Shape] = (((-4, -8), (4, 0), (-4, 8), (-6, 6), (0, 0), (-6, -6)),)
_END: Sequence[Shape] = (((-7, -7), (3, 0), (-7, 7)), _upright(4, 6))
_PLAY: Sequence[Shape] = (((-6, -9), (9, 0), (-6, 9)),)
_PAUSE: Sequence[Shape] = (_upright(-6, -2), _upright(2, 6))
_KEYS: Mapping[StepSize, tuple[int, int]] = {
    "activation": (pygame.K_UP, pygame.K_DOWN),
    "turn": (pygame.K_PAGEUP, pygame.K_PAGEDOWN),
    "order": (pygame.K_LEFT, pygame.K_RIGHT),
}


def draw_playback_buttons(gui: Gui, row: Rect, playhead: Playhead) -> None:
    last = playhead.story.last
    back, on = playhead.index > 0, playhead.index < last
    keys = "\n" + _("Keys: Left and Right by order, Up and Down by activation, Page Up and Down by turn.")
    play = _("{purpose} Key: {key}", purpose=_("Play the game back, or pause it."), key=_("Space"))
    buttons: list[tuple[str, Action, bool, int | None, str, Sequence[Shape], int]] = [
        ("first", partial(playhead.go, 0), back, None, _("Go to the start."), _END, -1),
        ("step-back", partial(playhead.step, -1), back, None, _("Step back.") + keys, _STEP, -1),
        ("play", playhead.toggle, last > 0, pygame.K_SPACE, play, _PAUSE if playhead.playing else _PLAY, 1),
        ("step-on", partial(playhead.step, 1), on, None, _("Step forward.") + keys, _STEP, 1),
        ("last", partial(playhead.go, last), on, pygame.K_END, _("Go to the end."), _END, 1),
    ]
    cells = columns(gui, row.move_to(w=gui.px(276)), (1, 1, 1.4, 1, 1), 5)
    for cell, (name, act, able, key, tip, shapes, way) in zip(cells, buttons, strict=True):
        draw_button(gui, cell, Button(name, "", act if able else None, key, tip=Tip(tip)))
        for shape in shapes:
            corners = [(cell.centerx + gui.px(way * x), cell.centery + gui.px(y)) for x, y in shape]
            pygame.draw.polygon(gui.surface, BRASS if able else DISABLED, corners)
            pygame.draw.aalines(gui.surface, BRASS if able else DISABLED, True, corners)
    for stride, pair in _KEYS.items():
        for key, way in zip(pair, (-1, 1), strict=True):
            gui.add(Hotspot(f"key-{stride}{way:+}", Rect(), partial(playhead.step, way, stride), (key,)))
    gui.list_key(_("Arrows"), _("Step by order, or by activation"))
    gui.list_key(_("Page keys"), _("Step by turn"))
    label = gui.text(_("Step by"), (cells[-1].right + gui.px(20), row.centery), 14, SECONDARY)
    strides: dict[StepSize, str] = {"order": _("Order"), "activation": _("Activation"), "turn": _("Turn")}
    choice = Rect(label.right + gui.px(10), row.top + gui.px(3), gui.px(270), row.h - gui.px(6))
    draw_choice(gui, choice, "stride", strides, playhead.stride, partial(setattr, playhead, "stride"))
