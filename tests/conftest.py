import os

import pytest

from vtt.wording.language import use_language
from vtt.wording.numbers import show_lengths_in

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the player's own folders, or depends on the machine's language."""
    monkeypatch.setenv("VTT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    use_language("en")
    show_lengths_in(None)
    return tmp_path / "home"


@pytest.fixture
def hands():
    """A player at a window with no screen."""
    from tests.ui.hands import Hands

    player = Hands()
    yield player
    player.close()
