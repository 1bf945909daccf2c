import pytest

from vtt.wording.language import language, use_language


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty user folder and English, whatever the machine has."""
    monkeypatch.setenv("VTT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    before = language()
    use_language("en")
    yield tmp_path / "home"
    use_language(before)
