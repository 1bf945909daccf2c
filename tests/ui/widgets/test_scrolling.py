"""A list opens at its top, and keeps its place only while it shows the same thing."""

import pygame
from pygame import Rect

from tests.games.alternating.files.rosters.kit import fen_host, saved
from tests.ui.tape import unpainted
from vtt.games.alternating.ui.game_screens import AlternatingScreens
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.screen import Screen


def scroll_down(hands, name):
    hands.point_at(name)
    hands.scroll(y=-3)


def long_roster(folder):
    plain = fen_host()
    plain["forces"] *= 6
    return saved(folder, plain)


def test_a_second_review_opens_at_its_top_and_the_first_keeps_its_place(hands, tmp_path):
    def place():
        return hands.wait().window.gui.find("unit-1").rect

    AlternatingScreens().open_roster(hands.navigator, long_roster(tmp_path))
    at_first = place()
    scroll_down(hands, "units")
    scrolled = place()
    assert scrolled != at_first
    AlternatingScreens().open_roster(hands.navigator, long_roster(tmp_path))
    assert place() == at_first
    hands.click("back")
    assert place() == scrolled


def test_a_second_notice_opens_at_its_top(hands):
    with unpainted():
        hands.navigator.tell("Title", "\n".join(map(str, range(200))))
        hands.wait().point_at("notice")
        at_first = hands.pixels()
        scroll_down(hands, "notice")
        assert hands.pixels() != at_first
        hands.navigator.tell("Title", "\n".join(map(str, range(200))))
        assert hands.wait().pixels() == at_first


class TwoLists(Screen):
    def __init__(self):
        self.dropdown = Dropdown()

    def draw(self, gui, now):
        for left, name in ((20, "one"), (400, "two")):
            choices = [Button(f"{name}-{index}", str(index), print) for index in range(30)]
            self.dropdown.draw(gui, Rect(left, 20, 200, 40), name, name, choices)
        self.dropdown.draw_list(gui)


def test_a_dropdown_does_not_open_where_another_was_left(hands):
    hands.navigator.show(TwoLists())
    hands.wait().click("one")
    scroll_down(hands, "dropdown")
    assert not hands.window.gui.find("one-0").rect
    hands.key(pygame.K_ESCAPE)
    hands.click("two")
    assert hands.window.gui.find("two-0").rect
