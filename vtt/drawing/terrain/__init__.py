"""The table as a painted model. Inside this package every length is in millimetres."""

from vtt.drawing.terrain.painter import TerrainPainter

__all__ = ["TerrainPainter"]
