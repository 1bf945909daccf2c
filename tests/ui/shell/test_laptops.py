"""Trackpads, AZERTY and Mac keyboards, and eyes that see no colour."""

import os
import subprocess
import sys
from itertools import pairwise

import pygame
import pytest
from pygame import KMOD_CTRL, KMOD_GUI, KMOD_SHIFT

from tests.builders import block, unit
from tests.ui.tape import unpainted
from vtt.drawing.canvas.palette import SIDE_COLOURS
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import shipped_scenarios
from vtt.files.user.preferences import read_preferences
from vtt.ui.shell.shortcuts import ShortcutsDialog
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.keys import as_meant, key_names
from vtt.ui.widgets.name_dialog import NameDialog

ALTGR = {"linux": pygame.KMOD_MODE, "windows": pygame.KMOD_LCTRL | pygame.KMOD_RALT, "mac": pygame.KMOD_LALT}


@pytest.fixture
def quick(hands):
    with unpainted():
        yield hands


@pytest.fixture(params=["game", "timeline", "planner", "editor"])
def camera(request, quick):
    if request.param in ("game", "timeline"):
        quick.start([unit("a", (20, 20))]).click(*["turn"] * (request.param == "timeline"))
        return quick.table.camera
    door = quick.navigator.plan if request.param == "planner" else quick.navigator.edit
    door(Draft.open(shipped_scenarios()["first-patrol"]))
    quick.window.draw()
    return quick.window.screen.camera


def test_a_trackpad_does_the_same_on_every_table(quick, camera):
    quick.send(pygame.MOUSEMOTION, pos=(cursor := camera.frame.center))
    spot, zooms = camera.viewport.point(cursor), [camera.viewport.zoom]
    for _ in range(3):
        quick.scroll(x=0.02, y=0.1)
        zooms.append(camera.viewport.zoom)
    assert [after / before for before, after in pairwise(zooms)] == pytest.approx([1.18**0.1] * 3)
    assert camera.viewport.point(cursor) == pytest.approx(spot)

    quick.scroll(x=0.25)
    quick.key_down(pygame.K_LSHIFT)
    quick.scroll(y=0.5)
    quick.key_up(pygame.K_LSHIFT)
    x, y = cursor[0] - 10 * camera.scale, cursor[1] + 20 * camera.scale
    assert camera.viewport.pixel(spot) == pytest.approx((x, y))

    quick.send(pygame.MOUSEBUTTONDOWN, pos=cursor, button=pygame.BUTTON_RIGHT)
    quick.send(pygame.MOUSEMOTION, pos=(cursor[0] + 30, cursor[1]))
    quick.send(pygame.WINDOWFOCUSLOST)
    quick.send(pygame.MOUSEMOTION, pos=cursor)
    assert camera.viewport.pixel(spot) == pytest.approx((x + 30, y))

    # On AZERTY, - is under the 6, and 0 is under à.
    quick.key_down(ord("-"), text="-", scancode=pygame.KSCAN_6)
    assert camera.viewport.zoom < zooms[0]
    quick.key_down(ord("à"), KMOD_GUI, scancode=pygame.KSCAN_0)
    assert camera.viewport.zoom == zooms[0]


def test_a_piece_is_dragged_as_far_in_a_window_that_is_resized_under_it(quick):
    draft = Draft.open(shipped_scenarios()["first-patrol"])
    draft.change({**draft.document, "terrain": [block("woods", 20, 2, 26, 8)]})
    quick.navigator.edit(draft)
    quick.window.draw()
    quick.press((23, 5))
    quick.point_at((25, 5))
    quick.resize((1800, 1000))
    quick.point_at((29, 5))
    quick.release()
    assert draft.document["terrain"][0]["points"][0] == pytest.approx([26, 2], abs=0.15)


def test_the_tenths_of_a_step_that_pygame_drops_are_made_up_smoothly(quick):
    camera = quick.start([unit("a", (20, 20))]).table.camera
    quick.send(pygame.MOUSEMOTION, pos=(cursor := camera.frame.center))
    spot, zooms = camera.viewport.point(cursor), [camera.viewport.zoom]
    # All that it passes on of ten such tenths, and of the drift that goes with them.
    quick.send(pygame.MOUSEWHEEL, x=1, y=1, precise_x=0.02, precise_y=0.1)
    while zooms[-1] != camera.viewport.zoom:
        zooms.append(camera.viewport.zoom)
        quick.window.step([])
    assert all(1 < after / before < 1.06 for before, after in pairwise(zooms))
    assert zooms[-1] / zooms[0] == pytest.approx(1.18)
    assert camera.viewport.point(cursor) == pytest.approx(spot)


def test_the_wheel_is_not_also_a_click(quick):
    quick.start([unit("a", (20, 20))]).point_at("a.1")
    quick.window.screen.intercept = lambda event, now: pytest.fail("the screen was told of a click")
    quick.send(pygame.MOUSEBUTTONDOWN, pos=quick.window.gui.mouse, button=pygame.BUTTON_WHEELUP)


