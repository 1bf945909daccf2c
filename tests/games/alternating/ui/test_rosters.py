import pygame
import pytest

from tests.games.alternating.files.rosters.kit import fen_host, roster, saved
from tests.ui.hands import Hands
from vtt.files.documents.reading import read_document
from vtt.files.user.folders import army_folder
from vtt.games.alternating.files.rosters.bases import read_corrections
from vtt.games.alternating.ui.game_screens import AlternatingScreens
from vtt.wording.language import use_language


@pytest.fixture
def review(tmp_path, monkeypatch):
    """Hands that open a roster. `led` has where its screen leads."""
    hands = Hands()
    hands.led = []
    monkeypatch.setattr(hands.navigator, "new_game", lambda army: hands.led.append(("game", army.name)))
    monkeypatch.setattr(hands.navigator, "edit_army", lambda path: hands.led.append(("editor", path.name)))

    def opened(plain=None):
        AlternatingScreens().open_roster(hands.navigator, saved(tmp_path, plain or fen_host()))
        return hands.wait()

    return opened


def bases(name="Fen Host.toml"):
    return [profile["base"] for profile in read_document(army_folder() / name)["profiles"].values()]


def test_a_corrected_base_is_saved_and_remembered(review):
    hands = review()
    hands.click("base-0-0", "round-40", "base-1-0", "oval-120", "play")
    assert (hands.led, bases()) == ([("game", "Fen Host.toml")], [40, 40, {"oval": [120, 92]}])
    assert review().window.gui.written.count("Yours") == 3
    hands.click("base-0-1", "together", "guess")
    assert list(read_corrections()) == ["Marsh Folk / Barge", "Marsh Folk / Wader"]


def test_a_size_is_typed_and_a_wrong_one_is_refused(review):
    hands = review()
    hands.click("base-1-0")
    for typed in ("2", "4,75 cm"):
        hands.press("shape-round")
        hands.release()
        hands.point_at("typed")
        hands.type(typed)
        hands.key_down(pygame.K_RETURN)
    assert "Give a size from 5 to 1000 mm." in hands.seen
    hands.click("edit")
    assert (hands.led, bases()[2]) == ([("editor", "Fen Host.toml")], 47.5)


def test_another_army_is_replaced_only_on_request(review):
    hands = review()
    hands.click("play")
    review().click("play", "base-0-0", "round-50", "play")
    assert [name for _way, name in hands.led] == ["Fen Host.toml", "Fen Host.toml", "Fen Host (2).toml"]
    assert (bases()[0], bases("Fen Host (2).toml")[0]) == (32, 50)
    hands.click("replace", "play")
    assert bases()[0] == 50


def test_a_refused_roster_says_why(review):
    assert "This roster is empty: it has no units." in review(roster()).seen


def test_the_file_dialog_leads_to_the_review_which_fits_in_french(tmp_path):
    hands = Hands()
    use_language("fr")
    hands.navigator.import_roster()
    hands.wait().elided.clear()
    hands.drop(saved(tmp_path, fen_host())).click("unit-1", "base-0-0", "cancel")
    assert "4 × Wader" in hands.seen
    assert hands.elided == set()
