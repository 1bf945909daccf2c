"""The part of the side panel that gives the odds of the attacker's route."""

from dataclasses import replace
from functools import partial
from itertools import groupby

import pygame
from pygame import Rect

from vtt.analysis.routes.bounds import Bound
from vtt.analysis.routes.runs import Run
from vtt.drawing.canvas.palette import DISABLED, INK, PAPER, PAPER_NOTE, PAPER_TEXT, SECONDARY, TEXT, rgb
from vtt.ui.planner.map_updater import MapUpdater
from vtt.ui.planner.sections import Section
from vtt.ui.planner.state import PlannerState
from vtt.ui.widgets.controls import Button, columns, draw_buttons, draw_heading
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording import runs
from vtt.wording.language import N_, _
from vtt.wording.numbers import fine_percent, percent
from vtt.wording.special_rules.names import rule_name

_MOST_ROWS, _LINE = 6, 23
_RISKY, _DEADLY = rgb("#F2B84B"), rgb("#EE6A48")


def route_section(state: PlannerState, updater: MapUpdater, *, brief: bool) -> Section:
    """The section with the route's risk, bound by bound, and its outcome. A `brief` one omits the bounds."""
    setup, plan, run = state.position.setup, state.plan, updater.run
    rows = min(len(_stretches(run)), _MOST_ROWS) + 1 if run and run.risky and not brief else 0
    remarks = _remarks(state, updater)

    def draw(gui: Gui, room: Rect) -> None:
        y = room.top + gui.px(10)
        words = runs.extent_text(setup, run) if run else ""
        edge = gui.text(words, (room.right, y), 12, SECONDARY, anchor="midright").left
        draw_heading(gui, _("Safest route") if plan.safest else _("Route"), (room.left, y), edge - room.left)
        top = room.top + gui.px(24)
        if run and rows:
            gui.text(runs.risk_heading(setup), (room.left, top + gui.px(9)), 13, width=room.w)
            _draw_bounds(
                gui, Rect(room.left, top + gui.px(_LINE), room.w, gui.px(_LINE) * (rows - 1)), state, run
            )
        plate = Rect(room.left, top + gui.px(_LINE * rows + 4), room.w, gui.px(62))
        _draw_outcome(gui, plate, state, updater, run)
        for index, remark in enumerate(remarks):
            gui.text(remark, (room.left, plate.bottom + gui.px(13 + 20 * index)), 13, SECONDARY, width=room.w)
        flip = partial(state.change, replace(plan, safest=not plan.safest))
        label = _("Back to my route") if plan.safest else _("Find the safest route")
        back = partial(state.change, replace(plan, route=plan.route[:-1], safest=False))
        buttons = [
            Button("safest", label, flip if plan.route else None, pygame.K_f),
            Button(
                "step-back", "", back if plan.route else None, None, "undo", tip=Tip(_("Drop the last spot."))
            ),
            Button("clear-route", "", partial(_clear, state), None, "cross", tip=Tip(_("Remove the route."))),
        ]
        draw_buttons(
            gui,
            Rect(room.left, room.bottom - gui.px(40), room.w, gui.px(40)),
            buttons[: 1 if brief else 3],
            14,
        )

    return Section(24 + _LINE * rows + 72 + 20 * len(remarks) + 2 + 40, draw)


def _remarks(state: PlannerState, updater: MapUpdater) -> list[str]:
    """The lines under the outcome: how the two routes compare, any climb, and any markers."""
    safest, shortest, setup = updater.safest, updater.shortest, state.position.setup
    if updater.routes_pending or shortest is None:
        return []
    run, remarks = safest or shortest, []
    if safest is shortest:
        remarks.append(_("No safer way was found.") if shortest.risky else _("Yours already draws no fire."))
    elif safest:
        words = {"chance": fine_percent(shortest.arrives), "extent": runs.extent_text(setup, shortest)}
        drawn = (
            N_("Yours, dashed: {chance}, {extent}")
            if len(state.plan.route) > 1
            else N_("Direct, dashed: {chance}, {extent}")
        )
        remarks.append(_(drawn, **words))
    if run.climbs < 1:
        remarks.append(_("It climbs: {chance} to be over at the first try", chance=percent(run.climbs)))
    if run.hazards:
        rules = ", ".join(rule_name(state.position, rule) for rule in run.hazards)
        remarks.append(_("Counted on the way: {rules}", rules=rules))
    if run.markers:
        remarks.append(_("Markers can see it, and are not counted."))
    return remarks


