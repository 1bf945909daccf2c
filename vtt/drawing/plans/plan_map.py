"""A plan as a map: its coverage or its danger, its watchers, and the enemy's route."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.coverage import reach_of
from vtt.analysis.planning.fields_of_fire import Coverage, WatcherField
from vtt.analysis.planning.fire_model import RangeBand
from vtt.analysis.routes.runs import Run
from vtt.drawing.canvas.palette import INK, PAPER, PAPER_TEXT, TEXT, WHITE
from vtt.drawing.plans.defence import draw_places
from vtt.drawing.plans.runs import draw_run, label_run
from vtt.drawing.table.fields import GroundOverlay, draw_ground
from vtt.drawing.table.labels import Label, counters_beside, label_beside
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.mission import draw_mission
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import draw_troops, occupied_buildings
from vtt.drawing.terrain import TerrainPainter
from vtt.engine.position import Position
from vtt.geometry.areas import united
from vtt.geometry.bases import Base
from vtt.wording.phrasebook import names_for
from vtt.wording.planning import band_text

MapKind = Literal["coverage", "danger", "reverse"]

# With more teams than this, their names would bury the map.
_CROWD = 9


@dataclass(frozen=True, kw_only=True)
class PlanMap:
    """All that a map of the ground that `side` covers is drawn from.

    `letters` name its watchers; `lit` are the enemy figures that they can fire at. `bands` are lines across
    the field of the `chosen` team. The `rival` is the route not taken. `places` are the gun planner's shades.
    """

    position: Position
    side: str
    kind: MapKind
    field: GroundOverlay
    coverage: Coverage
    target: Base
    letters: Mapping[str, str]
    lit: Collection[str] = ()
    chosen: str | None = None
    bands: Sequence[tuple[RangeBand, BaseGeometry]] = ()
    run: Run | None = None
    rival: Run | None = None
    places: Sequence[BaseGeometry] = ()


def band_lines(
    position: Position, bands: Sequence[RangeBand], field: WatcherField, target: Base
) -> list[tuple[RangeBand, BaseGeometry]]:
    """For each range among `bands`, the line across the field of fire at that range."""
    alike: dict[float, list[RangeBand]] = {}
    for band in bands:
        if band.gun.eye in field.by_figure:
            alike.setdefault(band.gun.range, []).append(band)
    lines = []
    for group in alike.values():
        within = united(reach_of(position, band.gun._replace(arc=None), target) for band in group)
        seen = united(
            field.by_figure[b.gun.eye] & reach_of(position, b.gun._replace(range=2 * b.gun.range), target)
            for b in group
        )
        if (line := within.shape.boundary & seen.shape).length:
            lines.append((group[0], line))
    return lines


def draw_plan_map(pen: Pen, painter: TerrainPainter, plan_map: PlanMap, budget: float | None = None) -> bool:
    """Draws the map without its labels. Returns whether the terrain was finished within `budget` seconds."""
    position = plan_map.position
    painter.follow(position.setup.table)
    finished = draw_ground(pen, painter, occupied_buildings(position), plan_map.field, budget)
    draw_places(pen, plan_map.places)
    for _band, line in plan_map.bands:
        pen.outline(line, INK, 2, casing=None)
    draw_mission(pen, position, rings=False)
    enemy = side_colours_of(position.setup, position.setup.opponent(plan_map.side))
    if plan_map.rival:
        draw_run(pen, plan_map.rival, enemy, faint=True)
    if plan_map.run:
        draw_run(pen, plan_map.run, enemy)
    draw_troops(pen, position, plan_map.lit)
    return finished


def label_plan_map(pen: Pen, plan_map: PlanMap) -> None:
    """Labels the map's teams, markers, route and range bands."""
    position = plan_map.position
    markings, names = markings_of(position), names_for(position)
    subjects = {**position.standing, **{name: {name: base} for name, base in markings.markers().items()}}
    for name in sorted(subjects, key=lambda name: (name != plan_map.chosen, name not in plan_map.letters)):
        first, *rest = (pen.bounds(base) for base in subjects[name].values())
        fill, ink = (PAPER, PAPER_TEXT) if name == plan_map.chosen else (INK, TEXT)
        title = markings.title(name, names, fill, ink)
        initial = plan_map.letters.get(name)
        if name == plan_map.chosen or len(subjects) <= _CROWD:
            label = Label(f"{initial} · {names.of(name)}", fill, ink) if initial else title
            label_beside(pen, first.unionall(rest), [label])
        elif initial:
            counters_beside(pen, first.unionall(rest), [Label(initial)])
    if plan_map.run:
        label_run(pen, plan_map.run, position.setup)
    for band, line in plan_map.bands:
        part = max(shapely.get_parts(shapely.line_merge(line)), key=lambda part: part.length)
        middle = part.interpolate(0.5, normalized=True)
        spot = pen.frame.move_to(size=(2, 2)).move_to(center=pen.pixel((middle.x, middle.y)))
        counters_beside(pen, spot, [Label(band_text(position.setup, band), WHITE, INK)])
