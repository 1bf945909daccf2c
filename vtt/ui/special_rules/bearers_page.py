"""The page on which a rule is given to units, weapons, terrain and the like."""

from collections.abc import Mapping
from functools import partial

import pygame
import shapely
from pygame import Rect

from vtt.drawing.canvas.palette import (
    BRASS,
    DISABLED,
    INK,
    LINE,
    PANEL,
    RAISED,
    SECONDARY,
    TEXT,
    WHITE,
    mixed,
)
from vtt.engine.special.records import BearerKind
from vtt.ui.special_rules.draft import RuleDraft
from vtt.ui.widgets.controls import columns, draw_box, draw_choice, draw_heading
from vtt.ui.widgets.gui import Action, Gui, Hotspot
from vtt.wording.language import N_, _
from vtt.wording.special_rules.names import as_words

_KINDS: Mapping[BearerKind, tuple[str, str]] = {
    "sides": (N_("Sides"), N_("Every unit of the side has it.")),
    "units": (N_("Units"), N_("The whole unit has it.")),
    "profiles": (N_("Profiles"), N_("Every figure of that profile has it, for as long as it stands.")),
    "weapons": (N_("Weapons"), N_("In an attack, it counts only for that weapon’s dice.")),
    "kinds": (N_("Terrain"), N_("It holds for units in any piece of that kind, or as they enter one.")),
    "pieces": (N_("Pieces"), N_("It holds for units in that piece, or as they enter it.")),
}
_CELL, _COLUMNS, _MAP = 50, 3, 250


class BearersPage:
    """A tab for each kind of bearer, with a tick box for each."""

    def __init__(self, draft: RuleDraft) -> None:
        self._draft, given = draft, draft.now.rule.given_to

        def unlisted(kind: BearerKind, name: str) -> tuple[str, str]:
            called = draft.setting.bearer_name(kind, name)
            return (called, "") if called else (as_words(name.rpartition("/")[2]), _("Not in this game"))

        # A bearer that this game lacks is listed too, so that it can be taken off.
        listed = draft.setting.bearers
        every = {
            kind: {
                **listed.get(kind, {}),
                **{n: unlisted(kind, n) for n in given.get(kind, ()) if n not in listed.get(kind, {})},
            }
            for kind in _KINDS
        }
        self._bearers = {kind: own for kind, own in every.items() if own}
        self._kind: BearerKind = next(iter(given), "units")

    def draw(self, gui: Gui, room: Rect) -> None:
        draft, rule = self._draft, self._draft.now.rule
        toggle = partial(draft.put, ("everyone",), not rule.everyone)
        _draw_tick(
            gui, room.move_to(h=gui.px(46)), "everyone", (draft.setting.everyone, ""), rule.everyone, toggle
        )
        if not self._bearers:
            return
        kind = self._kind if self._kind in self._bearers else next(iter(self._bearers))
        counts = {each: len(rule.given_to.get(each, ())) for each in self._bearers}
        tabs = {each: _(_KINDS[each][0]) + f" ({count})" * bool(count) for each, count in counts.items()}
        draw_heading(gui, _("Or only these"), (room.left, room.top + gui.px(70)))
        row = Rect(room.left, room.top + gui.px(86), room.w, gui.px(38))
        draw_choice(gui, row, "bearers", tabs, kind, partial(setattr, self, "_kind"))
        top = gui.paragraph(_(_KINDS[kind][1]), (room.left, row.bottom + gui.px(10)), room.w, 14, SECONDARY)
        top += gui.px(10)
        if kind == "pieces":
            self._draw_map(gui, Rect(room.left, top, room.w, gui.px(_MAP)))
            top += gui.px(_MAP + 12)
        listed, step = self._bearers[kind], gui.px(_CELL + 6)
        view = Rect(room.left, top, room.w, room.bottom - top)
        with gui.scrolling("bearers", view, -(-len(listed) // _COLUMNS) * step, showing=kind) as start:
            cells = columns(gui, view.move_to(h=gui.px(_CELL)), [1] * _COLUMNS, 6)
            for index, (name, words) in enumerate(listed.items()):
                cell = cells[index % _COLUMNS].move_to(top=start + index // _COLUMNS * step)
                ticked = name in rule.given_to.get(kind, ())
                _draw_tick(gui, cell, f"give-{name}", words, ticked, partial(draft.give, kind, name))

    def _draw_map(self, gui: Gui, room: Rect) -> None:
        """Draws the outline of each piece, on which it can be picked too."""
        table, given = (
            self._draft.setting.position.setup.table,
            self._draft.now.rule.given_to.get("pieces", ()),
        )
        scale = min(room.w / table.width, room.h / table.height)
        frame = Rect(0, 0, table.width * scale, table.height * scale).move_to(center=room.center)
        gui.plate(frame, PANEL, LINE, corner=2)
        spot = shapely.Point((gui.mouse[0] - frame.left) / scale, (gui.mouse[1] - frame.top) / scale)
        near = [piece for piece in table.pieces if piece.shape.distance(spot) * scale < gui.px(5)]
        under = (
            min(near, key=lambda piece: piece.shape.area, default=None)
            if frame.collidepoint(gui.mouse)
            else None
        )
        gui.add(
            Hotspot(
                "pieces-map", frame.copy(), partial(self._draft.give, "pieces", under.id) if under else None
            )
        )
        with gui.clipped(frame):
            for piece in table.pieces:
                lit = piece is under or gui.hovered == f"give-{piece.id}"
                ink = WHITE if lit else BRASS if piece.id in given else DISABLED
                points = [(frame.left + x * scale, frame.top + y * scale) for x, y in piece.points]
                closed = piece.traits.shape != "line"
                if closed:
                    pygame.draw.polygon(gui.surface, mixed(PANEL, ink, 0.3), points)
                pygame.draw.lines(gui.surface, ink, closed, points, gui.px(1 if ink == DISABLED else 3))


def _draw_tick(gui: Gui, cell: Rect, name: str, words: tuple[str, str], ticked: bool, toggle: Action) -> None:
    """Draws a tick box on a plate, with a name and a note under it."""
    hovered = gui.add(Hotspot(name, cell.copy(), toggle))
    fill = mixed(mixed(RAISED, BRASS, 0.16 * ticked), WHITE, 0.08 * hovered)
    gui.plate(cell, fill, BRASS if ticked else LINE)
    draw_box(gui, (cell.left + gui.px(22), cell.centery), ticked, BRASS if ticked else SECONDARY, INK)
    (label, note), left, width = words, cell.left + gui.px(42), cell.w - gui.px(48)
    gui.text(label, (left, cell.centery - gui.px(9) * bool(note)), 14, TEXT, bold=True, width=width)
    gui.text(note, (left, cell.centery + gui.px(10)), 12, SECONDARY, width=width)
