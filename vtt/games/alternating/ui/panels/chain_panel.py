"""The head of the side panel: the initiative, and the chain of the activation under way."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from typing import NamedTuple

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
    Colour,
)
from vtt.drawing.icons.dice import d6
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.offers import Offer
from vtt.engine.special.records import rules_of
from vtt.games.alternating.analysis.sheets import chain_effects
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.groups import ready
from vtt.games.alternating.rules.turn.open_steps import open_steps
from vtt.games.alternating.ui.actions import LOOKS
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.ui.play.actions import ActionLook
from vtt.ui.play.special_rules.card_rows import effects_tip
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_heading
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.language import N_, _, ngettext
from vtt.wording.special_rules.names import rule_name

_HEIGHT, _ROW = 128, 28
_LOOKS = {**LOOKS, "use": ActionLook(N_("Special"), "special", 0, N_("Take the action of a special rule."))}


class _Chip(NamedTuple):
    """A step, with what there is room to show of it."""

    step: str
    rect: Rect
    has_icon: bool
    has_label: bool


def draw_chain(gui: Gui, room: Rect, table: AlternatingTabletop) -> int:
    """Draws the activation, or the initiative if there is none.

    Returns its bottom, which does not move, so that the sheet under it stays still.
    """
    view = table.view
    if any(unit in view.survivors for unit in view.active):
        _draw_activation(gui, room, table, view)
    else:
        _draw_initiative(gui, room, table, view)
    return room.top + gui.px(_HEIGHT)


def _draw_initiative(gui: Gui, room: Rect, table: AlternatingTabletop, view: Battle) -> None:
    draw_heading(gui, _("Initiative"), (room.left, room.top + gui.px(10)))
    animated = table.playback.current
    log = reversed(table.seat.session.log[: animated.log_length if animated else None])
    latest = next((event for event in log if event.kind in ("initiative", "turn")), None)
    rolls = latest.values.get("rolls", {}) if latest else {}
    cells = columns(gui, Rect(room.left, room.top + gui.px(26), room.w, gui.px(100)), (1, 1))
    for cell, side in zip(cells, view.setup.side, strict=True):
        colours, first = side_colours_of(view.setup, side), bool(rolls) and side == view.initiative
        gui.plate(cell, colours.deep if first else PANEL, colours.text if first else LINE, rim=1 + first)
        left, width = cell.left + gui.px(10), cell.w - gui.px(20)
        gui.text(
            table.seat.names.side(side),
            (left, cell.top + gui.px(16)),
            15,
            colours.text,
            bold=True,
            width=width,
        )
        if rolls:
            die = gui.put(d6(rolls[side], gui.px(34)), (left + gui.px(17), cell.top + gui.px(50)))
            words = _("Goes first") if first else ""
            gui.text(
                words,
                (die.right + gui.px(6), die.centery),
                13,
                TEXT,
                bold=True,
                width=cell.right - die.right - gui.px(10),
            )
            count = len(ready(view, side))
            left_to_go = (
                _("Has passed")
                if side in view.passed
                else ngettext("{count} unit ready", "{count} units ready", count)
            )
            gui.text(left_to_go, (left, cell.bottom - gui.px(16)), 13, SECONDARY, width=width)


def _draw_activation(gui: Gui, room: Rect, table: AlternatingTabletop, view: Battle) -> None:
    units = [unit for unit in view.active if unit in view.survivors]
    draw_heading(gui, _("Activation"), (room.left, room.top + gui.px(10)))
    actor = table.actor if table.actor in units and not table.playback.current else units[0]
    row = Rect(room.left, room.top + gui.px(24), room.w, gui.px(32))
    if len(units) == 1:
        colours = side_colours_of(view.setup, view.units[actor].side)
        gui.text(table.seat.names.of(actor), row.midleft, 18, colours.text, bold=True, width=row.w)
    tabs = units if len(units) > 1 else []
    for cell, unit in zip(columns(gui, row, [1] * len(units), 4), tabs, strict=False):
        name = table.seat.names.of(unit)
        tab = Button(
            f"actor-{unit}",
            name,
            partial(table.act_with, unit),
            style="brass" if unit == actor else "plain",
            tip=Tip(name),
        )
        draw_button(gui, cell, tab, 13)
    deeds = view.deeds(actor)
    chain = [*["disembark"] * deeds.disembarked, *deeds.links, *["embark"] * deeds.embarked]
    _draw_done(gui, row.move(0, gui.px(38)), [*chain, *["cast"] * bool(deeds.cast)])
    offers = table.offers(actor) if table.actor == actor and not table.playback.current else {}
    steps = [
        *open_steps(view, actor),
        *(a for a in ("arrive", "disembark", "strike", "flee", "cast") if offers and not offers[a].refusal),
    ]
    if offers and (rules := table.open_rules(actor)):
        steps, offers = [*steps, "use"], {**offers, "use": table.rule_offers(actor)[rules[0]]}
    _draw_open(gui, row.move(0, gui.px(38 + _ROW + 6)), table, steps, offers)
    _draw_chain_rules(
        gui, Rect(room.left + gui.px(100), room.top, room.w - gui.px(100), gui.px(20)), view, actor
    )


def _draw_chain_rules(gui: Gui, row: Rect, view: Battle, unit: str) -> None:
    """T14: names the special rules that allow the unit other chains, at the right of the row."""
    if effects := chain_effects(view, unit):
        words = ", ".join(rule_name(view, rule) for rule in rules_of(effects))
        place = gui.text(words, row.midright, 13, BRASS, anchor="midright", width=row.w - gui.px(18))
        icon = gui.icon("special", (place.left - gui.px(10), row.centery), 14, BRASS)
        gui.add(Hotspot("chain-rules", place.union(icon), tip=effects_tip(view, effects)))


def _draw_done(gui: Gui, row: Rect, steps: list[str]) -> None:
    """Draws the steps taken so far."""
    for index, chip in enumerate(_chips(gui, row, _("So far"), steps, gui.px(12))):
        gui.plate(chip.rect, PAPER)
        gui.add(Hotspot(f"done-{chip.step}", chip.rect.copy(), tip=Tip(_(_LOOKS[chip.step].label))))
        _draw_chip(gui, chip, PAPER_TEXT, PAPER_TEXT)
        # A power is no link of the chain, and may have come at any point of it.
        if index and chip.step != "cast":
            gui.icon("right", (chip.rect.left - gui.px(6), chip.rect.centery), 10, SECONDARY)


def _draw_open(
    gui: Gui, row: Rect, table: AlternatingTabletop, steps: list[str], offers: Mapping[str, Offer]
) -> None:
    """Draws the steps that may follow, each of which does what its button in the bar does.

    One that the chain allows, but the table does not, is dim.
    """
    for chip in _chips(gui, row, _("May follow"), steps, gui.px(3)):
        refusal = offers[chip.step].refusal if offers else None
        click = partial(table.choose, offers[chip.step].action) if offers and not refusal else None
        tip = table.tip(refusal) if refusal else Tip(_(_LOOKS[chip.step].purpose))
        hovered = gui.add(Hotspot(f"open-{chip.step}", chip.rect.copy(), click, tip=tip))
        gui.plate(chip.rect, LINE if hovered and click else INK, BRASS if click else LINE)
        _draw_chip(gui, chip, *((TEXT, BRASS) if click else (DISABLED, DISABLED)))


def _chips(gui: Gui, row: Rect, label: str, steps: list[str], gap: int) -> Iterator[_Chip]:
    """Draws the row's label, and lays out its steps."""
    x = row.left + max(gui.width_of(words, 12) for words in (_("So far"), _("May follow"))) + gui.px(8)
    gui.text(label, row.midleft, 12, SECONDARY)
    if not steps:
        gui.text(_("nothing"), (x, row.centery), 13, SECONDARY)

    def width(step: str, has_icon: bool, labelled: Collection[str]) -> int:
        words = gui.width_of(_(_LOOKS[step].label), 13, True) if step in labelled else 0
        return gui.px(9 + 19 * (has_icon or not words)) + words

    # Short of room, first the icons go, and then the words, from the last step back.
    layouts = [(True, steps), *((False, steps[:count]) for count in range(len(steps), -1, -1))]
    fitting = (
        layout
        for layout in layouts
        if sum(width(step, *layout) + gap for step in steps) - gap <= row.right - x
    )
    has_icon, labelled = next(fitting, layouts[-1])
    for step in steps:
        rect = Rect(x, 0, width(step, has_icon, labelled), gui.px(_ROW - 2)).move_to(centery=row.centery)
        yield _Chip(step, rect, has_icon or step not in labelled, step in labelled)
        x = rect.right + gap


def _draw_chip(gui: Gui, chip: _Chip, ink: Colour, accent: Colour) -> None:
    look, rect = _LOOKS[chip.step], chip.rect
    if chip.has_icon:
        gui.icon(look.icon, (rect.left + gui.px(14), rect.centery), 15, accent)
    if chip.has_label:
        gui.text(_(look.label), (rect.right - gui.px(5), rect.centery), 13, ink, bold=True, anchor="midright")
