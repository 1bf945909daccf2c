"""Both armies at a glance: a column for each side, and a row for each unit, in the order of its list."""

from collections.abc import Callable, Collection
from functools import partial
from typing import cast

from pygame import Rect

from vtt.drawing.canvas.palette import (
    BRASS,
    DISABLED,
    INK,
    LINE,
    PANEL,
    PAPER,
    PAPER_TEXT,
    SECONDARY,
    TEXT,
    WHITE,
    SideColours,
    mixed,
)
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.unit_colours import unit_colour
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.groups import ready, waiting
from vtt.games.alternating.ui.states import UnitState, states_of
from vtt.games.alternating.wording.terms import points_text
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import ButtonColours, columns
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.wording.language import _, ngettext
from vtt.wording.names import Names

_HEAD, _ROW, _TIGHT_ROW, _ICON = 26, 23, 19, 13
# The log keeps so much room while the rows can be made to fit without it.
_LOG = 130
_PICKED = ButtonColours(PAPER, BRASS, PAPER_TEXT, PAPER_TEXT)
_SPENT = ButtonColours(PANEL, LINE, SECONDARY, SECONDARY)
_LOST = ButtonColours(INK, INK, DISABLED, DISABLED)


def draw_rosters(
    gui: Gui,
    room: Rect,
    table: Tabletop,
    chosen: Collection[str],
    joinable: Collection[str],
    click: Callable[[str], object],
) -> int:
    """Draws both columns, and returns their bottom.

    `chosen` is the group being picked, and `joinable` the units that may join it.
    """
    view, names, decision = cast(Battle, table.view), table.seat.names, table.seat.decision
    choosing = decision and decision.kind == "activation" and not table.playback.current
    offered = decision.units if decision and choosing else ()
    if decision and offered and waiting(view, decision.side):
        # A24: nobody goes but the waiting part, and whoever joins it.
        offered = tuple(joinable)
    armies = {
        side: [unit.id for unit in view.units.values() if unit.side == side] for side in view.setup.side
    }
    count = max(1, *map(len, armies.values()))
    # By the whole window and not by the room, which changes with the card: a row must stay where it is.
    spare = gui.surface.height - room.top - gui.px(_HEAD + _LOG)
    pitch = min(max(spare // count, gui.px(_TIGHT_ROW)), gui.px(_ROW))
    wide = room.inflate(gui.px(24), 0).move(-gui.px(3), 0)
    page = Rect(
        wide.left, room.top + gui.px(_HEAD), wide.w, max(min(count * pitch, room.h - gui.px(_HEAD)), 0)
    )
    cells = dict(zip(armies, columns(gui, page, (1, 1), 4), strict=True))
    able = {side: ready(view, side) for side in armies}
    for side, cell in cells.items():
        _draw_head(gui, Rect(cell.left, room.top, cell.w, gui.px(_HEAD)), view, names, side, len(able[side]))
    with gui.scrolling("armies", page, count * pitch) as top:
        for side, units in armies.items():
            for index, unit in enumerate(units):
                row = Rect(cells[side].left, top + index * pitch, cells[side].w, pitch - 1)
                if not row.colliderect(page):
                    continue
                states = states_of(view, names, unit)
                inks = _inks(view, unit, side_colours_of(view.setup, side), able[side], offered)
                if unit in chosen:
                    states, inks = [*states[:-1], UnitState("group", _("Picked"))], _PICKED
                elif unit in joinable:
                    states = [*states[:-1], UnitState("plus", _("May join the group"))]
                    inks = inks._replace(border=BRASS)
                _draw_row(gui, row, table, unit, states, inks, partial(click, unit))
    return page.bottom


def _inks(
    view: Battle, unit: str, colours: SideColours, able: Collection[str], offered: Collection[str]
) -> ButtonColours:
    """The colours of a unit's chip."""
    if unit not in view.survivors:
        return _LOST
    if unit in view.active:
        return _PICKED._replace(border=colours.banner)
    if unit in offered:
        return ButtonColours(colours.banner, colours.text, colours.glyph, colours.glyph)
    if unit in able:
        return ButtonColours(colours.deep, mixed(colours.deep, colours.banner, 0.5), TEXT, colours.text)
    return _SPENT


def _draw_head(gui: Gui, cell: Rect, view: Battle, names: Names, side: str, count: int) -> None:
    colours, y = side_colours_of(view.setup, side), cell.centery - gui.px(1)
    lines = [
        ngettext("{side}: {count} unit ready", "{side}: {count} units ready", count, side=names.side(side))
    ]
    gui.badge(colours, (cell.left + gui.px(9), y), 16)
    words = ngettext("{count} unit ready", "{count} units ready", count)
    gui.text(words, (cell.left + gui.px(22), y), 13, colours.text, bold=True, width=cell.w - gui.px(42))
    if view.initiative == side:
        gui.icon("initiative", (cell.right - gui.px(10), y), 17, BRASS)
        lines.append(_("Has the initiative this turn"))
    gui.add(Hotspot(f"army-{side}", cell, tip=Tip("\n".join(lines))))


def _tip(view: Battle, names: Names, unit: str, states: list[UnitState]) -> Tip:
    total = sum(figure.unit == unit for figure in view.figures.values())
    left = _("Figures left: {left} of {total}", left=len(view.survivors.get(unit, ())), total=total)
    title = f"{names.of(unit)} · {points_text(view.units[unit].points)}"
    return Tip("\n".join([title, left, " · ".join(state.words for state in states)]))


def _draw_row(
    gui: Gui,
    row: Rect,
    table: Tabletop,
    unit: str,
    states: list[UnitState],
    inks: ButtonColours,
    click: Action,
) -> None:
    """Draws a unit's number, name and states. Under the pointer, a button for its sheet takes their end."""
    view, names = cast(Battle, table.view), table.seat.names
    hovered = gui.add(Hotspot(f"roster-{unit}", row.copy(), click, tip=_tip(view, names, unit, states)))
    sheet = row.move_to(width=gui.px(18)).move_to(right=row.right)
    whole = Tip(_("Open the whole sheet. A right click on a unit does it too."))
    hovered |= gui.add(Hotspot(f"sheet-of-{unit}", sheet.copy(), partial(table.open_sheet, unit), tip=whole))
    gui.plate(row, mixed(inks.fill, WHITE, 0.12 * hovered), inks.border, corner=4)
    tag = Rect(row.left + 1, row.top + 1, gui.px(19), row.h - 2)
    lost = unit not in view.survivors
    gui.plate(tag, INK, INK if lost else unit_colour(view, unit), corner=4)
    number = str(markings_of(view).rank(unit) + 1)
    gui.text(number, tag.center, 11, DISABLED if lost else WHITE, bold=True, anchor="center")
    # That a unit is ready, spent or lost is said by the row's colours.
    icons = [state.icon for state in states if state.icon not in ("ready", "check", "cross")][-2:]
    icons = [*icons[:-1], "sheet"] if hovered else icons
    right = row.right - gui.px(2)
    for icon in reversed(icons):
        right = gui.icon(icon, (right - gui.px(_ICON / 2 + 1), row.centery), _ICON, inks.accent).left
    left = tag.right + gui.px(4)
    name = gui.text(names.of(unit), (left, row.centery), 13, inks.text, width=right - left)
    if lost:
        gui.surface.fill(DISABLED, Rect(name.left, name.centery, name.w, 1))
