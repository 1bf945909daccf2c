"""Maps, phone photos and catalogues, dropped on the window."""

import subprocess
import sys

import pygame

from tests.cli.test_importing_maps import CATALOGUE
from tests.files.maps.builders import map_file
from tests.files.maps.test_metadata import heic_file
from vtt.files.maps.pictures import SUFFIXES
from vtt.files.scenarios.drafts import Draft
from vtt.files.user.browsing import listing


def test_doors_are_left_shut_by_mouse_and_one_can_be_opened(hands, tmp_path):
    hands.drop(map_file(tmp_path, [[(2, 2), (8, 2)]], [[(8, 2), (10, 2)]]))
    hands.click("shut-doors", "import")
    draft = hands.navigator.open_draft.draft
    assert list(draft.position.setup.table.piece) == ["wall-1", "door-1-shut", "door-1"]
    hands.key_down(pygame.K_LSHIFT, pygame.KMOD_SHIFT)
    hands.click((9 * 2.54, 2 * 2.54))
    hands.key_up(pygame.K_LSHIFT)
    hands.key(pygame.K_DELETE)
    assert list(draft.position.setup.table.piece) == ["wall-1", "door-1"]


def test_a_dropped_catalogue_is_named_for_what_it_is(hands, tmp_path):
    (tmp_path / "fen.cat").write_text(CATALOGUE)
    hands.drop(tmp_path / "fen.cat")
    assert "This is a BattleScribe catalogue" in hands.words()


def test_a_heic_photo_is_offered_and_may_be_dropped(hands, tmp_path):
    (photo := tmp_path / "IMG_0001.HEIC").write_bytes(heic_file())
    hands.navigator.edit(draft := Draft.blank("alternating"))
    hands.drop(photo)
    assert draft.position.setup.table.picture
    assert photo.name in str(listing(tmp_path, SUFFIXES))


def test_the_main_menu_does_not_load_the_heic_library():
    script = "import sys, vtt.ui.shell.launch, vtt.ui.shell.navigator; sys.exit('pillow_heif' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
