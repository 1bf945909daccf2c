"""The planner's top bar, its tool strip, and the legend under the table."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import LINE, PANEL, RAISED, SECONDARY
from vtt.drawing.plans.legends import draw_legend
from vtt.drawing.plans.plan_map import MapKind, PlanMap
from vtt.drawing.table.side_colours import side_colours_of
from vtt.ui.planner import plan_list
from vtt.ui.planner.state import PlannerState
from vtt.ui.play.panels.tool_strip import draw_zooms, keyed_tip
from vtt.ui.widgets.controls import Button, draw_button, draw_buttons, draw_tile
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.ui.widgets.panels import draw_frame
from vtt.wording.language import N_, _, localised

T = TypeVar("T")

_MAPS: Mapping[MapKind, tuple[str, str]] = {
    "coverage": (N_("Coverage"), N_("The ground that the ticked watchers can fire on.")),
    "danger": (N_("Danger"), N_("What an attacker would lose at each spot, if every watcher fired once.")),
    "reverse": (N_("Reverse"), N_("The ground from which the chosen unit can be shot.")),
}
_TOOLS = {
    "select": (N_("Select"), "pointer", pygame.K_s, N_("Move and turn the units.")),
    "weapon": (N_("Weapon"), "machine-gun", pygame.K_w, N_("Put a gun or a unit on the table.")),
    "route": (N_("Route"), "route", pygame.K_r, N_("Send an enemy across, and read its odds.")),
    "defend": (N_("Defend"), "defend", pygame.K_d, N_("Where should my guns go?")),
    "probe": (N_("Probe"), "spot", pygame.K_p, N_("See who can fire at a spot, and what blocks the others.")),
    "tape": (N_("Ruler"), "ruler", pygame.K_l, N_("Drag between two bases, or any two points.")),
}


def draw_choice_with_tips(
    gui: Gui,
    rect: Rect,
    name: str,
    options: Mapping[T, tuple[str, str]],
    current: T,
    choose: Callable[[T], object],
) -> None:
    """Draws a row of buttons for `options`, each a label and a tip that are yet to be translated."""
    buttons = [
        Button(
            f"{name}-{value}",
            _(label),
            partial(choose, value),
            style="brass" if value == current else "plain",
            tip=Tip(_(tip)),
        )
        for value, (label, tip) in options.items()
    ]
    draw_buttons(gui, rect, buttons, 14)


def heading_of(state: PlannerState) -> str:
    """The map's title, such as "What Red covers"."""
    if state.kind == "reverse" and state.team:
        return _("Where {team} can be shot from", team=state.names.of(state.team))
    return _("What {side} covers", side=state.names.side(state.side))


def draw_top_bar(
    gui: Gui, bar: Rect, state: PlannerState, buttons: Sequence[Button], dropdown: Dropdown
) -> None:
    """Draws the table's title, the map's title, the choice of plan, and the `buttons`."""
    draw_frame(gui, bar)
    source, setup = state.source, state.position.setup
    draw_button(gui, Rect(gui.px(13), gui.px(9), gui.px(46), gui.px(46)), source.exit_button())
    left, width = gui.px(72), gui.px(210)
    gui.text(localised(setup.title), (left, gui.px(22)), 17, bold=True, width=width)
    gui.text(source.subtitle(), (left, gui.px(44)), 13, SECONDARY, width=width)
    needed = sum(
        gui.width_of(button.label, 15, True) + gui.px(38 if button.label else 52) for button in buttons
    )
    row = Rect(bar.right - gui.px(14) - needed, gui.px(11), needed, gui.px(42))
    draw_buttons(gui, row, buttons)
    plans = row.move_to(width=gui.px(plan_list.WIDTH)).move_to(right=row.left - gui.px(10))
    plan_list.draw_plans(gui, plans, state, dropdown)
    _draw_heading(
        gui,
        Rect(left + width + gui.px(8), gui.px(7), plans.left - left - width - gui.px(20), gui.px(50)),
        state,
    )


def _draw_heading(gui: Gui, room: Rect, state: PlannerState) -> None:
    words = heading_of(state)
    size = next((size for size in (26, 22) if gui.width_of(words, size, True) + gui.px(112) <= room.w), 18)
    plate = room.inflate(min(gui.width_of(words, size, True) + gui.px(112) - room.w, 0), 0)
    tip = Tip(_("Look at the fire of {side} instead.", side=state.names.side(state.enemy)))
    hovered = gui.add(Hotspot("side", plate, state.swap_sides, tip=tip))
    gui.plate(plate, RAISED if hovered else PANEL, LINE)
    gui.badge(
        side_colours_of(state.position.setup, state.side),
        (plate.left + gui.px(26), plate.centery),
        34,
        "machine-gun",
    )
    gui.text(words, (plate.left + gui.px(52), plate.centery), size, bold=True, width=plate.w - gui.px(106))
    swap = gui.icon("turn", (plate.right - gui.px(38), plate.centery), 16, SECONDARY)
    gui.badge(
        side_colours_of(state.position.setup, state.enemy), (swap.right + gui.px(12), plate.centery), 16
    )


def draw_strip(gui: Gui, strip: Rect, state: PlannerState) -> None:
    """Draws the column of tools, with the zoom, undo and redo buttons."""
    draw_frame(gui, strip)
    camera = state.camera
    undo, redo = state.source.undo_and_redo()
    tiles: list[Button | None] = [
        Button(
            name,
            _(label),
            partial(setattr, state, "tool", name),
            key,
            icon,
            "chosen" if state.tool == name else "bare",
            keyed_tip(_(purpose), key),
        )
        for name, (label, icon, key, purpose) in _TOOLS.items()
    ]
    tiles += [
        None,
        Button("fit", _("Fit"), camera.fit, pygame.K_HOME, "fit", "bare", Tip(_("Show the whole table."))),
        Button("undo", _("Undo"), undo, pygame.K_z, "undo", "bare"),
        Button("redo", _("Redo"), redo, pygame.K_y, "redo", "bare"),
    ]
    for index, tile in enumerate(tiles):
        cell = Rect(
            strip.left + gui.px(4), strip.top + gui.px(6 + 59 * index), strip.w - gui.px(8), gui.px(55)
        )
        if tile:
            draw_tile(gui, cell, tile, 12)
        else:
            draw_zooms(gui, cell, camera)


def draw_bottom_bar(gui: Gui, bar: Rect, state: PlannerState, plan_map: PlanMap) -> None:
    """Draws the choice of map and its legend."""
    draw_frame(gui, bar)
    choice = Rect(bar.left + gui.px(12), 0, gui.px(290), gui.px(42)).move_to(centery=bar.centery)
    draw_choice_with_tips(gui, choice, "map", _MAPS, state.kind, partial(setattr, state, "kind"))
    legend = Rect(choice.right + gui.px(18), bar.top, bar.right - choice.right - gui.px(34), bar.h)
    draw_legend(gui, legend, plan_map, state.camera.viewport.zoom)
