"""The pile, and the card that was drawn."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from vtt.drawing.canvas.palette import (
    BRASS,
    LINE,
    PANEL,
    PAPER,
    PAPER_LINE,
    PAPER_NOTE,
    PAPER_TEXT,
    SECONDARY,
    WHITE,
)
from vtt.drawing.canvas.surface import Canvas
from vtt.drawing.icons.dice import card_back, d6
from vtt.drawing.table import tokens
from vtt.drawing.table.side_colours import side_colours_of
from vtt.games.action_points.rules.position import EVENT_CARD, UNKNOWN_CARD, Skirmish
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.games.action_points.wording.names import card_name
from vtt.geometry.points import Point
from vtt.ui.widgets.controls import draw_heading
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.language import _, ngettext
from vtt.wording.special_rules.names import rule_name

HEIGHT = 166


def draw_pile(gui: Gui, room: Rect, table: ActionPointsTabletop) -> None:
    view, animated = table.view, table.playback.current
    pile = Rect(room.left, room.top + gui.px(26), gui.px(88), gui.px(126))
    card = Rect(pile.right + gui.px(24), pile.top, room.w - pile.w - gui.px(24), gui.px(132))
    draw_heading(gui, _("Pile"), (pile.left, room.top + gui.px(10)))
    draw_heading(gui, _("Drawn"), (card.left, room.top + gui.px(10)))
    left = len(view.cards_left)
    gui.plate(pile, PANEL, LINE)
    for depth in reversed(range(min(left, 3))):
        gui.surface.blit(card_back(*pile.size), pile.move(gui.px(3 * depth), gui.px(3 * depth)))
    gui.text(str(left), (pile.centerx, pile.centery - gui.px(7)), 24, bold=True, anchor="center")
    gui.text(
        ngettext("card", "cards", left), (pile.centerx, pile.centery + gui.px(13)), 12, BRASS, anchor="center"
    )
    if events := _event_cards(view):
        tag = Rect(0, 0, gui.px(44), gui.px(20)).move_to(midbottom=pile.move(0, -gui.px(10)).midbottom)
        gui.plate(tag, BRASS, corner=10)
        gui.icon("special", (tag.left + gui.px(14), tag.centery), 14, PAPER_TEXT)
        gui.text(str(len(events)), (tag.left + gui.px(26), tag.centery), 13, PAPER_TEXT, bold=True)
    gui.add(Hotspot("pile", pile, tip=_contents_tip(table, view)))
    if animated and animated.event.kind in ("card", "commanded"):
        values = animated.event.values
        active = tuple(values.get("markers") or [values["unit"]])
        face = partial(_draw_face, table=table, view=view, active=active)
        _draw_flipping(gui, card, table.playback.progress * 1.4, face)
    elif animated and animated.event.kind == "event-card":
        event = partial(_draw_event, view=view, rule=animated.event.values["special_rules"][0])
        _draw_flipping(gui, card, table.playback.progress * 3.4, event)
    elif view.active:
        if view.active[0] in view.units:
            doctrine = _("A rigid unit spends its PA as one. Each team of a flexible unit has PA of its own.")
            foot = card.move_to(height=gui.px(24)).move_to(bottom=card.bottom)
            gui.add(Hotspot("doctrine", foot, tip=Tip(doctrine, "B4")))
        for team, rect in _draw_face(gui, card, table, view, view.active).items():
            gui.add(Hotspot(f"team-{team}", rect, partial(table.act_with, team)))
    else:
        gui.plate(card, PANEL, LINE)
        gui.text(_("No card"), card.center, 14, SECONDARY, anchor="center")


def _contents_tip(table: ActionPointsTabletop, view: Skirmish) -> Tip | None:
    """The tip that lists the cards still to be drawn."""
    cards = [table.seat.names.of(card) for card in view.cards_left if card in view.units]
    cards += [_("event: {rule}", rule=rule_name(view, rule)) for rule in _event_cards(view)]
    if unknown := view.cards_left.count(UNKNOWN_CARD):
        cards.append(ngettext("{count} camouflaged unit", "{count} camouflaged units", unknown))
    return Tip(_("Still to be drawn: {cards}", cards=", ".join(cards))) if cards else None


def _event_cards(view: Skirmish) -> list[str]:
    """T14: the rules whose cards are still in the pile."""
    return [card.removeprefix(EVENT_CARD) for card in view.cards_left if card.startswith(EVENT_CARD)]


def _draw_event(canvas: Canvas, card: Rect, view: Skirmish, rule: str) -> None:
    canvas.plate(card, PAPER, BRASS, corner=8, rim=5)
    canvas.icon("special", (card.centerx, card.top + canvas.px(38)), 42, PAPER_TEXT)
    at, width = (card.centerx, card.top + canvas.px(80)), card.w - canvas.px(20)
    canvas.text(rule_name(view, rule), at, 17, PAPER_TEXT, bold=True, anchor="center", width=width)
    canvas.text(_("Event card"), (card.centerx, card.bottom - canvas.px(22)), 13, PAPER_NOTE, anchor="center")


def _draw_flipping(
    gui: Gui, card: Rect, progress: float, draw_face: Callable[[Canvas, Rect], object]
) -> None:
    """Draws the card part of the way through being flipped. From a `progress` of 1, it lies face up."""
    progress = min(progress, 1)
    side = card_back(*card.size)
    if progress >= 0.5:
        side = Surface(card.size, pygame.SRCALPHA)
        draw_face(Canvas(side, gui.scale), side.get_rect())
    width = max(round(card.w * abs(2 * progress - 1)), 1)
    gui.put(pygame.transform.smoothscale(side, (width, card.h)), card.center)


def _draw_face(
    canvas: Canvas, card: Rect, table: ActionPointsTabletop, view: Skirmish, active: tuple[str, ...]
) -> dict[str, Rect]:
    """Draws the face of the card. Returns where each team's die is, if it has several teams."""
    names, unit = table.seat.names, view.units.get(active[0])
    colours = side_colours_of(view.setup, unit.side if unit else view.unknown[active[0]].side)
    canvas.plate(card, PAPER, corner=8)
    before, header = canvas.surface.get_clip(), Rect(card.topleft, (card.w, canvas.px(34)))
    canvas.surface.set_clip(header)
    canvas.plate(card, colours.banner, corner=8)
    canvas.surface.set_clip(before)
    left, width = card.left + canvas.px(12), card.w - canvas.px(24)
    canvas.text(card_name(names, active), (left, header.centery), 17, colours.glyph, bold=True, width=width)
    body = Rect(card.left + canvas.px(6), header.bottom + canvas.px(4), card.w - canvas.px(12), canvas.px(68))
    canvas.surface.fill(PAPER_LINE, Rect(left, body.bottom + canvas.px(2), width, 1))
    foot = (left, card.bottom - canvas.px(13))
    if unit is None:
        canvas.put(tokens.marker(canvas.px(46), colours), body.center)
        canvas.text(_("Camouflaged"), foot, 13, PAPER_NOTE, width=width)
        return {}
    rigid = unit.doctrine == "rigid"
    canvas.text(
        _("Rigid: acts as one") if rigid else _("Flexible: PA for each team"),
        foot,
        13,
        PAPER_NOTE,
        width=width,
    )
    teams = view.acting_teams(unit.id)
    if len(teams) == 1:
        team, x = view.teams[teams[0]], left + canvas.px(56)
        _draw_die(canvas, team.pa, canvas.px(44), (left + canvas.px(22), body.centery))
        if team.granted:
            words = ngettext("{count} PA left", "{count} PA left", team.pa)
            canvas.text(
                words, (x, body.centery - canvas.px(10)), 20, PAPER_TEXT, bold=True, width=body.right - x
            )
            canvas.text(
                _("of {granted}", granted=team.granted), (x, body.centery + canvas.px(14)), 13, PAPER_NOTE
            )
        return {}
    cells = {
        team: Rect(body.left + body.w * i // len(teams), body.top, body.w // len(teams), body.h)
        for i, team in enumerate(teams)
    }
    for name, cell in cells.items():
        if name == table.actor:
            canvas.plate(cell, WHITE, PAPER_TEXT, rim=2)
        _draw_die(
            canvas, view.teams[name].pa, min(canvas.px(38), cell.w), (cell.centerx, cell.top + canvas.px(26))
        )
        at = (cell.centerx, cell.bottom - canvas.px(13))
        canvas.text(
            names.of(name), at, 12, PAPER_TEXT, bold=True, anchor="center", width=cell.w - canvas.px(6)
        )
    return cells


def _draw_die(canvas: Canvas, pa: int, size: int, at: Point) -> None:
    if pa:
        canvas.put(d6(pa, size), at)
    else:
        canvas.plate(Rect(0, 0, size, size).move_to(center=at), PAPER, PAPER_LINE, corner=8, rim=2)
