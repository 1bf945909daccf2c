"""A13: the ground that the units on alert can fire on."""

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.coverage import field_of_fire
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.drawing.table.pen import DOTTED, Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.games.alternating.rules.position import Battle


class WatchedGround:
    """A cache of the fields of fire of the units on alert, each kept until what it depends on changes."""

    def __init__(self) -> None:
        self._fields: dict[str, tuple[object, BaseGeometry]] = {}
        self._grounds: dict[str, tuple[object, BaseGeometry]] = {}

    def draw(self, pen: Pen, view: Battle, *, still: bool) -> None:
        """Draws each side's watched ground. While figures are not `still`, it stays as it was."""
        for side in view.setup.side:
            units = [unit for unit in view.teams_of(side) if view.status[unit].alert]
            if still:
                self._refresh(view, units)
            fields = [self._fields[unit] for unit in units if unit in self._fields]
            key = [field[0] for field in fields]
            if self._grounds.get(side, (None,))[0] != key:
                self._grounds[side] = key, shapely.union_all([field[1] for field in fields])
            if fields:
                colours = side_colours_of(view.setup, side)
                pen.tint(self._grounds[side][1], colours.field, 0.1, colours.field)
                pen.outline(self._grounds[side][1], colours.text, 1, casing=None, dash=DOTTED)

    def _refresh(self, view: Battle, units: list[str]) -> None:
        hulls = [base for name, base in view.footprints.items() if view.figures[name].profile.vehicle]
        for unit in units:
            guns = view.has_special_rules and fire_model_of(view).guns(unit)
            key = (view.standing[unit], hulls, view.setup.table, guns)
            if self._fields.get(unit, (None,))[0] != key:
                self._fields[unit] = key, field_of_fire(view, unit, reaction=True).shape
