import pytest


@pytest.fixture(autouse=True)
def _bare_table(monkeypatch):
    """Painting the terrain would be most of the time that these tests take."""
    monkeypatch.setattr("vtt.drawing.terrain.TerrainPainter.draw", lambda *_, **__: True)