def _clear(state: PlannerState) -> None:
    """Removes the route, and its attacker too if that is a stand-in."""
    plan, runner = state.plan, state.runner or ""
    state.change(plan.without(state.position, runner) if plan.extra(runner) else plan.routeless())


def _stretches(run: Run) -> list[list[Bound]]:
    """The bounds by row: one row for each that is risky, and one for each streak of the others."""
    streaks = groupby(run.bounds, key=lambda bound: bound.number if bound.risky else None)
    return [list(streak) for _key, streak in streaks]


def _draw_bounds(gui: Gui, room: Rect, state: PlannerState, run: Run) -> None:
    setup, step, stretches = state.position.setup, gui.px(_LINE), _stretches(run)
    worst = 1 if setup.moves_by_pa else max(1, *(bound.losses for bound in run.bounds))
    lengths = [bound.length for bound in run.bounds]
    with gui.scrolling("bounds", room, step * len(stretches), showing=lengths) as top:
        for index, stretch in enumerate(stretches):
            name, who, bar, risk = columns(
                gui, Rect(room.left, top + step * index, room.w, step), (3.6, 2.8, 2, 2.9), 4
            )
            bound, seen = stretch[0], stretch[0].risky
            gui.text(
                runs.bounds_name(setup, stretch),
                name.midleft,
                13,
                TEXT if seen else DISABLED,
                bold=seen,
                width=name.w,
            )
            letters = " ".join(sorted(state.letters.get(team, "?") for team in bound.watchers))
            letters = ", ".join(
                filter(None, [letters, *(rule_name(state.position, r) for r in bound.hazards)])
            )
            quiet = _("Fired") if any(each.number in run.spent for each in stretch) else _("No shot")
            gui.text(letters or quiet, who.midleft, 13, TEXT if seen else DISABLED, width=who.w)
            if seen:
                share = (bound.stopped if setup.moves_by_pa else bound.losses) / worst
                bar = bar.inflate(0, gui.px(10) - bar.h)
                gui.plate(bar, INK, corner=4)
                gui.plate(
                    bar.move_to(width=max(round(bar.w * share), 2)),
                    _DEADLY if share > 0.33 else _RISKY,
                    corner=4,
                )
                gui.text(
                    runs.bound_risk(setup, bound),
                    risk.midright,
                    13,
                    bold=True,
                    anchor="midright",
                    width=risk.w,
                )


def _draw_outcome(gui: Gui, plate: Rect, state: PlannerState, updater: MapUpdater, run: Run | None) -> None:
    setup = state.position.setup
    gui.plate(plate, PAPER)
    if updater.routes_pending or run is None:
        words = (
            _("Working it out…")
            if updater.routes_pending
            else runs.no_way_text(state.position, state.runner or "")
        )
        words = words if state.plan.route else _("With Route, click where it goes.")
        room = plate.inflate(-gui.px(20), 0)
        top = plate.centery - gui.height_of(words, 14, room.w) // 2
        gui.paragraph(words, (room.left, top), room.w, 14, PAPER_TEXT)
        return
    gui.add(
        Hotspot("outcome", plate.copy(), tip=Tip(" ".join([runs.verdict(setup, run), *runs.caveats(run)])))
    )
    left = gui.text(
        fine_percent(run.arrives), (plate.left + gui.px(10), plate.centery), 26, PAPER_TEXT, bold=True
    ).right
    lines = (
        runs.arrival_text(setup),
        runs.exposure_text(setup, run),
        runs.expected_losses_text(run) if run.risky else "",
    )
    lines_shown = [words for words in lines if words]
    left += gui.px(10)
    for index, words in enumerate(lines_shown):
        y = plate.centery + gui.px(17 * (index - (len(lines_shown) - 1) / 2))
        ink, width = PAPER_NOTE if index else PAPER_TEXT, plate.right - left - gui.px(6)
        gui.text(words, (left, y), 12 if index else 14, ink, bold=not index, width=width)
