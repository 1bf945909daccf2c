"""Both armies at a glance: a strip for each side, and a chip for each unit."""

import math
from collections.abc import Callable, Collection
from functools import partial
from itertools import accumulate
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
from vtt.drawing.table.side_colours import side_colours_of
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.groups import ready, waiting
from vtt.games.alternating.ui.states import UnitState, states_of
from vtt.games.alternating.wording.terms import points_text
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import ButtonColours
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.language import _, ngettext
from vtt.wording.names import Names

HEIGHT = 76

_HEAD, _NARROWEST, _WIDEST, _GAP, _ICON = 62, 45, 128, 3, 13
_PICKED = ButtonColours(PAPER, BRASS, PAPER_TEXT, PAPER_TEXT)
_SPENT = ButtonColours(PANEL, LINE, SECONDARY, SECONDARY)
_LOST = ButtonColours(INK, INK, DISABLED, DISABLED)


def draw_rosters(
    gui: Gui,
    band: Rect,
    table: Tabletop,
    chosen: Collection[str],
    joinable: Collection[str],
    click: Callable[[str], object],
) -> None:
    """Draws both strips. `chosen` is the group being picked, and `joinable` the units that may join it."""
    view, names, decision = cast(Battle, table.view), table.seat.names, table.seat.decision
    choosing = decision and decision.kind == "activation" and not table.playback.current
    offered = decision.units if decision and choosing else ()
    if decision and offered and waiting(view, decision.side):
        # A24: nobody goes but the waiting part, and whoever joins it.
        offered = tuple(joinable)
    gui.surface.fill(PANEL, band)
    gui.surface.fill(LINE, Rect(band.left, band.bottom - 1, band.w, 1))
    pitch = (band.h - gui.px(3)) // 2
    for index, side in enumerate(view.setup.side):
        row = Rect(band.left + gui.px(6), band.top + gui.px(2) + index * pitch, band.w - gui.px(12), pitch)
        able, colours = ready(view, side), side_colours_of(view.setup, side)
        _draw_head(gui, Rect(row.topleft, (gui.px(_HEAD), row.h)), view, names, side, len(able))
        strip = Rect(row.left + gui.px(_HEAD), row.top, row.w - gui.px(_HEAD), row.h)
        units = [unit.id for unit in view.units.values() if unit.side == side]
        across = max(min(len(units), strip.w // gui.px(_NARROWEST)), 1)
        if across < len(units):
            # The rest are a scroll away, so those that can still act come first.
            units.sort(
                key=lambda unit: (unit not in view.active, unit not in able, unit not in view.survivors)
            )
            strip.w -= gui.px(12)
        size, widths = _fitted(gui, [names.of(unit) for unit in units], strip.w, across)
        edges = [0, *accumulate(widths)]
        with gui.scrolling(f"rosters-{side}", strip, pitch * math.ceil(len(units) / across)) as top:
            for place, unit in enumerate(units):
                left, right = edges[place % across : place % across + 2]
                corner = (strip.left + left, top + place // across * pitch)
                chip = Rect(corner, (right - left - gui.px(_GAP), pitch - gui.px(2)))
                if not chip.colliderect(strip):
                    continue
                states, inks = states_of(view, names, unit), _inks(view, unit, colours, able, offered)
                if unit in chosen:
                    states, inks = [*states[:-1], UnitState("group", _("Picked"), _("Picked"))], _PICKED
                elif unit in joinable:
                    joins = UnitState("plus", _("May join"), _("May join the group"))
                    states, inks = [*states[:-1], joins], inks._replace(border=BRASS)
                spot = Hotspot(
                    f"roster-{unit}", chip.copy(), partial(click, unit), tip=_tip(view, names, unit, states)
                )
                if gui.add(spot):
                    inks = inks._replace(fill=mixed(inks.fill, WHITE, 0.12))
                _draw_chip(gui, chip, names.of(unit), size, states, inks)


def _fitted(gui: Gui, names: list[str], room: int, across: int) -> tuple[int, list[float]]:
    """The size of the names, and the width of each chip. In a single row, each takes what it needs."""
    even = min(room // across, gui.px(_WIDEST))
    for size in (12, 11, 10):
        needs = [max(gui.width_of(name, size, True) + gui.px(10), gui.px(_NARROWEST)) for name in names]
        if across < len(names) or max(needs, default=0) <= even:
            return size, [even] * across
        if sum(needs) <= room:
            spare = min((room - sum(needs)) // across, gui.px(30))
            return size, [need + spare for need in needs]
    # Only the longest names are cut.
    most = next(most for most in range(max(needs), 0, -1) if sum(min(need, most) for need in needs) <= room)
    return size, [min(need, most) for need in needs]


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
    gui.text(str(count), (cell.left + gui.px(29), y), 15, colours.text, bold=True, anchor="center")
    if view.initiative == side:
        gui.icon("initiative", (cell.left + gui.px(49), y), 17, BRASS)
        lines.append(_("Has the initiative this turn"))
    gui.add(Hotspot(f"army-{side}", cell, tip=Tip("\n".join(lines))))


def _tip(view: Battle, names: Names, unit: str, states: list[UnitState]) -> Tip:
    total = sum(figure.unit == unit for figure in view.figures.values())
    left = _("Figures left: {left} of {total}", left=len(view.survivors.get(unit, ())), total=total)
    title = f"{names.of(unit)} · {points_text(view.units[unit].points)}"
    return Tip("\n".join([title, left, " · ".join(state.words for state in states)]))


def _draw_chip(
    gui: Gui, chip: Rect, name: str, size: int, states: list[UnitState], inks: ButtonColours
) -> None:
    gui.plate(chip, inks.fill, inks.border, corner=5, rim=2 if inks.border == BRASS else 1)
    room, y = chip.w - gui.px(6), chip.top + chip.h * 0.28
    title = gui.text(
        _shortened(gui, name, size, room), (chip.centerx, y), size, inks.text, bold=True, anchor="center"
    )
    if inks.text == DISABLED:
        gui.surface.fill(DISABLED, Rect(title.left, title.centery, title.w, 1))
    # Plain readiness is said by the chip's fill, so the word goes to whatever is less usual.
    main = states[0] if states[-1].icon in ("ready", "check") else states[-1]
    width = gui.width_of(main.brief, 12) + gui.px(2)
    if gui.px(_ICON + 2) * len(states) + width > room:
        states = [state for state in states if state is main or state.icon not in ("ready", "check")]
    step = min(gui.px(_ICON + 2), room // len(states))
    if step * len(states) + width > room:
        width = 0
    x, y = chip.centerx - (step * len(states) + width) / 2, chip.top + chip.h * 0.73
    for state in sorted(states, key=lambda state: state is main):
        gui.icon(state.icon, (x + step / 2, y), _ICON, inks.accent)
        x += step
    if width:
        gui.text(main.brief, (x + gui.px(2), y), 12, inks.text)


def _shortened(gui: Gui, name: str, size: int, width: int) -> str:
    """The name cut to fit, in the middle: it is the last word that tells "Tanks A" from "Tanks B"."""
    words = name.split()
    kept = len(words)
    while kept > 1 and (len(words[kept - 1]) <= 2 or words[kept - 1].isupper() or words[kept - 1].isdigit()):
        kept -= 1
    head, tail = " ".join(words[:kept]), "".join(words[kept:])
    tries = [name, *(f"{head[:cut].rstrip()}…{tail}" for cut in range(min(len(head) - 1, 24), 0, -1))]
    return next((text for text in tries if gui.width_of(text, size, True) <= width), tail[-4:] or head[:1])
