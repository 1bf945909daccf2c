"""The top bar: the turn, who decides now, and the score."""

from collections.abc import Mapping
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, PANEL, PINNED, RAISED, SECONDARY, mixed
from vtt.drawing.canvas.surface import Anchor
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.side_colours import side_colours_of
from vtt.ui.play.referee.rolling import side_rolling
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Action, Gui, Hotspot, Tip
from vtt.wording.language import _, localised
from vtt.wording.lines import result_text

HEIGHT = 64
_TITLE, _TURN = 330, 440


def draw_top_bar(gui: Gui, bar: Rect, score_width: int, table: Tabletop, tool: Tool) -> None:
    gui.surface.fill(PANEL, bar)
    gui.surface.fill(LINE, Rect(bar.left, bar.bottom - 1, bar.w, 1))
    gui.block(bar)
    view = table.view
    draw_menu_button(gui, table)
    left, width = gui.px(72), gui.px(_TITLE - 84)
    gui.text(localised(view.setup.title), (left, gui.px(22)), 17, bold=True, width=width)
    gui.text(localised(view.setup.place), (left, gui.px(44)), 13, SECONDARY, width=width)
    turns = max(view.setup.turns, view.turn)
    turn, total = _("Turn {turn}", turn=view.turn), _("of {turns}", turns=turns)
    total += "+" * (turns < view.setup.most_turns)
    fit = min(gui.px(94) / (gui.width_of(turn, 17, True) + gui.width_of(total, 14)), 1)
    right = gui.text(turn, (gui.px(_TITLE), gui.px(22)), 17 * fit, bold=True).right
    gui.text(total, (right + gui.px(6), gui.px(23)), 14 * fit, SECONDARY)
    pips = min(turns, 12)
    for pip in range(pips):
        current = (view.turn - 1) * pips // turns
        ink = BRASS if pip == current else SECONDARY if pip < current else LINE
        gui.plate(
            Rect(gui.px(_TITLE + 100 * pip / pips), gui.px(41), gui.px(100 / pips - 3), gui.px(6)),
            ink,
            corner=3,
        )
    score = Rect(bar.right - score_width, bar.top, score_width, bar.h)
    room = Rect(gui.px(_TURN), bar.top, score.left - gui.px(_TURN), bar.h)
    _draw_banner(gui, room.inflate(min(gui.px(760) - room.w, 0), 0), table, tool)
    _draw_score(gui, score, table)


def draw_menu_button(gui: Gui, table: Tabletop) -> None:
    menu = Button("menu", "", partial(setattr, table, "dialog", "menu"), None, "menu", "bare", Tip(_("Menu")))
    draw_button(gui, Rect(gui.px(13), gui.px(9), gui.px(46), gui.px(46)), menu)


def draw_turn_link(gui: Gui, click: Action) -> None:
    """Makes the turn counter a button that opens the timeline."""
    rect = Rect(gui.px(_TITLE - 8), gui.px(7), gui.px(_TURN - _TITLE + 5), gui.px(50))
    hovered = gui.add(Hotspot("turn", rect, click, tip=Tip(_("Open the timeline."))))
    pygame.draw.rect(gui.surface, BRASS if hovered else LINE, rect, 1, gui.px(7))


def draw_alarm(gui: Gui, click: Action, why: str) -> None:
    """Draws the warning that autosave has failed, over the title, which play can do without."""
    rect = Rect(gui.px(66), gui.px(7), gui.px(_TITLE - 80), gui.px(50))
    gui.add(Hotspot("autosave-failed", rect, click, tip=Tip(why)))
    gui.plate(rect, PINNED)
    gui.icon("warning", (rect.left + gui.px(20), rect.centery), 22, INK)
    left, width = rect.left + gui.px(38), rect.w - gui.px(44)
    gui.text(_("Autosave has failed"), (left, rect.top + gui.px(15)), 15, INK, bold=True, width=width)
    gui.text(_("Click here to see why"), (left, rect.top + gui.px(35)), 13, INK, width=width)


