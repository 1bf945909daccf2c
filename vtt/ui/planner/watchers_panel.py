"""The head of the side panel: whose fire the map shows."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from pygame import Rect

from vtt.analysis.planning.fields_of_fire import FieldsOfFire
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.analysis.planning.probes import Verdict
from vtt.drawing.canvas.palette import (
    BRASS,
    DISABLED,
    GOOD,
    LINE,
    PANEL,
    PINNED,
    RAISED,
    SECONDARY,
    TEXT,
    rgb,
)
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import glyph_of, marker_footprints
from vtt.ui.planner.bars import draw_choice_with_tips
from vtt.ui.planner.state import PlannerState, Scope, Size
from vtt.ui.widgets.controls import Button, draw_box, draw_button, draw_choice, draw_heading
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.language import N_, _, ngettext
from vtt.wording.numbers import percent
from vtt.wording.planning import gun_text, longest_gun, verdict_text

_ROW = 50
_SCOPES: Mapping[Scope, tuple[str, str]] = {
    "side": (N_("Side"), N_("Show the fire of every ticked watcher.")),
    "unit": (N_("Unit"), N_("Show the fire of the chosen unit alone.")),
    "figure": (N_("Figure"), N_("Show the fire of one figure, and drag figures one by one.")),
}
_VERDICTS = {"clear": ("check", GOOD), "blocked": ("cross", rgb("#C9A8FF"))}


def draw_watchers(
    gui: Gui, room: Rect, state: PlannerState, survey: FieldsOfFire, verdicts: Mapping[str, Verdict]
) -> None:
    """Draws the map's options, and a row for each watcher with the probe's verdict if it has one."""
    draw_heading(gui, _("Watchers"), (room.left, room.top + gui.px(10)))
    gui.text(_("Ground covered"), (room.right, room.top + gui.px(10)), 12, SECONDARY, anchor="midright")
    top = _draw_options(gui, Rect(room.left, room.top + gui.px(26), room.w, gui.px(30)), state)
    rows, step = Rect(room.left, top, room.w, room.bottom - top), gui.px(_ROW)
    if not state.all_watchers:
        words = _(
            "No gun of this side is in sight. "
            "Put one down with Weapon, or click the title for the other side."
        )
        gui.paragraph(words, rows.topleft, rows.w, 14, SECONDARY)
    with gui.scrolling("watchers", rows, step * len(state.all_watchers), showing=state.side) as top:
        for index, team in enumerate(state.all_watchers):
            row = Rect(rows.left, top + index * step, rows.w, step - gui.px(5))
            if row.colliderect(rows):
                _draw_row(gui, row, state, team, survey, verdicts.get(team))


def _draw_options(gui: Gui, row: Rect, state: PlannerState) -> int:
    """Draws the choices of scope and target, and the note on markers. Returns their bottom."""
    position, step = state.position, gui.px(36)
    if state.all_watchers:
        draw_choice_with_tips(gui, row, "scope", _SCOPES, state.scope_in_force, partial(_set_scope, state))
        row = row.move(0, step)
    if position.setup.rules.sight == "base":
        sizes: dict[Size, str] = {"trooper": _("Trooper"), "monster": _("Monster"), "tank": _("Tank")}
        label = gui.text(_("Target"), row.midleft, 13, SECONDARY)
        cells = Rect(label.right + gui.px(8), row.top, row.right - label.right - gui.px(8), row.h)
        draw_choice(gui, cells, "size", sizes, state.size, partial(setattr, state, "size"))
        row = row.move(0, step)
    idle = tuple(sorted(team for team in state.all_watchers if not fire_model_of(position).watching(team)))
    if 0 < len(idle) < len(state.all_watchers) and idle != state.plan.ignored:
        only = partial(state.change, replace(state.plan, ignored=idle))
        words = _("The plan takes every ticked watcher to be steady, or on alert.")
        if position.special_rules:
            words += " " + _("It has also done whatever a special rule asks before it may react.")
        tip = Tip(words)
        draw_button(gui, row, Button("only-ready", _("Only those that can react now"), only, tip=tip), 13)
        row = row.move(0, step)
    markers = [
        name for name in marker_footprints(position) if markings_of(position).side_of(name) == state.side
    ]
    if not markers:
        return row.top
    words = ngettext("{count} marker is not counted.", "{count} markers are not counted.", len(markers))
    return gui.paragraph(words, row.topleft, row.w, 13, PINNED) + gui.px(6)


def _set_scope(state: PlannerState, scope: Scope) -> None:
    """Sets the scope, and chooses the first watcher if the scope needs one and none is chosen."""
    state.scope = scope
    if scope != "side" and state.team not in state.all_watchers:
        state.choose(longest_gun(next(iter(state.all_watchers.values()))).eye.id)


def _draw_row(
    gui: Gui, row: Rect, state: PlannerState, team: str, survey: FieldsOfFire, verdict: Verdict | None
) -> None:
    position, gun, counted = state.position, longest_gun(state.all_watchers[team]), team in state.watchers
    colours, chosen = side_colours_of(position.setup, state.side), team == state.team
    name = f"{state.letters[team]} · {state.names.of(team)}"
    hovered = gui.add(
        Hotspot(f"watcher-{team}", row.copy(), partial(state.choose, None if chosen else gun.eye.id))
    )
    border = SECONDARY if hovered else LINE
    gui.plate(row, RAISED, BRASS if chosen else border)
    gui.add(Hotspot(f"tick-{team}", row.move_to(width=gui.px(36)), partial(state.tick, team)))
    draw_box(gui, (row.left + gui.px(19), row.centery), team not in state.plan.ignored, SECONDARY, PANEL)
    gui.badge(colours, (row.left + gui.px(50), row.centery), 26, glyph_of(position, gun.eye.id))
    left, right = row.left + gui.px(70), row.right - gui.px(8)
    upper, lower = row.centery + gui.px(-9), row.centery + gui.px(10)
    field = survey.fields.get(team)
    share = percent(field.ground.shape.area / position.setup.table.shape.area) if field else ""
    edge = gui.text(share, (right, upper), 14, colours.text, bold=True, anchor="midright").left - gui.px(4)
    gui.text(name, (left, upper), 14, TEXT if counted else DISABLED, bold=True, width=edge - left)
    words, ink = gun_text(position.setup, gun), SECONDARY
    if verdict:
        icon, ink = _VERDICTS.get(verdict.kind, ("minus", SECONDARY))
        left = gui.icon(icon, (left + gui.px(6), lower), 12, ink).right + gui.px(5)
        words = verdict_text(state.names, verdict)
    gui.text(words, (left, lower), 12, ink, width=right - left)
