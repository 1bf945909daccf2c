"""The sheet of a unit, on the table or not."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, PINNED, RAISED, SECONDARY, TEXT
from vtt.drawing.table.side_colours import figure_colours_of
from vtt.drawing.table.troops import glyph_of
from vtt.games.alternating.analysis.sheets import current_profile
from vtt.games.alternating.rules.forces import Profile
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.ui.panels.sheet_notes import notes_of
from vtt.games.alternating.wording.terms import points_text, score_text, word
from vtt.ui.play.panels.notes import draw_note, note_height
from vtt.ui.widgets.controls import columns, draw_heading
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.language import N_, _, localised
from vtt.wording.names import Names
from vtt.wording.numbers import stated_length
from vtt.wording.terms import capitalised

_TALLEST, _SHORTEST, _SHARE, _TITLE, _LINE = 270, 150, 0.55, 46, 19
_STATS = (
    (N_("M"), N_("Movement")),
    (N_("WS"), N_("Weapon Skill")),
    (N_("BS"), N_("Ballistic Skill")),
    (N_("S"), N_("Strength")),
    (N_("T"), N_("Toughness")),
    (N_("W"), N_("Wounds")),
    (N_("A"), N_("Attacks")),
    (N_("Ld"), N_("Leadership")),
    (N_("Sv"), N_("Armour save")),
)


class StatLine(NamedTuple):
    """A stat line and the figures that share it: as it is `now`, and as it is `printed`."""

    who: str
    now: tuple[str, ...]
    printed: tuple[str, ...]


def draw_sheet(gui: Gui, room: Rect, view: Battle, names: Names, unit: str | None) -> int:
    """Draws the sheet in the side panel. Returns its bottom, which leaves the log its share of `room`."""
    if unit is None or unit not in view.units:
        draw_heading(gui, _("Unit sheet"), (room.left, room.top + gui.px(10)))
        hint = _("Click a unit, on the table or in a roster, to read its sheet.")
        return gui.paragraph(hint, (room.left, room.top + gui.px(24)), room.w, 14, SECONDARY)
    tallest = room.h if view.special_rules else gui.px(_TALLEST)
    height = min(tallest, max(int(room.h * _SHARE), gui.px(_SHORTEST)))
    return draw_unit_sheet(gui, Rect(room.topleft, (room.w, height)), view, names, unit)


def draw_unit_sheet(gui: Gui, room: Rect, view: Battle, names: Names, unit: str) -> int:
    """Draws a unit's sheet in as much of `room` as it needs. Returns its bottom."""
    _draw_title(gui, room, view, names, unit)
    lines, notes = _stat_lines(view, unit), list(notes_of(view, names, unit))
    # Where there are several stat lines, each has a row above it that says whose it is.
    rows = 2 * len(lines) if len(lines) > 1 else len(lines)
    stats = gui.px(_LINE) * (1 + rows) + gui.px(6)
    tops = list(accumulate((note_height(gui, note, room.w) for note in notes), initial=stats))
    page = Rect(room.left, room.top + gui.px(_TITLE), room.w, max(room.h - gui.px(_TITLE), 0))
    # What does not fit is scrolled to. The page ends between two lines, unless that wastes much of it.
    page.h = max((y for y in tops if page.h - gui.px(40) <= y <= page.h), default=min(page.h, tops[-1]))
    with gui.scrolling(f"sheet-{unit}", page, tops[-1]) as top:
        _draw_stats(gui, Rect(page.left, top, page.w, stats - gui.px(4)), lines)
        for note, y in zip(notes, tops, strict=False):
            draw_note(gui, Rect(page.left, top + y, page.w, 0), note)
    return page.bottom


def _draw_title(gui: Gui, room: Rect, view: Battle, names: Names, name: str) -> None:
    unit, y = view.units[name], room.top + gui.px(12)
    figures, left = [f for f in view.figures.values() if f.unit == name], view.survivors.get(name, [])
    emblem = figures[-1].id
    x = gui.badge(
        figure_colours_of(view, emblem), (room.left + gui.px(17), y + gui.px(10)), 34, glyph_of(view, emblem)
    ).right + gui.px(6)
    right = gui.text(
        points_text(unit.points), (room.right - gui.px(18), y), 14, BRASS, bold=True, anchor="midright"
    ).left
    gui.text(names.of(name), (x, y), 18, bold=True, width=right - x - gui.px(6))
    wounds = sum(figure.profile.wounds for figure in figures)
    facts = [_("Character") if unit.character and unit.type == "infantry" else capitalised(word(unit.type))]
    if len(figures) > 1 or wounds == 1:
        facts.append(_("Figures {left}/{total}", left=len(left), total=len(figures)))
    if wounds > len(figures):
        facts.append(_("Wounds {left}/{total}", left=sum(map(view.wounds_left, left)), total=wounds))
    gui.text(" · ".join(facts), (x, y + gui.px(22)), 13, SECONDARY, width=room.right - x)


def _stat_lines(view: Battle, unit: str) -> list[StatLine]:
    sharing: dict[tuple[tuple[str, ...], tuple[str, ...]], Counter[str]] = {}
    for figure in view.survivors.get(unit) or [f.id for f in view.figures.values() if f.unit == unit]:
        printed = view.figures[figure].profile
        now = current_profile(view, figure) if unit in view.survivors else printed
        key = (tuple(_stat_values(view, now)), tuple(_stat_values(view, printed)))
        sharing.setdefault(key, Counter())[localised(printed.name)] += 1
    return [
        StatLine(", ".join(f"{name} × {count}" if count > 1 else name for name, count in who.items()), *key)
        for key, who in sharing.items()
    ]


def _stat_values(view: Battle, profile: Profile) -> Iterator[str]:
    """The cells of a stat line, in the order of `_STATS`."""
    yield stated_length(view.setup, profile.move) if profile.move else "–"
    yield from map(score_text, (profile.ws, profile.bs))
    for value in (profile.strength, profile.toughness, profile.wounds, profile.attacks, profile.leadership):
        yield str(value).replace("+-", "−")
    yield score_text(profile.save)


def _draw_stats(gui: Gui, plate: Rect, lines: list[StatLine]) -> None:
    gui.plate(plate, RAISED, corner=6)
    step = gui.px(_LINE)
    widths = [max(3, *(len(line.now[index]) for line in lines)) for index in range(len(_STATS))]
    cells = columns(gui, plate.inflate(-gui.px(6), 0), widths, 0)
    y = plate.top + step // 2 + gui.px(1)
    for index, (cell, (short, full)) in enumerate(zip(cells, _STATS, strict=True)):
        gui.text(_(short), (cell.centerx, y), 12, SECONDARY, anchor="center")
        was = dict.fromkeys(line.printed[index] for line in lines if line.now[index] != line.printed[index])
        changed = _("{stat}: changed from {value}", stat=_(full), value=", ".join(was))
        gui.add(Hotspot(f"stat-{index}", cell.copy(), tip=Tip(changed if was else _(full))))
    for line in lines:
        if len(lines) > 1:
            y += step
            gui.text(line.who, (plate.left + gui.px(8), y), 12, SECONDARY, width=plate.w - gui.px(16))
        y += step
        for cell, now, printed in zip(cells, line.now, line.printed, strict=True):
            ink = TEXT if now == printed else PINNED
            place = gui.text(now, (cell.centerx, y - 1), 14, ink, bold=True, anchor="center", width=cell.w)
            if now != printed:
                gui.surface.fill(ink, Rect(place.left, y + gui.px(7), place.w, max(gui.px(1.5), 1)))
