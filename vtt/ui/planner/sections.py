"""The foot of the side panel: what can be put down, or the unit that is chosen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import SECONDARY
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import glyph_of
from vtt.engine.movement.storeys import highest_storey
from vtt.ui.planner.state import PlannerState
from vtt.ui.planner.tools import WaypointTool, WeaponTool
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_choice, draw_heading
from vtt.ui.widgets.gui import Gui, Hotspot
from vtt.ui.widgets.keys import key_name
from vtt.wording.language import _
from vtt.wording.numbers import decimal, stated_length
from vtt.wording.phrasebook import names_for
from vtt.wording.planning import longest_gun, offsets_text

_MOST_WEAPONS, _WEAPON = 9.5, 36
_ARCS = (30, 45, 60, 90, 120, 180, 270, 360)


class Section(NamedTuple):
    """A part of the side panel: its `height` in design pixels, and the function that draws it."""

    height: float
    draw: Callable[[Gui, Rect], object]


def weapons_section(state: PlannerState, tool: WeaponTool) -> Section:
    """The list of what can be put down: the stock units, then the side's own that are off the table."""
    position, stock = state.position, state.source.stock
    waiting = [
        unit
        for unit, figures in position.survivors.items()
        if position.units[unit].side == state.side and not any(name in position.poses for name in figures)
    ]
    entries = [*((stock, unit, False) for unit in stock.units), *((position, unit, True) for unit in waiting)]

    def draw(gui: Gui, room: Rect) -> None:
        draw_heading(gui, _("Put down"), (room.left, room.top + gui.px(10)))
        rows, step = Rect(room.left, room.top + gui.px(26), room.w, room.h - gui.px(26)), gui.px(_WEAPON)
        with gui.scrolling("weapons", rows, step * len(entries)) as top:
            for index, (holder, unit, own) in enumerate(entries):
                row = Rect(rows.left, top + step * index, rows.w, step - gui.px(4))
                chosen = (tool.choice, tool.own) == (unit, own)
                name = f"{'own' if own else 'stock'}-{unit}"
                draw_button(
                    gui,
                    row,
                    Button(name, "", partial(tool.take, unit, own), style="chosen" if chosen else "plain"),
                )
                glyph = glyph_of(holder, holder.survivors[unit][0])
                gui.badge(
                    side_colours_of(position.setup, state.side),
                    (row.left + gui.px(20), row.centery),
                    24,
                    glyph,
                )
                note = gui.text(
                    _("in the list") if own else "",
                    (row.right - gui.px(8), row.centery),
                    12,
                    SECONDARY,
                    anchor="midright",
                )
                left = row.left + gui.px(40)
                gui.text(
                    names_for(holder).of(unit),
                    (left, row.centery),
                    14,
                    bold=True,
                    width=note.left - left - gui.px(4),
                )

    return Section(26 + _WEAPON * min(len(entries), _MOST_WEAPONS), draw)


def unit_section(state: PlannerState, team: str) -> Section:
    """The chosen team's place and storey, the range and arc of an added gun, and the button to remove it."""
    position, plan = state.position, state.plan
    unit, guns = position.first_figure(team).unit, position.guns(team)
    extra, moved = (
        plan.extra(unit),
        any(name in {*plan.at, *plan.levels} for name in position.survivors[unit]),
    )
    figures = [name for name in position.standing[team] if position.climbs(name)]
    top = highest_storey(position, team)

    def draw(gui: Gui, room: Rect) -> None:
        draw_heading(gui, state.names.of(team), (room.left, room.top + gui.px(10)), room.w)
        at = longest_gun(guns).eye.footprint.at if guns else position.centre(team)
        for index, words in enumerate(offsets_text(position.setup, at).split(" · ")):
            gui.text(words, (room.left, room.top + gui.px(32 + 19 * index)), 13, SECONDARY, width=room.w)
        row = Rect(room.left, room.top + gui.px(68), room.w, gui.px(30))
        if top:
            cells = columns(gui, row, (3.4, 4.8), 4)
            gui.text(_("Storey"), row.midleft, 14)
            levels, level = {n: str(n) for n in range(top + 1)}, max(map(position.level, figures))
            draw_choice(
                gui, cells[1], "storey", levels, level, lambda n: state.change(plan.on_storey(figures, n))
            )
            row = row.move(0, gui.px(35))
        if extra and guns:
            reach, arc = longest_gun(guns).range, longest_gun(guns).arc or 360
            stride = 5 if position.setup.table.unit == "cm" else 2
            ranges = [(n, arc) if 0 < n <= 500 else None for n in (reach - stride, reach + stride)]
            nearest = (
                max((a for a in _ARCS if a < arc), default=0),
                min((a for a in _ARCS if a > arc), default=0),
            )
            arcs = [(reach, a) if a else None for a in nearest]
            for name, label, reading, steps in (
                ("range", _("Range"), stated_length(position.setup, reach), ranges),
                ("arc", _("Arc"), f"{decimal(arc, '0.#')}°", arcs),
            ):
                less, more = (
                    partial(state.change, plan.refitting(unit, *fit)) if fit else None for fit in steps
                )
                cells = columns(gui, row, (3.4, 1.2, 2.4, 1.2), 4)
                gui.text(label, row.midleft, 14)
                gui.text(reading, cells[2].center, 14, bold=True, anchor="center")
                draw_button(gui, cells[1], Button(f"{name}-less", "", less, None, "minus"))
                draw_button(gui, cells[3], Button(f"{name}-more", "", more, None, "plus"))
                row = row.move(0, gui.px(35))
        if moved:
            label = (
                _("Take it off the table")
                if extra or team not in state.source.position.standing
                else _("Put it back")
            )
            remove = partial(state.change, plan.without(position, unit))
            draw_button(gui, row, Button("remove", label, remove), 14)
            gui.add(Hotspot("", Rect(), remove, (pygame.K_DELETE, pygame.K_BACKSPACE)))
            gui.list_key(key_name(pygame.K_BACKSPACE), label)

    return Section(68 + (35 if top else 0) + (70 if extra and guns else 0) + (34 if moved else 0), draw)


def stand_in_section(tool: WaypointTool) -> Section:
    """The choice between a squad and a tank as the attacker to put down."""
    names = names_for(tool.state.source.stock)

    def draw(gui: Gui, room: Rect) -> None:
        draw_heading(gui, _("Attacker to put down"), (room.left, room.top + gui.px(10)))
        row = Rect(room.left, room.top + gui.px(28), room.w, gui.px(34))
        choices = {unit: names.of(unit) for unit in ("squad", "tank")}
        draw_choice(gui, row, "stand-in", choices, tool.stand_in, partial(setattr, tool, "stand_in"))

    return Section(64, draw)
