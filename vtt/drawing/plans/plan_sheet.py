"""A plan on one sheet, to take to a real table."""

from pygame import Rect, Surface

from vtt.analysis.planning.fields_of_fire import watchers_of
from vtt.drawing.canvas.palette import LINE
from vtt.drawing.canvas.surface import Canvas
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.plans.legends import draw_legend
from vtt.drawing.plans.plan_map import PlanMap, draw_plan_map, label_plan_map
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.rulers import draw_margins, inside_margins
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import faces_a_way, glyph_of
from vtt.drawing.terrain import TerrainPainter
from vtt.engine.terrain import MILLIMETRES
from vtt.wording import runs
from vtt.wording.language import _, localised
from vtt.wording.numbers import stated_length
from vtt.wording.phrasebook import names_for
from vtt.wording.planning import gun_text, longest_gun, offsets_text

# In design pixels, which `_SCALE` makes fine enough to print.
_WIDTH, _TALLEST_MAP, _MARGIN, _HEAD, _LEGEND, _ROW = 1280, 1000, 24, 76, 74, 30
_SCALE = 1.6


def plan_sheet(plan_map: PlanMap, title: str) -> Canvas:
    """A page to print: the title, the map, its legend, and a row for each watcher."""
    setup = plan_map.position.setup
    table = setup.table
    canvas = Canvas(Surface((1, 1)), _SCALE, paper=True)
    px = canvas.px
    zoom = min(px(_WIDTH - 2 * _MARGIN - 34) / table.width, px(_TALLEST_MAP) / table.height)
    area = Rect(px(_MARGIN - 10), px(_HEAD), px(_WIDTH - _MARGIN), round(table.height * zoom) + px(27))
    legend = Rect(px(_MARGIN), area.bottom, px(_WIDTH - 2 * _MARGIN), px(_LEGEND))
    rows = len(plan_map.letters) + len(_notes(plan_map))
    canvas.surface = Surface((px(_WIDTH), legend.bottom + px(_ROW * rows + _MARGIN)))
    canvas.surface.fill(canvas.ground)
    size = " × ".join(stated_length(setup, side) for side in (table.width, table.height))
    canvas.text(title, (legend.left, px(32)), 24, bold=True, width=legend.w)
    canvas.text(f"{localised(setup.title)} · {size}", (legend.left, px(60)), 14, canvas.soft, width=legend.w)
    frame = inside_margins(canvas, area)
    viewport = Viewport(zoom, frame.topleft)
    draw_margins(canvas, area, viewport, table)
    canvas.surface.set_clip(frame)
    pen = Pen(canvas, viewport)
    draw_plan_map(pen, TerrainPainter(table), plan_map)
    label_plan_map(pen, plan_map)
    canvas.surface.set_clip(None)
    draw_legend(canvas, legend, plan_map, zoom)
    _draw_guns(canvas, Rect(legend.bottomleft, (legend.w, px(_ROW))), plan_map)
    return canvas


def _notes(plan_map: PlanMap) -> list[str]:
    """The lines of small print under the legend."""
    setup, run = plan_map.position.setup, plan_map.run
    size = round(plan_map.target.length * MILLIMETRES[setup.table.unit])
    notes = [_("The map is drawn for a target on a {size} mm base.", size=size)]
    if run:
        notes += [f"{runs.extent_text(setup, run)} · {runs.verdict(setup, run)}", *runs.caveats(run)]
    if plan_map.rival:
        notes.append(
            _(
                "Dashed: {extent} · {verdict}",
                extent=runs.extent_text(setup, plan_map.rival),
                verdict=runs.verdict(setup, plan_map.rival),
            )
        )
    return [
        *notes,
        _(
            "Distances run to the centre of the base that holds the longest gun. "
            "0° faces right, and 90° down."
        ),
    ]


def _draw_guns(canvas: Canvas, row: Rect, plan_map: PlanMap) -> None:
    """Writes the notes, and then a row for each watcher: its longest gun, its facing and its place."""
    position, px = plan_map.position, canvas.px
    setup, names = position.setup, names_for(position)
    for words in _notes(plan_map):
        canvas.text(words, row.midleft, 14, canvas.soft, width=row.w)
        row = row.move(0, row.h)
    for team, initial in plan_map.letters.items():
        gun = longest_gun(watchers_of(position, plan_map.side)[team])
        figure, pose = gun.eye.id, gun.eye.footprint.pose
        canvas.surface.fill(LINE, Rect(row.topleft, (row.w, 1)))
        canvas.badge(
            side_colours_of(setup, plan_map.side),
            (row.left + px(12), row.centery),
            22,
            glyph_of(position, figure),
        )
        facing = _("facing {angle}°", angle=round(pose.facing) % 360) if faces_a_way(position, figure) else ""
        cells = [
            (34, 270, f"{initial} · {names.of(team)}"),
            (310, 210, gun_text(setup, gun)),
            (530, 130, facing),
            (670, 560, offsets_text(setup, pose.at)),
        ]
        for left, width, words in cells:
            canvas.text(
                words, (row.left + px(left), row.centery), 15, bold=left in (34, 670), width=px(width)
            )
        row = row.move(0, row.h)