def _draw_banner(gui: Gui, rect: Rect, table: Tabletop, tool: Tool) -> None:
    view, names, decision = table.view, table.seat.names, table.seat.decision
    side = decision.side if decision else None
    question, hint = tool.prompt()
    if table.rolling:
        side, question, hint = side_rolling(table.seat, table.rolling.wanted), "", ""
    if table.playback.current or (table.seat.bot_reacts and not table.seat.paused):
        # Naming the next to decide would give away how the dice are about to fall.
        active = [markings_of(view).side_of(name) for name in view.active]
        side, question, hint = next(iter(active), None), "", ""
        headline = _("{side} plays", side=names.side(side)) if side else _("Turn {turn}", turn=view.turn)
    elif side:
        headline = _("{side} decides", side=names.side(side))
    else:
        headline = result_text(view.result.winner if view.result else None, names)
    colours = side_colours_of(view.setup, side) if side else None
    fill, ink = (colours.banner, colours.glyph) if colours else (BRASS, INK)
    slant = gui.px(20)
    corners = [
        rect.topleft,
        rect.topright,
        (rect.right - slant, rect.bottom - 1),
        (rect.left + slant, rect.bottom - 1),
    ]
    pygame.draw.polygon(gui.surface, fill, corners)
    pygame.draw.aalines(gui.surface, fill, True, corners)
    words = max(gui.width_of(question, 16, True), gui.width_of(hint, 13))
    aside = words + gui.px(28) if words else 0
    emblem = gui.px(48) if colours else 0
    room = rect.w - 2 * slant - gui.px(16) - emblem - aside
    size = next((size for size in (32, 28, 24) if gui.width_of(headline, size, True) <= room), 20)
    width = min(gui.width_of(headline, size, True), room)
    left = rect.centerx - (emblem + width + aside) // 2 + emblem
    if colours:
        gui.badge(colours, (left - gui.px(29), rect.centery), 38, "flag")
    gui.text(headline, (left, rect.centery - gui.px(1)), size, ink, bold=True, width=width)
    if words:
        x = left + width + gui.px(14)
        gui.surface.fill(mixed(fill, ink, 0.4), Rect(x, rect.top + gui.px(16), 1, gui.px(32)))
        gui.text(question, (x + gui.px(14), rect.top + gui.px(21)), 16, ink, bold=True)
        gui.text(hint, (x + gui.px(14), rect.top + gui.px(43)), 13, ink)


def _draw_score(gui: Gui, rect: Rect, table: Tabletop) -> None:
    view, y = table.view, rect.centery
    explain = partial(setattr, table, "dialog", "score")
    if gui.add(
        Hotspot("score", rect, explain, tip=Tip(_("See where the points came from, and what scores.")))
    ):
        gui.plate(rect.inflate(-gui.px(4), -gui.px(10)), RAISED)
    anchors: tuple[Anchor, Anchor] = ("midright", "midleft")
    gui.text("–", (rect.centerx, y), 20, SECONDARY, anchor="center")
    for side, way in zip(view.setup.sides, (-1, 1), strict=True):
        colours, edge = side_colours_of(view.setup, side.id), rect.centerx + way * (rect.w // 2 - gui.px(10))
        points, name = str(view.score[side.id]), table.seat.names.side(side.id)
        inner = (rect.centerx + way * gui.px(10), y)
        number = gui.text(points, inner, 28, bold=True, anchor=anchors[way > 0])
        # The badge goes beside the army, which leaves the player's name the whole width.
        anchor, room = anchors[way < 0], abs(edge - inner[0]) - number.w - gui.px(8)
        gui.text(name, (edge, y - gui.px(10)), 16, colours.text, bold=True, anchor=anchor, width=room)
        badge = gui.badge(colours, (edge - way * gui.px(6), y + gui.px(12)), 13)
        army = (edge - way * gui.px(17), badge.centery)
        if counters := view.counters.get(side.id):
            row = Rect(0, 0, room - gui.px(15), gui.px(19)).move_to(**{anchor: army})
            draw_counters(gui, row, side.id, counters, anchor)
        else:
            gui.text(localised(side.name), army, 12, SECONDARY, anchor=anchor, width=room - gui.px(15))


def draw_counters(gui: Gui, row: Rect, side: str, counters: Mapping[str, int], anchor: Anchor) -> None:
    """T14: draws a side's counters, in place of its army's name. Short of room, it cuts their names."""
    lines = [f"{value} {name}" for name, value in counters.items()]
    cuts = ([f"{n} {_cut(name, letters)}".strip() for name, n in counters.items()] for letters in (4, 1, 0))
    tries = [" · ".join(parts) for parts in (lines, *cuts)]
    room = row.w - gui.px(8)
    words = next((words for words in tries if 0.9 * gui.width_of(words, 12, True) <= room), tries[-1])
    plate = row.move_to(width=min(gui.width_of(words, 12, True) + gui.px(12), row.w))
    plate = plate.move_to(**{anchor: getattr(row, anchor)})
    gui.plate(plate, BRASS, corner=5)
    gui.text(words, plate.center, 12, INK, bold=True, anchor="center", width=room)
    gui.add(Hotspot(f"counters-{side}", plate, tip=Tip("\n".join(lines))))


def _cut(name: str, letters: int) -> str:
    """A name in at most so many letters: the initials of several words, or the start of one."""
    words = name.replace("-", " ").split()
    return ("".join(word[0] for word in words).upper() if len(words) > 1 else name)[:letters]
