"""The side panel of the Defend tool: the player's brief, and the layouts that answer it."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from vtt.analysis.defence.briefs import MOST_GUNS, GunChoice, Layout
from vtt.analysis.defence.gun_search import LAYOUTS, Trouble
from vtt.analysis.planning.plans import MOST_EXTRAS, MOST_PLANS, laid_out
from vtt.drawing.canvas.palette import BRASS, LINE, PINNED, RAISED, SECONDARY
from vtt.drawing.plans.defence import SHADES
from vtt.ui.planner.defending import DefendTool, GoalKind, ZoneKind
from vtt.ui.widgets.controls import Button, Style, columns, draw_button, draw_choice, draw_heading
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording import runs
from vtt.wording.language import N_, _
from vtt.wording.numbers import fine_percent
from vtt.wording.phrasebook import names_for

_GOALS: Mapping[GoalKind, str] = {
    "objective": N_("Objective"),
    "edge": N_("Edge"),
    "route": N_("Route"),
    "area": N_("Area"),
}
_ZONES: Mapping[ZoneKind, str] = {
    "zone": N_("In their deployment zone"),
    "half": N_("In their half of the table"),
    "table": N_("Anywhere on the table"),
    "drawn": N_("In a box that I draw"),
}
_TROUBLES: Mapping[Trouble, str] = {
    "too-many": N_("A plan takes at most {most} units of its own."),
    "no-attacker": N_("The attacker has no room to start. Put it down with Route."),
    "no-way": N_("The attacker has no way there, or starts there already."),
    "no-room": N_("There is no room for the guns there."),
    "no-guns": N_("{gun}: it cannot fire at this attacker, or cannot hurt it."),
}
_ROW, _GAP, _LAYOUT = 30, 4, 46


def draw_defence(gui: Gui, room: Rect, tool: DefendTool, dropdown: Dropdown) -> None:
    state, rows = tool.state, _Rows(gui, room)
    rows.heading(_("What to defend"))
    draw_choice(
        gui,
        rows.next(),
        "goal",
        {kind: _(name) for kind, name in _GOALS.items()},
        tool.goal_kind,
        tool.choose_goal,
    )
    rows.heading(_("Against"))
    plan = state.source.plans[state.index]
    if plan.runner and plan.runner in state.position.teams_of(state.enemy):
        words = _("{team}, from where it stands", team=state.names.of(plan.runner))
        gui.text(words, rows.next().midleft, 14, width=room.w)
    else:
        choices = {unit: names_for(state.source.stock).of(unit) for unit in ("squad", "tank")}
        draw_choice(gui, rows.next(), "stand-in", choices, tool.stand_in, partial(setattr, tool, "stand_in"))
    rows.heading(_("The guns"))
    zones = [
        Button(f"zone-{kind}", _(name), partial(tool.choose_zone, kind)) for kind, name in _ZONES.items()
    ]
    dropdown.draw(gui, rows.next(), "zone", _(_ZONES[tool.zone_kind]), zones)
    _draw_guns(gui, rows, tool, dropdown)
    _draw_layouts(gui, rows, tool)


class _Rows:
    """Hands out the rows of a panel, from the top."""

    def __init__(self, gui: Gui, room: Rect) -> None:
        self._gui, self._room, self._top = gui, room, room.top

    def next(self, height: float = _ROW) -> Rect:
        row = self._room.move_to(height=self._gui.px(height)).move_to(top=self._top)
        self._top = row.bottom + self._gui.px(_GAP)
        return row

    def heading(self, words: str) -> Rect:
        row = self.next(24).move(0, self._gui.px(3))
        draw_heading(self._gui, words, row.midleft, row.w)
        return row


def _guns_on_offer(tool: DefendTool) -> dict[GunChoice, str]:
    """The stock units, and then the side's own, by name."""
    state, source = tool.state, tool.state.source
    plan = source.plans[state.index]
    position = state.memo(
        "own guns", (source.position, plan.extras), lambda: laid_out(source.position, source.stock, plan)
    )
    offered = {GunChoice(unit): names_for(source.stock).of(unit) for unit in source.stock.units}
    own = (unit for unit in position.survivors if position.units[unit].side == state.side)
    return offered | {
        GunChoice(unit, True): _("{unit} (yours)", unit=names_for(position).of(unit)) for unit in own
    }


