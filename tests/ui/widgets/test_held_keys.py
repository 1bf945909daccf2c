"""One press of a key is one answer, however long it is held."""

import pygame
import pytest

from tests.builders import unit
from vtt.ui.widgets.name_dialog import NameDialog


def hold(hands, key, seconds=0.9):
    """As pygame does, it sends the press again if key repeat was on when the key went down."""
    armed = pygame.key.get_repeat()[0]
    hands.key_down(key)
    hands.now += 0.5
    for _ in range(round((seconds - 0.5) / 0.05)):
        hands.now += 0.05
        hands.window.step([])
        if armed:
            hands.key_down(key)
            armed = pygame.key.get_repeat()[0]
    hands.key_up(key)


@pytest.fixture
def names(hands):
    """The answers to a dialog that asks for a name."""
    answers = []
    hands.navigator.ask(
        NameDialog("Title", "Words", "abcdefghijklmnopqrst", "Go", answers.append, hands.navigator.dismiss)
    )
    hands.window.draw()
    return answers


def test_enter_held_in_the_save_dialog_does_not_confirm_the_planned_move(hands):
    hands.start([unit("a", (20, 20))]).drag("a.1", (25, 20))
    before = hands.game
    hands.key(pygame.K_s, mod=pygame.KMOD_CTRL)
    hold(hands, pygame.K_RETURN)
    assert hands.window.dialog is None
    assert hands.game is before
    assert hands.offered("confirm")


def test_escape_held_in_a_dialog_does_not_leave_the_screen_behind(hands):
    hands.navigator.show_armies()
    screen = hands.window.screen
    hands.navigator.ask(NameDialog("Title", "Words", "Name", "Go", print, hands.navigator.dismiss))
    hands.window.draw()
    hold(hands, pygame.K_ESCAPE)
    assert (hands.window.dialog, hands.window.screen) == (None, screen)


def test_enter_held_answers_a_dialog_that_stays_open_once(hands, names):
    hold(hands, pygame.K_RETURN)
    assert len(names) == 1


def test_backspace_and_arrows_repeat_in_a_field_until_they_are_released(hands, names):
    hands.key(pygame.K_END)
    hold(hands, pygame.K_BACKSPACE, 0.7)
    hold(hands, pygame.K_LEFT, 0.6)
    hands.now += 1
    hands.window.step([])
    hands.type("-")
    hands.key(pygame.K_RETURN)
    assert names == ["abcdefghijkl-mno"]


def test_a_held_letter_is_typed_only_in_the_field_in_which_it_was_pressed(hands):
    answers = []
    hands.key_down(pygame.K_j, text="j")
    hands.navigator.ask(NameDialog("Title", "Words", "", "Go", answers.append, hands.navigator.dismiss))
    hands.window.draw()
    hands.send(pygame.MOUSEMOTION, pos=(5, 5))
    hands.send(pygame.TEXTINPUT, text="j")
    hands.type("o")
    hands.send(pygame.TEXTINPUT, text="o")
    hands.key(pygame.K_RETURN)
    assert answers == ["oo"]
