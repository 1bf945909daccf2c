import pytest

from tests.ui.hands import Hands


@pytest.fixture
def hands():
    player = Hands()
    yield player
    player.close()
