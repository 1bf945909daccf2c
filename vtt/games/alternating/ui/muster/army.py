"""One side's list at the muster: its total, its caps, and a row for each unit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import mode

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, GOOD, LINE, PANEL, PINNED, RAISED, SECONDARY, TEXT
from vtt.drawing.table.side_colours import figure_colours_of, side_colours_of
from vtt.games.alternating.rules.turn.muster import cap, may_halve, oversize, worth
from vtt.games.alternating.ui.muster.draft import MusterDraft, Split
from vtt.games.alternating.ui.muster.places import icon_of, place_text, placement_of, seats_text
from vtt.games.alternating.wording.terms import points_text, word
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.language import _, localised, ngettext
from vtt.wording.names import Names
from vtt.wording.numbers import decimal
from vtt.wording.refusals import refusal_text

_HEAD, _ROW, _PLACE = 104, 43, 186


def _number(points: float) -> str:
    return decimal(points, "0.##")


@dataclass(frozen=True)
class ArmyListPanel:
    """Draws a side's list. A click on a row calls `select`, and one on its place button `choose_place`."""

    gui: Gui
    draft: MusterDraft
    names: Names
    shown: str
    select: Callable[[str], object]
    choose_place: Callable[[str], object]

    def draw(self, panel: Rect, side: str) -> None:
        gui, units = self.gui, self.draft.position.units_of(side)
        gui.plate(panel, PANEL, LINE, corner=10)
        room = panel.inflate(-gui.px(32), -gui.px(20))
        self._draw_head(room, side)
        rows = Rect(room.left, room.top + gui.px(_HEAD), room.w, room.h - gui.px(_HEAD))
        with gui.scrolling(f"list-{side}", rows, gui.px(_ROW) * len(units)) as top:
            for index, unit in enumerate(units):
                self._draw_row(Rect(rows.left, top + index * gui.px(_ROW), rows.w, gui.px(_ROW - 3)), unit)

    def _draw_head(self, room: Rect, side: str) -> None:
        gui, position = self.gui, self.draft.position
        colours, y = side_colours_of(position.setup, side), room.top + gui.px(16)
        total, agreed = worth(position, position.units_of(side)), position.setup.army_points[side]
        sum_text = _("{points} of {limit} pts", points=_number(total), limit=agreed)
        over = any(f.code == "list-over-limit" and f.values["side"] == side for f in self.draft.faults)
        right = gui.text(
            sum_text, (room.right, y), 17, PINNED if over else TEXT, bold=True, anchor="midright"
        )
        mark = gui.icon(
            "warning" if over else "check", (right.left - gui.px(14), y), 18, PINNED if over else GOOD
        )
        gui.badge(colours, (room.left + gui.px(11), y), 22)
        left, army = room.left + gui.px(30), localised(position.setup.side[side].name)
        gui.text(
            self.names.side(side), (left, y), 19, colours.text, bold=True, width=mark.left - left - gui.px(8)
        )
        gui.text(army, (room.left, y + gui.px(26)), 15, bold=True, width=room.w)
        rules = position.rules
        caps = (
            _(
                "One activation: at most {percent}% of {army} = {cap} pts",
                **self._cap_values(side, rules.activation_cap_percent, False),
            ),
            _(
                "With characters joined: {percent}% of {army} = {cap} pts",
                **self._cap_values(side, rules.joined_cap_percent, True),
            ),
        )
        for index, words in enumerate(caps):
            gui.text(words, (room.left, y + gui.px(49 + 20 * index)), 14, SECONDARY, width=room.w)

    def _cap_values(self, side: str, percent: float, joined: bool) -> dict[str, object]:
        """The values for the sentence about one cap."""
        position = self.draft.position
        most = _number(cap(position, side, joined=joined))
        return {"percent": _number(percent), "army": position.setup.army_points[side], "cap": most}

    def _draw_row(self, row: Rect, name: str) -> None:
        gui, position = self.gui, self.draft.position
        unit, illegal = position.units[name], oversize(position, name)
        gui.add(Hotspot(f"unit-{name}", row.copy(), partial(self.select, name)))
        gui.plate(row, LINE if name == self.shown else RAISED, PINNED if illegal else None)
        glyph = mode(position.figures[figure].profile.glyph for figure in position.survivors[name])
        gui.badge(
            figure_colours_of(position, position.survivors[name][0]),
            (row.left + gui.px(21), row.centery),
            29,
            glyph,
        )
        place = Rect(0, 0, gui.px(_PLACE), row.h - gui.px(8)).move_to(
            midright=(row.right - gui.px(4), row.centery)
        )
        draw_button(gui, place, self._place_button(name), 13)
        cell = Rect(place.left - gui.px(38), place.top, gui.px(34), place.h)
        if button := self._split_button(name):
            draw_button(gui, cell, button)
        right = cell.left - gui.px(8)
        left, y, ink = row.left + gui.px(42), row.top + gui.px(12), PINNED if illegal else BRASS
        cost = gui.text(points_text(unit.points), (right, y), 14, ink, bold=True, anchor="midright")
        if illegal:
            cost = gui.icon("warning", (cost.left - gui.px(12), y), 15, PINNED)
        gui.text(self.names.of(name), (left, y), 15, bold=True, width=cost.left - left - gui.px(6))
        width = (right if button else place.left) - left
        gui.text(self._note(name), (left, y + gui.px(16)), 12, PINNED if illegal else SECONDARY, width=width)

    def _note(self, name: str) -> str:
        """The line under a unit's name."""
        position = self.draft.position
        unit, most = position.units[name], _number(cap(position, position.units[name].side))
        if oversize(position, name):
            return _("Over the cap of {cap}", cap=most)
        if unit.transport:
            first = seats_text(position, name)
        else:
            first = ngettext("{count} figure", "{count} figures", len(position.survivors[name]))
        if unit.origin and self.draft.must_split(unit.origin):
            whole = _number(worth(self.draft.listed, [unit.origin]))
            split = _("Split for you: {points} > {cap} pts", points=whole, cap=most)
            return f"{split} · {first}" if unit.transport else split
        return " · ".join([first, _("character") if unit.character else word(unit.type)])

    def _place_button(self, unit: str) -> Button:
        placement = placement_of(self.draft.position, unit)
        if (refusal := self.draft.refusal(placement)) and refusal.code == "already-placed":
            tip = Tip(refusal_text(refusal, self.names), refusal.rule)
            return Button(f"place-{unit}", _("On the table"), None, icon="flag", tip=tip)
        held = placement.reserve or placement.aboard
        return Button(
            f"place-{unit}",
            place_text(placement, self.names),
            partial(self.choose_place, unit),
            icon=icon_of(placement),
            style="chosen" if held else "plain",
            tip=Tip(_("Choose where it starts: deployed, in reserve or aboard a transport."), "T9"),
        )

    def _split_button(self, name: str) -> Button | None:
        """The button that splits a unit or rejoins its halves, if either applies."""
        draft, whole = self.draft, self.draft.position.units[name].origin
        if may_halve(draft.position, name):
            tip = Tip(_("Split it into two units, each worth half."), "A23")
            return Button(f"split-{name}", "", partial(draft.choose, Split(name)), icon="split", tip=tip)
        if whole is None:
            return None
        if not draft.must_split(whole):
            tip = Tip(_("Join the two halves again."), "A23")
            return Button(f"rejoin-{name}", "", partial(draft.rejoin, whole), icon="group", tip=tip)
        why = _(
            "{unit}: {points} points and the cap is {cap}, so the unit must be split. "
            "Parts in formation may be activated together, within the cap.",
            unit=localised(draft.listed.units[whole].name),
            points=_number(worth(draft.listed, [whole])),
            cap=_number(cap(draft.listed, draft.listed.units[whole].side)),
        )
        return Button(f"rejoin-{name}", "", None, icon="group", tip=Tip(why, "A23"))
