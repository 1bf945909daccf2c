"""Which part of the table a picture shows, and how large."""

from dataclasses import dataclass

from vtt.geometry.points import Point


@dataclass(frozen=True)
class Viewport:
    """The mapping between points on the table and pixels.

    `zoom` is in pixels per table unit; `origin` is the pixel under the table's top left corner.
    """

    zoom: float
    origin: Point

    @classmethod
    def fitting(cls, size: Point, frame: tuple[float, float, float, float]) -> "Viewport":
        """The largest view of a table of `size` that fits `frame` (left, top, width, height), centred."""
        left, top, width, height = frame
        zoom = max(min(width / size[0], height / size[1]), 1e-3)
        return cls(zoom, (left + (width - size[0] * zoom) / 2, top + (height - size[1] * zoom) / 2))

    def pixel(self, point: Point) -> Point:
        """The pixel that shows a point of the table."""
        return (self.origin[0] + point[0] * self.zoom, self.origin[1] + point[1] * self.zoom)

    def point(self, pixel: Point) -> Point:
        """The point of the table that a pixel shows."""
        return ((pixel[0] - self.origin[0]) / self.zoom, (pixel[1] - self.origin[1]) / self.zoom)

    def panned(self, right: float, down: float) -> "Viewport":
        """The view with the table moved by so many pixels."""
        return Viewport(self.zoom, (self.origin[0] + right, self.origin[1] + down))

    def zoomed(self, zoom: float, pivot: Point) -> "Viewport":
        """The view at another zoom, with the same point under the pixel `pivot`."""
        x, y = self.point(pivot)
        return Viewport(zoom, (pivot[0] - x * zoom, pivot[1] - y * zoom))
