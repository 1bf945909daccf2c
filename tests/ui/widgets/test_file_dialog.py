import os

import pygame
import pytest

from tests.ui.hands import Hands
from vtt.files.user.browsing import remember_folder
from vtt.ui.shell.window import Host
from vtt.ui.widgets.file_dialog import FileDialog
from vtt.ui.widgets.screen import Screen


class Blank(Screen):
    def draw(self, gui, now):
        pass


@pytest.fixture
def folder(tmp_path):
    (maps := tmp_path / "files" / "Cartes d’été").mkdir(parents=True)
    for path in (maps / "keep.DD2VTT", maps / "notes.txt", maps / ".hidden.dd2vtt"):
        path.write_text("{}")
    remember_folder(maps.parent)
    return maps


@pytest.fixture
def hands(folder):
    hands = Hands()
    hands.chosen = []

    def ask():
        hands.window.ask(FileDialog("Open a map", [".dd2vtt"], hands.chosen.append, hands.window.dismiss))
        hands.window.draw()

    hands.ask = ask
    hands.window.host = Host()
    hands.window.show(Blank())
    ask()
    yield hands
    hands.close()


def files(hands):
    return [
        spot.id.removeprefix("file-") for spot in hands.window.gui.hotspots if spot.id.startswith("file-")
    ]


def test_a_file_is_chosen_with_the_mouse_and_its_folder_is_remembered(hands, folder):
    assert not hands.offered("open-file")
    hands.click(f"file-{folder.name}")
    assert files(hands) == ["keep.DD2VTT"]
    hands.click("every-file", "file-notes.txt", "open-file")
    assert (hands.chosen, hands.window.dialog) == ([folder / "notes.txt"], None)
    hands.ask()
    assert files(hands) == ["keep.DD2VTT"]
    hands.click("parent-folder")
    assert files(hands) == [folder.name]


def test_a_double_click_opens_a_file_but_only_enters_a_folder(hands, folder):
    for expected in ([], [folder / "keep.DD2VTT"]):
        hands.point_at(f"file-{files(hands)[0]}")
        assert not hands.offered("open-file")
        for _ in range(2):
            hands.send(pygame.MOUSEBUTTONDOWN, pos=hands.window.gui.mouse, button=1)
            hands.release()
        assert hands.chosen == expected
        hands.wait()


def test_a_path_can_be_typed(hands, folder):
    hands.click("path")
    hands.key(pygame.K_END)
    hands.type("/nothing")
    hands.key(pygame.K_RETURN)
    assert "There is no file or folder “nothing”." in hands.words()
    hands.key(*[pygame.K_BACKSPACE] * 7)
    hands.type(f"{folder.name}/notes.txt")
    hands.key(pygame.K_RETURN)
    assert hands.chosen == [folder / "notes.txt"]


def test_a_dropped_file_is_chosen_and_escape_chooses_none(hands, folder):
    hands.drop(folder / "keep.DD2VTT")
    hands.ask()
    hands.key(pygame.K_ESCAPE)
    assert (hands.chosen, hands.window.dialog) == ([folder / "keep.DD2VTT"], None)


def test_a_folder_that_cannot_be_read_says_so(hands, folder, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        hands.click(f"file-{folder.name}")
    assert "This folder cannot be read: Permission denied." in hands.words()
    hands.click("parent-folder")
    assert files(hands) == [folder.name]


def test_enter_takes_a_letter_that_came_in_the_same_frame(hands, folder):
    hands.click("path")
    hands.key(pygame.K_a, mod=pygame.KMOD_CTRL)
    hands.send(pygame.TEXTINPUT, text=str(folder / "keep.DD2VT"))
    enter = pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="", scancode=0)
    hands.window.step([pygame.Event(pygame.TEXTINPUT, text="T"), enter])
    assert hands.chosen == [folder / "keep.DD2VTT"]