def test_undo_and_redo_take_ctrl_or_cmd_and_no_altgr(quick):
    quick.start([unit("a", (20, 20))]).navigator.remember(speed=0)
    quick.drag("a.1", (25, 20))
    quick.click("confirm")

    def moved_after(key, mod):
        quick.now += 1
        quick.key_down(key, mod, scancode=pygame.KSCAN_W)
        return quick.position.poses["a.1"].x > 24

    assert all(moved_after(pygame.K_z, mod) for mod in ALTGR.values())
    assert not moved_after(pygame.K_z, KMOD_CTRL)
    assert moved_after(pygame.K_z, KMOD_GUI | KMOD_SHIFT)
    assert not moved_after(pygame.K_z, KMOD_GUI)
    assert moved_after(pygame.K_y, KMOD_CTRL)


@pytest.mark.parametrize("row", ["&é\"'(-è_çà", "&é\"'(§è!çà", "1234567890"])
def test_the_digit_row_gives_digits(row):
    presses = (
        pygame.Event(pygame.KEYDOWN, key=ord(sign), mod=0, unicode=sign, scancode=pygame.KSCAN_1 + place)
        for place, sign in enumerate(row)
    )
    assert bytes(as_meant(press).key for press in presses) == b"1234567890"


def test_a_name_takes_dead_keys_and_altgr_and_outlasts_a_resize(hands):
    names = []
    with unpainted(fields=False):
        hands.navigator.ask(NameDialog("Title", "Words", "Old", "Go", names.append, hands.navigator.dismiss))
        hands.window.draw()
        hands.type("For")
        hands.key_down(ord("^"))
        hands.key_down(pygame.K_e)
        hands.send(pygame.TEXTINPUT, text="ê")
        hands.resize((1400, 800))
        hands.type("t?")
        hands.key_down(ord("à"), ALTGR["windows"], scancode=pygame.KSCAN_0)
        hands.send(pygame.TEXTINPUT, text="@")
        hands.key_down(pygame.K_RETURN)
    assert names == ["Forêt?@"]


def test_a_burst_of_letters_takes_one_frame_and_enter_finds_them_all(hands, monkeypatch):
    names, frames, draw = [], [], hands.window.draw
    burst = [
        pygame.Event(kind, key=ord(letter), mod=0, unicode=letter, text=letter, scancode=0)
        for letter in "bois"
        for kind in (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.KEYUP)
    ]
    enter = pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="\r", scancode=0)
    with unpainted(fields=False):
        hands.navigator.ask(NameDialog("Title", "Words", "", "Go", names.append, hands.navigator.dismiss))
        draw()
        monkeypatch.setattr(hands.window, "draw", lambda: frames.append(draw()))
        hands.window.step([*burst, enter])
    assert (names, len(frames)) == (["bois"], 2)


def test_a_mac_needs_no_function_key(quick, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        assert [key_names(key) for key in (pygame.K_z, pygame.K_F11)] == ["Z, Cmd+Z", "Ctrl+Cmd+F"]
    quick.key_down(pygame.K_COMMA, KMOD_SHIFT, "?")
    assert isinstance(quick.window.dialog, ShortcutsDialog)
    quick.key_down(pygame.K_f, KMOD_CTRL | KMOD_GUI)
    assert read_preferences().full_screen


def grey(surface):
    return pygame.surfarray.array_red(pygame.transform.grayscale(surface)).astype(int)


def test_in_grey_a_button_shows_its_state_and_a_base_its_side(quick):
    gui, place = quick.window.gui, pygame.Rect(50, 50, 120, 40)

    def button(click, style):
        draw_button(gui, place, Button("button", "Fire", click, style=style))
        return grey(gui.surface.subsurface(place))

    def base(colours):
        gui.surface.fill("black", place)
        return grey(gui.surface.subsurface(gui.badge(colours, place.center, 36, "rifle")))

    pairs = [(button(print, "plain"), button(*other)) for other in ((None, "plain"), (print, "chosen"))]
    for one, other in [*pairs, tuple(map(base, SIDE_COLOURS))]:
        assert (abs(one - other) > 60).sum() > 50


def test_in_grey_watched_ground_stands_out(quick):
    quick.start([unit("a", (20, 40))], [unit("gun", (60, 40, 180), profile="gunner")])
    watched, safe = (pygame.Rect(quick.pixel(corner), (40, 40)) for corner in ((30, 25), (80, 10)))
    quick.click("gun.1")
    hatched, plain = (grey(quick.window.gui.surface.subsurface(ground)) for ground in (watched, safe))
    assert hatched.std() > plain.std() + 10


def test_the_main_menu_opens_before_the_rules_are_loaded():
    script = """
import sys
from vtt.cli import main
from vtt.ui.shell.window import Window
Window.run = lambda window: window.draw() or print(*window.gui.written, *sys.modules)
main([])
"""
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, encoding="utf-8")
    assert "New game" in printed
    assert not [name for name in (".rules", "pygame_gui", "pymunk") if name in printed]
