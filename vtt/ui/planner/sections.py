"""The foot of the side panel: the weapons to choose from, the chosen unit, or the enemy's route."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from vtt.analysis.runs import Run
from vtt.drawing.liveries import livery_of
from vtt.drawing.palette import DISABLED, INK, PAPER, PAPER_NOTE, PAPER_TEXT, SECONDARY, TEXT, rgb
from vtt.drawing.troops import glyph_of
from vtt.ui.controls import Button, columns, draw_button, draw_buttons, draw_choice, draw_heading
from vtt.ui.gui import Gui, Hotspot, Tip
from vtt.ui.planner.charting import Charting
from vtt.ui.planner.study import Study
from vtt.ui.planner.tools import Arming, Routing
from vtt.wording import runs
from vtt.wording.games import names_for
from vtt.wording.language import _
from vtt.wording.numbers import decimal, percent, stated
from vtt.wording.planning import longest, offsets_text

_MOST_ROWS, _LINE, _WEAPON = 8, 23, 36
_ARCS = (30, 45, 60, 90, 120, 180, 270, 360)
_RISKY, _DEADLY = rgb("#F2B84B"), rgb("#EE6A48")


class Section(NamedTuple):
    """Its `height` is in design pixels."""

    height: float
    draw: Callable[[Gui, Rect], object]


def weapons_section(study: Study, tool: Arming) -> Section:
    position, stock = study.position, study.bench.stock
    waiting = [
        unit
        for unit, figures in position.survivors.items()
        if position.units[unit].side == study.side and not any(name in position.poses for name in figures)
    ]
    entries = [*((stock, unit, False) for unit in stock.units), *((position, unit, True) for unit in waiting)]

    def draw(gui: Gui, room: Rect) -> None:
        draw_heading(gui, _("Put down"), (room.left, room.top + gui.px(10)))
        rows, step = Rect(room.left, room.top + gui.px(26), room.w, room.h - gui.px(26)), gui.px(_WEAPON)
        with gui.scrolling("weapons", rows, step * len(entries)) as top:
            for index, (source, unit, own) in enumerate(entries):
                row = Rect(rows.left, top + step * index, rows.w, step - gui.px(4))
                chosen = (tool.choice, tool.own) == (unit, own)
                name = f"{'own' if own else 'stock'}-{unit}"
                draw_button(
                    gui,
                    row,
                    Button(name, "", partial(tool.take, unit, own), style="chosen" if chosen else "plain"),
                )
                glyph = glyph_of(source, source.survivors[unit][0])
                gui.badge(
                    livery_of(position.setup, study.side), (row.left + gui.px(20), row.centery), 24, glyph
                )
                note = gui.text(
                    _("in the list") * own,
                    (row.right - gui.px(8), row.centery),
                    12,
                    SECONDARY,
                    anchor="midright",
                )
                left = row.left + gui.px(40)
                gui.text(
                    names_for(source).of(unit),
                    (left, row.centery),
                    14,
                    bold=True,
                    width=note.left - left - gui.px(4),
                )

    return Section(26 + _WEAPON * min(len(entries), _MOST_ROWS + 1.5), draw)


def unit_section(study: Study, team: str) -> Section:
    position, plan = study.position, study.plan
    unit, guns = position.first_figure(team).unit, position.guns(team)
    extra, moved = plan.extra(unit), any(name in plan.at for name in position.survivors[unit])

    def draw(gui: Gui, room: Rect) -> None:
        draw_heading(gui, study.names.of(team), (room.left, room.top + gui.px(10)), room.w)
        at = longest(guns).eye.footprint.at if guns else position.centre(team)
        for index, words in enumerate(offsets_text(position.setup, at).split(" · ")):
            gui.text(words, (room.left, room.top + gui.px(32 + 19 * index)), 13, SECONDARY, width=room.w)
        row = Rect(room.left, room.top + gui.px(68), room.w, gui.px(30))
        if extra and guns:
            reach, arc = longest(guns).range, longest(guns).arc or 360
            stride = 5 if position.setup.table.unit == "cm" else 2
            ranges = [(n, arc) if 0 < n <= 500 else None for n in (reach - stride, reach + stride)]
            nearest = (
                max((a for a in _ARCS if a < arc), default=0),
                min((a for a in _ARCS if a > arc), default=0),
            )
            arcs = [(reach, a) if a else None for a in nearest]
            for name, label, reading, steps in (
                ("range", _("Range"), stated(position.setup, reach), ranges),
                ("arc", _("Arc"), f"{decimal(arc, '0.#')}°", arcs),
            ):
                less, more = (fit and partial(study.change, plan.refitting(unit, *fit)) for fit in steps)
                cells = columns(gui, row, (3.4, 1.2, 2.4, 1.2), 4)
                gui.text(label, row.midleft, 14)
                gui.text(reading, cells[2].center, 14, bold=True, anchor="center")
                draw_button(gui, cells[1], Button(f"{name}-less", "", less, None, "minus"))
                draw_button(gui, cells[3], Button(f"{name}-more", "", more, None, "plus"))
                row = row.move(0, gui.px(35))
        if moved:
            label = (
                _("Take it off the table")
                if extra or team not in study.bench.position.standing
                else _("Put it back")
            )
            remove = partial(study.change, plan.without(position, unit))
            draw_button(gui, row, Button("remove", label, remove), 14)
            gui.add(Hotspot("", Rect(), remove, (pygame.K_DELETE, pygame.K_BACKSPACE)))

    return Section(68 + 70 * bool(extra and guns) + 34 * moved, draw)


def stand_in_section(tool: Routing) -> Section:
    names = names_for(tool.study.bench.stock)

    def draw(gui: Gui, room: Rect) -> None:
        draw_heading(gui, _("Attacker to put down"), (room.left, room.top + gui.px(10)))
        row = Rect(room.left, room.top + gui.px(28), room.w, gui.px(34))
        choices = {unit: names.of(unit) for unit in ("squad", "tank")}
        draw_choice(gui, row, "stand-in", choices, tool.stand_in, partial(setattr, tool, "stand_in"))

    return Section(64, draw)


def route_section(study: Study, charting: Charting, *, brief: bool) -> Section:
    """A `brief` one gives only the outcome."""
    setup, plan, run = study.position.setup, study.plan, charting.safest or charting.shortest
    rows = 0 if brief or run is None else min(len(run.bounds), _MOST_ROWS) + 1
    remarks = _remarks(study, charting)

    def draw(gui: Gui, room: Rect) -> None:
        y = room.top + gui.px(10)
        words = runs.extent(setup, run) if run else ""
        edge = gui.text(words, (room.right, y), 12, SECONDARY, anchor="midright").left
        draw_heading(gui, _("Safest route") if plan.safest else _("Route"), (room.left, y), edge - room.left)
        top = room.top + gui.px(24)
        if run and rows:
            gui.text(runs.risk_heading(setup), (room.left, top + gui.px(9)), 13, width=room.w)
            _draw_bounds(
                gui, Rect(room.left, top + gui.px(_LINE), room.w, gui.px(_LINE) * (rows - 1)), study, run
            )
        plate = Rect(room.left, top + gui.px(_LINE * rows + 4), room.w, gui.px(62))
        _draw_outcome(gui, plate, study, charting, run)
        for index, remark in enumerate(remarks):
            gui.text(remark, (room.left, plate.bottom + gui.px(13 + 20 * index)), 13, SECONDARY, width=room.w)
        flip = partial(study.change, replace(plan, safest=not plan.safest))
        label = _("Back to my route") if plan.safest else _("Find the safest route")
        back = partial(study.change, replace(plan, route=plan.route[:-1], safest=False))
        buttons = [
            Button("safest", label, flip if plan.route else None, pygame.K_f),
            Button(
                "step-back", "", back if plan.route else None, None, "undo", tip=Tip(_("Drop the last spot."))
            ),
            Button("clear-route", "", partial(_clear, study), None, "cross", tip=Tip(_("Remove the route."))),
        ]
        draw_buttons(
            gui,
            Rect(room.left, room.bottom - gui.px(40), room.w, gui.px(40)),
            buttons[: 1 if brief else 3],
            14,
        )

    return Section(24 + _LINE * rows + 72 + 20 * len(remarks) + 2 + 40, draw)


def _remarks(study: Study, charting: Charting) -> list[str]:
    safest, shortest, setup = charting.safest, charting.shortest, study.position.setup
    if charting.scouting or shortest is None:
        return []
    run, remarks = safest or shortest, []
    if safest is shortest:
        remarks.append(
            _("No safer way was found.") if shortest.watchers else _("Yours already draws no fire.")
        )
    elif safest:
        words = {"chance": percent(shortest.arrives), "extent": runs.extent(setup, shortest)}
        remarks.append(_("Yours, dashed: {chance}, {extent}", **words))
    if run.climbs < 1:
        remarks.append(_("It climbs: {chance} to be over at the first try", chance=percent(run.climbs)))
    return [*remarks, *[_("Markers can see it, and are not counted.")] * bool(run.markers)]


def _clear(study: Study) -> None:
    """A stand-in goes with its route."""
    plan, runner = study.plan, study.runner or ""
    study.change(plan.without(study.position, runner) if plan.extra(runner) else plan.routeless())


def _draw_bounds(gui: Gui, room: Rect, study: Study, run: Run) -> None:
    setup, step = study.position.setup, gui.px(_LINE)
    worst = 1 if runs.counts_pa(setup) else max(1, *(bound.losses for bound in run.bounds))
    with gui.scrolling("bounds", room, step * len(run.bounds)) as top:
        for index, bound in enumerate(run.bounds):
            name, who, bar, risk = columns(
                gui, Rect(room.left, top + step * index, room.w, step), (3, 3, 2.4, 2.9), 4
            )
            seen = bool(bound.watchers)
            gui.text(
                runs.bound_name(setup, bound),
                name.midleft,
                13,
                TEXT if seen else DISABLED,
                bold=seen,
                width=name.w,
            )
            letters = " ".join(sorted(study.letters.get(team, "?") for team in bound.watchers))
            gui.text(letters or _("No shot"), who.midleft, 13, TEXT if seen else DISABLED, width=who.w)
            if seen:
                share = (bound.stopped if runs.counts_pa(setup) else bound.losses) / worst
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


def _draw_outcome(gui: Gui, plate: Rect, study: Study, charting: Charting, run: Run | None) -> None:
    setup = study.position.setup
    gui.plate(plate, PAPER)
    if charting.scouting or run is None:
        words = _("Working it out…") if charting.scouting else _("It has no way to get there.")
        words = words if study.plan.route else _("With Route, click where it goes.")
        gui.text(words, plate.center, 14, PAPER_TEXT, bold=True, anchor="center", width=plate.w - gui.px(16))
        return
    gui.add(
        Hotspot("outcome", plate.copy(), tip=Tip(" ".join([runs.verdict(setup, run), *runs.caveats(run)])))
    )
    left = gui.text(
        percent(run.arrives), (plate.left + gui.px(10), plate.centery), 26, PAPER_TEXT, bold=True
    ).right
    lines = (runs.arriving(setup), runs.exposure_text(setup, run), runs.toll_text(run) * bool(run.watchers))
    lines_shown, left = list(filter(None, lines)), left + gui.px(10)
    for index, words in enumerate(lines_shown):
        y = plate.centery + gui.px(17 * (index - (len(lines_shown) - 1) / 2))
        ink, width = PAPER_NOTE if index else PAPER_TEXT, plate.right - left - gui.px(6)
        gui.text(words, (left, y), 12 if index else 14, ink, bold=not index, width=width)