def _draw_guns(gui: Gui, rows: _Rows, tool: DefendTool, dropdown: Dropdown) -> None:
    offered = _guns_on_offer(tool)
    for slot, gun in enumerate(tool.guns):
        name, remove = columns(gui, rows.next(), (8, 1), _GAP)
        shade = partial(setattr, tool, "shaded", None if tool.shaded == slot else slot)
        tip = Tip(_("Shade the ground by how good a place it is for this gun."))
        style: Style = "chosen" if tool.shaded == slot else "plain"
        draw_button(gui, name, Button(f"gun-{slot}", offered.get(gun, ""), shade, style=style, tip=tip), 14)
        draw_button(gui, remove, Button(f"drop-gun-{slot}", "", partial(tool.guns.pop, slot), None, "cross"))
    if len(tool.guns) < MOST_GUNS:
        choices = [
            Button(
                f"{'own' if gun.own else 'stock'}-{gun.unit}",
                name,
                partial(lambda gun: tool.guns.append(gun), gun),
            )
            for gun, name in offered.items()
            if not (gun.own and gun in tool.guns)
        ]
        dropdown.draw(gui, rows.next(), "add-gun", _("Add a gun"), choices, SECONDARY)
    if tool.layout and tool.shaded in range(len(tool.guns)):
        fair, *swatches, best = columns(gui, rows.next(16), (4, *[1] * len(SHADES), 4), 0)
        gui.text(_("Fair place"), (fair.right - gui.px(6), fair.centery), 12, SECONDARY, anchor="midright")
        gui.text(_("Best place"), (best.left + gui.px(6), best.centery), 12, SECONDARY)
        for swatch, colour in zip(swatches, SHADES, strict=True):
            gui.surface.fill(colour, swatch)


def _draw_layouts(gui: Gui, rows: _Rows, tool: DefendTool) -> None:
    search, heading = tool.search, rows.heading(_("Layouts"))
    if tool.searching:
        gui.text(_("Looking for better…"), heading.midright, 12, BRASS, anchor="midright")
    if search is None or search.trouble:
        words = tool.hint() if tool.guns else _("Add a gun for the planner to place.")
        if search and search.trouble:
            gun = _guns_on_offer(tool).get(search.brief.guns[search.harmless or 0], "")
            words = _(_TROUBLES[search.trouble], most=MOST_EXTRAS, gun=gun)
        row = rows.next()
        gui.paragraph(words, row.topleft, row.w, 14, PINNED if search else SECONDARY)
        return
    for number in range(LAYOUTS):
        row = rows.next(_LAYOUT)
        if number < len(search.layouts):
            _draw_layout(gui, row, tool, number, search.layouts[number])
    state = tool.state
    tip = None if state.has_room else Tip(_("There can be at most {most} plans.", most=MOST_PLANS))
    keep = tool.keep if tool.layout and state.has_room else None
    draw_button(gui, rows.next(38), Button("keep-layout", _("Make it a plan"), keep, style="brass", tip=tip))


def _draw_layout(gui: Gui, row: Rect, tool: DefendTool, number: int, layout: Layout) -> None:
    setup, run = tool.state.position.setup, layout.run
    tip = Tip(runs.verdict(setup, run)) if run else None
    hovered = gui.add(
        Hotspot(f"layout-{number}", row.copy(), partial(setattr, tool, "chosen", number), tip=tip)
    )
    gui.plate(row, RAISED, BRASS if layout is tool.layout else SECONDARY if hovered else LINE)
    gui.text(
        fine_percent(run.arrives) if run else "…",
        (row.left + gui.px(74), row.centery),
        19,
        bold=True,
        anchor="midright",
    )
    left, width = row.left + gui.px(82), row.w - gui.px(86)
    lines = (runs.arrival_text(setup), runs.expected_losses_text(run)) if run else (_("Working it out…"), "")
    gui.text(lines[0], (left, row.centery - gui.px(9)), 13, bold=True, width=width)
    gui.text(lines[1], (left, row.centery + gui.px(9)), 12, SECONDARY, width=width)
