"""Editing a line of text with the mouse and the keys."""

import pygame
import pytest
from pygame import KMOD_CTRL, KMOD_SHIFT

from tests.ui.tape import Frame
from vtt.ui.widgets.name_dialog import NameDialog

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
ARABIC = "\u0641\u0631\u0642\u0629"


class Form:
    """A dialog with one field."""

    def __init__(self, hands, text, longest=50):
        self._hands, self._answers = hands, []
        hands.navigator.ask(
            NameDialog("Title", "Words", text, "Go", self._answers.append, print, longest=longest)
        )
        hands.window.draw()
        self.box = hands.window.gui.find("answer").rect

    def after(self, text):
        """The pixel at which this start of the field's text ends."""
        gui = self._hands.window.gui
        return self.box.left + gui.px(12) + gui.width_of(text, 15), self.box.centery

    def drag(self, start, end):
        self._hands.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        self._hands.send(pygame.MOUSEMOTION, pos=end)
        self._hands.send(pygame.MOUSEBUTTONUP, pos=end, button=1)

    def answer(self):
        self._hands.key(pygame.K_RETURN)
        return self._answers[-1]

    def pixels(self):
        return pygame.image.tobytes(self._hands.window.gui.surface.subsurface(self.box), "RGB")


def test_on_a_retina_screen_a_press_puts_the_caret_and_selects_nothing(hands, monkeypatch):
    frame = Frame(pygame.Surface((2000, 1200)), (2000, 1200))
    frame.size = (1000, 600)
    frame.destroy, hands.window.frame = hands.window.frame.destroy, frame
    form = Form(hands, "North bridge")
    point = (form.after("North bridge")[0] // 2 + 20, form.box.centery // 2)
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: point)
    hands.send(pygame.MOUSEBUTTONDOWN, pos=point, button=1)
    hands.type("s")
    assert form.answer() == "North bridges"


def test_a_drag_selects_letters_and_a_double_click_a_word(hands):
    form = Form(hands, "North bridge road")
    form.drag(form.after("Nor"), form.after(""))
    hands.type("Sou")
    for _ in range(2):
        form.drag(form.after("South br"), form.after("South br"))
    hands.type("mill")
    assert form.answer() == "South mill road"


def test_cut_and_paste_keep_to_one_line_and_to_the_length(hands, monkeypatch):
    clipboard = []
    monkeypatch.setattr(pygame.scrap, "put_text", clipboard.append)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "one\r\ntwo\0 three")
    form = Form(hands, "abcd", longest=10)
    hands.key(pygame.K_RIGHT)
    hands.key(pygame.K_LEFT, pygame.K_LEFT, mod=KMOD_SHIFT)
    hands.key(pygame.K_x, pygame.K_v, mod=KMOD_CTRL)
    hands.key(pygame.K_HOME, pygame.K_DELETE)
    assert (clipboard, form.answer()) == (["cd"], "bone two")


def test_a_composed_emoji_is_typed_and_deleted_whole(hands):
    form = Form(hands, "")
    hands.send(pygame.TEXTINPUT, text=f"隊{FAMILY}{FAMILY}")
    hands.key(pygame.K_BACKSPACE)
    assert form.answer() == f"隊{FAMILY}"


@pytest.mark.parametrize("letter", ["隊", "★", ARABIC[0]])
def test_a_field_draws_other_scripts(hands, letter):
    assert Form(hands, letter).pixels() != Form(hands, "\u0378").pixels()


def test_arabic_starts_at_its_right(hands):
    form = Form(hands, ARABIC)
    form.drag(form.after(ARABIC), form.after(ARABIC))
    hands.key(pygame.K_LEFT, pygame.K_BACKSPACE)
    assert form.answer() == ARABIC[1:]


def test_a_long_text_scrolls_to_the_caret(hands):
    form = Form(hands, "a" * 200 + "z", longest=300)
    end = (form.box.right - 4, form.box.centery)
    form.drag(end, end)
    hands.key(pygame.K_BACKSPACE, pygame.K_HOME)
    form.drag(form.after("aa"), form.after("aa"))
    hands.type("b")
    assert form.answer() == "aab" + "a" * 198
